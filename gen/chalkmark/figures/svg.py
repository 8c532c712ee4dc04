"""Writes marks as compact SVG, in points: a flat list of elements that frames can share."""

import zlib
from html import escape
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.path import Path

from chalkmark.figures.marks import (
    Box,
    Lettering,
    Mark,
    Picture,
    Rgba,
    Shape,
    Stamps,
    bounds,
    clip_outline,
    corners,
    stroke_width,
)
from chalkmark.figures.paint import Painter, Part

# Ids start with this mark, which escaped text cannot hold. The page makes it unique per figure.
ID = "&;"
# Material's instant navigation rewrites every plain `href`, and throws on an SVG element's.
_HREF = "xlink:href"
_ANCHORS = {"left": (0.0, "start"), "center": (0.5, "middle"), "right": (1.0, "end")}
_CAPS = {"round": "round", "projecting": "square"}
_LETTERS: dict[Any, str] = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


class Writer:
    """For a figure `height` pixels tall. Styles hold what differs from `svg.cm-drawing`'s."""

    def __init__(self, height: float, dpi: float) -> None:
        self.unit = 72 / dpi
        self.scale, self.origin = (
            np.array([self.unit, -self.unit]),
            np.array([0, height * self.unit]),
        )
        self.painter = Painter()
        self.definitions: dict[str, str] = {}
        self.looks: dict[object, tuple[str, str]] = {}  # of stamps: the outline and the style

    def elements(self, marks: list[Mark]) -> list[str]:
        drawn = [self.element(mark) for mark in marks]
        return [*_description(marks), *self.definitions.values(), *drawn]

    def element(self, mark: Mark) -> str:
        match mark.content:
            case Shape():
                markup = self.shape(mark, mark.content)
            case Stamps():
                markup = self.stamps(mark, mark.content)
            case Lettering():
                markup = self.lettering(mark, mark.content)
            case Picture():
                markup = self.picture(mark.content)
            case _:
                raise TypeError(f"SVG cannot draw {mark.content!r}.")
        for name in self.clips(mark.pen) if mark.clipped else ():
            markup = f'<g clip-path="url(#{name})">{markup}</g>'
        return markup

    def points(self, pixels: Any) -> Any:
        return np.asarray(pixels) * self.scale + self.origin

    def box(self, box: Box) -> Box:
        return bounds(self.points([box[:2], box[2:]]))

    def shape(self, mark: Mark, shape: Shape) -> str:
        left, bottom, right, top = bounds(corners(shape.path))
        least = min(side for side in (right - left, top - bottom, np.inf) if side) * self.unit
        # A tenth of a point would visibly change the width of a thin bar.
        digits = 1 if least > 4 else 2 if least > 0.4 else 3
        data = _path_data(self.points(shape.path.vertices), shape.path.codes, digits)
        fill, stroke = self.fill(mark, shape.face), self.stroke(mark)
        if least == np.inf:
            stroke = ""  # Agg gives a line of no length no caps
        if not mark.pen.get_antialiased() and not stroke and least > 1:
            fill = _joined(fill, "shape-rendering:crispEdges")  # leaves no seam between cells
        paints = [_joined(fill, stroke)]
        if mark.pen.get_hatch():
            paints = [fill, _joined(f"fill:url(#{self.hatch(mark)})", stroke)]
        return "".join(f'<path d="{data}" style="{paint}"/>' for paint in paints if paint)

    def stamps(self, mark: Mark, stamps: Stamps) -> str:
        if (look := (stamps.path, mark.pen, stamps.face)) not in self.looks:
            data = _path_data(stamps.path.vertices * self.scale, stamps.path.codes, 2)
            self.looks[look] = data, _joined(self.fill(mark, stamps.face), self.stroke(mark))
        data, style = self.looks[look]
        places = self.points(stamps.places).round(1)
        if len(places) == 1:
            return self.use(data, places[0, 0], places[0, 1], f' style="{style}"')
        shape = f'<path d="{data}" style="{style}"/>'
        name = self.define("marker", ' markerUnits="userSpaceOnUse" overflow="visible"', shape)
        # An unpainted line with a marker at each vertex costs two numbers a point.
        moves = " ".join(f"{number:g}" for number in places.ravel().tolist())
        return f'<path d="M{moves}" style="marker:url(#{name})"/>'

    def lettering(self, mark: Mark, lettering: Lettering) -> str:
        label, (x, y) = lettering.label, self.points((lettering.x, lettering.y))
        paint = _joined(self.fill(mark, lettering.face, "text"), self.stroke(mark))
        frame = f'transform="translate({x:.1f} {y:.1f})rotate({-lettering.angle:.4g})"'
        if len(label.runs) == 1 and not label.runs[0].outlined:
            # Anchoring where the label is aligned keeps it in place in a font of another width.
            share, anchor = _ANCHORS[lettering.alignment]
            along = share * lettering.width * self.unit
            place = f'x="{x + along:.1f}" y="{y:.1f}"'
            place = f'{frame} x="{along:.1f}"' if lettering.angle else place
            style = _joined(paint, label.face.css, f"text-anchor:{anchor}")
            return f'<text {place} style="{style}">{escape(label.text, quote=False)}</text>'
        spans = []
        for run in label.runs:
            # Words that lead up to a formula end where it starts, whatever their font.
            leads = run is label.runs[0] and not run.outlined
            extra = ' text-anchor="end"' * leads + ' fill="none" stroke="none"' * run.outlined
            extra += f' font-size="{run.scale:.2g}em"' * bool(run.scale != 1)
            # What is only to be read takes little room, and so cannot widen the page.
            extra += ' font-size="1"' * run.outlined
            place = f'x="{run.x + run.width * leads:.1f}" y="{0 - run.y:.1f}"'
            spans.append(f"<tspan {place}{extra}>{escape(run.text, quote=False)}</tspan>")
        glyphs = [
            self.use(_path_data(np.asarray(path.vertices) * (1, -1), path.codes, 2), right, 0 - up)
            for path, right, up in label.outlines
            if len(path)
        ]
        text = f'<text style="{label.face.css}">{"".join(spans)}</text>'
        return f'<g {frame} style="{paint}">{"".join(glyphs)}{text}</g>'

    def picture(self, picture: Picture) -> str:
        self.painter.needs_light_card = True
        left, top, right, bottom = self.box(picture.box)
        place = (
            f'x="{left:.2f}" y="{top:.2f}" width="{right - left:.2f}" height="{bottom - top:.2f}"'
        )
        return f'<image {place} preserveAspectRatio="none" {_HREF}="{picture.url}"/>'

    def fill(self, mark: Mark, face: Rgba | None, part: Part = "area") -> str:
        if isinstance(mark.content, Stamps):
            part = "line"  # a tick has a face, but is no background
        return self.painter.css("fill", face, part, mark.furniture) if face else ""

    def stroke(self, mark: Mark) -> str:
        pen = mark.pen
        if not (width := stroke_width(pen)):
            return ""
        parts = [self.painter.css("stroke", pen.get_rgb(), "line", mark.furniture)]
        # Without antialiasing, Agg fills every pixel that a line touches, however thin it is.
        parts.append(f"stroke-width:{width + self.unit * (not pen.get_antialiased()):.3g}")
        if cap := _CAPS.get(pen.get_capstyle()):
            parts.append(f"stroke-linecap:{cap}")
        if (join := pen.get_joinstyle()) != "round":
            parts.append(f"stroke-linejoin:{join}")
        if join == "miter" and width / self.unit > 4:
            parts.append(f"stroke-miterlimit:{width / self.unit:.3g}")  # Agg's own limit
        offset, dashes = pen.get_dashes()
        if dashes is not None and len(lengths := np.ravel(dashes)):
            parts.append("stroke-dasharray:" + " ".join(f"{length:.4g}" for length in lengths))
            parts += [f"stroke-dashoffset:{offset:.4g}"] if offset else []
        return ";".join(parts)

    def hatch(self, mark: Mark) -> str:
        pen = mark.pen
        tile, colour = pen.get_hatch_path(), pen.get_hatch_color()
        data = _path_data(np.asarray(tile.vertices) * (72, -72) + (0, 72), tile.codes, 1)
        paints = [self.painter.css(role, colour, "line", False) for role in ("fill", "stroke")]  # type: ignore[arg-type]
        style = _joined(*paints, f"stroke-width:{pen.get_hatch_linewidth():.3g}")
        size = ' patternUnits="userSpaceOnUse" width="72" height="72"'
        return self.define(
            "pattern", size, f'<path d="{data}" style="{style};stroke-linecap:square"/>'
        )

    def clips(self, pen: GraphicsContextBase) -> list[str]:
        outlines = []
        if (rectangle := pen.get_clip_rectangle()) is not None:
            box = self.box(bounds(rectangle.get_points()))
            outlines.append("M{0:.1f} {1:.1f}H{2:.1f}V{3:.1f}H{0:.1f}z".format(*box))
        if (outline := clip_outline(pen)) is not None:
            outlines.append(_path_data(self.points(outline.vertices), outline.codes, 1))
        return [self.define("clipPath", "", f'<path d="{data}"/>') for data in outlines]

    def use(self, data: str, x: float, y: float, attributes: str = "") -> str:
        name = self.define("symbol", ' overflow="visible"', f'<path d="{data}"/>')
        return f'<use {_HREF}="#{name}" x="{x:.1f}" y="{y:.1f}"{attributes}/>'

    def define(self, tag: str, attributes: str, content: str) -> str:
        name = f"{ID}{zlib.crc32((attributes + content).encode()):x}"
        self.definitions[name] = f'<{tag} id="{name}"{attributes}>{content}</{tag}>'
        return name


def _description(marks: list[Mark]) -> list[str]:
    """The outlined labels, for screen readers, which look no further into an image than this."""
    labels = [mark.content.label for mark in marks if isinstance(mark.content, Lettering)]
    texts = [label.text for label in labels if label.outlines and any(map(str.isalpha, label.text))]
    return [f"<desc>{escape('; '.join(dict.fromkeys(texts)))}</desc>"] if texts else []


def _joined(*declarations: str) -> str:
    return ";".join(filter(None, declarations))


def _path_data(vertices: Any, codes: Any, digits: int) -> str:
    codes = [Path.MOVETO, *[Path.LINETO] * (len(vertices) - 1)] if codes is None else codes.tolist()
    parts, last = [], None
    for code, (x, y) in zip(codes, (vertices.round(digits) + 0.0).tolist(), strict=True):
        if code == Path.CLOSEPOLY:
            parts.append("z")
        elif letter := _LETTERS.get(code):
            parts.append(f"{' ' if code == last and letter != 'M' else letter}{x:.9g} {y:.9g}")
        last = code
    return "".join(parts)
