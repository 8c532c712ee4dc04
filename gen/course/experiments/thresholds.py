"""One model, every threshold, and how to pick one."""

from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import average_precision_score
from sklearn.model_selection import cross_val_predict

from chalkmark import PANEL, Handle, exercise, experiment, legend_below, palette, scene
from course.data.datasets import logistic, split_b
from course.data.nines import NAMES, fit_detector, nines, other_splits
from course.data.outcomes import scorecard
from course.models import metrics, sigmoid
from course.models.arrays import Floats, Labels
from course.plots.digits import draw_digit
from course.plots.marks import GUIDE, HELD_OUT, TRAINING, ring
from course.plots.outcomes import PRECISION, RECALL, class_mark
from course.scenes.thresholds import cut, linked, walk

MARKED = (-5, 0, 5)
STOPS = np.arange(-17, 14)  # where a reader can drag the threshold to
CANDIDATES = range(-15, 6)
MISS_COST = 10
FORMULA = np.log(1 / MISS_COST)
UNIT_SQUARE: dict[str, Any] = {"xlim": (-0.03, 1.03), "ylim": (-0.03, 1.05)}
ROC_AXES: dict[str, Any] = UNIT_SQUARE | {"xlabel": "False positive rate", "ylabel": "Recall"}
PR_AXES: dict[str, Any] = UNIT_SQUARE | {"xlabel": "Recall", "ylabel": "Precision"}


def cost(y: Labels, scores: Floats, tau: float) -> int:
    false_alarms = np.sum((scores >= tau) & (y == 0))
    misses = np.sum((scores < tau) & (y == 1))
    return int(false_alarms + MISS_COST * misses)


def cheapest(y: Labels, scores: Floats) -> int:
    return min(CANDIDATES, key=lambda tau: cost(y, scores, tau))


def validation_scores(X_train: Floats, y_train: Labels) -> Any:
    """Each image's score from a model that was fitted without it."""
    return cross_val_predict(
        logistic(),
        X_train,
        y_train,
        cv=5,
        method="decision_function",
    )


def pair_auc(positives: Floats, negatives: Floats) -> Any:
    """The share of pairs that the positive wins. A tie is half a win."""
    # One row for each positive, one column for each negative.
    gaps = positives[:, None] - negatives[None, :]
    return np.mean(gaps > 0) + np.mean(gaps == 0) / 2  # solution


def tune_and_test(seed: int, miss_cost: int) -> Any:
    """The threshold that validation chooses, and its test cost."""
    from course.models import LogisticRegression

    rng = np.random.RandomState(seed)
    y = (rng.rand(300) < 0.2).astype(int)
    X = rng.normal(size=(300, 2)) + y[:, None]
    train, validation, test = np.split(np.arange(300), 3)

    def cost(rows: np.ndarray, tau: int) -> int:
        flagged = model.decision_function(X[rows]) >= tau
        misses = np.sum(~flagged & (y[rows] == 1))
        return int(np.sum(flagged & (y[rows] == 0)) + miss_cost * misses)

    model = LogisticRegression(solver="newton").fit(X[train], y[train])  # solution
    tau = min(range(-4, 3), key=lambda tau: cost(validation, tau))  # solution
    return tau, cost(test, tau)  # solution


@cache
def scored_test_set() -> tuple[Labels, Floats]:
    _, X_test, _, y_test = split_b(*nines())
    return y_test, fit_detector().decision_function(X_test)


def at_threshold(tau: float) -> dict[str, Any]:
    y, scores = scored_test_set()
    return {"tau": tau, "p": sigmoid(np.array(tau))} | scorecard(y, (scores >= tau).astype(int))


def area_under_roc(y: Labels, scores: Floats) -> float:
    fpr, tpr, _ = metrics.roc_curve(y, scores)
    return metrics.auc(fpr, tpr)


def draw_stacks(ax: Axes, left: int, size: float) -> None:
    """A mark for each test image from the score `left` on: nines hang down, the rest pile up."""
    y, scores = scored_test_set()
    for label, direction in ((0, 1), (1, -1)):
        bins = np.sort(np.floor(scores[(y == label) & (scores >= left)]))
        places = np.arange(len(bins)) - np.searchsorted(bins, bins) + 1
        ax.scatter(
            bins + 0.5,
            direction * places,
            s=size,
            **class_mark(label),
            linewidths=0,
            label=NAMES[label],
        )
    ax.axhline(0, color=palette.MUTED, linewidth=0.7)
    ax.set(xlim=(left, 21), yticks=[], xlabel="Score t")
    ax.spines["left"].set_visible(False)


def plot_stacks(height: float) -> Figure:
    figure, ax = plt.subplots(figsize=(4.9, height))
    draw_stacks(ax, left=-25, size=7 * height)
    ax.set_ylim(-11, 25)
    return figure


def threshold_handle(start: int) -> dict[str, Handle]:
    return {"tau": Handle("Threshold τ", x=STOPS, y=12, start=start)}


def mark_thresholds(ax: Axes, x: str, y: str, offsets: list[tuple[int, int]]) -> None:
    for tau, offset in zip(MARKED, offsets, strict=True):
        card = at_threshold(tau)
        point, text = (card[x], card[y]), f"τ = {tau}".replace("-", "−")
        ax.scatter(*point, color=palette.INK, s=25, zorder=3)
        ax.annotate(text, point, offset, textcoords="offset points", size=10)


def twelve_cells(ax: Axes) -> None:
    ax.set_xticks(np.linspace(0, 1, 5), ["0", "1/4", "2/4", "3/4", "1"])
    ax.set_yticks(np.linspace(0, 1, 4), ["0", "1/3", "2/3", "1"])
    ax.set(**ROC_AXES)
    ax.grid(color=palette.MUTED, alpha=0.5)


def plot_examples() -> Figure:
    """The clearest nine, two that are missed, and the other digit that looks most like one."""
    y, scores = scored_test_set()
    order = np.argsort(-scores)
    missed = order[(y[order] == 1) & (scores[order] < 0)]
    rows = [order[0], order[y[order] == 0][0], missed[0], missed[-1]]
    figure, axes = plt.subplots(1, 4, figsize=(4.6, 1.55))
    for ax, row in zip(axes, rows, strict=True):
        draw_digit(ax, split_b(*nines())[1][row])
        ax.set(xlim=(0, 8), ylim=(8, 0), xticks=[], yticks=[], aspect=1, title=NAMES[y[row]])
        ax.set_xlabel(f"t = {scores[row]:.0f}".replace("-", "−"))
        ax.spines[:].set_visible(False)
    return figure


@experiment
def ranking() -> dict[str, Any]:
    X_train, _, y_train, _ = split_b(*nines())
    y, scores = scored_test_set()
    return {
        "examples": plot_examples(),
        "n_test": len(y),
        "highest": scores.max(),
        "lowest_nine": scores[y == 1].min(),
        "highest_other": scores[y == 0].max(),
        "above_lowest_nine": np.sum(scores[y == 0] >= scores[y == 1].min()),
        "train_accuracy": fit_detector().score(X_train, y_train),
    }


@experiment
def sweep() -> dict[str, Any]:
    y, scores = scored_test_set()
    alone = plot_stacks(3.1)
    legend_below(alone.axes[0])
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    fpr, tpr, _ = metrics.roc_curve(y, scores)
    (trade, left), (roc, right) = (plt.subplots(figsize=(1.95, 1.9)) for _ in range(2))
    left.plot(recall, precision, **HELD_OUT)
    left.set(title="Precision-recall", **PR_AXES)
    right.plot(fpr, tpr, **HELD_OUT)
    right.plot([0, 1], [0, 1], **GUIDE)
    right.set(title="ROC", **ROC_AXES)
    for ax in (left, right):
        ax.set(xticks=[0, 1], yticks=[0, 1], xlim=(-0.06, 1.06), ylim=(-0.03, 1.06))
    data = {"y": y, "scores": scores}
    return {
        "alone": scene(cut, alone, threshold_handle(0), data),
        "linked": scene(linked, [plot_stacks(2.1), trade, roc], threshold_handle(-5), data),
        "misses": [np.sum(scores[y == 1] < tau) for tau in STOPS],
        "marked": [at_threshold(tau) for tau in MARKED],
    }


@experiment
def curves() -> dict[str, Any]:
    y, scores = scored_test_set()
    precision, recall, taus = metrics.precision_recall_curve(y, scores)
    by_tau, ax = plt.subplots(figsize=PANEL)
    ax.step(taus, precision[:-1], label="Precision", **PRECISION)
    ax.step(taus, recall[:-1], label="Recall", **RECALL)
    ax.set(xlim=(-25, 20), ylim=UNIT_SQUARE["ylim"], xlabel="Threshold τ")
    legend_below(ax)

    trade, ax = plt.subplots(figsize=PANEL)
    ax.plot(recall, precision, **HELD_OUT)
    ax.axhline(y.mean(), label="Random scores", **GUIDE)
    mark_thresholds(ax, "recall", "precision", [(-42, -4), (-28, -15), (-28, -15)])
    ax.set(**PR_AXES)
    legend_below(ax)

    fpr, tpr, _ = metrics.roc_curve(y, scores)
    (whole, ax), (corner, zoom) = (plt.subplots(figsize=PANEL) for _ in range(2))
    for each, title in ((ax, "The whole curve"), (zoom, "Its left edge, stretched")):
        each.plot(fpr, tpr, **HELD_OUT)
        each.fill_between(fpr, tpr, color=HELD_OUT["color"], alpha=0.12, linewidth=0)
        each.set(title=title, **ROC_AXES)
    ax.plot([0, 1], [0, 1], **GUIDE)
    ax.text(0.98, 0.25, "Random scores", ha="right", size=10)
    zoom.set(xlim=(-0.003, 0.1), xticks=[0, 0.05, 0.1])
    mark_thresholds(zoom, "fpr", "recall", [(3, -14), (5, -12), (7, -4)])
    return {
        "auc": metrics.auc(fpr, tpr),
        "pairs": np.sum(y == 1) * np.sum(y == 0),
        "pairs_won": np.sum(scores[y == 1][:, None] > scores[y == 0]),
        "shifted": {"auc": area_under_roc(y, scores - 100), "flagged": np.sum(scores >= 100)},
        "precision_recall": [by_tau, trade],
        "roc": [whole, corner],
    }


@experiment
def staircase() -> dict[str, Any]:
    y, scores = np.array([1, 0, 1, 1, 0, 0, 0]), np.array([4.0, 3, 2, 1, -1, -2, -3])
    fpr, tpr, _ = metrics.roc_curve(y, scores)
    figure, ax = plt.subplots(figsize=(4.4, 3.3))
    ax.fill_between(fpr, tpr, color=HELD_OUT["color"], alpha=0.12, linewidth=0)
    for step, (label, score) in enumerate(zip(y.tolist(), scores, strict=True)):
        xs, ys = fpr[step : step + 2], tpr[step : step + 2]
        colour, middle = palette.class_colour(label), (xs.mean(), ys.mean())
        ax.plot(xs, ys, color=colour)
        name = NAMES[label] if step < 2 else None
        ax.scatter(*middle, s=60, label=name, **class_mark(label))
        text, offset = f"{score:.0f}".replace("-", "−"), (13, -4) if label else (0, -16)
        ax.annotate(text, middle, offset, textcoords="offset points", ha="center")
    twelve_cells(ax)
    legend_below(ax)
    (line, left), (grid, right) = plt.subplots(figsize=(3.15, 1.7)), plt.subplots(figsize=PANEL)
    for label in (0, 1):
        left.scatter(scores[y == label], 0 * scores[y == label], s=70, **class_mark(label))
    left.set(xlim=(-4, 5), ylim=(-0.5, 1.5), xticks=range(-3, 5), yticks=[], xlabel="Score t")
    left.spines["left"].set_visible(False)
    twelve_cells(right)
    handle = Handle("Threshold τ", x=np.arange(-3.5, 5), y=0.9, start=1.5)
    walked = scene(walk, [line, grid], {"tau": handle}, {"y": y, "scores": scores})
    return {"auc": metrics.auc(fpr, tpr), "figure": figure, "walk": walked}


@experiment
def three_models() -> dict[str, Any]:
    X_train, X_test, y_train, y = split_b(*nines())
    row = slice(24, 32)
    glimpse = logistic().fit(X_train[:, row], y_train).decision_function(X_test[:, row])
    models = {
        "All 64 pixels": scored_test_set()[1],
        "One row of pixels": glimpse,
        "Random scores": np.random.default_rng(0).random(len(y)),
    }
    figure, ax = plt.subplots(figsize=(4.2, 3.3))
    styles = (HELD_OUT, TRAINING, GUIDE | {"linewidth": 1.6})
    for (name, scores), style in zip(models.items(), styles, strict=True):
        ax.plot(*metrics.roc_curve(y, scores)[:2], label=name, **style)
    ax.set(**ROC_AXES)
    legend_below(ax)
    return {"aucs": [area_under_roc(y, scores) for scores in models.values()], "figure": figure}


@experiment
def rare() -> dict[str, Any]:
    y, scores = scored_test_set()
    (roc, left), (trade, right) = (plt.subplots(figsize=PANEL) for _ in range(2))
    rows = []
    for copies, name, style in (
        (1, "As tested", HELD_OUT | {"linewidth": 4, "alpha": 0.5}),
        (100, "Other digits × 100", {"color": palette.INK, "linestyle": "--", "linewidth": 1.2}),
    ):
        kept = np.repeat(np.arange(len(y)), np.where(y == 1, 1, copies))
        labels, copied = y[kept], scores[kept]
        fpr, tpr, _ = metrics.roc_curve(labels, copied)
        precision, recall, _ = metrics.precision_recall_curve(labels, copied)
        left.plot(fpr, tpr, label=name, **style)
        right.plot(recall, precision, label=name, **style)
        card = scorecard(labels, (copied >= 0).astype(int))
        rows.append(card | {"copies": copies, "auc": metrics.auc(fpr, tpr)})
        rows[-1]["ap"] = average_precision_score(labels, copied)
    for ax, axes in ((left, ROC_AXES), (right, PR_AXES)):
        ax.set(title="ROC" if ax is left else "Precision-recall", **axes)
        legend_below(ax)
    return {"rows": rows, "panels": [roc, trade]}


@experiment
def choice() -> dict[str, Any]:
    X_train, _, y_train, _ = split_b(*nines())
    scores = validation_scores(X_train, y_train)
    tau = cheapest(y_train, scores)
    costs = [cost(y_train, scores, each) for each in CANDIDATES]
    figure, ax = plt.subplots(figsize=(4.9, 3.1))
    ax.plot(CANDIDATES, costs, "o-", markersize=3.5, **HELD_OUT)
    ring(ax, (tau, min(costs)), "Cheapest")
    ax.axvline(0, label="Default threshold", **GUIDE)
    ax.set(xlabel="Threshold τ", ylabel="Validation cost", ylim=(0, None), xticks=CANDIDATES[::5])
    legend_below(ax)
    rows = [
        {"rule": name, "cost": cost(*scored_test_set(), each)} | at_threshold(each)
        for name, each in (("Default threshold", 0), ("Cost formula", FORMULA), ("Validated", tau))
    ]
    return {"miss_cost": MISS_COST, "tau": tau, "costs": costs, "rows": rows, "figure": figure}


@experiment
def repeats() -> dict[str, Any]:
    runs = []
    for X_train, X_test, y_train, y_test in other_splits():
        tau = cheapest(y_train, validation_scores(X_train, y_train))
        scores = logistic().fit(X_train, y_train).decision_function(X_test)
        # The mistake, on purpose. Each half takes both roles, so an easy half favours neither.
        even, odd = (y_test[::2], scores[::2]), (y_test[1::2], scores[1::2])
        runs.append(
            {
                "tau": tau,
                "auc": area_under_roc(y_test, scores),
                "default": cost(y_test, scores, 0),
                "formula": cost(y_test, scores, FORMULA),
                "validated": cost(y_test, scores, tau),
                "seen": cost(*even, cheapest(*even)) + cost(*odd, cheapest(*odd)),
                "fresh": cost(*even, cheapest(*odd)) + cost(*odd, cheapest(*even)),
            }
        )
    column = {key: np.array([run[key] for run in runs]) for key in runs[0]}
    gaps = column["formula"] - column["validated"]
    figure, ax = plt.subplots(figsize=(4.4, 3.1))
    pairs = np.array([column["seen"], column["fresh"]])
    ax.plot(pairs, "o-", color=palette.MUTED, alpha=0.5, linewidth=0.8, markersize=3)
    ax.plot(pairs.mean(axis=1), "o-", linewidth=3, label="Mean of the splits", **HELD_OUT)
    ax.set_xticks([0, 1], ["τ from the same half", "τ from the other half"])
    ax.set(xlim=(-0.35, 1.35), ylim=(0, None), ylabel="Cost of the errors")
    legend_below(ax)
    return {
        "n": len(runs),
        "each": column,
        "mean": {key: values.mean() for key, values in column.items()},
        "beats_default": np.sum(column["validated"] < column["default"]),
        "formula_gap": gaps.mean(),
        "formula_gap_error": gaps.std(ddof=1) / np.sqrt(len(gaps)),
        "figure": figure,
    }


@experiment
def practice() -> dict[str, Any]:
    task = exercise(
        pair_auc,
        cases={
            "pair_auc(np.array([4, 2, 1]), np.array([3, -1, -2, -3]))": 10 / 12,
            "pair_auc(np.array([-5, -6]), np.array([-7, -8, -9]))": 1,
            "pair_auc(np.array([2, 1]), np.array([1, 0]))": 0.875,
        },
        mistakes={
            "A tie is half a win, and you have counted it as a loss.": (
                lambda positives, negatives: np.mean(positives[:, None] > negatives)
            ),
            "A tie is half a win, and you have counted it as a whole one.": (
                lambda positives, negatives: np.mean(positives[:, None] >= negatives)
            ),
        },
        inputs=lambda rng: tuple(rng.integers(-4, 5, size) / 2 for size in rng.integers(1, 7, 2)),
    )
    choose = exercise(
        tune_and_test,
        cases={
            "tune_and_test(0, 1)": (1, 18),
            "tune_and_test(1, 5)": (-2, 35),
            "tune_and_test(2, 10)": (-4, 68),
        },
        inputs=lambda rng: (int(rng.integers(100)), int(rng.integers(1, 11))),
    )
    return {"task": task, "choose": choose}
