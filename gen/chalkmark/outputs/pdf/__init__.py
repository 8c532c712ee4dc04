"""A staged site as a book, or one of its pages as a handout.

Each page is printed by itself and the sheets are then bound, so time grows only with their number.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from pypdf import PdfReader

from chalkmark.outputs.pdf.binding import Binding, Bookmark
from chalkmark.outputs.pdf.press import Press, opened
from chalkmark.pages.page import templates
from chalkmark.problems import AuthorError, suggestion
from chalkmark.project import ASSETS
from chalkmark.site import editions, theme
from chalkmark.site.layout import way
from chalkmark.site.navigation import Entry
from chalkmark.site.settings import Settings
from chalkmark.site.staged import Language, StagedPage, StagedSite

_ANSWERS, _FRONT = f"{ASSETS}/book/answers.html", f"{ASSETS}/book/front.html"


@dataclass(frozen=True)
class Order:
    language: Language
    page: str | None  # for a handout
    with_answers: bool
    paper: str


def write(
    site: StagedSite, settings: Settings, word: Callable[[str], str], order: Order, file: Path
) -> tuple[int, list[str]]:
    """Returns the number of sheets, and any warnings."""
    page = order.page and find_page(site, order.language, order.page)
    chapters = [] if page else chapters_of(site, order.language, settings.unprinted)
    with opened(site.files) as press:
        printer = Printer(press, settings, word, order)
        binding = printer.handout(page) if page else printer.book(chapters)
    file.parent.mkdir(parents=True, exist_ok=True)
    binding.write(file)
    return len(binding.front) + binding.length, press.warnings


@dataclass(frozen=True)
class Chapter:
    page: StagedPage
    parts: tuple[str, ...]  # the sections of the navigation that it stands in


def chapters_of(site: StagedSite, language: Language, unprinted: list[str]) -> list[Chapter]:
    pages = {page.item: page for page in site.pages}

    def listed(entries: list[Entry], parts: tuple[str, ...]) -> Iterator[Chapter]:
        for entry in entries:
            yield from listed(entry.children, (*parts, entry.title))
            page = None if isinstance(entry.target, str | None) else pages.pop(entry.target, None)
            if page and not any(fnmatch(page.item.name, pattern) for pattern in unprinted):
                yield Chapter(page, parts)

    if not (chapters := list(listed(language.navigation, ()))):
        raise AuthorError("The navigation has no page that `unprinted` leaves to print.")
    return chapters


def find_page(site: StagedSite, language: Language, name: str) -> StagedPage:
    """By its path as the navigation spells it, with or without the suffix."""
    pages = {page.item.name: page for page in site.pages if page.item.language == language.code}
    stems = {path.rpartition(".")[0]: page for path, page in pages.items()}
    if (page := pages.get(name) or stems.get(name)) is None:
        raise AuthorError(f'There is no page "{name}".{suggestion(name, pages)}')
    return page


@dataclass(frozen=True)
class Printer:
    press: Press
    settings: Settings
    word: Callable[[str], str]
    order: Order

    def handout(self, page: StagedPage) -> Binding:
        binding = self.binding(page.title, [Chapter(page, ())])
        sheets = self.sheets(page.item.url, page.title, binding, page=page, part="")
        self.press.load(page.item.url, sheets, answers="here" * self.order.with_answers)
        binding.add(page.item.url, self.print(binding))
        binding.bookmarks = _sections(page)
        return binding

    def book(self, chapters: list[Chapter]) -> Binding:
        title, heading = self.word(self.settings.name), self.word("Answers")
        binding, answers = self.binding(title, chapters), []
        for index, chapter in enumerate(chapters):
            page, part = chapter.page, " · ".join(chapter.parts)
            sheets = self.sheets(page.item.url, page.title, binding, page=page, part=part)
            elsewhere = f"/{_ANSWERS}#{index}" * self.order.with_answers
            if moved := self.press.load(page.item.url, sheets, answers=elsewhere):
                answers.append((page, moved))
            binding.add(page.item.url, self.print(binding))
        binding.bookmarks = _outline(chapters)
        if answers:
            self.press.load(_ANSWERS, self.sheets(_ANSWERS, heading, binding, answers=answers))
            binding.add(_ANSWERS, self.print(binding))
            groups = [
                Bookmark(page.title, _ANSWERS, f"chapter-{index}")
                for index, (page, _) in enumerate(answers)
            ]
            binding.bookmarks.append(Bookmark(heading, _ANSWERS, children=groups))
        front = {"contents": binding.bookmarks, "number": binding.number}
        description = self.word(self.settings.description)
        self.press.load(_FRONT, self.sheets(_FRONT, title, binding, about=description, **front))
        binding.add_front(self.print(binding))
        return binding

    def print(self, binding: Binding) -> PdfReader:
        return self.press.print(binding.holds, binding.number_behind)

    def binding(self, title: str, chapters: list[Chapter]) -> Binding:
        addresses = {_ANSWERS, *(chapter.page.item.url for chapter in chapters)}
        return Binding(title, self.order.language.code, addresses, self.settings.url)

    def sheets(self, url: str, title: str, binding: Binding, **content: Any) -> str:
        root = way("", url)
        output = (
            templates()
            .get_template("book.html")
            .render(
                content,
                title=title,
                site=self.word(self.settings.name),
                language=self.order.language.code,
                edition=editions.name(self.settings.edition, self.word),
                first=binding.length + 1,
                paper=self.order.paper,
                root=root,
                assets=root + ASSETS,
                styles=self.settings.styles,
                _=self.word,
                ord=ord,
            )
        )
        return theme.with_head(output, root)


def _sections(page: StagedPage) -> list[Bookmark]:
    headings = [each for top in page.toc for each in (top.children if top.level == 1 else [top])]
    return [Bookmark(heading.title, page.item.url, heading.id) for heading in headings]


def _outline(chapters: list[Chapter]) -> list[Bookmark]:
    outline: list[Bookmark] = []
    for chapter in chapters:
        page, level = chapter.page, outline
        for part in chapter.parts:
            if not (level and level[-1].is_part and level[-1].title == part):
                level.append(Bookmark(part, page.item.url, is_part=True))
            level = level[-1].children
        level.append(Bookmark(page.title, page.item.url, children=_sections(page)))
    return outline
