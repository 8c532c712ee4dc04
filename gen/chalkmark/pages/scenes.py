"""Hands-on figures in a page: the first frame as a still picture, and the way to the others."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil, floor
from typing import Any

from markupsafe import Markup

from chalkmark.experiments.values import kind_of
from chalkmark.imports import unfit_for_browser, with_imports
from chalkmark.pages.figures import Figures
from chalkmark.pages.live import runtime
from chalkmark.pages.modules import find_module
from chalkmark.pages.page import Page, templates
from chalkmark.pages.practice import block
from chalkmark.pages.results import Group
from chalkmark.problems import AuthorError


def scene(
    figures: Figures,
    value: Any,
    *,
    caption: Any,
    alt: Any,
    id: str | None = None,
    play: bool = False,
    caller: Callable[[Any], Markup] | None = None,
) -> Markup:
    page = figures.page
    if kind_of(value) != "scene":
        raise AuthorError("This needs a result made by chalkmark.scene().")
    controls = [control | {"label": page.word(control["label"])} for control in value["controls"]]
    for control in controls:
        control["scales"] = [
            scale | {"texts": [page.word(t) if t[:1].isalpha() else t for t in scale["texts"]]}
            for scale in control["scales"]
        ]
    if play and all(control["panel"] is not None for control in controls):
        raise AuthorError("Only a scene with a Slider can play.")
    (layers, readouts), drawings = value["first"], []
    for panel, drawing in enumerate(figures.drawings(value["figures"], True)):
        handles = [(at, c["place"]) for at, c in enumerate(controls) if c["panel"] == panel]
        over = templates().get_template("layer.html")
        layer = over.render(frame=value["frames"][panel], marks=layers[panel], handles=handles)
        # A drawing is cropped to its ink, which may leave out part of axes that have no frame.
        (left, bottom, right, top), ink = value["frames"][panel], drawing["box"]
        box = [min(ink[0], floor(left)), min(ink[1], floor(top))]
        box += [max(ink[2], ceil(right)), max(ink[3], ceil(bottom))]
        whole = {"elements": [*drawing["elements"], layer], "box": box}
        drawings.append(figures.unique(drawing | whole))
    now = Group({name: _Readout(page, name, text) for name, text in readouts.items()})
    now.name = "The scene"
    return block(
        page,
        "scene.html",
        picture=figures.panels(drawings, alt),
        controls=controls,
        readout=page.slot(caller(now)) if caller else "",
        frames=figures.script(value["reel"] or json.dumps(value["script"])),
        python="" if value["reel"] else _python(page, value["module"]),
        play=play,
        **page.label("Figure", id, caption),
    ) + "\n\n" * bool(caller)


@dataclass(frozen=True)
class _Readout:
    """A value that follows the controls. Called with words, it is a position among them."""

    page: Page
    name: str
    text: str

    def __html__(self) -> Markup:
        return self.span(self.text)

    def __call__(self, *words: str) -> Markup:
        named = {str(index): word for index, word in enumerate(words)}
        named |= {str(bool(index)): word for index, word in enumerate(words[:2])}
        if self.text not in named:
            raise AuthorError(f"{self.name} is {self.text}, and there is no word in that position.")
        return self.span(named[self.text], named)

    def span(self, text: str, words: dict[str, str] | None = None) -> Markup:
        template = templates().get_template("readout.html")
        return self.page.piece(template.render(name=self.name, text=text, words=words), text, text)


def _python(page: Page, module: str) -> str:
    if cause := unfit_for_browser(with_imports(partial(find_module, page), [module])):
        raise AuthorError(
            "This scene has too many settings to draw beforehand, and cannot run in a browser: "
            f"{cause}. Move its function to a module that needs only NumPy, or use fewer steps."
        )
    return runtime(page, ["chalkmark.scenes.playing", module])
