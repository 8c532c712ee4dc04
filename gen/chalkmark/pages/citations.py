"""Citations from the project's BibTeX files, and the list of references that ends a page."""

import glob
import re
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape
lazy import pybtex.database
lazy import pybtex.exceptions
lazy from pybtex.backends import html, plaintext
lazy from pybtex.richtext import Text
lazy from pybtex.style.formatting.plain import Style
lazy from pybtex.style.template import FieldIsMissing

from chalkmark.pages.draft import Piece
from chalkmark.pages.formats import inert
from chalkmark.pages.page import Page, templates
from chalkmark.problems import AuthorError, Problem, suggestion

# Quarto's, for what is not a citation.
_CROSS = re.compile(
    r"(?i)(fig|tbl|eq|sec|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte)-"
)


class Citations:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.cited: dict[str, Any] = {}
        self.block: int | None = None  # where the list stands

    @cached_property
    def entries(self) -> dict[str, Any]:
        page, project, entries = self.page, self.page.project, dict[str, Any]()
        for pattern in ("*.bib", f"{glob.escape(project.relative(project.docs))}/**/*.bib"):
            page.note(f"pattern:{pattern}")
            for path in page.outcome.inputs.covered(f"pattern:{pattern}").files:
                try:
                    entries |= _parsed(Path(path).read_text("utf-8-sig"))
                except (pybtex.exceptions.PybtexError, UnicodeDecodeError) as error:
                    line = getattr(error, "lineno", None) or 1
                    page.problems.append(
                        Problem(project.relative(path), line, f"Bad BibTeX: {error}.")
                    )
        return entries

    def cite(self, *keys: str, narrative: bool = False) -> Markup:
        """(Fisher, 1936), or as part of the sentence, Fisher (1936)."""
        form = "{} ({})" if narrative else "{}, {}"
        joined = Markup("; ").join(self.link(key, form) for key in keys)
        return joined if narrative else Markup(f"({joined})")

    def mention(self, key: str) -> Markup:
        """Pandoc's @key, which is plain text where nothing is cited."""
        if _CROSS.match(key):
            return self.page.ref(key)
        return self.cite(key, narrative=True) if self.entries else inert(f"@{key}")

    def mentions(self, parts: list[list[str]]) -> Markup:
        """Pandoc's [see @one, p. 3; -@other]."""
        shown = (
            inert(before)
            + (
                self.page.ref(key)
                if _CROSS.match(key)
                else self.link(key, "{1}" if bare else "{}, {}")
            )
            + inert(after)
            for before, bare, key, after in parts
        )
        joined = Markup(";").join(shown)
        return joined if _CROSS.match(parts[0][2]) else Markup(f"({joined})")

    def link(self, key: str, form: str) -> Markup:
        if (entry := self.entries.get(str(key).lower())) is None:
            raise AuthorError(f'No .bib file has the key "{key}".{suggestion(key, self.entries)}')
        self.cited[entry.key] = entry
        people = entry.persons.get("author") or entry.persons.get("editor") or []
        names = [_plain(" ".join(p.prelast_names + p.last_names)) for p in people]
        who = (
            self.page.word("{} et al.").replace("{}", names[0]) if names[2:] else " & ".join(names)
        )
        year = entry.fields.get("year", "n.d.")
        text = form.format(who or _plain(entry.fields.get("title", key)), _plain(year))
        link = Markup('<a href="#cite-{}">{}</a>').format(entry.key, text)
        return self.page.piece(link, text, text)

    def place(self) -> Markup:
        self.block = len(self.page.draft.blocks)
        return self.page.html("")

    def finish(self) -> None:
        """A page that asks for the list, and cites nothing, gets every entry."""
        draft, is_appended = self.page.draft, self.block is None
        if is_appended and self.cited:
            draft.body += f"\n\n{self.place()}\n"
        if self.block is not None:
            chosen = _style().sort(list((self.cited or self.entries).values()))
            items = [(entry.key, _formatted(entry)) for entry in chosen]
            shown = [(key, Markup(text.render(html.Backend()))) for key, text in items]
            markup = templates().get_template("references.html")
            draft.blocks[self.block] = Piece(
                markup.render(items=shown, titled=is_appended, _=self.page.word),
                markdown="\n".join(
                    f"- {escape(text.render(plaintext.Backend()))}" for _, text in items
                ),
            )


@lru_cache(maxsize=8)
def _parsed(text: str) -> dict[str, Any]:
    entries = pybtex.database.parse_string(text, "bibtex").entries
    for entry in entries.values():
        if "date" in entry.fields:  # BibLaTeX's
            entry.fields.setdefault("year", entry.fields["date"][:4])
    return {key.lower(): entry for key, entry in entries.items()}


@cache
def _style() -> Any:
    """Each new one searches the installed libraries for plugins, as `render_as` does."""
    return Style()


def _plain(tex: str) -> str:
    return str(Text.from_latex(tex).render(plaintext.Backend()))


def _formatted(entry: Any) -> Any:
    try:
        return _style().format_entry("", entry).text
    except FieldIsMissing, AttributeError:
        # Such as @online, or an article with no journal.
        return _style().get_misc_template(entry).format_data({"entry": entry, "style": _style()})
