"""A line to drag, a degree to raise, and a student to move."""

from typing import Any

import numpy as np

from chalkmark import Layer, palette
from course.data.students import PASSED, hours_with_keenest, line_and_cut
from course.models.arrays import Floats

ERROR = palette.COLOURS[8]


def beat(
    sales: Layer, meter: Layer, *, left: float, right: float, x: Floats, y: Floats, best: float
) -> dict[str, Any]:
    """The line has the heights `left` and `right` at the first and the last sale."""
    slope = (right - left) / (x[-1] - x[0])
    intercept = left - slope * x[0]
    guesses = intercept + slope * x
    mse = np.mean((y - guesses) ** 2)
    across, up = np.diff(sales.placed([[0, 0], [1, 1]]), axis=0)[0]
    far = x + (y - guesses) * up / across
    # One polygon: it goes round each square in turn, and travels between them along the line.
    xs, ys = np.c_[x, x, far, far, x], np.c_[guesses, y, y, guesses, guesses]
    sales.area(xs.ravel(), ys.ravel(), ERROR, 0.18)
    sales.line(xs.ravel(), ys.ravel(), ERROR, width=0.6)
    sales.segments(np.c_[x, y], np.c_[x, guesses], colour=ERROR)
    sales.straight([intercept, slope, -1], width=2)
    meter.area([0, mse, mse, 0], [0.1, 0.1, 0.6, 0.6], ERROR, 0.6)
    return {
        "intercept": f"{intercept:.0f}",
        "slope": f"{slope:.2f}",
        "mse": f"{mse:.0f}",
        "is_close": mse < 1.01 * best,
    }


def bend(
    sales: Layer, errors: Layer, *, degree: int, grid: Floats, curves: Floats, rmse: Floats
) -> dict[str, Any]:
    sales.line(grid, curves[degree])
    errors.line(degree, errors.ylim, palette.MUTED, width=0.8)
    errors.rings(np.c_[[degree, degree], rmse[degree]], size=9)
    return {"train": f"{rmse[degree, 0]:.0f}", "test": f"{rmse[degree, 1]:.0f}"}


def drag_student(students: Layer, *, keenest: float) -> dict[str, Any]:
    hours = hours_with_keenest(keenest)
    theta, cut = line_and_cut(hours)
    wrong = (hours >= cut) != PASSED
    students.sides([-cut, 1, 0])
    students.straight([*theta, -1])
    students.line(cut, students.ylim, width=1, dashed=True)
    students.points([keenest, 1], classes=1, size=7)
    students.rings(np.c_[hours, PASSED][wrong], size=9, colour=ERROR)
    return {"cut": f"{cut:.1f}", "right": np.sum(~wrong)}
