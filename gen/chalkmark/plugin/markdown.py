"""Converts a page's Markdown with MkDocs, unless the cache holds that very conversion."""

import json
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from chalkmark.store import Store, digest

_TRUSTED = ("markdown.", "pymdownx.", "material.", "chalkmark.")
_BUILT_IN = "abbr admonition attr_list def_list extra fenced_code footnotes md_in_html meta"
_PURE = {*_BUILT_IN.split(), "nl2br", "sane_lists", "smarty", "tables", "toc", "codehilite"}
_READS_FILES = {"pymdownx.snippets", "pymdownx.b64"}


def conversion_key(config: MkDocsConfig, files: Files, libraries: str) -> str | None:
    """What every conversion depends on, or None if an extension might read something else."""
    for name in config.markdown_extensions:
        known = isinstance(name, str) and (name in _PURE or name.startswith(_TRUSTED))
        if not known or name in _READS_FILES:
            return None
    try:
        settings = json.dumps(config.mdx_configs, default=_name)
    except TypeError:
        return None
    addresses = sorted((file.src_uri, file.url) for file in files)
    links = config.validation.links.absolute_links
    return digest(config.markdown_extensions, settings, addresses, links, libraries)


def _name(function: Any) -> str:
    name = f"{getattr(function, '__module__', '')}.{getattr(function, '__qualname__', '<>')}"
    if not name.startswith(_TRUSTED) or "<" in name:
        raise TypeError(name)
    return name


def render(page: Page, config: MkDocsConfig, files: Files, store: Store, key: str | None) -> None:
    def convert() -> dict[str, Any]:
        Page.render(page, config, files)
        return {"html": page.content, "toc": _outline(page.toc), "title": page._title_from_render}

    name = f"html:{page.file.src_uri}"
    made = convert() if key is None else store.memo(name, (key, page.markdown), convert)
    page.content, page.toc, page._title_from_render = (
        made["html"],
        get_toc(made["toc"]),
        made["title"],
    )


def _outline(items: Any) -> list[dict[str, Any]]:
    return [
        {
            "name": item.title,
            "id": item.id,
            "level": item.level,
            "children": _outline(item.children),
        }
        for item in items
    ]
