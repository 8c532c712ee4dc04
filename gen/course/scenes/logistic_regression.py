"""A sigmoid over the tumours, moved by hand and then by gradient descent."""

from typing import Any

import numpy as np

from chalkmark import Layer, palette
from course.models import log_loss, sigmoid
from course.models.arrays import Floats

ACCENT = palette.COLOURS[6]


def by_eye(
    tumours: Layer, valley: Layer, *, middle: float, theta1: float, x: Floats, y: Floats
) -> dict[str, Any]:
    """The curve crosses one half at the radius `middle`."""
    weights = np.geomspace(*valley.xlim, 30)
    valley.line(weights, [log_loss(weight * (x - middle), y) for weight in weights], palette.MUTED)
    readouts = _curve(tumours, -theta1 * middle, theta1, x, y)
    valley.points([theta1, log_loss(theta1 * (x - middle), y)], size=9, colour=ACCENT)
    return readouts


def by_descent(
    surface: Layer, tumours: Layer, *, step: int, path: Floats, x: Floats, y: Floats
) -> dict[str, Any]:
    theta0, theta1 = path[step]
    trail(surface, path[: step + 1, ::-1])
    return _curve(tumours, theta0, theta1, x, y)


def trail(surface: Layer, places: Floats) -> None:
    """The steps so far, with the last one large."""
    surface.points(places[:30], size=3.5, colour=ACCENT)
    # Over the dots, whose pale rims would hide the line where they crowd together.
    surface.line(places[:, 0], places[:, 1], ACCENT, width=1.2)
    surface.points(places[-1], size=9, colour=ACCENT)


def _curve(tumours: Layer, theta0: float, theta1: float, x: Floats, y: Floats) -> dict[str, Any]:
    radii, scores = np.linspace(*tumours.xlim, 110), theta0 + theta1 * x
    tumours.line(radii, sigmoid(theta0 + theta1 * radii), width=2)
    return {
        "theta0": f"{theta0:z.2f}",
        "theta1": f"{theta1:z.2f}",
        "loss": f"{log_loss(scores, y):.3f}",
        "accuracy": f"{np.mean((scores >= 0) == y):.1%}",
    }
