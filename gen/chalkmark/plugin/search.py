"""Gives Material's search plugin each page's words, and spares it a page that it has seen."""

import html
import re
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from chalkmark.pages.assemble import searchable
from chalkmark.plugin.work import Work
from chalkmark.store import Store

_BOLD = re.compile(r"<strong>([^<]{1,40})</strong>")
_DIRECTIVE = re.compile(r'\s?data-search-\w+="[^"]+"')


def index_page(work: Work, config: MkDocsConfig, store: Store, version: str) -> None:
    """Takes the place of the search plugin's own step for each page."""
    page, draft, content = work.page, work.sheet.draft, work.sheet.content
    plugin: Any = config.plugins.get("material/search")
    index: Any = getattr(plugin, "search_index", None)

    def entries() -> Any:
        alone = type(index)(**index.config)
        alone.add_entry_from_context(page)
        # Teachers set a term in bold where they define it, so that page should come first.
        bold = sorted({html.unescape(term).lower() for term in _BOLD.findall(page.content or "")})
        return [entry | {"bold": bold} for entry in alone.entries[:1]] + alone.entries[1:]

    # A page that is borrowed from another language stays out of this one's results.
    if index and work.item.own:
        plugin.search_index_prev = None  # Under --dirty, it would add the last build's entries.
        page.content = store.recall(
            f"words:{page.url}", (content, draft.pieces), lambda: searchable(draft, content)
        )
        given = version, page.content, page.meta, page.title, index.config
        index.entries += store.memo(f"search:{page.url}", given, entries)
    page.content = _DIRECTIVE.sub("", content) if index and "data-search-" in content else content
