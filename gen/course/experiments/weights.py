"""What the size of a weight does and does not say."""

from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_iris

from chalkmark import (
    PANEL,
    Slider,
    exercise,
    experiment,
    legend_below,
    palette,
    plot_points,
    plot_regions,
    scene,
)
from course.models import LogisticRegression, Pipeline, StandardScaler, add_ones, log_loss, sigmoid
from course.models.arrays import Floats, Labels
from course.plots.marks import GUIDE, boundary_line
from course.plots.summaries import named_bars
from course.scenes.weights import scaling, shuffling

MEASUREMENTS = ("Sepal width", "Petal length", "Petal width")
KINDS = ("Other species", "setosa")
IRIS: dict[str, Any] = {"features": ("Sepal width (cm)", "Petal length (cm)"), "names": KINDS}
LIMITS = ((1.8, 4.6), (0.5, 7.2))
PER_CM = {"cm": 1, "mm": 10}
RUNS = 20
CURVE = palette.COLOURS[4]


@cache
def flowers() -> tuple[Floats, Labels]:
    """The (150, 3) `MEASUREMENTS` of Anderson's irises in cm, and labels: 1 is setosa."""
    X, species = load_iris(return_X_y=True)
    return X[:, 1:], (species == 0).astype(int)


def two_features(unit: str = "cm") -> tuple[Floats, Labels]:
    """Sepal width in cm, and petal length in this unit."""
    X, y = flowers()
    return X[:, :2] * [1, PER_CM[unit]], y


def learner(seed: int, decay: float = 0.95) -> LogisticRegression:
    start = np.random.default_rng(seed).normal(0, 5, size=3)
    return LogisticRegression(
        start=start,
        rate=0.5,
        decay=decay,
        batch_size=10,
        epochs=200,
        tolerance=None,
        seed=seed,
    )


@cache
def fits(unit: str = "cm") -> list[LogisticRegression]:
    return [learner(seed).fit(*two_features(unit)) for seed in range(RUNS)]


def shuffled(X: Floats, column: int, rng: np.random.Generator) -> Floats:
    X = X.copy()
    X[:, column] = rng.permutation(X[:, column])
    return X


def importance(model: Any, X: Floats, y: Labels, column: int) -> float:
    """The accuracy lost when this column is shuffled. No retraining."""
    rng = np.random.default_rng(0)
    scores = [model.score(shuffled(X, column, rng), y) for _ in range(50)]
    return float(model.score(X, y) - np.mean(scores))


def loss(theta: Floats) -> float:
    X, y = two_features()
    return log_loss(add_ones(X) @ theta, y)


def raw_theta(theta: Floats, mean: Floats, deviation: Floats) -> Any:
    """The theta for raw features that scores as this one does z-scores."""
    weights = theta[1:] / deviation  # solution
    return np.append(theta[0] - weights @ mean, weights)  # solution


def can_drop(seed: int, columns: list[int]) -> Any:
    """Validation errors with and without these columns, and if they can go."""
    from course.models import LogisticRegression

    rng = np.random.RandomState(seed)
    X = rng.normal(size=(200, 4))
    X[:, 1] = X[:, 0] + 0.1 * X[:, 1]
    y = (3 * X[:, 0] + X[:, 2] + rng.normal(size=200) > 0).astype(int)
    model = LogisticRegression(solver="newton", alpha=1)
    errors = []
    for table in (X, np.delete(X, columns, axis=1)):
        model.fit(table[:100], y[:100])  # solution
        errors.append(np.sum(model.predict(table[100:]) != y[100:]))  # solution
    return errors[0], errors[1], errors[1] <= errors[0] + 2  # solution


@experiment
def first() -> dict[str, Any]:
    X, y = two_features()
    model = fits()[0]
    return {
        "n": len(y),
        "setosa": y.sum(),
        "theta": model.theta_,
        "accuracy": model.score(X, y),
        "deviations": X.std(axis=0),
        "petal_gap": X[y == 0, 1].min() - X[y == 1, 1].max(),
        "sepal_overlap": X[y == 0, 0].max() - X[y == 1, 0].min(),
        "figure": plot_regions(model, X, y, limits=LIMITS, **IRIS),
    }


@experiment
def starts() -> dict[str, Any]:
    X, y = two_features()
    thetas = np.array([model.theta_ for model in fits()])
    (lines, plane), (dots, sizes) = (plt.subplots(figsize=PANEL) for _ in range(2))
    plot_points(X, y, plane, **IRIS)
    plane.set(xlim=LIMITS[0], ylim=LIMITS[1])
    for theta in thetas:
        boundary_line(plane, theta, linewidth=0.6, alpha=0.6)
    _, sepal, petal = np.abs(thetas).T
    sizes.scatter(sepal, petal, s=22, color=CURVE, linewidths=0, label="One run")
    sizes.plot((0, 14), (0, 14), label="Equal sizes", **GUIDE)
    sizes.set(xlabel="|θ₁|, sepal width", ylabel="|θ₂|, petal length", aspect="equal")
    sizes.set(xlim=(0, 14), ylim=(0, 14), xticks=(0, 5, 10), yticks=(0, 5, 10))
    legend_below(sizes)
    penalised = [
        LogisticRegression(alpha=1, solver="newton", start=model.start).fit(X, y).theta_
        for model in fits()
    ]
    return {
        "runs": RUNS,
        "thetas": thetas,
        "perfect": sum(model.score(X, y) == 1 for model in fits()),
        "sepal_larger": np.sum(sepal > petal),
        "sepal_negative": np.sum(thetas[:, 1] < 0),
        "sepal_range": (thetas[:, 1].min(), thetas[:, 1].max()),
        "penalised": penalised[0],
        "penalised_spread": np.ptp(penalised, axis=0).max(),
        "panels": [lines, dots],
    }


@experiment
def landscape() -> dict[str, Any]:
    one = fits()[0].theta_
    other = min((model.theta_ for model in fits()), key=lambda theta: theta[1])
    shares, factors = np.linspace(0, 1, 41), np.arange(4, 31) / 10
    between, outwards = one + np.outer(shares, other - one), np.outer(factors, one)
    figure, ax = plt.subplots(figsize=(4.2, 2.7))
    ax.plot(shares, [loss(theta) for theta in between], "o-", color=CURVE, markevery=[0, -1])
    ax.set(title="Between two runs", xlabel="Share of the way", ylabel="Loss")
    ax.set(ylim=(0, 0.012), yticks=(0, 0.005, 0.01))

    X, y = two_features()
    (plane, left), (curve, right) = (plt.subplots(figsize=(PANEL[0], h)) for h in (2.7, 2.1))
    plot_points(X, y, left, **IRIS)
    left.set(xlim=LIMITS[0], ylim=LIMITS[1])
    right.plot(factors, [loss(theta) for theta in outwards], color=CURVE)
    right.set(xlabel="θ multiplied by", ylabel="Loss", xticks=(1, 2, 3))
    factor = {"factor": Slider("θ multiplied by", factors, start=0.5)}
    return {
        "ends": (loss(one), loss(other)),
        "highest_between": max(map(loss, between[1:-1])),
        "largest_rise_outwards": np.diff([loss(theta) for theta in outwards]).max(),
        "by_hand": [{"t": t, "p": sigmoid(t), "loss": np.logaddexp(0, -t)} for t in (2, 4, 8)],
        "between": figure,
        "scene": scene(scaling, [plane, curve], factor, {"theta": one, "X": X, "y": y}),
    }


@experiment
def growth() -> dict[str, Any]:
    X, y = two_features()
    stops = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
    paths = []
    for decay in (1, 0.95):
        model = learner(0, decay)
        model.epochs = stops[-1]
        paths.append(model.fit(X, y).history_.theta)
    constant, decaying = np.linalg.norm(paths, axis=2)
    epochs = np.unique([*np.geomspace(1, stops[-1], 60).astype(int), *stops])
    frames = []
    for epoch in stops:
        (regions, plane), (curves, ax) = (plt.subplots(figsize=PANEL) for _ in range(2))
        frozen = LogisticRegression(start=paths[0][epoch], epochs=0, tolerance=None).fit(X, y)
        plot_regions(frozen, X, y, plane, 257, shade="probability", limits=LIMITS, **IRIS)
        plane.set_title("Constant rate", loc="left")
        past = epochs[epochs <= epoch]
        tip: dict[str, Any] = {"marker": "o", "markevery": [-1]}
        ax.plot(past, constant[past], color=CURVE, label="Constant rate", **tip)
        ax.plot(past, decaying[past], "--", color=palette.INK, label="Decaying rate", **tip)
        ax.set(xscale="log", xlim=(0.8, 2600), ylim=(0, 10), xlabel="Epoch", ylabel="Length of θ")
        ax.set_xticks((1, 10, 100, 1000), ("1", "10", "100", "1000"))
        ax.minorticks_off()
        legend_below(ax)
        lengths = {"constant": constant[epoch], "decaying": decaying[epoch]}
        # The width of the band in which the probability is between 0.1 and 0.9.
        band = 2 * np.log(9) / np.linalg.norm(frozen.coef_)
        frames.append({"epoch": epoch, **lengths, "band": band, "figure": [regions, curves]})
    return {"frames": frames, "last_rate": 0.5 * 0.95**199}


@experiment
def units() -> dict[str, Any]:
    rows, panels = [], []
    for unit in PER_CM:
        X, y = two_features(unit)
        sizes = np.abs([model.coef_[0] for model in fits(unit)])
        drops = np.array([[importance(model, X, y, j) for j in (0, 1)] for model in fits(unit)])
        figure, ax = plt.subplots(figsize=(PANEL[0], 1.8))
        named_bars(ax, MEASUREMENTS[:2], sizes[0], "{:.2f}")
        ax.set(title=f"Petals in {unit}", xlabel="Size of weight", xlim=(0, 18))
        panels.append(figure)
        rows.append(
            {
                "unit": unit,
                "first": sizes[0],
                "perfect": sum(model.score(X, y) == 1 for model in fits(unit)),
                "petal_by_weight": np.sum(sizes[:, 1] > sizes[:, 0]),
                "petal_by_shuffle": np.sum(drops[:, 1] > drops[:, 0]),
                "sepal_drop": drops[:, 0].mean(),
                "petal_drop": drops[:, 1].mean(),
            }
        )
    return {"rows": rows, "panels": panels}


@experiment
def shuffle() -> dict[str, Any]:
    X, y = two_features()
    model = fits()[0]
    figure = plot_regions(model, np.empty((0, 2)), [], limits=LIMITS, classes=(0, 1), **IRIS)
    controls = {
        "sepals": Slider("Sepals shuffled", range(0, 151, 50)),
        "petals": Slider("Petals shuffled", range(0, 151, 50)),
    }
    order = np.random.default_rng(0).permutation(len(y))
    data = {"model": model, "X": X, "y": y, "order": order}
    drops = [importance(model, X, y, column) for column in (0, 1)]
    return {"scene": scene(shuffling, figure, controls, data), "drops": drops}


@experiment
def twins() -> dict[str, Any]:
    X, y = flowers()
    fitted = {}
    for name, columns in {"two": [0, 1], "three": [0, 1, 2], "swap": [0, 2], "sepal": [0]}.items():
        part = X[:, columns]
        model = Pipeline(StandardScaler(), LogisticRegression(alpha=1, solver="newton")).fit(
            part, y
        )
        fitted[name] = {
            "accuracy": model.score(part, y),
            "coef": model.steps[-1].coef_[0],
            "drops": [importance(model, part, y, j) for j in range(len(columns))],
        }
    panels = []
    for name, title in (("two", "Two features"), ("three", "Three features")):
        drops = 100 * np.array(fitted[name]["drops"])
        figure, ax = plt.subplots(figsize=(PANEL[0], 2.1))
        named_bars(ax, MEASUREMENTS[: len(drops)], drops, "{:.1f}")
        ax.set(title=title, xlabel="Accuracy lost (%)", xlim=(0, 60), ylim=(2.5, -0.5))
        panels.append(figure)
    return {**fitted, "correlation": np.corrcoef(X[:, 1], X[:, 2])[0, 1], "panels": panels}


def random_model(rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    d = rng.integers(1, 4)
    return rng.normal(0, 3, d + 1).round(1), rng.normal(0, 5, d).round(1), rng.integers(1, 9, d) / 2


@experiment
def practice() -> dict[str, Any]:
    task = exercise(
        raw_theta,
        cases={
            "raw_theta(np.array([1, 6]), np.array([0]), np.array([2]))": [1, 3],
            "raw_theta(np.array([1, 6, -2]), np.array([5, 8]), np.array([2, 4]))": [-10, 3, -0.5],
        },
        mistakes={
            "The weights are right. Subtracting the means also changes the intercept.": (
                lambda theta, mean, deviation: np.append(theta[0], theta[1:] / deviation)
            ),
        },
        inputs=random_model,
    )
    drop = exercise(
        can_drop,
        cases={
            "can_drop(0, [0])": (8, 9, True),
            "can_drop(0, [0, 1])": (8, 41, False),
            "can_drop(1, [3])": (10, 6, True),
            "can_drop(2, [2])": (10, 18, False),
        },
        inputs=lambda rng: (
            int(rng.integers(1000)),
            rng.permutation(4)[: rng.integers(1, 3)].tolist(),
        ),
    )
    return {"task": task, "drop": drop}
