"""A margin that points may violate, and the penalty C on doing so."""

from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from chalkmark import (
    PANEL,
    Handle,
    Slider,
    exercise,
    experiment,
    legend_below,
    palette,
    plot_points,
    scene,
)
from course.data.datasets import SEED, split_b, tumours
from course.data.streets import (
    beads,
    describe,
    hard_margin,
    line_of,
    random_street,
    slack,
    standard_irises,
    support,
    wobble_error,
)
from course.models import SVM, LogisticRegression
from course.models.arrays import Floats, Labels
from course.plots.marks import GUIDE, HELD_OUT, TRAINING, ring
from course.plots.streets import bead_plot, draw_street, iris_plot, log_axis
from course.plots.summaries import mean_curve
from course.scenes.soft_margin import measure_slack, move_outlier, turn_C

MISREAD = (4, 4)  # a wooden bead that is really at (7, 7)
STEPS = np.arange(2, 9.1, 0.5), np.arange(2, 7.1, 0.5)  # where a reader can drag it
PENALTIES = (0.01, 0.1, 1, 10, 100)
GENTLE = 0.1  # a low C for the beads


def cost(w: Floats, b: float, X: Floats, y: Labels, C: float) -> Any:
    """What a soft-margin SVM makes as small as it can."""
    hinge = np.maximum(0, 1 - y * (X @ w + b))  # solution
    return w @ w / 2 + C * hinge.sum()  # solution


def soft_margin(X: Floats, y: Labels, C: float) -> SVM:
    return SVM(kernel="linear", C=C).fit(X, y)


def with_outlier(place: tuple[float, float] = MISREAD) -> tuple[Floats, Labels]:
    """The beads, and one more of wood."""
    X, y = beads()
    return np.vstack([X, place]), np.append(y, 1)


@cache
def fits_with(x1: float, x2: float) -> dict[float, SVM]:
    return {C: soft_margin(*with_outlier((x1, x2)), C) for C in PENALTIES}


def choose_C(seed: int) -> Any:
    """The C that validation chooses, and its test accuracy."""
    from course.models import SVM

    rng = np.random.RandomState(seed)
    y = np.tile([-1, 1], 115)
    X = rng.normal(size=(230, 8)) + 0.4 * y[:, None]
    train, validation, test = np.split(np.arange(230), [30, 130])
    choices = [0.01, 0.1, 1, 10]
    models = [SVM(kernel="linear", C=C).fit(X[train], y[train]) for C in choices]  # solution
    best = np.argmax([m.score(X[validation], y[validation]) for m in models])  # solution
    return choices[best], models[best].score(X[test], y[test])  # solution


@experiment
def outlier() -> dict[str, Any]:
    panels = []
    for title, place in (("Measured correctly", (7, 7)), ("Misread", MISREAD)):
        X, y = with_outlier(place)
        figure, ax = bead_plot(X, y, PANEL)
        ring(ax, place)
        draw_street(ax, *line_of(hard_margin(X, y)))
        ax.set_title(title)
        panels.append(figure)
    return {"panels": panels}


@experiment
def overlap() -> dict[str, Any]:
    X, _, y, _ = split_b(*tumours())
    features = ("Mean radius of the nuclei", "Mean texture")
    figure = plot_points(X[:, :2], y, features=features, names=("Benign", "Malignant"))
    try:
        hard_margin(StandardScaler().fit_transform(X[:, :2]), y)
    except ValueError:
        return {"figure": figure, "separable": False}
    return {"figure": figure, "separable": True}


@experiment
def trespass() -> dict[str, Any]:
    w, b = line_of(hard_margin(*beads()))
    plane, ax = bead_plot(*beads(), PANEL)
    draw_street(ax, w, b)
    graph, ax = plt.subplots(figsize=(PANEL[0], 2))
    products = np.array([-2.4, 1, 2.4])
    ax.axvspan(-1, 1, color=palette.MUTED, alpha=0.13, linewidth=0)
    ax.axvline(0, **GUIDE)
    ax.plot(products, slack(products, 1), color=palette.INK)
    ax.set(xlabel="Label × score, y t", ylabel="Slack ξ", xlim=(-2.4, 2.4))
    bead = Handle("Extra wooden bead", *STEPS, start=MISREAD)
    rows = []
    for x in ((9, 7), (6, 5.5), MISREAD):
        score = w @ x + b
        rows.append({"bead": f"({x[0]}, {x[1]})", "score": score, "slack": slack(score, 1).item()})
    dragged = scene(measure_slack, [plane, graph], {"bead": bead}, {"w": w, "b": b})
    return {"scene": dragged, "beads": rows}


@experiment
def drag() -> dict[str, Any]:
    X, y = beads()
    plane, _ = bead_plot(X, y, PANEL)
    curve, ax = plt.subplots(figsize=(PANEL[0], 1.9))
    log_axis(ax, "C", PENALTIES)
    ax.set(xlim=(0.006, 160), ylim=(0, 12.5), ylabel="Margin (mm)")
    controls: dict[str, Handle | Slider] = {
        "bead": Handle("Extra wooden bead", *STEPS, start=MISREAD),
        "C": Slider("C", PENALTIES, start=100),
    }
    data = {"X": X, "y": y, "fits": fits_with}
    return {"scene": scene(move_outlier, [plane, curve], controls, data)}


@experiment
def bargain() -> dict[str, Any]:
    X, y = with_outlier()
    wide, narrow = hard_margin(*beads()), hard_margin(X, y)
    fits = {}
    for name, C in (("strict", 10), ("gentle", GENTLE)):
        model = soft_margin(X, y, C)
        w, b = line_of(model)
        fits[name] = describe(model) | {
            "C": C,
            "wrong": np.flatnonzero(model.predict(X) != y).tolist(),
            "wobble_error": wobble_error(w, b),
            "cost": cost(w, b, X, y, C),
            "cost_of_wide": cost(*line_of(wide), X, y, C),
            "cost_of_narrow": cost(*line_of(narrow), X, y, C),
        }
    return fits | {"outlier": len(y) - 1, "wide": describe(wide), "narrow": describe(narrow)}


@experiment
def price() -> dict[str, Any]:
    X, y = standard_irises()
    penalties = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)
    frames = []
    for C in penalties:
        model = soft_margin(X, y, C)
        counts = {"n_support": len(support(model, X, y)), "wrong": np.sum(model.predict(X) != y)}
        frames.append(describe(model) | counts | {"C": C})
    figure, ax = iris_plot(X, y)
    legend_below(ax)
    rivals = {
        "SVC": SVC(kernel="linear", C=0.01),
        "LinearSVC": LinearSVC(C=0.01, random_state=SEED),
    }
    return {
        "frames": frames,
        "scene": scene(turn_C, figure, {"C": Slider("C", penalties, 0.1)}, {"X": X, "y": y}),
        "always_narrows": np.all(np.diff([frame["margin"] for frame in frames]) < 1e-5),
        "hard": describe(hard_margin(X, y)),
        "libraries": {name: describe(model.fit(X, y)) for name, model in rivals.items()},
    }


@experiment
def losses() -> dict[str, Any]:
    m = np.linspace(-2, 3.5, 111)
    figure, ax = plt.subplots()
    ax.axvline(1, **GUIDE)
    ax.plot([-2, 0, 0, 3.5], [1, 1, 0, 0], color=palette.MUTED, linewidth=1, label="Error count")
    ax.plot(m, np.logaddexp(0, -m), label="Log-loss", **TRAINING)
    ax.plot(m, slack(m, np.ones(len(m))), label="Hinge loss", linewidth=2.4, **HELD_OUT)
    ax.set(xlabel="Label × score, y t", ylabel="Loss", xlim=(-2, 3.5))
    legend_below(ax)

    X, y = standard_irises()
    kept = soft_margin(X, y, C=1).support_
    rows = []
    for name, model in (
        ("Support vector machine", SVM(kernel="linear", C=1)),
        ("Logistic regression", LogisticRegression(solver="newton", alpha=1)),
    ):
        before, _ = line_of(model.fit(X, y))
        after, _ = line_of(model.fit(X[kept], y[kept]))
        rows.append(
            {
                "model": name,
                "before": np.linalg.norm(before),
                "after": np.linalg.norm(after),
                "moved": np.linalg.norm(after - before),
            }
        )
    return {"figure": figure, "rows": rows, "kept": len(kept), "log_at_3": np.logaddexp(0, -3)}


@experiment
def choose() -> dict[str, Any]:
    X_train, _, y_train, _ = split_b(*tumours())
    model = make_pipeline(StandardScaler(), SVC(kernel="linear"))
    prices = np.logspace(-3, 3, 7)
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=SEED)
    training, validation = validation_curve(
        model, X_train, y_train, param_name="svc__C", param_range=prices, cv=folds
    )
    mean, spread = validation.mean(axis=1), validation.std(axis=1, ddof=1)
    best = mean.argmax()

    figure, ax = plt.subplots()
    ax.plot(prices, training.mean(axis=1), label="Training", **TRAINING)
    mean_curve(ax, prices, validation, marker="o", label="Validation", **HELD_OUT)
    log_axis(ax, "C", prices)
    ax.set_ylabel("Accuracy")
    legend_below(ax)
    return {
        "figure": figure,
        "C": prices,
        "training": training.mean(axis=1),
        "validation": mean,
        "spread": spread,
        "best": best,
        "d": X_train.shape[1],
        "n_train": len(y_train),
    }


@experiment
def practice() -> dict[str, Any]:
    points = "np.array([[3, 0], [0, 1], [1, 2]]), np.array([1, -1, -1])"
    task = exercise(
        cost,
        cases={
            f"cost(np.array([1, 0]), -0.5, {points}, 2)": 4.5,
            f"cost(np.array([2, -2]), 0, {points}, 10)": 4,
        },
        mistakes={
            "A point beyond its edge has a loss of 0. No loss is negative.": (
                lambda w, b, X, y, C: w @ w / 2 + C * np.sum(1 - y * (X @ w + b))
            ),
            "Add the hinge losses up. Do not average them.": (
                lambda w, b, X, y, C: w @ w / 2 + C * slack(X @ w + b, y).mean()
            ),
            "C multiplies the hinge losses, not the term with w.": (
                lambda w, b, X, y, C: C * (w @ w) / 2 + slack(X @ w + b, y).sum()
            ),
        },
        inputs=lambda rng: (*random_street(rng), round(rng.uniform(0.1, 10), 1)),
    )
    tune = exercise(
        choose_C,
        cases={
            "choose_C(0)": (0.01, 0.88),
            "choose_C(1)": (0.1, 0.83),
            "choose_C(2)": (0.01, 0.84),
        },
        inputs=lambda rng: (int(rng.integers(12)),),
    )
    return {"task": task, "tune": tune}
