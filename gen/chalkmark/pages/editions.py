"""{% teacher %}: always run, so that its claims are checked, and then marked or forgotten."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import replace

from markupsafe import Markup

from chalkmark.pages.citations import Citations
from chalkmark.pages.page import Page, templates
from chalkmark.pages.practice import optional_word
from chalkmark.pages.tokens import SOURCE, Kind
from chalkmark.sources.editions import TEACHER

# All else that a draft holds goes back to what it was, so a new kind of content cannot leak.
_KEPT = ("uses", "problems", "cells", "withheld")
_LINK = re.compile(rf"""(?:\]\( *<?|\]: +<?|\b(?:src|href) *= *["']?){SOURCE}?([^\s"'<>)#?]+)""")
ROW_MARK = '<span class="cm-teacher-row"></span>'  # in the first cell of a teacher's row
_TABLE_RULE = re.compile(r"(?m)^[ \t|:-]*-[ \t|:-]*$")


class Editions:
    def __init__(self, page: Page, citations: Citations) -> None:
        self.page, self.citations = page, citations
        self.depth = 0

    def teacher(self, line: int, reads_results: bool, caller: Callable[[], Markup]) -> Markup:
        if self.depth:
            return caller()
        page, draft = self.page, self.page.draft
        before = {name: copy(value) for name, value in vars(draft).items() if name not in _KEPT}
        placed, macros = len(draft.cells), page.macros
        cited = dict(self.citations.cited), self.citations.block
        self.depth += 1
        try:
            body = caller()
        finally:
            self.depth -= 1
        page.macros = macros
        self.check(body, line, placed)
        if page.source.edition == TEACHER:
            first = len(before["labels"])
            draft.labels[first:] = [replace(label, series="T") for label in draft.labels[first:]]
            return self.marked(body)
        made = [body, *draft.slots[len(before["slots"]) :]]
        made += [block.html for block in draft.blocks[len(before["blocks"]) :]]
        draft.withheld.links += [link for text in made for link in _LINK.findall(text)]
        draft.withheld.results |= reads_results
        vars(draft).update(before)
        self.citations.cited, self.citations.block = cited
        for index in range(placed, len(draft.cells)):
            draft.cells[index] = len(draft.blocks)
            page.html("")
        return Markup()

    def check(self, body: str, line: int, placed: int) -> None:
        page, draft = self.page, self.page.draft
        if any(TEACHER not in cell.tags for cell in page.source.cells[placed : len(draft.cells)]):
            message = "This hides a cell that the original page shows to students."
            page.complain(f"{message} Mark it there too.", line)
        has_widget = any(not draft.blocks[index].inline for index in Kind.BLOCK.indices(body))
        if not _stands_apart(body) and (has_widget or re.search(r"\n[ \t]*\n", body)):
            message = "Around more than a paragraph, {% teacher %} and {% endteacher %} each need"
            page.complain(f"{message} a line of their own.", line)

    def marked(self, body: Markup) -> Markup:
        """In a box, or a span within its sentence. Among a table's rows, each gets a mark."""
        if not body.strip():
            return body
        if body.lstrip()[0] == "|" and not _TABLE_RULE.search(body):
            mark = self.page.html(ROW_MARK, inline=True)
            return Markup(re.sub(r"(?m)^[ \t]*\|", lambda start: f"{start[0]}{mark}", body))
        is_apart, title = _stands_apart(body), optional_word(self.page, "For teachers")
        template = templates().get_template("teacher.html")
        opening, closing = (
            self.page.html(
                template.render(is_start=is_start, is_apart=is_apart, title=title),
                f"**{title}** " * is_start,
                inline=not is_apart,
            )
            for is_start in (True, False)
        )
        if not is_apart:
            return opening + body + closing
        indent = re.findall(r"(?m)^([ \t]*)\S", body)[0]
        return Markup(f"\n{indent}{opening}\n\n{body}\n\n{indent}{closing}\n\n")


def _stands_apart(body: str) -> bool:
    return body.rstrip(" \t>").endswith("\n")
