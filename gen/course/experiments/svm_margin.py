"""Of all the lines that separate two classes, the one with the widest margin."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.datasets import load_iris

from chalkmark import PANEL, Handle, exercise, experiment, legend_below, palette, plot_points, scene
from course.data.datasets import SPECIES, iris2
from course.data.streets import (
    WOBBLE,
    beads,
    clearance,
    describe,
    hard_margin,
    line_of,
    random_street,
    standard_irises,
    support,
    wobble_error,
)
from course.models import StandardScaler
from course.models.arrays import Floats, Labels
from course.plots.marks import GUIDE, boundary_line, new_point
from course.plots.streets import bead_plot, draw_street, iris_plot, letter
from course.scenes.svm_margin import ENDS, move_bead, place_line

# Each is b, w₁, w₂.
LINES = {"A": (-37.0, 5.0, 1.0), "B": (-35.0, 3.0, 4.0), "C": (-47.0, 1.0, 8.0)}
NEW_BEAD = np.array([4.0, 6.8])
NEW_FLOWER = np.array([2.7, 4.0])  # petal length and sepal width, in cm


def margin(w: Floats, b: float, X: Floats, y: Labels) -> Any:
    """The width of the empty band centred on this line."""
    distances = y * (X @ w + b) / np.linalg.norm(w)  # solution
    return 2 * distances.min()  # solution


def most_awkward(X: Floats, y: Labels) -> Any:
    """The row whose removal helps most, and the new margin."""
    from course.models import SVM

    margins = []
    for i in range(len(y)):
        kept = np.arange(len(y)) != i
        model = SVM(kernel="linear", C=np.inf).fit(X[kept], y[kept])  # solution
        margins.append(2 / np.linalg.norm(model.coef_[0]))  # solution
    return np.argmax(margins), max(margins)  # solution


@experiment
def rivals() -> dict[str, Any]:
    X, y = beads()
    figure, ax = bead_plot(X, y)
    rows = []
    styles, places = ("--", "-", ":"), ((7.4, 0), (0, 8.75), (0, 5.9))
    for (name, (b, *weights)), style, place in zip(LINES.items(), styles, places, strict=True):
        w = np.array(weights)
        boundary_line(ax, [b, *w], linestyle=style)
        letter(ax, name, place, (9, 9) if name == "A" else (10, -17 if name == "B" else -10))
        rows.append(
            {
                "line": name,
                "wrong": np.sum(y * (X @ w + b) <= 0),
                "answer": "Wood" if NEW_BEAD @ w + b >= 0 else "Glass",
                "clearance": clearance(w, b, X, y),
                "wobble_error": wobble_error(w, b),
            }
        )
    new_point(ax, NEW_BEAD, "New bead")
    legend_below(ax)
    return {"figure": figure, "rows": rows, "n": len(y), "wobble": WOBBLE}


@experiment
def by_hand() -> dict[str, Any]:
    X, y = beads()
    data = {"X": X, "y": y}
    plane, _ = bead_plot(X, y, PANEL)
    strip, ax = plt.subplots(figsize=(PANEL[0], 1.6))
    ax.axvline(0, color=palette.INK)
    ax.set(xlim=(-7.5, 7.5), ylim=(-1, 6), yticks=[], xlabel="Distance from the line (mm)")
    ax.spines["left"].set_visible(False)
    ends = {
        "left": Handle("Left end of the line", ENDS[0], np.arange(4.5, 8.6, 0.25), start=5.75),
        "right": Handle("Right end of the line", ENDS[1], np.arange(0.5, 5.1, 0.25), start=3.5),
    }
    model = hard_margin(X, y)
    w, b = line_of(model)
    figure, ax = bead_plot(X, y)
    boundary_line(ax, [b, *w], label="Line B", **GUIDE)
    legend_below(ax)
    steps = np.arange(1, 10.1, 0.5), np.arange(1, 8.1, 0.5)
    bead = Handle("Extra wooden bead", *steps, start=(9, 7))
    return describe(model) | {
        "n_support": len(support(model, X, y)),
        "line": scene(place_line, [plane, strip], ends, data),
        "bead": scene(move_bead, figure, {"bead": bead}, data),
    }


@experiment
def distance() -> dict[str, Any]:
    b, *weights = LINES["B"]
    w, point = np.array(weights), np.array(beads()[0][6])
    score, norm = point @ w + b, np.linalg.norm(w)
    across = w / norm
    along = np.array([across[1], -across[0]])
    foot = point - score / norm * across

    figure, ax = plt.subplots()
    ax.set(xlim=(2.5, 9.5), ylim=(3, 7.2), aspect="equal", xlabel="x₁", ylabel="x₂")
    boundary_line(ax, LINES["B"])
    ax.plot(*np.transpose([foot, point]), color=palette.COLOURS[4], linewidth=2.4)
    corner = foot + 0.28 * np.array([along, along + across, across])
    ax.plot(*corner.T, color=palette.MUTED, linewidth=0.9)
    ax.scatter(point[0], point[1], marker="^", s=70, color=palette.class_colour(1), zorder=3)
    for steps in range(3):
        place = foot + steps * across
        if steps < 2:
            ax.scatter(place[0], place[1], s=25, color=palette.INK, zorder=3)
        text = f"({place[0]:.2g}, {place[1]:.2g}): t = {round(place @ w + b)}"
        letter(ax, text, place, (54, 0) if steps else (-54, -5))
    tail = foot - 2 * along
    ax.arrow(*tail, *across, head_width=0.14, length_includes_head=True, color=palette.INK)
    letter(ax, "Along w, length 1", tail + across, (8, 11))
    return {"figure": figure, "score": score, "norm": norm, "r": score / norm}


@experiment
def fit() -> dict[str, Any]:
    X, y = standard_irises()
    model = hard_margin(X, y)
    w, b = line_of(model)
    rows = support(model, X, y)
    figure, ax = iris_plot(X, y)
    draw_street(ax, w, b, X[rows])
    lengths, widths = iris2()[0].T
    return {
        **describe(model),
        "n": len(y),
        "n_support": len(rows),
        "flowers": [
            {
                "species": SPECIES[int(y[i] > 0)],
                "length": lengths[i],
                "width": widths[i],
                "score": X[i] @ w + b,
            }
            for i in rows
        ],
        "figure": figure,
    }


@experiment
def forget() -> dict[str, Any]:
    X, y = standard_irises()
    full = hard_margin(X, y)
    kept = support(full, X, y)
    everyone = np.arange(len(y))
    stray = np.where(y < 0, X[:, 1], np.inf).argmin()  # the setosa with the narrowest sepal

    def change(rows: Any) -> float:
        w, b = line_of(hard_margin(X[rows], y[rows]))
        return float(np.abs(np.append(w - full.coef_[0], b - full.intercept_[0])).max())

    panels, margins = [], []
    for title, rows in (
        ("Support vectors only", kept),
        ("All but one flower", everyone[everyone != stray]),
    ):
        model = hard_margin(X[rows], y[rows])
        figure, ax = iris_plot(X[rows], y[rows], PANEL)
        if stray not in rows:
            x1, x2 = X[stray]
            ax.scatter(x1, x2, marker="x", s=45, color=palette.INK, label="Deleted", zorder=4)
        draw_street(ax, *line_of(model))
        ax.set_title(title)
        panels.append(figure)
        margins.append(describe(model)["margin"])
    return {
        "panels": panels,
        "change": change(kept),
        "margin_without_stray": margins[1],
        "stray_is_support": stray in kept,
        "indispensable": sum(change(everyone != i) > 1e-4 for i in kept),
    }


def petal_plot(X: Floats, y: Labels, unit: str, figsize: Any = None) -> tuple[Figure, Axes]:
    figure, ax = plt.subplots(figsize=figsize)
    features = (f"Petal length ({unit})", "Sepal width (cm)")
    plot_points(X, y, ax, features=features, names=SPECIES, legend=False)
    ax.set_aspect("equal")
    return figure, ax


@experiment
def units() -> dict[str, Any]:
    X, y = load_iris().data[:100, [2, 1]], standard_irises()[1]
    fits, panels, standardised = {}, [], []
    for unit, stretch in (("cm", [1, 1]), ("mm", [10, 1])):
        measured = X * stretch
        model = hard_margin(measured, y)
        w, b = line_of(model)
        figure, ax = petal_plot(X, y, "cm", PANEL)
        ax.set(xlim=(0.6, 5.4), ylim=(1.7, 4.7), title=f"Fitted in {unit}")
        new_point(ax, NEW_FLOWER, None)
        draw_street(ax, w * stretch, b)
        panels.append(figure)
        fits[unit] = {
            **describe(model),
            "w_per_cm": w * stretch,
            "accuracy": model.score(measured, y),
            "n_support": len(model.support_),
            "answer": model.predict([NEW_FLOWER * stretch])[0],
        }
        standardised.append(hard_margin(StandardScaler().fit_transform(measured), y).coef_[0])

    ribbon, ax = petal_plot(X * [10, 1], y, "mm", (4.9, 2.0))
    ax.set(xlim=(8, 53), ylim=(0, 11), yticks=[0, 5, 10])
    draw_street(ax, fits["mm"]["w"], fits["mm"]["b"])
    gap = np.ptp(standardised, axis=0).max()
    return {**fits, "panels": panels, "ribbon": ribbon, "standardised_gap": gap}


def random_clouds(rng: np.random.Generator) -> tuple[Floats, Labels]:
    """Six points that a line can separate: one of a dozen sets, since each takes six fits."""
    rng = np.random.default_rng(rng.integers(12))
    y = rng.permutation([-1, -1, -1, 1, 1, 1])
    return (rng.uniform(-0.4, 0.4, (6, 2)) + 0.5 * y[:, None]).round(3), y


@experiment
def practice() -> dict[str, Any]:
    points = "np.array([[3, 4], [7, 6], [9, 5]]), np.array([-1, 1, 1])"
    task = exercise(
        margin,
        cases={
            f"margin(np.array([3, 4]), -35, {points})": 4,
            f"margin(np.array([0, 2]), -9, {points})": 1,
            f"margin(np.array([1, 0]), -8, {points})": -2,
        },
        mistakes={
            "That is the distance to one edge. The margin has two sides.": clearance,
            "A score is not a distance: divide by the length of w.": (
                lambda w, b, X, y: 2 * np.min(y * (X @ w + b))
            ),
            "An absolute value hides a point on the wrong side. Multiply by y instead.": (
                lambda w, b, X, y: 2 * np.min(np.abs(X @ w + b)) / np.linalg.norm(w)
            ),
            "That formula holds only once the nearest point has a score of ±1.": (
                lambda w, b, X, y: 2 / np.linalg.norm(w)
            ),
        },
        inputs=random_street,
    )
    labels = "np.array([-1, -1, 1, 1])"
    awkward = exercise(
        most_awkward,
        cases={
            f"most_awkward(np.array([[0], [1], [2], [6]]), {labels})": (2, 5),
            f"most_awkward(np.array([[-3, -4], [3, 4], [6, 8], [9, 12]]), {labels})": (1, 15),
        },
        inputs=random_clouds,
    )
    return {"task": task, "awkward": awkward}
