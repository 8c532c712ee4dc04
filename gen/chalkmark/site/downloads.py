"""A page's notebook, in the page's language and with its numbers filled in."""

import html
import json
import posixpath
import re
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from chalkmark.pages.draft import Draft
from chalkmark.pages.formats import bold_beside_chinese
from chalkmark.pages.tokens import Kind, without_tokens
from chalkmark.site.layout import Item
from chalkmark.site.links import Links
from chalkmark.site.numbering import Numbering
from chalkmark.sources.document import KERNEL, Document
from chalkmark.sources.lexer import in_prose

# Punctuation that a value brought, where it cannot be taken for Markdown.
_HARMLESS = r"(?<=\w)&#(?:3[479]|4[4-7]|5[89]|6[13]);|&#(?:37|4[01]|45(?=;\d));"
_NAMED_FILE = re.compile(r"""["'](\w[\w /-]*\.[\w.]+)["']""")
LARGEST_FILE = 2**20
_SOLVED = "Download it with solutions"
_SET_UP = """\
# Run this first. It unpacks the course's files that the cells below need.
import base64, pathlib, sys, tempfile, zlib

_modules = {modules}
_data = {data}
sys.path.insert(0, tempfile.mkdtemp())
for _folder, _files in ((sys.path[0], _modules), (".", _data)):
    for _name, _packed in _files.items():
        if not (_path := pathlib.Path(_folder, _name)).exists():
            _path.parent.mkdir(parents=True, exist_ok=True)
            _path.write_bytes(zlib.decompress(base64.b64decode(_packed)))"""


def offered(item: Item, document: Document) -> dict[str, str]:
    """The path of each of a page's notebooks, by the words of the link to it."""
    stem = posixpath.join(posixpath.dirname(item.path), PurePosixPath(item.name).stem)
    paths = {"Download the notebook": f"{stem}.ipynb"} if document.job else {}
    if any(cell.input == "solution" for cell in document.cells):
        paths[_SOLVED] = f"{stem}-solutions.ipynb"
    return paths


def data_of(
    item: Item, document: Document, links: Links, files: Mapping[str, str | Path]
) -> dict[str, bytes]:
    """The small files that a page's cells name, of those that the site publishes anyway."""
    names = {name for cell in document.cells for name in _NAMED_FILE.findall(cell.code.shown)}
    sources = {name: files.get(unquote(links.find(item, name) or "")) for name in sorted(names)}
    return {
        name: path.read_bytes()
        for name, path in sources.items()
        if isinstance(path, Path) and path.stat().st_size <= LARGEST_FILE
    }


def of(
    item: Item,
    document: Document,
    draft: Draft,
    numbering: Numbering,
    links: Links,
    data: dict[str, bytes],
) -> dict[str, str]:
    """The text of each notebook that is offered, by its path."""

    def address(link: str) -> str:
        found, site = links.find(item, link), links.settings.url
        return urljoin(site, found) if site and found is not None else ""

    fill = partial(numbering.fill, item=item, draft=draft, at=None)
    set_up = _set_up({name: text.encode() for name, text in draft.modules.items()}, data)
    return {
        path: _notebook(document, draft, fill, address, words == _SOLVED, set_up)
        for words, path in offered(item, document).items()
    }


def _notebook(
    document: Document,
    draft: Draft,
    fill: Callable[[str], str],
    address: Callable[[str], str],
    solved: bool,
    set_up: list[dict[str, Any]],
) -> str:
    """It has no site around it, so a link takes its public `address`, or goes if there is none."""

    def link(match: re.Match[str]) -> str:
        image, text, target = match.groups()
        if target.startswith("#") or urlsplit(target).scheme:
            return match[0]
        return f"{image}[{text}]({found})" if (found := address(target)) else text

    cells: list[dict[str, Any]] = []
    for part in _parts(document, draft, solved):
        if isinstance(part, dict):
            cells.append(part)
        elif prose := in_prose(r"(!?)\[([^\]\n]*)\]\(([^)\s]+)\)", link, _prose(part, draft, fill)):
            cells.append({"cell_type": "markdown", "metadata": {}, "source": prose})
    first = next((index for index, cell in enumerate(cells) if cell["cell_type"] == "code"), 0)
    cells[first:first] = set_up
    numbered = [cell | {"id": f"cell-{index}"} for index, cell in enumerate(cells)]
    metadata = {"kernelspec": document.kernel or KERNEL}
    whole = {"cells": numbered, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def _set_up(modules: dict[str, bytes], data: dict[str, bytes]) -> list[dict[str, Any]]:
    """A folded cell that brings the project's own modules and data, if any are needed."""

    def packed(files: dict[str, bytes]) -> str:
        texts = {name: b64encode(zlib.compress(each)).decode() for name, each in files.items()}
        return json.dumps(texts, ensure_ascii=False)

    source = _SET_UP.format(modules=packed(modules), data=packed(data))
    metadata = {"jupyter": {"source_hidden": True}, "cellView": "form"}
    cell = {"cell_type": "code", "metadata": metadata, "source": source}
    return [cell | {"execution_count": None, "outputs": []}] * bool(modules or data)


def _parts(document: Document, draft: Draft, solved: bool) -> Iterator[str | dict[str, Any]]:
    """Prose, and the other cells between it. One that is to be solved is left empty."""
    others: dict[int, Any] = {
        block: {
            "cell_type": "raw",
            "metadata": {"raw_mimetype": kind} if kind else {},
            "source": text,
        }
        for block, text, kind in draft.raws
    }
    for block, cell in zip(draft.cells, document.cells, strict=False):
        source = cell.code.shown if solved or cell.input != "solution" else ""
        code = {"cell_type": "code", "metadata": {"tags": cell.tags}, "source": source}
        others[block] = cell.input != "removed" and code | {"execution_count": None, "outputs": []}
    body = draft.body
    for block in sorted(others):
        before, found, after = body.partition(Kind.BLOCK.token(block))
        body = after if found else body
        yield from filter(None, (before if found else "", others[block]))
    yield body


def _prose(text: str, draft: Draft, fill: Callable[[str], str]) -> str:
    for _ in range(2):  # A title may hold a formula that has a number.
        text = Kind.BLOCK.fill(text, lambda index: draft.blocks[index].markdown)
    text = without_tokens(Kind.PIECE.fill(fill(text), lambda index: draft.pieces[index].markdown))
    text = in_prose(r"(?m)^(#+ .*?) *\{#[^}]*\}$", lambda match: match[1], text)
    return bold_beside_chinese(in_prose(_HARMLESS, lambda m: html.unescape(m[0]), text)).strip()
