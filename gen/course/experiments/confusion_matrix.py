"""What accuracy hides, and the four counts that show it."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from sklearn.datasets import load_digits
from sklearn.multiclass import OneVsRestClassifier

from chalkmark import PANEL, Handle, exercise, experiment, legend_below, palette, scene
from course.data.datasets import logistic, split_b
from course.data.nines import NAMES, fit_detector, nines, other_splits
from course.data.outcomes import scorecard
from course.models import metrics
from course.models.arrays import Floats, Labels
from course.plots.digits import draw_digit
from course.plots.outcomes import PRECISION, RECALL, class_mark, plot_matrix
from course.scenes.confusion_matrix import ILL, PEOPLE, enclose, move_town, screen

HEALTH = ("Healthy", "Cancer")


def precision_and_recall(y_true: Labels, y_pred: Labels) -> tuple[float, float]:
    """Both arrays hold 0s and 1s, and each has at least one 1."""
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true == 0) & (y_pred == 1))  # solution
    fn = np.sum((y_true == 1) & (y_pred == 0))  # solution
    return tp / (tp + fp), tp / (tp + fn)  # solution


def choose_weight(seed: int) -> Any:
    """The weight with the best balanced accuracy, and that accuracy."""
    from course.models import LogisticRegression

    rng = np.random.RandomState(seed)
    y = (np.arange(2000) % 10 == 0).astype(int)
    X = rng.normal(size=(2000, 2)) + y[:, None]
    X_val, y_val = X[200:], y[200:]

    balanced = {}
    for weight in (1, 9, 81):
        # Each positive training row appears this many times.
        rows = np.repeat(np.arange(200), np.where(y[:200], weight, 1))
        model = LogisticRegression(solver="newton").fit(X[rows], y[rows])  # solution
        right = model.predict(X_val) == y_val  # solution
        balanced[weight] = (right[y_val == 1].mean() + right[y_val == 0].mean()) / 2  # solution
    best = max(balanced, key=lambda weight: balanced[weight])
    return best, balanced[best]


def draw_people(ax: Axes, x: Any, y: Any, label: int, size: float) -> None:
    ax.scatter(x, y, s=size, label=HEALTH[label], zorder=3, **class_mark(label))


def plot_town() -> Figure:
    figure, ax = plt.subplots()
    width, height = 125, 80
    ax.add_patch(Rectangle((0, 0), width, height, facecolor="C0", alpha=0.5, label=HEALTH[0]))
    ax.vlines(range(width + 1), 0, height, color=palette.PAPER, linewidth=0.9)
    ax.hlines(range(height + 1), 0, width, color=palette.PAPER, linewidth=0.9)
    rows, columns = np.divmod(np.random.default_rng(0).choice(PEOPLE, ILL, replace=False), width)
    draw_people(ax, columns + 0.5, rows + 0.5, 1, size=30)
    ax.set(xlim=(-2, width + 2), ylim=(-2, height + 2), aspect="equal")
    ax.set_axis_off()
    legend_below(ax)
    return figure


def plot_row() -> Figure:
    """All the ill, left of 0, and the first few of the healthy."""
    figure, ax = plt.subplots(figsize=(4.9, 1.6))
    for label, places in ((1, np.arange(-ILL, 0)), (0, np.arange(20))):
        draw_people(ax, places + 0.5, 0 * places, label, size=40)
    ax.text(20.6, 0, "…", va="center")
    ax.set(xlim=(-ILL - 1.5, 22.5), ylim=(-2.1, 2.1), xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=palette.FAINT)
    legend_below(ax)
    return figure


def blank_matrix() -> Figure:
    return plot_matrix(np.ones((2, 2), dtype=int), HEALTH, figsize=(PANEL[0], 2.3), blank=True)


def plot_digits(images: Floats, captions: list[str], across: int = 6) -> Figure:
    figure, ax = plt.subplots(figsize=(4.9, 2.4))
    for index, (image, caption) in enumerate(zip(images, captions, strict=True)):
        left, top = index % across * 10, index // across * 13
        draw_digit(ax, image, left, top)
        ax.text(left + 4, top + 10, caption, ha="center", va="center", size=10)
    ax.set(xlim=(-1, across * 10 - 1), ylim=(top + 12, -1), aspect="equal")
    ax.set_axis_off()
    return figure


@experiment
def town() -> dict[str, Any]:
    cards = {
        "Flag nobody": screen(tp=0, fp=0),
        "Screening test": screen(tp=8, fp=12),
        "Flag one sure case": screen(tp=1, fp=0),
        "Flag everybody": screen(tp=ILL, fp=PEOPLE - ILL),
    }
    edges = {
        "left": Handle("Left edge of the frame", x=np.arange(-ILL, 1), y=1, start=-8),
        "right": Handle("Right edge of the frame", x=np.arange(21), y=-1, start=12),
    }
    return {
        "people": PEOPLE,
        "ill": ILL,
        "rules": [{"rule": name} | card for name, card in cards.items()],
        "crowd": plot_town(),
        "matrices": [plot_matrix(cards[name]["matrix"], HEALTH, name) for name in [*cards][:2]],
        "overlap": scene(enclose, [plot_row(), blank_matrix()], edges),
    }


@experiment
def prevalence() -> dict[str, Any]:
    test = screen(tp=8, fp=12)
    frames: list[dict[str, Any]] = [
        {"prevalence": ill / PEOPLE}
        | screen(round(test["recall"] * ill), round(test["fpr"] * (PEOPLE - ill)), ill)
        for ill in (5, 10, 15, 25, 50, 100, 200, 500, 1000, 2000, 5000)
    ]
    cards = {round(100 * frame["prevalence"], 2): frame for frame in frames}
    figure, ax = plt.subplots(figsize=(PANEL[0], 2.6))
    styles: dict[str, dict[str, Any]] = {
        "accuracy": {"color": palette.INK, "linewidth": 1},
        "precision": PRECISION,
        "recall": RECALL,
    }
    for measure, style in styles.items():
        ax.plot([*cards], [each[measure] for each in frames], label=measure.title(), **style)
    ax.set(xscale="log", ylim=(0, 1.05), xlabel="Prevalence (log scale)")
    ax.set_xticks([0.1, 1, 10, 50], ["0.1%", "1%", "10%", "50%"])
    ax.set_yticks([0, 0.5, 1], ["0%", "50%", "100%"])
    ax.minorticks_off()
    legend_below(ax)
    handle = Handle("Prevalence (%)", x=[*cards], y=0.1, start=0.1)
    moved = scene(move_town, [figure, blank_matrix()], {"percent": handle}, {"cards": cards})
    return {"frames": frames, "scene": moved}


@experiment
def means() -> dict[str, Any]:
    precision = np.linspace(0, 1, 101)
    figure, ax = plt.subplots(figsize=(4.9, 3))
    ax.plot(precision, (precision + 1) / 2, "--", color=palette.MUTED)
    ax.plot(precision, 2 * precision / (precision + 1), color=palette.INK)
    ax.text(0.03, 0.7, "Ordinary mean", color=palette.MUTED)
    ax.text(0.27, 0.3, "F1")
    ax.set(xlim=(0, 1), ylim=(0, 1.02), xlabel="Precision, with recall held at 1")
    ax.set_ylabel("Combined score")
    return {"figure": figure}


@experiment
def digits() -> dict[str, Any]:
    _, X_test, y_train, y_test = split_b(*nines())
    digit = split_b(*load_digits(return_X_y=True))[3]
    y_pred = fit_detector().predict(X_test)
    card = scorecard(y_test, y_pred)
    missed, false_alarms = np.flatnonzero(y_pred < y_test), np.flatnonzero(y_pred > y_test)
    captions = ["FN"] * len(missed) + [f"FP: {value}" for value in digit[false_alarms]]
    repeats = [
        metrics.recall(y_held, logistic().fit(X_fit, y_fit).predict(X_held))
        for X_fit, X_held, y_fit, y_held in other_splits()
    ]
    return card | {
        "n_train": len(y_train),
        "n_test": len(y_test),
        "baseline": np.mean(y_test == 0),
        "swapped": scorecard(y_pred, y_test),
        "other_recalls": repeats,
        "figure": plot_matrix(card["matrix"], NAMES),
        "errors": plot_digits(X_test[np.append(missed, false_alarms)], captions),
    }


@experiment
def weighted() -> dict[str, Any]:
    """Plain and balanced weights, on the top half of each image and on all of it."""
    X_train, X_test, y_train, y_test = split_b(*nines())
    found: dict[str, Any] = {"ratio": np.sum(y_train == 0) / np.sum(y_train == 1)}
    for name, pixels in (("half", 32), ("whole", 64)):
        found[name] = []
        for weights in (None, "balanced"):
            model = logistic().set_params(class_weight=weights).fit(X_train[:, :pixels], y_train)
            card = scorecard(y_test, model.predict(X_test[:, :pixels]))
            found[name].append(card | {"train": model.score(X_train[:, :pixels], y_train)})
    return found


@experiment
def ten() -> dict[str, Any]:
    X_train, X_test, y_train, y_test = split_b(*load_digits(return_X_y=True))
    model = OneVsRestClassifier(logistic()).fit(X_train, y_train)
    y_pred = model.predict(X_test)
    matrix = metrics.confusion_matrix(y_test, y_pred)
    classes = [scorecard(y_test == digit, y_pred == digit) for digit in range(10)]
    return {
        "matrix": matrix,
        "accuracy": metrics.accuracy(y_test, y_pred),
        "errors": np.sum(y_test != y_pred),
        "classes": classes,
        "macro_f1": np.mean([card["f1"] for card in classes]),
        "same_detector": np.allclose(model.estimators_[9].coef_, fit_detector().coef_),
        "figure": plot_matrix(matrix, list("0123456789"), figsize=(4.4, 4)),
    }


@experiment
def practice() -> dict[str, Any]:
    call = "precision_and_recall(np.array({}), np.array({}))".format
    task = exercise(
        precision_and_recall,
        cases={
            call([1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 1, 0]): [0.5, 0.25],
            call([1, 0, 0, 0, 0], [1, 1, 1, 1, 1]): [0.2, 1],
            call([1, 0, 0], [0, 1, 0]): [0, 0],
        },
        mistakes={
            "The two are swapped. Precision divides by everything that was flagged.": (
                lambda y_true, y_pred: precision_and_recall(y_pred, y_true)
            ),
            "Each denominator needs the true positives as well as the errors.": (
                lambda y_true, y_pred: (
                    np.sum(y_true & y_pred) / np.sum(y_pred > y_true),
                    np.sum(y_true & y_pred) / np.sum(y_pred < y_true),
                )
            ),
        },
    )
    choose = exercise(
        choose_weight,
        cases={
            "choose_weight(0)": (9, 2409 / 3240),
            "choose_weight(1)": (9, 2417 / 3240),
            "choose_weight(2)": (9, 2435 / 3240),
        },
        inputs=lambda rng: (int(rng.integers(3, 11)),),
    )
    return {"task": task, "choose": choose}
