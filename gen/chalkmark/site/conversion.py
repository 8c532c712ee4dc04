"""Converts each draft, unless the cache holds that very conversion."""

import json
from typing import Any

from markdown import Markdown

from chalkmark.pages.article import Article, article, to_html
from chalkmark.pages.draft import Draft
from chalkmark.site.build import Build
from chalkmark.site.layout import Item
from chalkmark.sources.document import Dialect
lazy from chalkmark.pages import commonmark

_TRUSTED = ("markdown.", "pymdownx.", "material.", "chalkmark.")
_BUILT_IN = "abbr admonition attr_list def_list extra fenced_code footnotes md_in_html meta"
_PURE = {*_BUILT_IN.split(), "nl2br", "sane_lists", "smarty", "tables", "toc", "codehilite"}
_READS_FILES = {"pymdownx.snippets", "pymdownx.b64"}


class Converter:
    def __init__(self, build: Build) -> None:
        self.store, settings = build.store, build.settings
        self.extensions, self.settings = settings.extensions, settings.extension_settings
        # What every conversion depends on, or None if an extension might read something else.
        self.key: object = None
        if all(map(_is_pure, self.extensions)) and "<unknown>" not in (
            options := json.dumps(self.settings, default=_name)
        ):
            self.key = (
                self.extensions,
                options,
                build.version,
                build.outcome.inputs["installation:"],
            )

    def article(self, item: Item, dialect: Dialect, draft: Draft, text: str) -> Article:
        """`text` is the draft's Markdown, to which an engine's plugins may have added."""

        def compute() -> Article:
            if dialect != "mkdocs":
                return article(
                    draft, *commonmark.to_html(text, dialect, self.settings["toc"]), True
                )
            converter = Markdown(extensions=self.extensions, extension_configs=self.settings)
            return article(draft, *to_html(text, converter), False)

        if self.key is None:
            return compute()
        name = f"article:{item.key if item.own else item.uri}"
        return self.store.memo(name, (self.key, text, draft.key), Article, compute)


def _is_pure(name: object) -> bool:
    known = isinstance(name, str) and (name in _PURE or name.startswith(_TRUSTED))
    return known and name not in _READS_FILES


def _name(function: Any) -> str:
    name = f"{getattr(function, '__module__', '')}.{getattr(function, '__qualname__', '<>')}"
    return name if name.startswith(_TRUSTED) and "<" not in name else "<unknown>"
