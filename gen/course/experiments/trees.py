"""A tree built by hand, then grown, pruned and disturbed."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from chalkmark import (
    Handle,
    Slider,
    exercise,
    experiment,
    legend_below,
    palette,
    plot_regions,
    scene,
)
from course.data.seedlings import (
    FEATURES,
    NAMES,
    fresh,
    garden,
    moved,
    patch,
    seedlings,
    ten,
    true_score,
)
from course.models import DecisionTree, LogisticRegression, Node, gini
from course.models.arrays import Labels
from course.models.splits import split_costs
from course.plots.fields import grid
from course.plots.marks import GUIDE, HELD_OUT, TRAINING
from course.plots.seedlings import PLACES, bed
from course.scenes.trees import deepening, moving, splitting

SHORT_NAMES = ("Sun", "Water")


def after_split(left: Labels, right: Labels) -> Any:
    """The impurity that remains, given the labels on each side."""

    def gini(labels: np.ndarray) -> float:
        shares = np.bincount(labels) / len(labels)
        return 1 - float(np.sum(shares**2))  # solution

    n = len(left) + len(right)
    return (len(left) * gini(left) + len(right) * gini(right)) / n  # solution


def choose_depth(seed: int) -> Any:
    """The depth that validation prefers, and its test accuracy."""
    from course.models import DecisionTree

    rng = np.random.RandomState(seed)
    X = rng.uniform(0, 10, (300, 2))
    y = (X[:, 0] * X[:, 1] + rng.normal(0, 8, 300) > 20).astype(int)
    train, validation, test = np.split(np.arange(300), 3)

    def accuracy(depth: int, rows: np.ndarray) -> float:
        tree = DecisionTree(max_depth=depth).fit(X[train], y[train])  # solution
        return tree.score(X[rows], y[rows])

    best = max([1, 2, 3], key=lambda depth: accuracy(depth, validation))  # solution
    return best, accuracy(best, test)  # solution


def flowchart(ax: Axes, node: Node, x: float = 0) -> None:
    y, winner = -node.depth, int(node.value.argmax())
    colour = palette.MUTED if node.children else palette.class_colour(winner)
    text = f"{SHORT_NAMES[node.feature]} ≤ {node.threshold:g}?" if node.children else NAMES[winner]
    box = {"boxstyle": "round,pad=0.45", "facecolor": palette.PAPER, "edgecolor": colour}
    ax.text(x, y, text, ha="center", va="center", bbox=box)
    for child, way, answer in zip(node.children, (-1, 1), ("yes", "no"), strict=False):
        ax.plot([x, x + way], [y, y - 1], color=palette.MUTED, linewidth=1)
        ax.text(x + 0.85 * way, y - 0.45, answer, ha="center", va="center", size=10)
        flowchart(ax, child, x + way)


@experiment
def by_hand() -> dict[str, Any]:
    X, y = ten()
    tree = DecisionTree().fit(X, y)
    cuts, costs = np.arange(1.5, 10), split_costs(np.eye(2)[y], gini)
    points, plane = bed(X, y, size=(4.2, 2.9), legend=True), bed(X, y, size=(3.15, 2.3))
    chart, ax = plt.subplots(figsize=(3.15, 2.4))
    flowchart(ax, tree.root_)
    ax.set(xlim=(-1.6, 2.6), ylim=(-2.3, 0.3))
    ax.set_axis_off()
    regions, ax = plt.subplots(figsize=(3.15, 2.4))
    plot_regions(tree, X, y, ax, limits=((0, 10.5), (0, 11)), features=FEATURES, legend=False)
    ax.axvline(tree.root_.threshold, color=palette.MUTED, linewidth=0.9)
    for figure in (points, plane, regions):
        figure.axes[0].set(
            xlim=(0, 10.5), ylim=(0, 11), xticks=range(1, 11), yticks=range(0, 11, 2)
        )
        for dots in figure.axes[0].collections:
            dots.set(sizes=[55])
    curve, ax = plt.subplots(figsize=(3.15, 2))
    ax.plot(cuts, costs, "o-", **HELD_OUT)
    ax.axhline(float(gini(np.bincount(y) / len(y))), **GUIDE)
    ax.set(xlim=(0, 10.5), ylim=(0, 0.52), xlabel="Split", ylabel="Remaining impurity")
    ax.set_xticks(range(1, 11))
    handle = Handle("Split", x=cuts, y=10.2, start=7.5)
    by_water = np.eye(2)[y[np.argsort(X[:, 1], stable=True)]]
    return {
        "points": points,
        "scene": scene(splitting, [plane, curve], {"cut": handle}, {"x": X[:, 0], "y": y}),
        "costs": costs,
        "best_water": split_costs(by_water, gini).min(),
        "panels": [chart, regions],
        "leaves": tree.n_leaves_,
    }


@experiment
def depth() -> dict[str, Any]:
    (X, y), (X_new, y_new) = garden(), fresh()
    depths = range(1, DecisionTree().fit(X, y).depth_ + 1)
    trees = [DecisionTree(max_depth=each).fit(X, y) for each in depths]
    scores = np.array([[tree.score(X, y), tree.score(X_new, y_new)] for tree in trees])
    curves, ax = plt.subplots(figsize=(3.15, 2.1))
    ax.plot(depths, 100 * scores[:, 0], label="Training", **TRAINING)
    ax.plot(depths, 100 * scores[:, 1], label="Validation", **HELD_OUT)
    ax.set(xlabel="Depth", ylabel="Accuracy (%)", ylim=(70, 101))
    legend_below(ax)
    data, slider = {"X": X, "y": y, "scores": scores}, Slider("Depth", depths, start=2)
    return {
        "scene": scene(deepening, [bed(X, y), curves], {"depth": slider}, data),
        "training": scores[:, 0],
        "validation": scores[:, 1],
        "ceiling": np.mean((true_score(X_new) > 0) == y_new),
    }


@experiment
def pruning() -> dict[str, Any]:
    X, y = garden()
    trees = [DecisionTree(ccp_alpha=alpha).fit(X, y) for alpha in (0, 0.02)]
    return {
        "panels": [bed(X, y, tree, f"α = {tree.ccp_alpha}") for tree in trees],
        "leaves": [tree.n_leaves_ for tree in trees],
        "validation": [tree.score(*fresh()) for tree in trees],
    }


@experiment
def stairs() -> dict[str, Any]:
    X, _ = seedlings(100, seed=0)
    y, truth = (X.sum(axis=1) > 10).astype(int), fresh()[0].sum(axis=1) > 10
    tree, line = DecisionTree().fit(X, y), LogisticRegression(solver="newton", alpha=1).fit(X, y)
    return {
        "panels": [bed(X, y, tree, "Decision tree"), bed(X, y, line, "Logistic regression")],
        "leaves": tree.n_leaves_,
        "validation": [model.score(fresh()[0], truth.astype(int)) for model in (tree, line)],
    }


@experiment
def jumps() -> dict[str, Any]:
    X, y, row = patch()
    before = DecisionTree().fit(X, y).predict(PLACES)
    trees = (DecisionTree().fit(moved(X, row, point), y) for point in grid(((1, 9), (1, 9)), 9))
    changes = [np.mean(tree.predict(PLACES) != before) for tree in trees]
    others = bed(np.delete(X, row, axis=0), np.delete(y, row), size=(4.2, 3.4), legend=True)
    handle = Handle("Seedling", x=np.arange(1, 10), y=np.arange(1, 10), start=X[row])
    data = {"row": row, "X": X, "y": y, "before": before}
    roots = [DecisionTree(max_depth=1).fit(*seedlings(40, seed)).root_ for seed in range(100)]
    return {
        "scene": scene(moving, others, {"point": handle}, data),
        "most": max(changes),
        "patches": len(roots),
        "sun_first": sum(root.feature == 0 for root in roots),
    }


@experiment
def practice() -> dict[str, Any]:
    impurity = exercise(
        after_split,
        cases={
            "after_split(np.array([0, 0]), np.array([1, 1, 1]))": 0,
            "after_split(np.array([1]), np.array([0, 1, 0, 1]))": 0.4,
            "after_split(np.array([0, 1, 2]), np.array([2, 2, 2, 0, 0]))": 0.55,
        },
        inputs=lambda rng: tuple(rng.integers(3, size=size) for size in rng.integers(1, 9, 2)),
    )
    choose = exercise(
        choose_depth,
        cases={
            "choose_depth(0)": (2, 0.9),
            "choose_depth(1)": (2, 0.86),
            "choose_depth(2)": (3, 0.85),
        },
        inputs=lambda rng: (int(rng.integers(3, 9)),),
    )
    return {"impurity": impurity, "choose": choose}
