"""A classifier's decision regions, with its points."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import matplotlib.pyplot as plt
import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from chalkmark.figures.outline import Floats, class_outlines, level_outline
from chalkmark.figures.palette import INK, MUTED, TINT, class_colour
from chalkmark.figures.points import Names, class_order, labelled_points, legend_below, plot_points
from chalkmark.figures.trace import padded_range, trace_codes, two_features

Limits = tuple[tuple[float, float], tuple[float, float]]
SHADE = 0.085  # the opacity of each step of shading
SMOOTH = 129  # grid lines for scores and probabilities, which interpolate well


def plot_regions(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    ax: Axes | None = None,
    resolution: int = 513,
    *,
    shade: Literal["probability", "score"] | None = None,
    margins: bool = False,
    support_vectors: bool = False,
    limits: Limits | None = None,
    features: Sequence[str] | None = None,
    classes: Sequence[Any] | None = None,
    names: Names = None,
    legend: bool = True,
) -> Figure:
    """Colour the plane by `model.predict`, and draw the points (X, y) on it."""
    points, labels = labelled_points(X, y)
    if not 2 <= resolution <= 4097:
        raise ValueError(f"resolution must be from 2 to 4097, not {resolution}.")
    if (expected := getattr(model, "n_features_in_", 2)) != 2:
        raise ValueError(f"The model was fitted on {expected} features, and only 2 can be drawn.")
    limits = limits or (padded_range(points[:, 0]), padded_range(points[:, 1]))
    xs, ys = (np.linspace(*span, resolution) for span in limits)
    winners, codes = trace_codes(_method(model, "predict", X), points, xs, ys)
    order = class_order(classes, getattr(model, "classes_", ()), labels, winners)
    ax = ax or plt.subplots()[1]
    ax.set(xlim=limits[0], ylim=limits[1])
    ax.locator_params(nbins=5)
    for code, region in class_outlines(codes, xs, ys).items():
        tint = (class_colour(order.index(winners[code])), SHADE if shade else TINT)
        ax.add_artist(PathPatch(region, facecolor=tint, edgecolor=MUTED, linewidth=0.7))
    if shade:
        _shade(ax, model, X, limits, shade, order)
    if margins:
        _margins(ax, model, X, limits)
    figure = plot_points(X, y, ax, features=features, classes=order, names=names, legend=False)
    if support_vectors:
        ring: dict[str, Any] = {
            "facecolors": "none",
            "edgecolors": INK,
            "linewidths": 1,
            "zorder": 4,
        }
        x1, x2 = _support(model, points).T
        ax.scatter(x1, x2, s=95, label="Support vector", **ring)
    if legend:
        legend_below(ax)
    return figure


def _method(model: Any, name: str, X: Any) -> Callable[[Floats], Any]:
    """The model's method, fed a DataFrame if it was fitted on one."""
    if not hasattr(model, name):
        raise TypeError(f"This plot needs `{name}`, which {type(model).__name__} does not have.")
    method: Callable[[Any], Any] = getattr(model, name)
    if (fitted := getattr(model, "feature_names_in_", None)) is None:
        return method
    import pandas  # type: ignore[import-untyped]

    columns = list(getattr(X, "columns", fitted))
    return lambda grid: method(pandas.DataFrame(grid, columns=columns)[list(fitted)])


def _field(model: Any, name: str, X: Any, limits: Limits) -> tuple[Floats, Floats, Floats]:
    """(xs, ys, values), the values of shape (columns, len(ys), len(xs))."""
    xs, ys = (np.linspace(*span, SMOOTH) for span in limits)
    values = _method(model, name, X)(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
    return xs, ys, np.asarray(values, dtype=float).T.reshape(-1, SMOOTH, SMOOTH)


def _scores(model: Any, X: Any, limits: Limits) -> tuple[Floats, Floats, Floats]:
    xs, ys, scores = _field(model, "decision_function", X, limits)
    if len(scores) != 1:
        raise ValueError("Scores and margins need a model of two classes, with one score a point.")
    return xs, ys, scores[0]


def _shade(ax: Axes, model: Any, X: Any, limits: Limits, kind: str, order: list[Any]) -> None:
    """Deepen each class's colour by one step at each level of confidence."""
    if kind == "probability":
        xs, ys, fields = _field(model, "predict_proba", X, limits)
        edges = np.linspace(0.5, 1, 6)
    elif kind == "score":
        xs, ys, scores = _scores(model, X, limits)
        fields = np.array([-scores, scores])
        edges = np.asarray(MaxNLocator(4).tick_values(0, np.percentile(np.abs(scores), 90) or 1))
    else:
        raise ValueError(f'shade must be "probability" or "score", not {kind!r}.')
    colours = [class_colour(order.index(label)) for label in getattr(model, "classes_", order)]
    for field, colour in zip(fields, colours, strict=True):
        for level in edges[1:-1]:
            band = level_outline(field, level, xs, ys)
            ax.add_artist(PathPatch(band, facecolor=(colour, SHADE), linewidth=0))
    _key(ax, edges, colours, kind.capitalize())


def _key(ax: Axes, edges: Floats, colours: list[str], title: str) -> None:
    """A bar of the shades: from one class to the other, or the winner's alone if there are more."""
    bar = ax.inset_axes((1.03, 0, 0.035, 1))
    mirrored = 2 * edges[0] - edges
    sides = [(mirrored, colours[0]), (edges, colours[1])] if len(colours) == 2 else [(edges, MUTED)]
    for levels, colour in sides:
        for level in levels[:-1]:
            bar.axhspan(level, levels[-1], facecolor=(colour, SHADE), linewidth=0)
    bar.set(xticks=[], ylim=(mirrored[-1] if len(colours) == 2 else edges[0], edges[-1]))
    bar.set_title(title, fontsize=10, fontweight="normal", loc="right", x=2.6)
    bar.spines[:].set_visible(False)
    bar.yaxis.tick_right()


def _margins(ax: Axes, model: Any, X: Any, limits: Limits) -> None:
    xs, ys, scores = _scores(model, X, limits)
    dashed: dict[str, Any] = {"color": INK, "linewidth": 0.9, "linestyle": "--"}
    for level in (-1, 1):
        lines: Any = contour_generator(xs, ys, scores).lines(level)
        for line in lines:
            ax.plot(*line.T, **dashed)
    ax.plot([], [], label="Margin", **dashed)


def _support(model: Any, points: Floats) -> NDArray[Any]:
    steps = getattr(model, "steps", [model])
    final = steps[-1][1] if isinstance(steps[-1], tuple) else steps[-1]
    if not hasattr(final, "support_"):
        raise TypeError(f"{type(final).__name__} has no support vectors to draw.")
    if final is model:
        return two_features(final.support_vectors_)
    # A pipeline's vectors are transformed, so they are found by their rows in the training set.
    rows = getattr(final, "shape_fit_", (len(points),))[0]
    if rows != len(points) or final.support_.max() >= len(points):
        raise ValueError("To ring a pipeline's support vectors, pass the X that it was fitted on.")
    return points[final.support_]  # type: ignore[no-any-return]
