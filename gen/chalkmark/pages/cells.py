"""The executed cells of a page, which `cell()` hands out in order."""

import contextlib
import html
import json
import re
from collections.abc import Iterable
from functools import cached_property, partial
from itertools import filterfalse
from pathlib import Path
from typing import Any

from markupsafe import Markup

from chalkmark.experiments.values import MATHS_MARK, kind_of
from chalkmark.imports import Module, imports_of, is_ours, with_imports
from chalkmark.pages import practice
from chalkmark.pages.equations import formula
from chalkmark.pages.figures import Figures
from chalkmark.pages.live import runtime
from chalkmark.pages.modules import find_module
from chalkmark.pages.remarks import in_highlighted
from chalkmark.pages.results import module_results
from chalkmark.problems import AuthorError
from chalkmark.sources.lexer import lex


class Cells:
    def __init__(self, figures: Figures) -> None:
        self.figures, self.page = figures, figures.page
        job, self.cells = self.page.source.job, self.page.source.cells
        self.page.note(f"result:{job}")
        self.body = self.page.outcome.results[job].body
        self.variables = module_results(self.page, job)
        self.held: list[Markup] = []  # the outputs of the last cell, for its caption

    def cell(self, alt: Any = None, captioned: bool = False) -> Markup:
        if "cells" not in self.body:
            return Markup()
        placed = self.page.draft.cells
        if len(placed) == len(self.cells):
            raise AuthorError(f"The notebook has only {len(placed)} code cells.")
        cell, ran = self.cells[len(placed)], self.body["cells"][len(placed)]
        alt = alt or cell.alt or self.page.word("Plot drawn by the code above")
        outputs = [self.output(each, alt) for each in ran["outputs"] if cell.output != "removed"]
        self.held, outputs = (outputs, []) if captioned else ([], outputs)
        steps, index = self.body["steps"], len(placed)
        is_live = index < len(steps) and steps[index]["is_live"] and not captioned
        live = self.live | {"index": index} if is_live else None
        parts = {"cell": cell, "code": in_highlighted(self.page, ran["code"]), "outputs": outputs}
        block = practice.block(self.page, "cell.html", live=live, **parts)
        placed.append(len(self.page.draft.blocks) - 1)
        return block

    @cached_property
    def live(self) -> dict[str, Any]:
        """What a cell needs to run in the reader's browser."""
        steps, page = self.body["steps"], self.page
        page.draft.bundled.append("libraries/editor.*")
        python = runtime(page, ["chalkmark.replay", *_imported(step["code"] for step in steps)])
        return {"python": python, "steps": self.figures.script(json.dumps(steps))}

    def outputs(self, parts: int = 0) -> Markup:
        """With a letter for each, if the caption has that many parts."""
        return self.page.block("outputs.html", outputs=self.held, lettered=parts == len(self.held))

    def output(self, shown: Any, alt: Any) -> Markup:
        if kind_of(shown) == "lost":
            return self.page.block("lost.html")
        if kind_of(shown):
            return self.figures.picture(shown, alt)
        if not shown.startswith(MATHS_MARK):
            return self.page.piece(shown)
        text = shown.removeprefix(MATHS_MARK)
        spans = lex(text if "<pre" in text else re.sub(r"\n\s*\n", "\n", text), False, True)
        parts = (
            formula(self.page, html.unescape(s.inner), s.kind != "inline") if s.is_maths else s.text
            for s in spans
        )
        return Markup("".join(parts))

    def finish(self) -> None:
        names = _imported(cell.code.shown for cell in self.cells)
        found = with_imports(partial(find_module, self.page), filterfalse(is_ours, names))
        self.page.draft.modules = {module.file: module.text for module in found}
        placed, total = len(self.page.draft.cells), len(self.body.get("cells", ()))
        if placed < total:
            message = f"The notebook has {total} code cells, and this page places {placed}."
            self.page.complain(f"{message} Call {{{{ cell() }}}} once for each.", 1)


def _imported(sources: Iterable[str]) -> list[str]:
    names: list[str] = []
    for source in sources:
        with contextlib.suppress(SyntaxError):  # IPython's own lines are no Python.
            names += imports_of(Module("<cell>", Path(), re.sub(r"(?m)^[%!].*", "", source)))
    return names
