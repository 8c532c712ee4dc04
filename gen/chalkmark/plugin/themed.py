"""Spares the theme a page whose content, navigation and settings it has rendered before."""

from typing import Any

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation

from chalkmark.store import Store, digest

_KNOWN_PLUGINS = {"chalkmark", "material/search"}
# These never reach a page, or are already part of the key of its conversion.
_NOT_SHOWN = {"site_dir", "plugins", "theme", "mdx_configs", "validation", "watch", "dev_addr"}


def is_stock(config: MkDocsConfig) -> bool:
    """Whether the site has no template, hook or plugin whose doings Chalkmark cannot foresee."""
    plain = config.theme.name == "material" and not config.theme.custom_dir
    return plain and set(config.plugins) <= _KNOWN_PLUGINS


def remember_pages(
    environment: jinja2.Environment, config: MkDocsConfig, store: Store, conversion: str | None
) -> None:
    """Does nothing where a template, hook or plugin of the author's might read something else."""
    if not (is_stock(config) and conversion):
        return
    template = environment.get_template("main.html")
    render = template.render
    surroundings: dict[Navigation, str] = {}

    def remembered(context: dict[str, Any]) -> Any:
        page, navigation = context["page"], context["nav"]
        if navigation not in surroundings:
            settings = {name: value for name, value in config.items() if name not in _NOT_SHOWN}
            scripts = [vars(s) for s in config.extra_javascript if not isinstance(s, str)]
            settings["extra_javascript"] = [*map(str, config.extra_javascript), *scripts]
            search = [(name, plugin.config) for name, plugin in config.plugins.items()]
            outline = _outline(navigation.items)
            surroundings[navigation] = digest(
                conversion, settings, dict(config.theme), search, outline
            )
        own = page.content, page.title, page.meta, page.toc, page.edit_url, config.extra
        given = surroundings[navigation], *own
        return store.memo(f"themed:{page.url}", given, lambda: render(context))

    template.render = remembered  # type: ignore[method-assign]


def _outline(items: Any) -> list[Any]:
    return [
        (
            item.title,
            getattr(item, "url", ""),
            getattr(item, "meta", ""),
            _outline(item.children or ()),
        )
        for item in items
    ]
