"""Notebooks as pages: their prose is a page's Markdown, and `cell()` places each code cell."""

import html
import json
import re
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from chalkmark.dollars import INLINE_MATHS
from chalkmark.experiments.values import FIGURE_MARK, MATHS_MARK
from chalkmark.pages.draft import Draft, Source
from chalkmark.pages.figures import Figures
from chalkmark.pages.jupyter_markdown import from_jupyter
from chalkmark.pages.results import Missing, module_results
from chalkmark.pages.tokens import Kind, without_tokens
from chalkmark.problems import AuthorError

_SOURCE_KEY = re.compile(r'^ {0,8}"source": *(\[$)?', re.MULTILINE)
_FIGURE = re.compile(FIGURE_MARK.format(r"(\d+)"))
_TEX = re.compile(rf"\$\$(.+?)\$\$|(\\begin\{{.*\\end\{{[^}}]*\}})|{INLINE_MATHS}", re.DOTALL)


@dataclass(frozen=True)
class Notebook:
    prose: Source
    code: list[dict[str, Any]]  # source, tags, number, line
    declared: dict[str, Any]


def read_notebook(file: str, text: str) -> Notebook:
    """Raises ValueError if the text is not a Python notebook."""
    document = json.loads(text)
    if not isinstance(document, dict) or not isinstance(document.get("cells"), list):
        raise ValueError("it has no list of cells; save it with a current Jupyter")
    metadata = document.get("metadata", {})
    if (language := metadata.get("kernelspec", {}).get("language", "python")).lower() != "python":
        raise ValueError(f"it is written in {language}, and only Python can be run")
    starts = [text.count("\n", 0, m.start()) + 1 + bool(m[1]) for m in _SOURCE_KEY.finditer(text)]
    if len(starts) != len(document["cells"]):
        starts = [1] * len(document["cells"])
    lines: list[tuple[str, int]] = []
    code = []
    for number, (cell, start) in enumerate(zip(document["cells"], starts, strict=True), start=1):
        content = "".join(cell["source"]).replace("\r\n", "\n")
        if cell["cell_type"] == "markdown":
            rows = from_jupyter(_with_attachments(content, cell) + "\n")
            lines += [(row, start + offset) for offset, row in rows]
        elif cell["cell_type"] == "code" and content.strip():
            tags = cell.get("metadata", {}).get("tags", [])
            code.append({"source": content, "tags": tags, "number": number, "line": start})
            alt = json.dumps(cell.get("metadata", {}).get("alt", ""), ensure_ascii=False)
            lines += [(f"{{{{ cell(alt={alt}) }}}}", start), ("", start)]
    prose = Source(file, "\n".join(row for row, _ in lines), tuple(at for _, at in lines))
    return Notebook(prose, code, metadata.get("chalkmark", {}))


def _with_attachments(content: str, cell: dict[str, Any]) -> str:
    for name, formats in cell.get("attachments", {}).items():
        for kind, data in formats.items():
            address = f"data:{kind};base64,{''.join(''.join(data).split())}"
            content = content.replace(f"attachment:{name}", address)
    return content


class Cells:
    """The executed cells of the page's notebook, handed out in order."""

    def __init__(self, figures: Figures, maths: Any) -> None:
        self.figures, self.page, self.maths = figures, figures.page, maths
        name = self.page.source.notebook
        self.page.note(f"result:{name}")
        self.body = self.page.world.entries[name].body
        results = module_results(self.page, name)
        self.variables = results if isinstance(results, Missing) else results.get("variables", {})

    def cell(self, alt: Any = None) -> Markup:
        if "cells" not in self.body:
            return Markup()
        shown = self.page.draft.cells
        if len(shown) == len(self.body["cells"]):
            raise AuthorError(f"The notebook has only {len(shown)} code cells.")
        cell = self.body["cells"][len(shown)]
        alt = alt or self.page.word("Plot drawn by the code above")
        outputs = [self.output(markup, alt) for markup in cell["outputs"]]
        block = self.page.block("cell.html", code=cell["code"], outputs=outputs, tags=cell["tags"])
        shown.append(len(self.page.draft.blocks) - 1)
        return block

    def output(self, markup: str, alt: Any) -> Markup:
        if markup.startswith(MATHS_MARK):
            return Markup(_TEX.sub(self.formula, markup.removeprefix(MATHS_MARK)))
        if figure := _FIGURE.fullmatch(markup):
            drawing = self.figures.in_language(self.body["figures"][int(figure[1])])
            return self.figures.panels([self.figures.unique(drawing)], alt)
        return self.page.piece(markup)

    def formula(self, match: re.Match[str]) -> str:
        tex = html.unescape(match[1] or match[2] or match[3])
        return str(self.maths(tex, match[3] is None))

    def finish(self) -> None:
        placed, total = len(self.page.draft.cells), len(self.body.get("cells", ()))
        if placed < total:
            message = f"The notebook has {total} code cells, and this page places {placed}."
            self.page.complain(f"{message} Call {{{{ cell() }}}} once for each.", 1)


def download(draft: Draft, code: list[dict[str, Any]], link: Any) -> str:
    """The notebook in the page's language, its numbers filled in. `link` rewrites a link."""
    cells: list[dict[str, Any]] = []
    rest = draft.body
    for block, cell in [*zip(draft.cells, code, strict=False), (-1, None)]:
        prose, _, rest = rest.partition(Kind.BLOCK.token(block))
        prose = without_tokens(Kind.PIECE.fill(prose, lambda index: draft.pieces[index][2]))
        prose = re.sub(r"(?m)^(#+ .*?) *\{#[^}]*\}$", r"\1", prose)
        if prose := re.sub(r"(!?)\[([^\]\n]*)\]\(([^)\s]+)\)", link, prose).strip():
            cells.append({"cell_type": "markdown", "metadata": {}, "source": prose})
        if cell:
            unrun: dict[str, Any] = {
                "execution_count": None,
                "outputs": [],
                "metadata": {"tags": cell["tags"]},
            }
            cells.append({"cell_type": "code", **unrun, "source": cell["source"]})
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    numbered = [cell | {"id": f"cell-{index}"} for index, cell in enumerate(cells)]
    version = {"nbformat": 4, "nbformat_minor": 5}
    document = {"cells": numbered, "metadata": {"kernelspec": kernel}, **version}
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"
