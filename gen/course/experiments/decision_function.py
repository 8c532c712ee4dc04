"""The number behind a prediction, and what it does not mean."""

from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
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
    plot_regions,
    scene,
)
from course.data.datasets import SEED, tumours
from course.data.streets import describe, line_of
from course.models import SVM, sigmoid
from course.models.arrays import Floats, Labels
from course.plots.marks import HELD_OUT, TRAINING, new_point, ring
from course.plots.streets import log_axis
from course.scenes.decision_function import move_sample, rescale

NAMES = ("Benign", "Malignant")
PLANE: dict[str, Any] = {"features": ("Radius x₁", "Texture x₂"), "names": NAMES}
PATIENTS = {"A": np.array([0.5, -0.5]), "B": np.array([2.0, 1.0])}
FOLDS = StratifiedKFold(5, shuffle=True, random_state=SEED)


@cache
def measurements() -> tuple[Floats, Labels]:
    """Each tumour's mean radius and mean texture, as recorded."""
    X, y = tumours()
    return X[:, :2], y


@cache
def standardised() -> tuple[Floats, Labels]:
    X, y = measurements()
    return StandardScaler().fit_transform(X), y


@cache
def fit_svm(C: float = 1, kernel: str = "linear") -> SVM:
    return SVM(C=C, kernel=kernel).fit(*standardised())


def unfitted() -> Any:
    """The same model for cross-validation, where each fold must do its own scaling."""
    return make_pipeline(StandardScaler(), SVC(kernel="linear"))


@cache
def held_out_scores() -> Floats:
    """Each tumour's score from a model that never saw it."""
    return np.asarray(
        cross_val_predict(unfitted(), *measurements(), cv=FOLDS, method="decision_function")
    )


def signed_distance(X: Floats, w: Floats, b: float) -> Any:
    """How far each row of X is from the boundary, with a sign for the side."""
    scores = X @ w + b  # solution
    return scores / np.linalg.norm(w)  # solution


def second_opinions(seed: int, allowed: int) -> Any:
    """The lowest safe cut-off, and how many cases it refers."""
    from course.models import SVM

    rng = np.random.RandomState(seed)
    y = np.tile([-1, 1], 80)
    X = rng.normal(size=(160, 2)) + 0.7 * y[:, None]
    train, validation = np.split(np.arange(160), [60])
    model = SVM(kernel="linear").fit(X[train], y[train])  # solution
    scores = model.decision_function(X[validation])  # solution
    wrong = y[validation] * scores < 0  # solution
    cut = next(
        c for c in np.arange(0, 20, 0.5) if sum(wrong[abs(scores) >= c]) <= allowed
    )  # solution
    return cut, np.sum(abs(scores) < cut)  # solution


def draw_map(ax: Axes, model: SVM, right: float = 4.2) -> None:
    """The regions, over tumours faded so that marks on top of them can be read."""
    limits = ((-2.6, right), (-2.6, 4.9))
    plot_regions(model, *standardised(), ax, limits=limits, **PLANE)
    for points in ax.collections:
        points.set_alpha(0.65)
    ax.set_aspect("equal")


def mark_patient(ax: Axes, name: str) -> None:
    new_point(ax, PATIENTS[name], None)
    x1, x2 = PATIENTS[name]
    ax.annotate(name, (x1, x2), (6, -11), textcoords="offset points", weight="bold", zorder=6)


@experiment
def patients() -> dict[str, Any]:
    model = fit_svm()
    w, b = line_of(model)
    figure, ax = plt.subplots(figsize=(4.9, 4.2))
    draw_map(ax, model)
    found = {}
    for name, x in PATIENTS.items():
        mark_patient(ax, name)
        found[name] = {
            "x": x,
            "label": model.predict([x])[0],
            "score": model.decision_function([x])[0],
            "distance": signed_distance(x, w, b),
        }
    return found | {
        "figure": figure,
        "n": len(standardised()[1]),
        "w": w,
        "b": b,
        "norm": np.linalg.norm(w),
    }


@experiment
def walk() -> dict[str, Any]:
    model = fit_svm()
    w, b = line_of(model)
    (left, plane), (right, profile) = (plt.subplots(figsize=(PANEL[0], 2.4)) for _ in range(2))
    limits = ((-2.4, 3.4), (-2, 2.5))
    plot_regions(
        model, np.empty((0, 2)), [], plane, limits=limits, margins=True, legend=False, **PLANE
    )
    plane.set_aspect("equal")
    profile.axhspan(-1, 1, color=palette.MUTED, alpha=0.13, linewidth=0)
    profile.axhline(0, color=palette.INK, linewidth=1)
    profile.set(xlabel="Radius x₁", ylabel="Score t", xlim=limits[0], ylim=(-7.5, 8.5))
    sample = Handle("Tumour sample", np.arange(-8, 13) / 4, np.arange(-6, 9) / 4, PATIENTS["B"])
    return {"scene": scene(move_sample, [left, right], {"sample": sample}, {"w": w, "b": b})}


@experiment
def units() -> dict[str, Any]:
    fits = {}
    for C in (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1):
        model = fit_svm(C)
        score = model.decision_function([PATIENTS["B"]])[0]
        distance = signed_distance(PATIENTS["B"], *line_of(model))
        fits[C] = describe(model) | {"C": C, "score": score, "distance": distance}
        fits[C]["sigmoid"] = sigmoid(score)
    plane, ax = plt.subplots(figsize=(PANEL[0], 2.4))
    ax.set(
        xlim=(-2.4, 3.4), ylim=(-2, 2.5), aspect="equal", xlabel="Radius x₁", ylabel="Texture x₂"
    )
    mark_patient(ax, "B")
    curves, ax = plt.subplots(figsize=(PANEL[0], 2.1))
    for key, label, style in (
        ("score", "Score t", HELD_OUT),
        ("distance", "Distance from the boundary", TRAINING),
    ):
        ax.plot(list(fits), [fit[key] for fit in fits.values()], label=label, **style)
    log_axis(ax, "C", [0.01, 0.1, 1])
    ax.set_ylim(0, 5)
    legend_below(ax)
    turned = scene(rescale, [plane, curves], {"C": Slider("C", list(fits))}, {"fits": fits})
    return {"scene": turned, "soft": fits[0.01], "firm": fits[1]}


@experiment
def far_away() -> dict[str, Any]:
    model = fit_svm(kernel="rbf")
    radii = np.linspace(-2, 8, 201)
    path = np.column_stack([radii, np.ones_like(radii)])
    scores = model.decision_function(path)
    (left, plane), (right, profile) = (plt.subplots(figsize=PANEL) for _ in range(2))
    draw_map(plane, model, right=8.2)
    plane.axhline(1, color=palette.INK, linewidth=1.2, linestyle=":")
    profile.axhline(0, color=palette.MUTED, linewidth=0.7)
    profile.plot(radii, scores, label="Score t", **HELD_OUT)
    profile.axhline(model.intercept_[0], color=palette.INK, linestyle="--", lw=1, label="b")
    profile.set(xlabel="Radius x₁")
    legend_below(profile)
    return {
        "panels": [left, right],
        "peak": scores.max(),
        "end": scores[-1],
        "end_radius": radii[-1],
        "b": model.intercept_[0],
    }


@experiment
def chances() -> dict[str, Any]:
    X, y = measurements()
    scores = held_out_scores()
    calibrated = CalibratedClassifierCV(unfitted(), method="sigmoid", ensemble=False)
    # Cross-validating the whole wrapper keeps each tumour out of the calibration too.
    p = cross_val_predict(calibrated, X, y, cv=FOLDS, method="predict_proba")[:, 1]
    bands = np.digitize(scores, [-3, -2, -1, 0, 1, 2, 3])
    rows = [
        {
            "n": np.sum(inside),
            "score": scores[inside].mean(),
            "malignant": y[inside].sum(),
            "observed": y[inside].mean(),
            "sigmoid": sigmoid(scores[inside]).mean(),
            "calibrated": p[inside].mean(),
        }
        for inside in (bands == band for band in range(8))
    ]
    figure, ax = plt.subplots()
    series: tuple[tuple[str, str, dict[str, Any]], ...] = (
        ("sigmoid", "σ(t)", TRAINING),
        ("calibrated", "Calibrated", HELD_OUT),
        ("observed", "Really malignant", {"color": palette.INK, "marker": "o", "linestyle": ""}),
    )
    for key, label, style in series:
        ax.plot([row["score"] for row in rows], [row[key] for row in rows], label=label, **style)
    ax.set(xlabel="Score t", ylabel="Share of the group")
    legend_below(ax)
    return {
        "figure": figure,
        "band": rows[2],
        "sigmoid_gaps": [abs(row["sigmoid"] - row["observed"]) for row in rows],
        "loss": {"sigmoid": log_loss(y, sigmoid(scores)), "calibrated": log_loss(y, p)},
        "miss": {
            key: np.mean([abs(row[key] - row["observed"]) for row in rows])
            for key in ("sigmoid", "calibrated")
        },
    }


@experiment
def errors() -> dict[str, Any]:
    X, y = measurements()
    scores = held_out_scores()
    wrong = (scores >= 0) != y
    worst = np.argmax(np.abs(scores) * wrong)
    strip = np.column_stack([scores, y + np.random.default_rng(SEED).uniform(-0.3, 0.3, len(y))])
    figure, ax = plt.subplots(figsize=(4.9, 2.7))
    plot_points(strip, y, ax, legend=False)
    ax.axvline(0, color=palette.INK, linewidth=1)
    ring(ax, strip[worst])
    ax.set(xlabel="Score t")
    ax.set_yticks([0, 1], NAMES)
    bands = np.digitize(np.abs(scores), [1, 2])
    rows = [
        {
            "size": size,
            "n": np.sum(bands == band),
            "wrong": wrong[bands == band].sum(),
            "rate": wrong[bands == band].mean(),
        }
        for band, size in enumerate(("0–1", "1–2", "≥ 2"))
    ]

    # The most clearly benign tumour, with the decimal point of its radius one place out.
    model = unfitted().fit(X, y)
    fitted = model.decision_function(X)
    original = X[fitted.argmin()]
    mistyped = original * [10, 1]
    return {
        "figure": figure,
        "rows": rows,
        "worst": {"score": scores[worst], "label": y[worst]},
        "typo": {
            "label": y[fitted.argmin()],
            "radius": original[0],
            "typed": mistyped[0],
            "before": fitted.min(),
            "after": model.decision_function([mistyped])[0],
            "largest_real": fitted.max(),
        },
    }


@experiment
def methods() -> dict[str, Any]:
    models = (
        LogisticRegression(),
        SVC(),
        LinearSVC(),
        KNeighborsClassifier(),
        CalibratedClassifierCV(SVC(), ensemble=False),
    )
    rows = []
    for model in models:
        model.fit(*standardised())
        marks = {
            name: "✓" if hasattr(model, name) else "✗"
            for name in ("decision_function", "predict_proba")
        }
        rows.append({"model": type(model).__name__} | marks)
    X, _ = standardised()
    logistic = models[0]
    gap = sigmoid(logistic.decision_function(X)) - logistic.predict_proba(X)[:, 1]
    return {"rows": rows, "logistic_gap": np.abs(gap).max()}


@experiment
def practice() -> dict[str, Any]:
    task = exercise(
        signed_distance,
        cases={
            "signed_distance(np.array([[3, 4], [0, 0]]), np.array([3, 4]), -5)": [4, -1],
            "signed_distance(np.array([[3, 4], [0, 0]]), np.array([30, 40]), -50)": [4, -1],
            "signed_distance(np.array([[1, 1, 1]]), np.array([2, -1, 2]), 3)": [2],
        },
        mistakes={
            "Those are the scores. Divide them by the length of w.": lambda X, w, b: X @ w + b,
            "Keep the sign: it tells which side a point is on.": (
                lambda X, w, b: np.abs(X @ w + b) / np.linalg.norm(w)
            ),
            "w @ w is the length squared. Take its square root.": (
                lambda X, w, b: (X @ w + b) / (w @ w)
            ),
        },
    )
    refer = exercise(
        second_opinions,
        cases={
            "second_opinions(0, 5)": (1.0, 30),
            "second_opinions(0, 1)": (2.0, 60),
            "second_opinions(1, 30)": (0, 0),
        },
        inputs=lambda rng: (int(rng.integers(5)), int(rng.choice([0, 2, 4, 7]))),
    )
    return {"task": task, "refer": refer}
