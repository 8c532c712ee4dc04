"""Which cells are the teacher's, and a document's cells as students get them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from chalkmark.sources.document import Document
from chalkmark.sources.lexer import lex
from chalkmark.sources.rows import Row, apart
from chalkmark.sources.visibility import Cell
lazy from chalkmark.sources.borrowing import borrowed

TEACHER = "teacher"
_TAG = re.compile(r"\{%[-+]?\s*(teacher|endteacher)\b|\{\{-?\s*(cell)\(")


def enclosed(rows: list[Row], settings: list[Mapping[str, Any]], line: int) -> list[Row]:
    """A cell's rows, inside {% teacher %} if its metadata or its options ask for that."""
    tags = re.findall(r"[\w-]+", str([each.get("tags") for each in settings]).lower())
    if not (TEACHER in tags or any(each.get(TEACHER) for each in settings)):
        return rows
    return [Row("{% teacher %}", line), *rows, *apart("{% endteacher %}", line)]


def tagged(cells: list[Cell], text: str) -> tuple[Cell, ...]:
    """Each cell inside {% teacher %} gets the tag, which holds in every translation too."""
    depth, inside = 0, list[bool]()
    for span in lex(text) if cells and TEACHER in text else ():
        if span.kind == "tag" and (tag := _TAG.match(span.text)):
            depth += {"teacher": 1, "endteacher": -1}.get(tag[1], 0)
            inside += [depth > 0] * bool(tag[2])
    chosen = {index for index, is_inside in enumerate(inside) if is_inside}
    return tuple(
        replace(cell, tags=tuple(dict.fromkeys([*cell.tags, TEACHER]))) if index in chosen else cell
        for index, cell in enumerate(cells)
    )


def in_edition(document: Document, edition: str) -> Document:
    """For students, the teacher's cells still run, since claims may read what they leave."""

    def hidden(cell: Cell) -> Cell:
        stored = cell.code.stored and "[]"
        code = replace(cell.code, shown="", is_mute=True, is_live=False, stored=stored)
        return Cell(code, "removed", "removed", (TEACHER,))

    cells = (hidden(c) if TEACHER in c.tags and edition != TEACHER else c for c in document.cells)
    has_teachers = any(TEACHER in cell.tags for cell in document.cells)
    problems = (*document.problems, *(borrowed(document, TEACHER) if has_teachers else ()))
    return replace(document, cells=tuple(cells), edition=edition, problems=problems)
