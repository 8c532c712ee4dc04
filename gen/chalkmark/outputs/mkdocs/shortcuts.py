"""Spares MkDocs and its theme some repeated work. The site is the same without any of it."""

import atexit
import contextlib
import gc
import os
from typing import Any

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation

from chalkmark.configuration import TAKEN_OVER
from chalkmark.site.build import Build
from chalkmark.site.theme import TEMPLATES, replaced
from chalkmark.store import digest

# These never reach a page's frame, or are spelled out below.
_NOT_SHOWN = {"site_dir", "plugins", "theme", "mdx_configs", "validation", "watch", "dev_addr"}
_NOT_SHOWN |= {"extra", "extra_javascript", "exclude_docs", "draft_docs", "not_in_nav"}
# Chalkmark's search needs neither lunr nor Material's worker.
_UNUSED = ("assets/javascripts/lunr/", "assets/javascripts/workers/")


def _is_stock(config: MkDocsConfig) -> bool:
    """Whether the site has no template, hook or plugin whose doings Chalkmark cannot foresee."""
    plain = config.theme.name == "material" and not config.theme.custom_dir
    return plain and set(config.plugins) <= {"chalkmark", *TAKEN_OVER}


class _Loader(jinja2.FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs lists the theme to find its static files. It need not walk 14,000 icons."""
        found = set()
        for root in self.searchpath:
            for parent, folders, files in os.walk(root):
                folders[:] = [name for name in folders if not name.startswith(".")]
                prefix = os.path.relpath(parent, root).replace(os.sep, "/")
                found |= {f"{prefix}/{name}".removeprefix("./") for name in files}
        return sorted(name for name in found if not name.startswith(_UNUSED))


class _Bytecode(jinja2.FileSystemBytecodeCache):
    """Compiled theme templates. They are code, so they stay out of the cache that CI restores."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with contextlib.suppress(OSError):
            super().dump_bytecode(bucket)


def load_theme_quickly(config: MkDocsConfig) -> None:
    theme = config.theme

    def get_env() -> jinja2.Environment:
        environment = type(theme).get_env(theme)
        environment.loader = _Loader(theme.dirs)
        with contextlib.suppress(OSError, RuntimeError):
            environment.bytecode_cache = _Bytecode(pattern=f"chalkmark-{jinja2.__version__}-%s")
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]


def remember_themed_pages(
    environment: jinja2.Environment, config: MkDocsConfig, build: Build
) -> None:
    """Keep what the theme puts around each article, so that an edit of prose needs no theme."""
    if not _is_stock(config):
        return
    template = environment.get_template("main.html")
    render, surroundings = template.render, dict[Navigation, str]()
    ours = [path.read_bytes() for path in sorted(TEMPLATES.rglob("*.html"))]
    version = digest(build.version, build.outcome.inputs["installation:"], *ours)

    def remembered(context: dict[str, Any]) -> str:
        page, navigation = context["page"], context["nav"]
        if navigation not in surroundings:
            settings = {name: value for name, value in config.items() if name not in _NOT_SHOWN}
            scripts = [s if isinstance(s, str) else dict(s) for s in config.extra_javascript]
            plugins = [(name, plugin.config) for name, plugin in config.plugins.items()]
            shown = settings, scripts, dict(config.theme), plugins, _outline(navigation.items)
            surroundings[navigation] = digest(version, *shown)
        # The theme adds a title to an article that has none.
        article, page.content = (
            page.content,
            "<h1 article>" if "<h1" in page.content else "<article/>",
        )
        own = page.content, page.title, page.meta, page.toc, page.edit_url, config.extra
        given = surroundings[navigation], *own
        frame = build.store.memo(f"themed:{page.url}", given, str, lambda: render(context))
        place, page.content = page.content, article
        return replaced(frame, place, article)

    template.render = remembered  # type: ignore[method-assign]


def _outline(items: Any) -> list[Any]:
    parts = ("title", "url", "meta")
    return [([getattr(i, part, "") for part in parts], _outline(i.children or ())) for i in items]


def exit_quickly(config: MkDocsConfig) -> None:
    if _is_stock(config):
        # Nothing is left to finalise, so Python need not comb its objects on the way out.
        atexit.register(gc.freeze)
