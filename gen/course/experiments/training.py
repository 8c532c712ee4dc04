"""Mini-batches, learning rates, and scaling new data."""

from copy import copy
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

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
from course.data.datasets import SEED, logistic
from course.models import LogisticRegression, StandardScaler, add_ones, gradient, log_loss
from course.models.arrays import Floats, Labels
from course.models.logistic import batches
from course.plots.marks import GUIDE, HELD_OUT, PLANE, TRAINING
from course.scenes.training import arrivals, walk

RECIPE: dict[str, Any] = {"batch_size": 50, "rate": 0.2, "decay": 0.95, "epochs": 200}
SHORT = (PANEL[0], 2.5)
WALK = (*range(10), *range(10, 30, 2), *range(30, 101, 10))


def blobs(seed: int = SEED) -> tuple[Floats, Floats, Labels, Labels]:
    """X_train, X_test, y_train, y_test: 500 points round (-3, -3) and 500 round (3, 3)."""
    rng = np.random.default_rng(seed)
    y = np.repeat([0, 1], 500)
    X = rng.normal(np.where(y == 1, 3, -3)[:, None], 2, size=(1000, 2))
    train, test = np.split(rng.permutation(1000), [700])
    return X[train], X[test], y[train], y[test]


@cache
def scaled() -> tuple[Floats, Floats, Labels, Labels]:
    X_train, X_test, y_train, y_test = blobs()
    scaler = StandardScaler().fit(X_train)
    return scaler.transform(X_train), scaler.transform(X_test), y_train, y_test


@cache
def train(**changes: Any) -> LogisticRegression:
    """The lesson's recipe, with any changes."""
    Z, _, y, _ = scaled()
    return LogisticRegression(tolerance=None, **RECIPE | changes).fit(Z, y)


def lowest_loss() -> float:
    Z, _, y, _ = scaled()
    return float(LogisticRegression(solver="newton").fit(Z, y).history_.loss[-1])


def standardise(X_train: Floats, X_new: Floats) -> Any:
    """The rows of X_new as z-scores, ready for a trained model."""
    mean = X_train.mean(axis=0)  # solution
    deviation = X_train.std(axis=0)  # solution
    return (X_new - mean) / deviation  # solution


def best_rate(batch_size: int, epochs: int) -> Any:
    """The rate that ends with the lowest training loss, and that loss."""
    from course.models import LogisticRegression, log_loss

    rng = np.random.RandomState(0)
    y = rng.randint(2, size=100).astype(float)
    Z = rng.normal(size=(100, 2)) + y[:, None] - 0.5

    losses = {}
    for rate in (0.01, 0.1, 1):
        model = LogisticRegression(
            rate=rate,
            epochs=epochs,
            batch_size=batch_size,
            tolerance=None,
        )
        scores = model.fit(Z, y).decision_function(Z)  # solution
        losses[rate] = log_loss(scores, y)  # solution
    best = min(losses, key=lambda rate: losses[rate])  # solution
    return best, losses[best]


def frame_plane(ax: Axes, reach: float) -> None:
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), xlabel="z₁", ylabel="z₂")
    ax.set(aspect="equal", xticks=[-2, 0, 2], yticks=[-2, 0, 2])


def two_weights(size: int, rate: float) -> Floats:
    """Every step from a poor start, with no intercept, so that a flat map can show them."""
    Z, _, y, _ = scaled()
    rng, path = np.random.default_rng(0), [np.array([-3.0, 2.0])]
    while len(path) <= WALK[-1]:
        for Z_batch, y_batch in batches(Z, y, size, rng):
            path.append(path[-1] - rate * gradient(path[-1], Z_batch, y_batch))
    return np.array(path[: WALK[-1] + 1])


def walks(slider: Slider, runs: dict[float, tuple[int, float]]) -> dict[str, Any]:
    """`runs` has the batch size and the rate for each value of the slider."""
    Z, _, y, _ = scaled()
    paths = {setting: two_weights(*run) for setting, run in runs.items()}
    reach = max(7, np.ceil(np.max(list(paths.values()))) + 1)
    grid = np.linspace(-4, reach, 45)
    surface, ax = plt.subplots(figsize=SHORT)
    heights = [[log_loss(Z @ (a, b), y) for a in grid] for b in grid]
    levels = [0.067, 0.08, 0.15, 0.4, 1, 2.5]
    ax.contour(grid, grid, heights, levels, colors=palette.MUTED, linewidths=0.7)
    bottom = logistic(alpha=0).set_params(fit_intercept=False).fit(Z, y).coef_[0]
    ax.plot(*bottom, "+", color=palette.INK, markersize=9)
    ax.set(xlabel="Weight θ₁", ylabel="Weight θ₂")
    plane, ax = plt.subplots(figsize=SHORT)
    plot_points(Z[:200], y[:200], ax, legend=False)
    frame_plane(ax, 2.8)
    sizes = {setting: size for setting, (size, _) in runs.items()}
    data = {"paths": paths, "sizes": sizes, "Z": Z, "y": y}
    controls = {"step": Slider("Step", WALK, WALK[-1]), "setting": slider}
    return {
        "scene": scene(walk, [surface, plane], controls, data),
        "worst_late": [max(log_loss(Z @ w, y) for w in p[-30:]) for p in paths.values()],
    }


def mixture(y: Labels, ones: int, rng: np.random.Generator) -> Labels:
    """The positions of 100 different rows, of which `ones` are of class 1."""
    counts = (100 - ones, ones)
    rows = [rng.choice(np.flatnonzero(y == c), counts[c], replace=False) for c in (0, 1)]
    return np.concatenate(rows)


@experiment
def poll() -> dict[str, Any]:
    Z, _, y, _ = scaled()
    Z_b, rng = add_ones(Z), np.random.default_rng(0)
    everyone = -gradient(np.zeros(3), Z_b, y)[1:]
    panels, angles = [], []
    for size, title in ((1, "One example each"), (50, "50 examples each")):
        samples = [rng.choice(len(y), size, replace=False) for _ in range(1000)]
        arrows = np.array([-gradient(np.zeros(3), Z_b[rows], y[rows])[1:] for rows in samples])
        cosines = arrows @ everyone / np.linalg.norm(arrows, axis=1) / np.linalg.norm(everyone)
        angles.append(np.degrees(np.arccos(cosines)).mean())
        figure, ax = plt.subplots(figsize=PANEL)
        for tip in arrows[:30]:
            ax.plot([0, tip[0]], [0, tip[1]], color="C4", linewidth=0.8, alpha=0.7)
        ax.plot(*arrows[:30].T, "o", color="C4", markersize=3, label="One poll")
        ax.plot([0, everyone[0]], [0, everyone[1]], color=palette.INK)
        ax.plot(*everyone, "D", color=palette.INK, label="All 700")
        ax.set(xlim=(-0.4, 1.2), ylim=(-0.4, 1.2), aspect="equal", title=title)
        ax.set(xlabel="Downhill in θ₁", ylabel="Downhill in θ₂", xticks=[0, 1], yticks=[0, 1])
        legend_below(ax)
        panels.append(figure)
    return {"panels": panels, "angle_one": angles[0], "angle_fifty": angles[1]}


@experiment
def data() -> dict[str, Any]:
    X, _, y, _ = blobs()
    scaler = StandardScaler().fit(X)
    figure = plot_points(X, y, **PLANE)
    figure.axes[0].set_aspect("equal")
    return {
        "figure": figure,
        "mean": scaler.mean_,
        "deviation": scaler.scale_,
        "z": scaler.transform([[5, 1]])[0],
    }


@experiment
def by_size() -> dict[str, Any]:
    sizes = (1, 10, 50, 700)
    return walks(Slider("Batch size", sizes, 700), {size: (size, 2) for size in sizes})


@experiment
def by_rate() -> dict[str, Any]:
    rates = (0.02, 0.2, 2, 20)
    return walks(Slider("Learning rate", rates, 0.2), {rate: (5, rate) for rate in rates})


@experiment
def run() -> dict[str, Any]:
    Z_train, Z_test, y_train, y_test = scaled()
    sets = (("Training", Z_train, y_train, TRAINING), ("Test", Z_test, y_test, HELD_OUT))
    thetas = train().history_.theta
    (losses, left), (accuracies, right) = (plt.subplots(figsize=PANEL) for _ in range(2))
    loss, accuracy = {}, {}
    for name, Z, y, style in sets:
        scores = thetas @ add_ones(Z).T
        loss[name] = np.array([log_loss(row, y) for row in scores])
        accuracy[name] = np.mean((scores >= 0) == y, axis=1)
        left.plot(loss[name], label=name, **style)
        right.plot(accuracy[name], label=name, **style)
    left.set(xlabel="Epoch", ylabel="Log-loss", ylim=(0, 0.72))
    right.set(xlabel="Epoch", ylabel="Accuracy", ylim=(0.4, 1.02))
    right.yaxis.set_major_formatter(PercentFormatter(1))
    for ax in (left, right):
        ax.set_xscale("symlog", linthresh=1, linscale=0.4)
        ax.set_xticks([0, 1, 5, 20, 200], ["0", "1", "5", "20", "200"])
        ax.set_xlim(0, 200)
        legend_below(ax)

    frames = []
    for epoch in (0, 1, 2, 3, 5, 8, 12, 20, 40, 100, 200):
        model = copy(train())
        model.theta_ = thetas[epoch]
        panels = []
        for name, Z, y, _ in sets:
            figure, ax = plt.subplots(figsize=PANEL)
            plot_regions(
                model,
                Z,
                y,
                ax,
                limits=((-2.8, 2.8),) * 2,
                shade="probability",
                classes=(0, 1),
                **PLANE,
            )
            frame_plane(ax, 2.8)
            ax.set_title(name, loc="left")
            panels.append(figure)
        frames.append(
            {
                "epoch": epoch,
                "figure": panels,
                "theta": thetas[epoch],
                "train_loss": loss["Training"][epoch],
                "test_loss": loss["Test"][epoch],
                "train_accuracy": accuracy["Training"][epoch],
                "test_accuracy": accuracy["Test"][epoch],
            }
        )
    first, last = thetas[1, 1:], thetas[-1, 1:]
    lengths = np.linalg.norm([first, last], axis=1)
    return {
        "frames": frames,
        "curves": [losses, accuracies],
        "turn": np.degrees(np.arccos(first @ last / lengths.prod())),
        "growth": lengths[1] / lengths[0],
        "test_rise": loss["Test"][-1] - loss["Test"].min(),
        "lowest": lowest_loss(),
    }


@experiment
def luck() -> dict[str, Any]:
    """The whole recipe again, on fresh clouds."""
    gaps, rescaled = [], []
    for seed in range(20):
        X_train, X_test, y_train, y_test = blobs(seed)
        model = LogisticRegression(tolerance=None, **RECIPE)
        model.fit(standardise(X_train, X_train), y_train)
        right, wrong = standardise(X_train, X_test), standardise(X_test, X_test)
        gaps.append(log_loss(model.decision_function(right), y_test) - model.history_.loss[-1])
        rescaled.append(model.score(right, y_test) - model.score(wrong, y_test))
    return {
        "repeats": len(gaps),
        "test_lower": np.sum(np.array(gaps) < 0),
        "mean": np.mean(gaps),
        "deviation": np.std(gaps, ddof=1),
        "rescaled_gap": np.abs(rescaled).mean(),
    }


@experiment
def batch_size() -> dict[str, Any]:
    Z, _, y, _ = scaled()
    figure, ax = plt.subplots()
    rows = []
    for size, colour, dashes in ((700, "C7", ":"), (50, palette.INK, "-"), (1, "C8", "--")):
        model = train(batch_size=size, epochs=20)
        loss = model.history_.loss
        ax.plot(loss, color=colour, linestyle=dashes, label=f"Batch of {size}")
        rows.append(
            {
                "size": size,
                "steps": 20 * len(y) // size,
                "first": loss[1],
                "loss": loss[-1],
                "accuracy": model.score(Z, y),
            }
        )
    ax.set(xlabel="Epoch", ylabel="Training loss", ylim=(0, 0.72), xticks=range(0, 21, 5))
    legend_below(ax)
    # As many steps as batches of 50 took, and at the same rates, but each on every row.
    theta = np.zeros(3)
    for epoch in np.repeat(np.arange(20), len(y) // 50):
        theta -= RECIPE["rate"] * RECIPE["decay"] ** epoch * gradient(theta, add_ones(Z), y)
    return {"figure": figure, "rows": rows, "same_steps": log_loss(add_ones(Z) @ theta, y)}


@experiment
def schedule() -> dict[str, Any]:
    lowest = lowest_loss()
    panels, rows = [], []
    for rate in (0.2, 20):
        figure, ax = plt.subplots(figsize=PANEL)
        for decay, name, colour, width in (
            (1, "Constant", "C8", 0.9),
            (0.95, "Decaying", palette.INK, 2.2),
        ):
            runs = [train(rate=rate, decay=decay, seed=seed).history_.loss for seed in range(5)]
            ax.plot(runs[0], label=name, color=colour, linewidth=width)
            ends = [loss[-1] for loss in runs]
            rows.append({"rate": rate, "decay": decay, "best": min(ends), "worst": max(ends)})
        ax.axhline(lowest, **GUIDE)
        ax.set(title=f"Starting rate {rate}", xlabel="Epoch", ylabel="Training loss")
        ax.set_ylim(lowest - 0.004, lowest + 0.04)
        legend_below(ax)
        panels.append(figure)
    return {
        "panels": panels,
        "rows": rows,
        "rates": {f"epoch{e}": RECIPE["rate"] * RECIPE["decay"] ** e for e in (1, 50, 199)},
        "steady_at_20": train(decay=1, epochs=20).history_.loss[-1],
        "spent_by_50": 1 - RECIPE["decay"] ** 50,
        "loss_at_400": train(epochs=400).history_.loss[-1],
    }


@experiment
def rescaling() -> dict[str, Any]:
    X_train, X_test, _, y_test = blobs()
    model, rng = train(), np.random.default_rng(0)
    scaler = StandardScaler().fit(X_train)

    def both_ways(rows: Any) -> tuple[Floats, Floats]:
        return scaler.transform(X_test[rows]), StandardScaler().fit_transform(X_test[rows])

    def compare(groups: Any) -> dict[str, Any]:
        scores = np.array([[model.score(Z, y_test[g]) for Z in both_ways(g)] for g in groups])
        right, wrong = scores.mean(axis=0)
        low, high = np.percentile(scores[:, 1], [5, 95])
        return {"right": right, "wrong": wrong, "low": low, "high": high}

    lopsided = [mixture(y_test, 90, rng) for _ in range(200)]
    panels = []
    for title in ("Training statistics", "Its own statistics"):
        figure, ax = plt.subplots(figsize=SHORT)
        frame_plane(ax, 4)
        ax.set_title(title)
        panels.append(figure)
    zeros, ones = (np.flatnonzero(y_test == label) for label in (0, 1))
    days = {k: np.append(zeros[: 100 - k], ones[:k]) for k in range(0, 101, 10)}
    groups = {k: (both_ways(rows), y_test[rows]) for k, rows in days.items()}
    slider = Slider("Points of class 1", days, 90)
    alone = [[row] for row in range(len(y_test))]
    return {
        "scene": scene(
            arrivals, panels, {"ones": slider}, {"theta": model.theta_, "groups": groups}
        ),
        "errors": [np.sum(model.predict(Z) != y_test[days[90]]) for Z in both_ways(days[90])],
        "rows": [
            {"arrival": "The whole test set", **compare([np.arange(len(y_test))])},
            {"arrival": "100 points, 90 of class 1", **compare(lopsided)},
            {"arrival": "One point at a time", **compare(alone)},
        ],
        "share_of_ones": y_test.mean(),
        "ones_only": model.predict(both_ways(y_test == 1)[1]).mean(),
        "lone_class": model.predict(both_ways([0])[1])[0],
    }


@experiment
def practice() -> dict[str, Any]:
    known = "np.array([[1, 10], [5, 30]])"
    task = exercise(
        standardise,
        cases={
            f"standardise({known}, np.array([[3, 40], [7, 50]]))": [[0, 2], [2, 3]],
            f"standardise({known}, np.array([[4, 0]]))": [[0.5, -2]],
        },
        mistakes={
            "Take the mean and the deviation from X_train, not from X_new.": (
                lambda _, new: standardise(new, new)
            ),
            "The deviation must come from X_train too.": (
                lambda old, new: (new - old.mean(axis=0)) / new.std(axis=0)
            ),
            "Each column needs its own mean and deviation: pass axis=0.": (
                lambda old, new: (new - old.mean()) / old.std()
            ),
        },
    )
    choose = exercise(
        best_rate,
        cases={
            "best_rate(100, 5)": (1, 0.448097789),
            "best_rate(5, 5)": (1, 0.421780063),
            "best_rate(1, 10)": (0.1, 0.41237283),
        },
        inputs=lambda rng: (int(rng.choice([2, 5, 10, 25, 100])), int(rng.integers(1, 6))),
    )
    return {"task": task, "choose": choose}
