"""A page's deck of slides. It is a whole document, so every engine publishes it as a file."""

import posixpath
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from chalkmark.pages.draft import Draft
from chalkmark.pages.page import templates
from chalkmark.pages.tokens import ROOT, SOURCE
from chalkmark.project import ASSETS, WEB
from chalkmark.site import editions, languages, theme
from chalkmark.site.build import Build
from chalkmark.site.layout import Item, way
lazy from chalkmark.pages.editions import ROW_MARK
lazy from chalkmark.pages.topics import standing_pieces, topics_of

_OWN_FILES = ("deck.js", "deck.css", "prose.css")
# A link that leads from the page's address, which the deck does not share.
_FROM_THE_PAGE = re.compile(
    rf"""(<(?:a|img|video|audio|source|iframe)\b[^>]*?\s(?:href|src)=")"""
    rf"(?:{SOURCE}(?=#)|(?![{SOURCE}{ROOT}/]|[\w+.-]+:))"
)


class Decks:
    def __init__(self, build: Build) -> None:
        self.build, self.settings = build, build.settings
        self.paths: dict[Item, str] = {}

    def plan(self, item: Item, meta: Mapping[str, Any], is_numbered: bool) -> None:
        wanted = meta.get("slides")
        if wanted if isinstance(wanted, bool) else self.settings.slides and is_numbered:
            folder = posixpath.dirname(item.path)
            nested = posixpath.join(folder, "slides/index.html")
            flat = item.path.removesuffix(".html") + "-slides.html"
            self.paths[item] = nested if self.settings.directory_urls else flat

    def url(self, item: Item) -> str:
        return quote(self.paths[item].removesuffix("index.html"))

    def deck(
        self, item: Item, draft: Draft, article: str, title: str, fill: Callable[[str, str], str]
    ) -> str:
        """`fill` replaces the tokens of some markup, for the address at which it is shown."""
        build, url = self.build, self.url(item)
        article = re.sub(rf"<tr(?=>\s*<td[^>]*>{ROW_MARK})", '<tr class="cm-teacher"', article)
        topics = topics_of(article, standing_pieces(draft))
        page, root = way(item.url, url), way("", url)
        word = partial(languages.word, build, item.language, required=False)
        slides = templates().get_template("slides.html").render(topics=topics, draft=draft)

        def rebased(link: re.Match[str]) -> str:
            is_anchor = link.string[link.end()] == "#"
            return link[1] + (page if is_anchor or self.settings.directory_urls else "")

        whole = templates().get_template("deck.html")
        output = whole.render(
            slides=fill(_FROM_THE_PAGE.sub(rebased, slides), url),
            title=title,
            site=word(self.settings.name),
            language=item.language if item.own else build.project.languages[0],
            edition=editions.name(self.settings.edition, word),
            page=page,
            root=root,
            assets=root + ASSETS,
            styles=self.settings.styles,
            _=word,
        )
        return theme.with_head(output, root)

    def files(self) -> dict[str, Path]:
        if not self.paths:
            return {}
        own = {f"{ASSETS}/{name}": WEB / "outputs" / name for name in _OWN_FILES}
        reveal = sorted((WEB / "vendor/reveal").iterdir())
        return own | {f"{ASSETS}/reveal/{path.name}": path for path in reveal}
