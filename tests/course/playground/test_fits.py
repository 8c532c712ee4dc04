"""A drag may hurry a fit, but must not change what the reader sees."""

import numpy as np
import pytest

from course.playground import fits, session
from course.playground.points import Points
from course.playground.setup import ModelSetup


def dragged(page):
    """Carry the rightmost training point, which sets the scale of every power, across the data."""
    rows = page.points.rows.copy()
    index = np.where(page.points.test, -np.inf, rows[:, 0]).argmax()
    for place in np.linspace(rows[index, :2], rows[:, :2].min(axis=0), 12):
        rows[index, :2] = place
        page.points = Points.from_rows(rows)
        yield page


def forget():
    fits._latest.clear()
    fits.exact.cache_clear()


@pytest.mark.parametrize(
    "settings",
    [
        "data=moons&degree=20",
        "data=circles&degree=8&C=10000&degree2=12",
        "data=iris-2&degree=6&C=10000&scale=off",
        "data=iris-3&degree=5",
    ],
)
def test_a_rough_picture_is_the_one_that_a_fresh_fit_gives(visit, settings):
    during = [page.draw() for page in dragged(visit(f"model=logistic&{settings}"))]
    for results, page in zip(during, dragged(visit(f"model=logistic&{settings}")), strict=True):
        forget()
        for rough, fresh in zip(results, page.draw(), strict=True):
            assert sum(a != b for a, b in zip(rough["regions"], fresh["regions"], strict=True)) <= 1
            assert (rough["scores"], rough["notes"]) == (fresh["scores"], fresh["notes"])


def test_a_drag_needs_fewer_steps(visit):
    setup = ModelSetup("logistic", degree=20)
    warm, cold = np.sum(
        [
            [
                len(fit(setup, page.points).classifier.history_.loss)
                for fit in (fits.rough, fits.exact)
            ]
            for page in dragged(visit(""))
        ],
        axis=0,
    )
    assert warm < 0.7 * cold


def test_a_sharp_picture_and_a_probe_do_not_depend_on_the_path_of_a_drag(visit):
    def settled():
        explained = session.explain(page.setup["models"], page.points.packed, [0.4, 0.3])
        return page.draw(size=129, probe=[0.4, 0.3]), explained

    for page in dragged(visit("model=logistic&degree=10")):
        page.draw()
    after_drag = settled()
    forget()
    assert after_drag == settled()
