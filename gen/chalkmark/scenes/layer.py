"""What moves in one panel of a scene. NumPy alone, so it also runs in the browser."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chalkmark.figures.palette import INK, MUTED, PAPER, TINT, VARIABLES, class_colour
from chalkmark.figures.rings import class_rings
from chalkmark.figures.trace import Predict, trace_codes

Floats = NDArray[np.float64]
FAR = 1e5  # points; a browser misdraws what lies much further out
_THEMED = {light: f"var(--cm-{name})" for name, (light, _) in VARIABLES.items()}


@dataclass
class Layer:
    """Every place is in the data coordinates of the panel's axes, and every size in points."""

    xlim: tuple[float, float]
    ylim: tuple[float, float]
    frame: tuple[float, float, float, float]  # of the axes in the SVG: left, bottom, right, top
    logarithmic: tuple[bool, bool]
    markers: Sequence[list[list[float]]]  # each class's corners; none for a circle
    elements: list[str] = field(default_factory=list)

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = INK,
        width: float = 1.5,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        """Through the places, as `plot` draws it. NaN leaves a gap."""
        places = self.placed(np.column_stack(np.broadcast_arrays(x, y)))
        runs = np.split(places, np.flatnonzero(np.isnan(places).any(axis=1)))
        data = _path(run[~np.isnan(run).any(axis=1)] for run in runs)
        style = f"stroke:{_paint(colour)};stroke-width:{width:g};opacity:{opacity:g}"
        self._add(data, style + ";stroke-dasharray:4 3" * dashed)

    def segments(self, starts: ArrayLike, ends: ArrayLike, **style: Any) -> None:
        """From each (n, 2) start to its end. Either may be one place. The style is a line's."""
        first, last = np.broadcast_arrays(np.reshape(starts, (-1, 2)), np.reshape(ends, (-1, 2)))
        x, y = np.stack([first, last, np.full(first.shape, np.nan)], axis=1).reshape(-1, 2).T
        self.line(x, y, **style)

    def straight(self, theta: ArrayLike, **style: Any) -> None:
        """The line θ₀ + θ₁x + θ₂y = 0, from edge to edge, if there is one."""
        corners, crossings = self._cut(np.asarray(theta, dtype=float))
        if len(crossings) == 2:
            self.line(*corners[crossings].T, **style)

    def sides(self, theta: ArrayLike) -> None:
        """Tints class 1 where θ₀ + θ₁x + θ₂y ≥ 0, and class 0 elsewhere."""
        for label, sign in enumerate((-1, 1)):
            if np.any(theta) or label:
                corners, _ = self._cut(sign * np.asarray(theta, dtype=float))
                self.area(corners[:, 0], corners[:, 1], class_colour(label))

    def area(self, x: ArrayLike, y: ArrayLike, colour: str = INK, opacity: float = TINT) -> None:
        """The polygon with these corners."""
        data = _path([self.placed(np.column_stack(np.broadcast_arrays(x, y)))], "z")
        self._add(data, f"fill:{_paint(colour)};opacity:{opacity:g}")

    def points(
        self,
        X: ArrayLike,
        classes: ArrayLike = 0,
        size: float = 6,
        colour: str | None = None,
        hollow: bool = False,
    ) -> None:
        """(n, 2) places, with the colour and marker of their classes, which count from 0."""
        places = self.placed(X)
        labels = np.broadcast_to(np.asarray(classes, dtype=int), len(places))
        for label in sorted(set(labels.tolist())):
            paint, paper = _paint(colour or class_colour(label)), _paint(PAPER)
            fill, edge, width = (paper, paint, 1.1) if hollow else (paint, paper, 0.4)
            data = _stamps(places[labels == label], self.markers[label % len(self.markers)], size)
            self._add(data, f"fill:{fill};stroke:{edge};stroke-width:{width}")

    def rings(self, X: ArrayLike, size: float = 12, colour: str = INK) -> None:
        self._add(_stamps(self.placed(X), [], size), f"stroke:{_paint(colour)}")

    def text(self, x: float, y: float, text: Any, size: float = 11, colour: str = INK) -> None:
        """Numbers and symbols, centred on the place. Words belong to the figure or the page."""
        ((across, down),) = self.placed([x, y]).round(1).tolist()
        style = f"fill:{_paint(colour)};font-size:{size:g}px;text-anchor:middle"
        place = f'x="{across:g}" y="{down:g}" dy=".35em"'
        self.elements.append(f'<text {place} style="{style}">{escape(as_text(text))}</text>')

    def regions(self, predict: Predict, resolution: int = 97) -> None:
        """Tints each place by the class, counted from 0, that `predict` gives (n, 2) places."""
        self._require_linear()
        xs, ys = (np.linspace(*span, resolution) for span in (self.xlim, self.ylim))
        labels, codes = trace_codes(predict, np.empty((0, 2)), xs, ys)
        for code, data in region_paths(codes, self.frame).items():
            tint = f"fill:{_paint(class_colour(int(labels[code])))};fill-opacity:{TINT}"
            self._add(data, f"{tint};stroke:{_paint(MUTED)};stroke-width:.7")

    def placed(self, places: ArrayLike) -> Floats:
        """(n, 2) places in the data, as places in the SVG."""
        values = np.vstack([np.transpose([self.xlim, self.ylim]), np.reshape(places, (-1, 2))])
        with np.errstate(all="ignore"):
            values = np.where(self.logarithmic, np.log(values), values)
            shares = (values[2:] - values[0]) / (values[1] - values[0])
        start, end = np.reshape(self.frame, (2, 2))
        found: Floats = (start + shares * (end - start)).clip(-FAR, FAR)
        return found

    def _cut(self, theta: Floats) -> tuple[Floats, list[int]]:
        """The corners of the panel's part with scores ≥ 0, and which of them lie on the line."""
        self._require_linear()
        box = np.column_stack([np.take(self.xlim, [0, 1, 1, 0]), np.take(self.ylim, [0, 0, 1, 1])])
        scores = theta[0] + box @ theta[1:]
        corners: list[Floats] = []
        crossings = []
        for here in range(4):
            before, now = scores[here - 1], scores[here]
            if (before >= 0) != (now >= 0):
                crossings.append(len(corners))
                corners.append(box[here] + now / (now - before) * (box[here - 1] - box[here]))
            corners += [box[here]] * bool(now >= 0)
        return np.reshape(corners, (-1, 2)), crossings

    def _require_linear(self) -> None:
        if any(self.logarithmic):
            raise ValueError("Boundaries and regions need linear axes.")

    def _add(self, data: str, style: str) -> None:
        self.elements += [f'<path d="{data}" style="{style}"/>'] * bool(data)


def region_paths(codes: NDArray[Any], frame: tuple[float, float, float, float]) -> dict[int, str]:
    """SVG path data for each code of a grid whose first node is at (left, bottom) of the frame."""
    start, end = np.reshape(frame, (2, 2))
    cell = (end - start) / (np.array(codes.shape[::-1]) - 1)
    return {
        code: _path((start + cell * np.column_stack([r.real, r.imag]) for r in rings), "z")
        for code, rings in class_rings(codes).items()
    }


def as_text(value: Any) -> str:
    """A float has three significant figures, and what is undefined is a dash."""
    if value is None or value != value:
        return "–"
    if isinstance(value, float | np.floating):
        value = np.format_float_positional(value + 0.0, 3, fractional=False, trim="-")
    # Between two letters it is a hyphen.
    return re.sub(r"(?<![^\W\d])-|-(?![^\W\d])", "−", str(value))


def _paint(colour: str) -> str:
    return _THEMED.get(colour) or escape(colour)


def _path(runs: Iterable[Floats], end: str = "") -> str:
    return "".join(f"M{_numbers(run)}{end}" for run in runs if len(run) > 1)


def _stamps(places: Floats, corners: list[list[float]], size: float) -> str:
    offsets = size * np.array(corners or [[-0.5, 0]])
    arc = f"a{size / 2:g} {size / 2:g} 0 1 0"
    shape = (
        f"l{_numbers(np.diff(offsets, axis=0))}"
        if corners
        else f"{arc} {size:g} 0{arc} {-size:g} 0"
    )
    starts = places[~np.isnan(places).any(axis=1)] + offsets[0]
    return "".join(f"M{x:g} {y:g}{shape}z" for x, y in starts.round(1).tolist())


def _numbers(places: Floats) -> str:
    return " ".join(f"{number:g}" for number in (places.round(1) + 0.0).ravel().tolist())
