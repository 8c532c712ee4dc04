"""Makes a scene from an author's figures, controls and drawing function."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.markers import MarkerStyle
from numpy.typing import ArrayLike

from chalkmark.figures.palette import COLOURS, class_marker
from chalkmark.packing import pack, unpack
from chalkmark.problems import AuthorError
from chalkmark.scenes.layer import Layer, as_text
from chalkmark.scenes.playing import Frame, frame
from chalkmark.scenes.steps import position

MOST_FRAMES = 2000  # beyond this, the reader's browser runs the function
SAMPLES = 16  # settings that the build tries even so


@dataclass(frozen=True)
class Handle:
    """Something to drag. Each of `x` and `y` is its steps that way, or one fixed number."""

    label: str
    x: ArrayLike
    y: ArrayLike
    start: ArrayLike
    panel: int = 0


@dataclass(frozen=True)
class Slider:
    label: str
    values: Iterable[Any]
    start: Any = None


@dataclass(frozen=True)
class Scale:
    """One way in which a control moves."""

    texts: list[str]
    first: int
    axis: str = ""  # of a handle
    places: tuple[float, ...] = ()  # of its steps in the SVG


@dataclass(frozen=True)
class Control:
    label: str
    scales: list[Scale]
    panel: int | None = None  # given for a handle, as is its first place in the SVG
    place: tuple[float, ...] = ()


@dataclass(frozen=True)
class Scene:
    figures: list[Figure]
    frames: list[tuple[float, ...]]  # of each figure's axes in the SVG
    controls: list[Control]
    first: Frame
    reel: dict[str, Any] | None  # every frame, or else what the browser needs to draw one
    script: str
    module: str


def scene(
    draw: Callable[..., Mapping[str, Any] | None],
    figures: Figure | Sequence[Figure],
    controls: Mapping[str, Handle | Slider],
    data: Mapping[str, Any] | None = None,
) -> Scene:
    """`draw` gets a `Layer` for each figure, then the controls' values and the data by name."""
    panels = [figures] if isinstance(figures, Figure) else list(figures)
    if not controls:
        raise AuthorError("A scene needs a Handle or a Slider.")
    views = [_view(figure) for figure in panels]
    made = {name: _control(each, views) for name, each in controls.items()}
    script: dict[str, Any] = {"module": draw.__module__, "function": draw.__qualname__}
    script |= {"panels": views, "controls": {name: steps for name, (_, steps) in made.items()}}
    scales = [scale for control, _ in made.values() for scale in control.scales]
    counts = [len(scale.texts) for scale in scales]
    given, packed, reel = script | {"data": dict(data or {})}, "", None
    if math.prod(counts) <= MOST_FRAMES:
        reel = _reel(_drawn(draw, given, at) for at in product(*map(range, counts)))
    else:
        given = unpack(packed := _for_the_browser(given))
        samples = np.random.default_rng(0).integers(counts, size=(SAMPLES, len(counts))).tolist()
        _reel(_drawn(draw, given, at) for at in ([0] * len(counts), [-1] * len(counts), *samples))
    first = _drawn(draw, given, [scale.first for scale in scales])
    frames, parts = [view["frame"] for view in views], [control for control, _ in made.values()]
    return Scene(panels, frames, parts, first, reel, packed, draw.__module__)


def _drawn(draw: Callable[..., Any], script: dict[str, Any], at: Sequence[int]) -> Frame:
    try:
        return frame(draw, script, at)
    except Exception as error:
        steps = [(name, s) for name, scales in script["controls"].items() for s in scales]
        pairs = (f"{name} = {as_text(s[i])}" for (name, s), i in zip(steps, at, strict=True))
        message = f"{type(error).__name__}: {error} (at {', '.join(pairs)})"
        raise AuthorError(message).with_traceback(error.__traceback__) from None


def _for_the_browser(script: dict[str, Any]) -> str:
    why = f"This scene has over {MOST_FRAMES:,} settings, so the reader's browser draws it"
    if not script["function"].isidentifier():
        raise AuthorError(f"{why}. Define its function at the top level of a module.")
    try:
        return pack(script)
    except TypeError as error:
        raise AuthorError(f"{why}, and cannot be sent {error}. Give numbers and arrays.") from None


def _reel(frames: Iterable[Frame]) -> dict[str, Any]:
    """Each distinct element and readout is stored once."""
    pool: dict[str, int] = {}
    rows, names = [], None
    for panels, readouts in frames:
        if (names := list(readouts) if names is None else names) != list(readouts):
            raise AuthorError("A scene's function must return the same names at every setting.")
        parts = [*panels, list(readouts.values())]
        rows.append([[pool.setdefault(text, len(pool)) for text in part] for part in parts])
    return {"pool": list(pool), "names": names, "rows": rows}


def _view(figure: Figure) -> dict[str, Any]:
    """What a `Layer` must know of the figure, whose limits are fixed from here on."""
    plots = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    if len(plots) != 1 or figure.get_layout_engine():
        raise AuthorError("Each figure of a scene needs one Axes, and no automatic layout.")
    (ax,) = plots
    scales = [ax.get_xscale(), ax.get_yscale()]
    if ax.name != "rectilinear" or not {*scales} <= {"linear", "log"}:
        raise AuthorError("A scene needs plain axes, with linear or logarithmic scales.")
    ax.apply_aspect()
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    top, unit = figure.bbox.height, 72 / figure.dpi
    box = np.array([ax.bbox.x0, top - ax.bbox.y0, ax.bbox.x1, top - ax.bbox.y1]) * unit
    return {
        "xlim": tuple(map(float, ax.get_xlim())),
        "ylim": tuple(map(float, ax.get_ylim())),
        "frame": tuple(box.round(2).tolist()),
        "logarithmic": tuple(scale == "log" for scale in scales),
        "markers": [_corners(class_marker(index)) for index in range(len(COLOURS))],
    }


def _corners(marker: Any) -> list[list[float]]:
    style = MarkerStyle(marker)
    corners = style.get_transform().transform(style.get_path().vertices)[:-1] * (1, -1)
    return [] if marker == "o" else corners.round(3).tolist()


def _control(given: Handle | Slider, views: list[dict[str, Any]]) -> tuple[Control, list[Any]]:
    """With the values of each of its scales."""
    if isinstance(given, Slider):
        values = [v.item() if isinstance(v, np.generic) else v for v in given.values]
        start = values[0] if given.start is None and values else given.start
        scale = Scale(_texts(values), position(start, values, f'"{given.label}"'))
        return Control(given.label, [scale]), [values]
    if not 0 <= given.panel < len(views):
        raise AuthorError(f'The handle "{given.label}" is in a panel that the scene lacks.')
    layer = Layer(**views[given.panel])
    ways = [np.unique(given.x).tolist(), np.unique(given.y).tolist()]
    moving = [axis for axis in (0, 1) if len(ways[axis]) > 1]
    if len(starts := np.ravel(given.start).tolist()) != len(moving):
        raise AuthorError(f'The handle "{given.label}" needs a start for each way that it moves.')
    scales, place = [], layer.placed([way[0] for way in ways])[0].round(1).tolist()
    for axis, start in zip(moving, starts, strict=True):
        values = ways[axis]
        places = layer.placed(np.column_stack([values, values]))[:, axis].round(1).tolist()
        first = position(start, values, f'"{given.label}"')
        scales.append(Scale(_texts(values), first, "xy"[axis], tuple(places)))
        place[axis] = places[first]
    return Control(given.label, scales, given.panel, tuple(place)), [ways[a] for a in moving]


def _texts(values: list[Any]) -> list[str]:
    """With the digits that tell the steps apart. What rounding has left of a zero is 0."""
    sizes = sorted({abs(v) for v in values if isinstance(v, float) and math.isfinite(v)})
    zero = sizes[0] if len(sizes) > 1 and sizes[0] < min(5e-13, 1e-9 * sizes[1]) else 0
    values = [0.0 if isinstance(v, float) and abs(v) == zero else v for v in values]
    for digits in range(6, 18):
        texts = [as_text(f"{v:.{digits}g}" if isinstance(v, float) else v) for v in values]
        if len(set(texts)) >= len(set(map(repr, values))):
            break
    return texts
