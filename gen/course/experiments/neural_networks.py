"""A network wired by hand for XOR, then trained, widened and stopped."""

from itertools import pairwise
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.datasets import load_digits

from chalkmark import (
    Handle,
    Slider,
    exercise,
    experiment,
    legend_below,
    palette,
    plot_points,
    scene,
)
from course.data.datasets import split_b
from course.models import LogisticRegression, Network, log_loss
from course.models.arrays import Floats, Labels
from course.plots.marks import GUIDE, HELD_OUT, PLANE, TRAINING, ring
from course.scenes.neural_networks import CORNERS, LIT, UNITS, bending, wiring

SIDE = (2.9, 2.4)
STARTS = 10


def slope_in_w(x: float, y: int, w: float, v: float) -> Any:
    """The slope of the log-loss in w. Both intercepts are 0."""
    h = 1 / (1 + np.exp(-w * x))
    p = 1 / (1 + np.exp(-v * h))
    return (p - y) * v * h * (1 - h) * x  # solution


def narrowest(seed: int, target: float) -> Any:
    """The least width that reaches the target on validation data, or 0."""
    from course.models import Network

    rng = np.random.RandomState(seed)
    X = rng.normal(size=(160, 2))
    y = (X[:, 0] * X[:, 1] > 0).astype(int)
    train, validation = np.split(np.arange(160), 2)

    for width in (1, 2, 4, 8):
        network = Network(hidden=(width,), rate=0.1, epochs=40)
        network.fit(X[train], y[train])  # solution
        accuracy = network.score(X[validation], y[validation])  # solution
        if accuracy >= target:
            return width
    return 0


def clouds(n: int, seed: int, spread: float = 0.3, useless: int = 0) -> tuple[Floats, Labels]:
    """XOR with a cloud at each of (±1, ±1), and some more columns of noise."""
    rng, corner = np.random.default_rng(seed), np.arange(n) % 4
    X = rng.normal(2 * CORNERS[corner] - 1, spread)
    return np.column_stack([X, rng.normal(size=(n, useless))]), LIT[corner]


def switches(size: tuple[float, float], legend: bool) -> Figure:
    figure, ax = plt.subplots(figsize=size)
    labels: dict[str, Any] = {"features": ("x₁", "x₂"), "names": ("Dark", "Lit"), "legend": legend}
    plot_points(CORNERS, LIT, ax, **labels)
    for dots in ax.collections:
        dots.set(sizes=[90])
    ax.set(xlim=(-0.4, 1.6), ylim=(-0.4, 1.6), xticks=[0, 1], yticks=[0, 1])
    return figure


def hidden_plane() -> Figure:
    figure, ax = plt.subplots(figsize=SIDE)
    ax.set(xlim=(-0.1, 1.1), ylim=(-0.1, 1.1), xticks=[0, 1], yticks=[0, 1])
    ax.set_xlabel("h₁", color=UNITS[0])
    ax.set_ylabel("h₂", color=UNITS[1])
    ax.set_title("New features")
    return figure


def node(ax: Axes, place: tuple[float, float], text: str, colour: str = palette.INK) -> None:
    box = {"boxstyle": "circle,pad=0.5", "facecolor": palette.PAPER, "edgecolor": colour}
    ax.text(*place, text, ha="center", va="center", bbox=box, size=12)


def plot_layers() -> Figure:
    figure, ax = plt.subplots(figsize=(4.4, 2.1))
    layers = [{"x₁": 1, "x₂": -1}, {"h₁": 1, "h₂": -1}, {"t": 0}]
    gap = {"facecolor": palette.PAPER, "linewidth": 0, "pad": 1.5}
    for x, (before, after) in enumerate(pairwise(layers)):
        for name, start in before.items():
            for end in after.values():
                ax.plot([x, x + 1], [start, end], color=palette.MUTED, linewidth=1)
                weight, y = "−10" if name == "h₂" else "10", start + 0.33 * (end - start)
                ax.text(x + 0.33, y, weight, ha="center", va="center", size=10, bbox=gap)
    for x, title in enumerate(("Inputs", "Hidden layer", "Output")):
        ax.text(x, 1.9, title, ha="center")
        for index, (name, y) in enumerate(layers[x].items()):
            node(ax, (x, y), name, UNITS[index] if x == 1 else palette.INK)
    ax.set(xlim=(-0.3, 2.3), ylim=(-1.6, 2.3))
    ax.set_axis_off()
    return figure


@experiment
def xor() -> dict[str, Any]:
    inputs, steps = switches(SIDE, legend=False), np.arange(1, 11) * 0.15
    inputs.axes[0].set_title("Inputs")
    handle = Handle("Second unit's line", x=steps, y=steps, start=(1.35, 0.3))
    return {
        "figure": switches((3.15, 2.7), legend=True),
        "layers": plot_layers(),
        "scene": scene(wiring, [inputs, hidden_plane()], {"foot": handle}),
    }


@experiment
def training() -> dict[str, Any]:
    X, y = clouds(80, seed=0)
    widths, runs = (1, 2, 3, 4, 8), []
    for width in widths:
        settings: dict[str, Any] = {"activation": "sigmoid", "rate": 0.1}
        runs.append(
            [Network((width,), seed=s, epochs=300, **settings).fit(X, y) for s in range(STARTS)]
        )
    scores = np.array([[network.score(X, y) for network in row] for row in runs])
    restarts, ax = plt.subplots(figsize=(4.6, 2.6))
    for place, row in enumerate(scores):
        ax.scatter(place + np.linspace(-0.3, 0.3, STARTS), 100 * row, s=14, **HELD_OUT)
    ax.vlines(np.arange(1, len(widths)) - 0.5, 45, 103, palette.FAINT, linewidth=0.8)
    ax.set_xticks(range(len(widths)), map(str, widths))
    ax.set(xlabel="Hidden units", ylabel="Training accuracy (%)", ylim=(45, 103))

    seed = int(np.argmax(scores[1] > 0.95))
    network = Network((2,), seed=seed, epochs=1, **settings).fit(X, y)
    epochs = (1, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 100, 150, 300)
    states = {1: (network.weights_, network.biases_)}
    for before, after in pairwise(epochs):
        network.train(after - before)
        states[after] = network.weights_, network.biases_
    inputs, ax = plt.subplots(figsize=SIDE)
    plot_points(X, y, ax, legend=False, **PLANE)
    ax.set(xlim=(-2, 2), ylim=(-2, 2), title="Inputs")
    lines = np.linspace(-2, 2, 9)
    ax.hlines(lines, -2, 2, palette.FAINT, linewidth=0.5)
    ax.vlines(lines, -2, 2, palette.FAINT, linewidth=0.5)
    slider, data = Slider("Epoch", epochs, start=1), {"X": X, "y": y, "states": states}
    return {
        "scene": scene(bending, [inputs, hidden_plane()], {"epoch": slider}, data),
        "accuracy": network.score(X, y),
        "restarts": restarts,
        "starts": STARTS,
        "solved": np.sum(scores > 0.95, axis=1),
    }


@experiment
def stopping() -> dict[str, Any]:
    (X, y), (X_new, y_new) = clouds(80, 0, spread=0.7), clouds(1000, 1000, spread=0.7)
    network = Network((16,), epochs=5).fit(X, y)
    epochs, losses = np.arange(5, 405, 5), []
    for _ in epochs:
        losses.append(log_loss(network.decision_function(X_new), y_new))
        network.train(5)
    best = int(np.argmin(losses))
    figure, ax = plt.subplots(figsize=(4.6, 2.7))
    ax.plot(epochs, np.take(network.losses_, epochs), label="Training", **TRAINING)
    ax.plot(epochs, losses, label="Validation", **HELD_OUT)
    ring(ax, (float(epochs[best]), losses[best]), "Stop here")
    ax.set(xlabel="Epoch", ylabel="Log-loss", ylim=(0, None))
    legend_below(ax)
    return {"figure": figure, "best": epochs[best], "ratio": round(losses[-1] / losses[best], 1)}


@experiment
def appetite() -> dict[str, Any]:
    def product(X: Floats) -> Floats:
        return np.column_stack([X, X[:, 0] * X[:, 1]])

    sizes, repeats, (X_new, y_new) = (20, 40, 80, 160, 320), 5, clouds(1000, 1000, useless=18)
    scores = np.empty((2, len(sizes), repeats))
    for place, seed in np.ndindex(len(sizes), repeats):
        X, y = clouds(sizes[place], seed, useless=18)
        line = LogisticRegression(solver="newton", alpha=1).fit(product(X), y)
        network = Network((16,), epochs=150, alpha=0.1, seed=seed).fit(X, y)
        scores[:, place, seed] = line.score(product(X_new), y_new), network.score(X_new, y_new)
    given, learnt = scores.mean(axis=2)
    figure, ax = plt.subplots(figsize=(4.6, 2.7))
    ax.plot(sizes, 100 * given, "o--", label="Given the feature", color=palette.INK)
    ax.plot(sizes, 100 * learnt, marker="o", label="Network", **HELD_OUT)
    ax.axhline(50, **GUIDE)
    ax.set(xscale="log", xlabel="Training points", ylabel="Test accuracy (%)", ylim=(44, 103))
    ax.set_xticks(sizes, map(str, sizes))
    ax.minorticks_off()
    legend_below(ax)
    return {"figure": figure, "given": given.round(2), "learnt": learnt.round(2)}


@experiment
def strokes() -> dict[str, Any]:
    X, y = load_digits(return_X_y=True)
    X_train, X_test, y_train, y_test = split_b(X / 16, y)
    network = Network((8,), epochs=100, alpha=3).fit(X_train, y_train)
    figure, axes = plt.subplots(2, 4, figsize=(4.4, 2.2))
    for ax, weights in zip(axes.flat, network.weights_[0].T, strict=True):
        picture = weights.reshape(8, 8)[::-1]
        for label, sign in enumerate((-1, 1)):
            rows, columns = np.nonzero(sign * picture > 0.1 * np.abs(picture).max())
            areas = 42 * np.abs(picture[rows, columns]) / np.abs(picture).max()
            ax.scatter(columns, rows, areas, palette.class_colour(label), marker="s", linewidths=0)
        ax.set(xlim=(-0.7, 7.7), ylim=(-0.7, 7.7), xticks=[], yticks=[], aspect=1)
        ax.spines[:].set_visible(True)
    return {
        "figure": figure,
        "accuracy": round(network.score(X_test, y_test), 2),
        "parameters": sum(each.size for each in network.weights_ + network.biases_),
    }


@experiment
def practice() -> dict[str, Any]:
    slope = exercise(
        slope_in_w,
        cases={
            "slope_in_w(2, 1, 0, 4)": -0.238405844,
            "slope_in_w(1, 0, 1, -2)": -0.073982603,
            "slope_in_w(-3, 1, 0.5, 1)": 0.203369992,
        },
        inputs=lambda rng: (rng.normal(), int(rng.integers(2)), rng.normal(), rng.normal()),
    )
    width = exercise(
        narrowest,
        cases={
            "narrowest(0, 0.71)": 4,
            "narrowest(1, 0.91)": 8,
            "narrowest(0, 0.91)": 0,
            "narrowest(2, 0.61)": 1,
        },
        inputs=lambda rng: (int(rng.integers(3, 9)), float(rng.choice([0.71, 0.86]))),
    )
    return {"slope": slope, "width": width}
