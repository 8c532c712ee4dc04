"""A matplotlib renderer that lists marks. What is not known to suit SVG is marked for Agg."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from chalkmark.figures.furniture import BACKDROP, Groups
from chalkmark.figures.marks import (
    Box,
    Mark,
    Replay,
    Shape,
    Stamps,
    bounds,
    clip_outline,
    corners,
    face_colour,
    meet,
    moved_pen,
    stroke_width,
)
from chalkmark.figures.raster import layer, picture
from chalkmark.figures.weight import BUDGET, ELEMENT, LIGHT, VERTEX

# The pen's settings that the SVG honours, or that change no pixel. Any other sends a mark to Agg.
_UNDERSTOOD = {
    *("_alpha", "_forced_alpha", "_rgb", "_antialiased", "_clippath", "_cliprect"),
    *("_capstyle", "_joinstyle", "_dashes", "_linestyle", "_linewidth"),
    *("_hatch", "_hatch_color", "_hatch_linewidth", "_gid", "_snap", "_url"),
}
_OTHERS = {name: v for name, v in vars(GraphicsContextBase()).items() if name not in _UNDERSTOOD}
_STILL = Affine2D()
_Adder = Callable[[Any, Box, Replay | None, int], None]
_FAR = 1e7  # pixels, past which a browser's single precision bends an edge


class ShapeRenderer(RendererBase):
    """All but text. `zoom` is an image's pixels to each of the figure's."""

    def __init__(self, width: float, height: float, dpi: float, zoom: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi, self.zoom = width, height, dpi, zoom
        self.canvas: Box = (-1, -1, width + 1, height + 1)
        self.surroundings: Box = (-width, -height, 2 * width, 2 * height)
        self.clear()

    def clear(self) -> None:
        self.groups = Groups()
        self.marks: list[Mark] = []
        self.weight = 0
        self.hatches: set[str] = set()
        self.filters: list[int] = []  # where the marks of each open filter start
        self.rasterized = False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def get_image_magnification(self) -> float:
        return 1 if self.filters else self.zoom

    def option_image_nocomposite(self) -> bool:
        return True

    def open_group(self, s: str, gid: str | None = None) -> None:
        self.groups.open(s, gid)

    def close_group(self, s: str) -> None:
        self.groups.close(s)

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        face, pen = face_colour(gc, rgbFace), copy(gc)
        bare = face is None and not gc.get_hatch()
        if self.groups.top == BACKDROP or (bare and not stroke_width(gc)):
            return
        # Agg cuts a line at the edge of the canvas, and starts its dashes from there.
        window = self.window(gc)
        limit = self.canvas if meet(window, self.canvas) == window else self.surroundings
        shape = _cleaned(path, transform, limit if bare else None)
        if sketch := gc.get_sketch_params():
            # Agg's wobble is reckoned with y downwards.
            flip = Affine2D().scale(1, -1)
            shape = flip.transform_path(_cleaned(shape, flip, sketch=sketch))
        if len(shape) < 2:
            return
        pen.set_sketch_params(None)
        points = corners(shape)
        content = Shape(shape, face) if np.abs(points).max() < _FAR else None
        self.add(
            content,
            bounds(points),
            pen,
            lambda agg, pen, view: agg.draw_path(pen, shape, view, face),
            VERTEX * len(shape),
        )

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        places = np.ma.filled(trans.transform(corners(path)), np.nan)
        shape, face = _cleaned(marker_path, marker_trans), face_colour(gc, rgbFace)
        if len(shape) < 2 or (face is None and not stroke_width(gc)):
            return
        window, reach = np.array(self.window(gc)), float(np.abs(corners(shape)).max())
        room = reach + self.points_to_pixels(stroke_width(gc))
        places = places[((places >= window[:2] - room) & (places <= window[2:] + room)).all(axis=1)]

        if len(places):
            content = Stamps(shape, places, face)
            self.add(content, bounds(places, reach), gc, content.replay, VERTEX * len(places))

    def scatter(self, shape: Path, points: Iterable[Any]) -> None:
        """One shape at many places, each with its own pen and face. Most pens are alike."""
        adders: dict[object, _Adder] = {}
        reach = float(np.abs(corners(shape)).max(initial=0))
        for x, y, _, pen, face in points if len(shape) > 1 else ():
            content = Stamps(shape, np.array([[x, y]]), face_colour(pen, face))
            look = pen.get_rgb(), pen.get_linewidth(), str(pen.get_dashes()), pen.get_antialiased()
            if content.face or stroke_width(pen):
                add = adders.get(look) or adders.setdefault(look, self.adder(pen))
                add(content, (x - reach, y - reach, x + reach, y + reach), content.replay, VERTEX)

    def draw_path_collection(
        self,
        gc: GraphicsContextBase,
        master: Transform,
        paths: Any,
        transforms: Any,
        offsets: Any,
        offset_trans: Transform,
        *styles: Any,
        hatchcolors: Any = None,
    ) -> None:
        if not len(paths):
            return
        count = max(len(paths), len(offsets))
        alike = len(paths) == 1 and len(transforms) <= 1 and len(offsets) > 1
        alike &= not gc.get_hatch() and not gc.get_sketch_params()
        vertices = 1 if alike else sum(map(len, paths)) / len(paths)
        weight = round(count * (ELEMENT + VERTEX * vertices))
        hatches = np.empty((0, 4)) if hatchcolors is None else hatchcolors
        faces, edges, widths, dashes, *rest = styles
        # Dashes scale with the width. Agg accepts those of an edge of no width, but a pen does not.
        dashes = [(0, None) if not np.any(dash[1]) else dash for dash in dashes]
        arguments = (paths, transforms, offsets, offset_trans, faces, edges, widths, dashes, *rest)
        if self.is_too_heavy(weight):

            def replay(agg: Any, pen: GraphicsContextBase, view: Affine2D) -> None:
                placed = (offsets, offset_trans + Affine2D().scale(view.get_matrix()[0, 0]))
                shapes = (master + view, paths, transforms)
                agg.draw_path_collection(pen, *shapes, *placed, *styles, hatchcolors=hatches)

            self.add(None, self.surroundings, gc, replay, weight)
        elif alike:
            own = Affine2D(transforms[0]) if len(transforms) else Affine2D()
            shape = _cleaned(paths[0], own + master)
            items = self._iter_collection(gc, paths, *arguments[2:], hatchcolors=[])  # type: ignore[attr-defined]
            self.scatter(shape, items)
        else:
            one_by_one: Any = super().draw_path_collection
            one_by_one(gc, master, *arguments, hatchcolors=hatches)

    def draw_quad_mesh(self, gc: GraphicsContextBase, master: Transform, *mesh: Any) -> None:
        columns, rows, nodes, offsets, offset_trans, *styles = mesh
        weight = columns * rows * (ELEMENT + 5 * VERTEX)
        if not self.is_too_heavy(weight):
            super().draw_quad_mesh(gc, master, *mesh)
            return

        def replay(agg: Any, pen: GraphicsContextBase, view: Affine2D) -> None:
            placed = (offsets, offset_trans + Affine2D().scale(view.get_matrix()[0, 0]))
            agg.draw_quad_mesh(pen, master + view, columns, rows, nodes, *placed, *styles)

        self.add(None, self.surroundings, gc, replay, weight)

    def draw_gouraud_triangles(
        self, gc: GraphicsContextBase, triangles: Any, colours: Any, transform: Transform
    ) -> None:
        def replay(agg: Any, pen: GraphicsContextBase, view: Affine2D) -> None:
            agg.draw_gouraud_triangles(pen, triangles, colours, transform + view)

        self.add(None, self.surroundings, gc, replay)

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        def replay(agg: Any, pen: GraphicsContextBase, view: Affine2D) -> None:
            agg.draw_image(pen, *view.transform((x, y)), im)

        if im.size:
            image = picture(im[::-1], x, y, self.get_image_magnification(), gc)
            self.add(image.content, image.box, gc, replay if self.filters else None)

    def start_rasterizing(self) -> None:
        self.rasterized = True

    def stop_rasterizing(self) -> None:
        self.rasterized = False

    def start_filter(self) -> None:
        self.filters.append(len(self.marks))

    def stop_filter(self, filter_func: Callable[..., Any]) -> None:
        """A filter may count in pixels, so it gets the figure's own."""
        start = self.filters.pop()
        inside, self.marks[start:] = self.marks[start:], []
        paintable = [mark for mark in inside if mark.replay]
        for mark in layer(paintable, self.dpi, 1) if paintable else []:
            pixels, right, up = filter_func(mark.content.pixels / 255, self.dpi)  # type: ignore[union-attr]
            pixels = (pixels * 255).astype(np.uint8) if pixels.dtype.kind == "f" else pixels
            x, y = mark.box[0] + right, mark.box[1] + up
            if self.filters:
                self.draw_image(self.new_gc(), x, y, pixels[::-1])
            else:
                self.marks.append(picture(pixels, x, y, 1, self.new_gc()))
        self.marks += [mark for mark in inside if not mark.replay]

    def is_too_heavy(self, weight: int) -> bool:
        """Whether shapes are sure to end as pixels, and so are not worth taking one by one."""
        return self.rasterized or (weight > LIGHT and self.weight + weight > 2 * BUDGET)

    def window(self, gc: GraphicsContextBase) -> Box:
        """The box outside which this pen leaves nothing."""
        box = self.surroundings
        if (rectangle := gc.get_clip_rectangle()) is not None:
            box = meet(box, bounds(rectangle.get_points()))
        if outline := clip_outline(gc):
            box = meet(box, bounds(corners(outline)))
        return box

    def add(
        self,
        content: Any,
        box: Box,
        gc: GraphicsContextBase,
        replay: Replay | None,
        weight: int = 0,
    ) -> None:
        self.adder(gc)(content, box, replay, weight)

    def adder(self, gc: GraphicsContextBase) -> _Adder:
        """A function that adds marks with this pen as it is now."""
        edge, window = self.points_to_pixels(stroke_width(gc)) / 2, self.window(gc)
        # A square cap reaches past half the width, and a mitre as far as Agg's limit lets it.
        spike = edge * (max(4, 2 * edge) if gc.get_joinstyle() == "miter" else 1.5)
        pen, furniture = moved_pen(gc, _STILL), self.groups.furniture
        others = {name: value for name, value in vars(pen).items() if name not in _UNDERSTOOD}

        def add(content: Any, box: Box, replay: Replay | None, weight: int) -> None:
            shown = meet(_widened(box, edge), window)
            if shown[0] > shown[2] or shown[1] > shown[3]:
                return
            if replay and (
                others != _OTHERS or (self.rasterized and isinstance(content, Shape | Stamps))
            ):
                content = None
            if (hatch := pen.get_hatch()) and hatch not in self.hatches:
                self.hatches.add(hatch)
                weight += len(pen.get_hatch_path())  # a tile repeats itself, and so compresses well
            self.weight += weight + ELEMENT
            reach = _widened(box, spike)
            clipped = meet(reach, window) != reach or pen.get_clip_path()[0] is not None
            self.marks.append(
                Mark(content, shown, pen, replay, weight + ELEMENT, furniture, clipped)
            )

        return add


def _widened(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def _cleaned(
    path: Path, transform: Transform, limit: Box | None = None, sketch: Any = None
) -> Path:
    """The path in pixels as Agg would trace it. A line, unlike an area, has a `limit`."""
    simplify = limit is not None and path.should_simplify
    clean: Any = path.cleaned(
        transform, True, limit, simplify=simplify, curves=not sketch, sketch=sketch
    )
    kept = clean.codes != Path.STOP
    return Path(clean.vertices[kept], clean.codes[kept])
