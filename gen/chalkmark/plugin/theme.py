"""Safe defaults for MkDocs and Material, and less repeated work in their templates."""

import contextlib
import logging
import os
import re
from collections.abc import Iterable

import jinja2
from markdown.extensions.toc import slugify_unicode
from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig

from chalkmark.pages.tokens import without_tokens
from chalkmark.site import assets

_EXTENSIONS = ("admonition", "attr_list", "pymdownx.highlight", "pymdownx.superfences")
_SEARCH_WORKER = re.compile(r"assets/javascripts/workers/search\.\w+\.min\.js")
# Even a font inside a stylesheet is not read until it is used, which is after the first paint.
_LOAD_FONTS = (
    '<script>for(const font of["1em KaTeX_Main","italic 1em KaTeX_Math","1em KaTeX_Size1",'
    '"1em KaTeX_Size2"])document.fonts.load(font)</script>'
)
# Chalkmark's search needs neither lunr nor Material's worker.
UNUSED = ("assets/javascripts/lunr/", "assets/javascripts/workers/")


def apply_defaults(config: MkDocsConfig, multilingual: bool) -> None:
    if multilingual:
        # Instant navigation keeps the header, and so the first page's language switch.
        features = config.theme.get("features") or []
        config.theme["features"] = [f for f in features if not f.startswith("navigation.instant")]
    config.theme["font"] = False
    config.markdown_extensions += [e for e in _EXTENSIONS if e not in config.markdown_extensions]
    config.mdx_configs.setdefault("toc", {}).setdefault("slugify", slugify)
    script = ExtraScriptValue(assets.SCRIPT)
    script.type = "module"
    if assets.STYLESHEET not in config.extra_css:
        config.extra_css = [assets.STYLESHEET, *config.extra_css]
        config.extra_javascript = [script, *config.extra_javascript]
    # Chalkmark checks these itself: as errors, with their lines, and in raw HTML too.
    for check in ("not_found", "absolute_links", "unrecognized_links", "anchors"):
        if config.validation.links[check] >= logging.DEBUG:
            config.validation.links[check] = logging.DEBUG
    _silence(config, ("i18n", "mkdocs-jupyter"), config.plugins.events)
    _silence(config, ["material/search"], ["page_context"])
    _speed_up_templates(config)


def slugify(heading: str, separator: str) -> str:
    return slugify_unicode(without_tokens(heading), separator)


def _silence(config: MkDocsConfig, names: Iterable[str], events: Iterable[str]) -> None:
    """Chalkmark does these plugins' work with their libraries or settings, once and cached."""
    plugins = [config.plugins[name] for name in names if name in config.plugins]
    for methods in (config.plugins.events[event] for event in events):
        # In place for the running event, whose loop would not see a new list.
        methods[:] = [each for each in methods if getattr(each, "__self__", None) not in plugins]


class _Loader(jinja2.FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs lists the theme to find its static files. It need not walk 14,000 icons."""
        found = set()
        for root in self.searchpath:
            for parent, folders, files in os.walk(root):
                folders[:] = [name for name in folders if not name.startswith(".")]
                prefix = os.path.relpath(parent, root).replace(os.sep, "/")
                found |= {f"{prefix}/{name}".removeprefix("./") for name in files}
        return sorted(name for name in found if not name.startswith(UNUSED))


class _Bytecode(jinja2.FileSystemBytecodeCache):
    """Compiled theme templates. They are code, so they stay out of the cache that CI restores."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with contextlib.suppress(OSError):
            super().dump_bytecode(bucket)


def _speed_up_templates(config: MkDocsConfig) -> None:
    theme = config.theme

    def get_env() -> jinja2.Environment:
        environment = type(theme).get_env(theme)
        environment.loader = _Loader(theme.dirs)
        with contextlib.suppress(OSError, RuntimeError):
            environment.bytecode_cache = _Bytecode(pattern=f"chalkmark-{jinja2.__version__}-%s")
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]


def adjust(output: str, root: str, scope: str, maths: bool) -> str:
    """Mend a themed page. `scope` tells the search worker which language is the reader's."""
    output = _SEARCH_WORKER.sub(f"{assets.SEARCH_WORKER}?{scope}", output)
    # Material asks GitHub for a repository's stars, and each translation for a sitemap.
    output = output.replace(' data-md-component="source"', "")
    output = output.replace('<link rel="alternate" href', '<link rel="alternate " href')
    output = output.replace(
        'data-md-component="search" role="dialog"', 'data-md-component="search"'
    )
    # Drawn before it has all arrived, a row of panels would move as each one was added.
    links = '<link rel="expect" href="#__config" blocking="render">'
    links += f'<link rel="stylesheet" href="{root}{assets.MATHS_STYLESHEET}">{_LOAD_FONTS}' * maths
    return output.replace("</head>", f"{links}</head>", 1)
