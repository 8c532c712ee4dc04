"""What matplotlib asked to have drawn, call by call. All is in the figure's pixels, y upwards."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, TransformedPath
from numpy.typing import NDArray

from chalkmark.figures.lettering import Label
from chalkmark.figures.webp import data_url

Box = tuple[float, float, float, float]  # the least x and y, then the greatest
Rgba = tuple[float, ...]
# Repeats a call on Agg, with a transform from the figure's pixels to Agg's.
Replay = Callable[[RendererAgg, GraphicsContextBase, Affine2D], None]


@dataclass(frozen=True)
class Shape:
    path: Path
    face: Rgba | None


@dataclass(frozen=True)
class Stamps:
    """One shape at many places."""

    path: Path
    places: NDArray[np.float64]
    face: Rgba | None

    def replay(self, agg: Any, pen: GraphicsContextBase, view: Affine2D) -> None:
        scale = Affine2D().scale(view.get_matrix()[0, 0])
        agg.draw_markers(pen, self.path, scale, Path(self.places), view, self.face)


@dataclass(frozen=True)
class Lettering:
    label: Label
    x: float
    y: float
    angle: float
    face: Rgba | None
    width: float  # the room that matplotlib left for it
    alignment: str
    key: object  # the same each time that one line of one artist is drawn


@dataclass(frozen=True)
class Picture:
    pixels: NDArray[np.uint8]  # the top row first
    box: Box

    @cached_property
    def url(self) -> str:
        return data_url(self.pixels)


@dataclass(frozen=True, eq=False)
class Mark:
    content: Shape | Stamps | Lettering | Picture | None  # None if Agg alone can draw it
    box: Box  # of the part that shows
    pen: GraphicsContextBase
    replay: Replay | None = None
    weight: int = 0  # as SVG
    furniture: bool = False
    clipped: bool = False  # whether the pen's clip may cut it


def clip_outline(pen: GraphicsContextBase) -> Path | None:
    found: Any = pen.get_clip_path()
    outline, transform = found
    return None if outline is None else transform.transform_path(outline)


def moved_pen(pen: GraphicsContextBase, view: Affine2D) -> GraphicsContextBase:
    """A copy whose clips are seen through `view`, and no longer follow their artists."""
    moved = copy(pen)
    if (rectangle := pen.get_clip_rectangle()) is not None:
        moved.set_clip_rectangle(Bbox(view.transform(rectangle.get_points())))
    if (outline := clip_outline(pen)) is not None:
        moved.set_clip_path(TransformedPath(outline, view))
    return moved


def face_colour(pen: GraphicsContextBase, face: Any) -> Rgba | None:
    if face is None:
        return None
    opacity = pen.get_alpha() if pen.get_forced_alpha() or len(face) == 3 else face[3]
    return (*face[:3], opacity) if opacity > 0 else None


def stroke_width(pen: GraphicsContextBase) -> float:
    return pen.get_linewidth() if pen.get_rgb()[3] > 0 else 0


def corners(path: Path) -> NDArray[np.float64]:
    """The vertices that are places: a closing one holds no coordinates."""
    vertices = np.asarray(path.vertices, dtype=float)
    return vertices if path.codes is None else vertices[np.asarray(path.codes) != Path.CLOSEPOLY]


def bounds(points: NDArray[Any], margin: float = 0) -> Box:
    left, bottom = points.min(axis=0).tolist()
    right, top = points.max(axis=0).tolist()
    return left - margin, bottom - margin, right + margin, top + margin


def union(boxes: list[Box]) -> Box:
    left, bottom, right, top = zip(*boxes, strict=True)
    return min(left), min(bottom), max(right), max(top)


def meet(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
