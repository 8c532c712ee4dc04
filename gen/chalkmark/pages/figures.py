"""Figures and sliders: drawings from the cache, placed in a page."""

import json
from collections.abc import Callable
from functools import reduce
from itertools import product
from typing import Any, NamedTuple

from markupsafe import Markup

from chalkmark.experiments.values import kind_of
from chalkmark.pages.boxes import image
from chalkmark.pages.charts import chart
from chalkmark.pages.formats import number
from chalkmark.pages.page import Page, templates
from chalkmark.pages.tables import formatter, rows_of
from chalkmark.problems import AuthorError
from chalkmark.project import ASSETS
from chalkmark.scenes.steps import position
from chalkmark.store import digest

Drawing = dict[str, Any]


class Control(NamedTuple):
    label: str
    spoken: str
    texts: list[str]
    first: int


class Figures:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.placed = 0
        self.prefix = f"cm{digest(page.source.file)[:3]}"

    def figure(
        self, value: Any, *, caption: Any, alt: Any, id: str | None = None, translate: bool = True
    ) -> Markup:
        """One figure, or a list of them as panels that share a caption."""
        label = self.page.label("Figure", id, caption)
        return self.page.block("figure.html", picture=self.picture(value, alt, translate), **label)

    def picture(self, value: Any, alt: Any, translate: bool = True) -> Markup:
        """The drawing, chart, animation or file alone, with no number or caption."""
        if isinstance(value, str):
            return image(self.page, value, self.described(alt))
        if kind_of(value) == "chart":
            return chart(self.page, value, self.described(alt))
        if kind_of(value) == "animation":
            texts = [str(index + 1) for index in range(len(value["frames"]))]
            controls = [Control(self.page.word("Frame"), "", texts, 0)]
            anchor = f"{self.prefix}-{len(self.page.draft.blocks)}"
            values = {"anchor": anchor, "number": "", "readouts": [], "pace": value["pace"]}
            return self.reel(
                [[frame] for frame in value["frames"]], controls, alt, play=True, **values
            )
        return self.panels([self.unique(d) for d in self.drawings(value, translate)], alt)

    def slider(
        self,
        frames: Any,
        *,
        over: str | list[str],
        label: Any,
        caption: Any,
        alt: Any,
        id: str | None = None,
        show: str = "figure",
        start: Any = None,
        format: Any = None,
        play: bool = False,
        translate: bool = True,
        caller: Callable[[Any], Markup] | None = None,
    ) -> Markup:
        """Controls over the rows of a table. Each has values of `over` and a figure to `show`."""
        keys = over if isinstance(over, list) else [over]
        rows, controls = rows_of(frames, [*keys, show]), []
        scales = [list(dict.fromkeys(row[key] for row in rows)) for key in keys]
        rows = _in_order(rows, keys, scales)
        given = (_for_each(keys, option) for option in (label, start, format))
        for values, name, first, form in zip(scales, *given, strict=True):
            write = number if form is None else formatter(form)
            texts = [self.page.word(v) if isinstance(v, str) else write(v) for v in values]
            at = 0 if first is None else position(first, values, "This slider")
            controls.append(Control(self.page.line(name), self.page.spoken(name), texts, at))
        reel = [self.drawings(row[show], translate) for row in rows]
        readouts = [self.page.slot(caller(row)) for row in rows] if caller else []
        named = self.page.label("Figure", id, caption)
        return self.reel(
            reel, controls, alt, play=play, readouts=readouts, pace=0, **named
        ) + "\n\n" * bool(caller)

    def reel(
        self, reel: list[list[Drawing]], controls: list[Control], alt: Any, **values: Any
    ) -> Markup:
        if len({len(frame) for frame in reel}) != 1:
            raise AuthorError("Every frame of a slider needs the same number of figures.")
        # One box for all the frames of a panel, so that its axes stand still.
        tracks = [self.steady(track) for track in zip(*reel, strict=True)]
        first = reduce(lambda index, each: index * len(each.texts) + each.first, controls, 0)
        return self.page.block(
            "slider.html",
            picture=self.panels([track[first] for track in tracks], alt),
            frames=self.publish(tracks),
            controls=controls,
            first=first,
            **values,
        )

    def drawings(self, value: Any, translate: bool) -> list[Drawing]:
        figures = value if isinstance(value, list) else [value]
        if not figures or any(kind_of(figure) != "figure" for figure in figures):
            raise AuthorError("This needs a matplotlib figure from a result, or a list of them.")
        return [self.in_language(figure["drawings"], translate) for figure in figures]

    def in_language(self, drawings: dict[str, Any], translate: bool = True) -> Drawing:
        drawing = drawings[self.page.language if translate else self.page.project.languages[0]]
        drawing = drawings[drawing] if isinstance(drawing, str) else drawing
        for text in drawing["missing"]:
            self.page.untranslated(text)
        for fault in drawing["faults"]:
            self.page.complain(f"In this figure, {fault}.")
        return dict(drawing)

    def unique(self, drawing: Drawing, count: bool = True) -> Drawing:
        """Give the drawing ids of its own, even where several pages are shown as one."""
        self.placed += count
        stem = f"{self.prefix}{self.placed}-"
        return drawing | {"elements": [each.replace("&;", stem) for each in drawing["elements"]]}

    def steady(self, track: tuple[Drawing, ...]) -> list[Drawing]:
        left, top, right, bottom = zip(*(drawing["box"] for drawing in track), strict=True)
        box = [min(left), min(top), max(right), max(bottom)]
        shared = {"box": box, "card": any(drawing["card"] for drawing in track)}
        return [self.unique(drawing, index == 0) | shared for index, drawing in enumerate(track)]

    def described(self, alt: Any) -> str:
        if not (text := self.page.plain(alt)):
            raise AuthorError("A figure needs alt text, for readers who cannot see it.")
        return text

    def panels(self, drawings: list[Drawing], alt: Any) -> Markup:
        text = self.described(alt)
        markup = templates().get_template("picture.html").render(drawings=drawings, alt=text)
        return self.page.piece(markup)

    def publish(self, tracks: list[list[Drawing]]) -> str:
        """Write the frames to a file in which each distinct element is stored once."""
        pool: dict[str, int] = {}
        panels = [
            [[pool.setdefault(element, len(pool)) for element in d["elements"]] for d in track]
            for track in tracks
        ]
        frames = {"elements": list(pool), "panels": panels}
        return self.script(json.dumps(frames, separators=(",", ":")))

    def script(self, text: str) -> str:
        """Publish this JSON, and give its path."""
        path = f"{ASSETS}/frames/{digest(text)[:16]}.js"
        # A script, since a page that is opened as a file may run one but fetch nothing.
        self.page.draft.assets[path] = f"document.currentScript.value={text}"
        return path


def _for_each(keys: list[str], option: Any) -> list[Any]:
    if (
        len(keys) > 1
        and option is not None
        and not (isinstance(option, list) and len(option) == len(keys))
    ):
        raise AuthorError(f"This slider needs a list of {len(keys)} for label, start and format.")
    return option if isinstance(option, list) else [option] * len(keys)


def _in_order(rows: list[Any], keys: list[str], scales: list[list[Any]]) -> list[Any]:
    """One row for each combination of values, with the last control changing fastest."""
    found: dict[tuple[Any, ...], list[Any]] = {values: [] for values in product(*scales)}
    for row in rows:
        found[tuple(row[key] for key in keys)].append(row)
    for values, alike in found.items():
        if len(alike) != 1:
            setting = " and ".join(f"{k} = {v!r}" for k, v in zip(keys, values, strict=True))
            raise AuthorError(f"A slider needs one frame with {setting}, and has {len(alike)}.")
    return [row for (row,) in found.values()]
