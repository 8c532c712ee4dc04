import math
from dataclasses import dataclass

import numpy as np
import pytest

from course.experiments.playground import measured
from course.playground import session
from course.playground.points import Points
from playgrounds import grid, painted

PARTS = ["data", "model", "draw", "page", "epochs", "l1", "by-hand"]
REASONS = "tied unsettled stiff huge close unfinished equal-splits random shuffled bouncing thin"
COMMENTS = {name: name for name in PARTS} | {name: f"why: {name}" for name in REASONS.split()}


@dataclass
class Visit:
    """The state that the page would hold, and its calls to Python."""

    setup: dict
    points: Points
    view: list
    measured: dict

    def draw(self, size=41, probe=None, seconds=math.inf):
        models = self.setup["models"]
        return session.draw(models, self.points.packed, self.view, size, probe, seconds)

    def grid(self):
        return grid(self.view)

    def painted(self, result, kind="region"):
        return painted(result["marks"], self.view, self.grid(), kind)

    def link(self, probe=None):
        return session.link(self.setup, self.points.packed, self.view, probe, self.measured)

    def script(self, features=("x₁", "x₂"), classes=("a", "b", "c", "d"), stopped=False):
        words = {"features": list(features), "classes": list(classes), "comments": COMMENTS}
        return session.script(
            self.setup, self.points.packed, self.view, words, self.measured, stopped
        )


@pytest.fixture(scope="session")
def visit():
    """Follow a link, and then perhaps open a CSV file."""
    real = measured()

    def follow(fragment, csv=None):
        state = session.restore(fragment, real)
        assert not state["problems"]
        setup = state["setup"]
        if csv is not None:
            setup["source"]["data"] = "csv"
            state = session.open_table(csv.encode(), {}, setup["source"])
        return Visit(setup, Points.from_rows(state["points"]), state["view"], real)

    return follow


@pytest.fixture(scope="session")
def long_csv():
    """3,000 rows, sorted by class, with a class of only six."""
    y = np.repeat([0, 1, 2], [2000, 994, 6])
    X = np.random.default_rng(0).normal(size=(len(y), 2)) + 3 * y[:, None]
    return "".join(f"{a:.4f},{b:.4f},{'abc'[c]}\n" for (a, b), c in zip(X, y, strict=True))
