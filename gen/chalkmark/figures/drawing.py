"""Turns a matplotlib figure into plain data: one SVG drawing for each language."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure, SubplotParams
from matplotlib.lines import Line2D
from matplotlib.text import Text

from chalkmark.figures.legibility import faults
from chalkmark.figures.paint import Painter, colours_carry_values
from chalkmark.figures.renderer import RASTER_DPI, SvgRenderer
from chalkmark.figures.ticks import ready_ticks

Lookup = Callable[[str], str | None]
# Past these counts, pixels are smaller than shapes.
MOST_POINTS, MOST_SHAPES, MOST_VERTICES = 5000, 1000, 30_000
MARGIN = 2


def draw(figure: Figure, languages: Mapping[str, Lookup], lint: bool) -> dict[str, Any]:
    """Language -> drawing. A language that changes no label names the first one instead."""
    # A background of the author's choosing stays, and with it every other colour.
    figure.patch.set_visible(figure.get_facecolor() not in (to_rgba("white"), to_rgba("none")))
    painter = Painter(literal=figure.patch.get_visible() or colours_carry_values(figure))
    _prepare(figure)
    drawings: dict[str, Any] = {}
    first: dict[str, str | None] = {}
    for language, lookup in languages.items():
        if drawings and all(lookup(text) == shown for text, shown in first.items()):
            drawings[language] = next(iter(drawings))
            continue
        renderer, labels = _render(figure, painter, lookup)
        first = first if drawings else labels
        boxes = np.array(renderer.boxes or [(0, 0, renderer.width, renderer.height)])
        box = [*(boxes[:, :2].min(axis=0) - MARGIN), *(boxes[:, 2:].max(axis=0) + MARGIN)]
        drawings[language] = {
            "box": [round(edge) for edge in box],
            "elements": [*renderer.definitions.values(), *renderer.elements],
            "card": painter.needs_light_card,
            "missing": [text for text, shown in labels.items() if shown is None],
            "faults": faults(figure, renderer.texts, box[2] - box[0]) if lint else [],
        }
    return drawings


def _prepare(figure: Figure) -> None:
    for axes in figure.axes:
        if axes.name == "rectilinear" and str(axes.yaxis.get_label_position()) == "right":
            axes.spines["right"].set_visible(axes.get_label() != "<colorbar>")
        for artist in (*axes.collections, *axes.lines):
            if _is_heavy(artist):
                artist.set_rasterized(True)


def _is_heavy(artist: Artist) -> bool:
    if isinstance(artist, Line2D):
        marked = artist.get_marker() not in ("None", "none", "", " ", None)
        return np.size(artist.get_xdata()) > (MOST_POINTS if marked else MOST_VERTICES)
    if isinstance(artist, QuadMesh):
        return np.size(artist.get_coordinates()) > 2 * MOST_SHAPES or artist._shading == "gouraud"  # type: ignore[attr-defined]
    assert isinstance(artist, Collection)
    if isinstance(artist, PathCollection):
        styles = max(len(artist.get_facecolor()), len(artist.get_sizes()))
        alike = styles <= 1 and artist.get_array() is None
        return np.size(artist.get_offsets()) // 2 > (MOST_POINTS if alike else MOST_SHAPES // 2)
    paths = artist.get_paths()
    # A 3-D surface has no paths until it is projected.
    shapes = max(len(paths), len(getattr(artist, "_faces", ())))
    return shapes > MOST_SHAPES or sum(map(len, paths)) > MOST_VERTICES


class _Canvas(FigureCanvasBase):
    """Makes layout engines measure text as the SVG renderer will."""

    def __init__(self, figure: Figure, renderer: Any) -> None:
        super().__init__(figure)
        self.renderer = renderer

    def get_renderer(self) -> Any:
        return self.renderer


def _render(
    figure: Figure, painter: Painter, lookup: Lookup
) -> tuple[SvgRenderer, dict[str, str | None]]:
    width, height = figure.get_size_inches()
    canvas, dpi = figure.canvas, figure.dpi
    with _translated(lookup) as (labels, alignments):
        svg = SvgRenderer(
            72 * width, 72 * height, painter, lambda font: alignments.get(id(font), "left")
        )
        figure.dpi = 72
        mixed = MixedModeRenderer(figure, width, height, RASTER_DPI, svg)
        _Canvas(figure, mixed)
        try:
            with ready_ticks(figure):
                _separate_subplots(figure)
                figure.draw(mixed)  # type: ignore[arg-type]
        finally:
            figure.set_canvas(canvas)
            figure.dpi = dpi
    return svg, labels


def _separate_subplots(figure: Figure) -> None:
    """Keep the labels of a grid of axes apart, unless the author has chosen a layout."""
    plots = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    untouched = vars(figure.subplotpars) == vars(SubplotParams()) and not figure.get_layout_engine()
    if len(plots) > 1 and untouched and all(axes.get_subplotspec() for axes in figure.axes):
        with warnings.catch_warnings(action="ignore"):
            figure.tight_layout()


@contextmanager
def _translated(lookup: Lookup) -> Iterator[tuple[dict[str, str | None], dict[int, str]]]:
    """Translate labels as they are read, since formatters write tick labels during the draw."""
    labels: dict[str, str | None] = {}
    alignments: dict[int, str] = {}
    original = Text.get_text

    def get_text(self: Text) -> str:
        written = original(self)
        alignments[id(self.get_fontproperties())] = self.get_horizontalalignment()
        text = written.replace("\\$", "$").replace("\u200b", "")
        if not any(map(str.isalpha, text)):
            return written
        shown = labels[text] = lookup(text)
        return written if shown is None or shown == text else shown

    Text.get_text = get_text  # type: ignore[method-assign]
    try:
        yield labels, alignments
    finally:
        Text.get_text = original  # type: ignore[method-assign]
