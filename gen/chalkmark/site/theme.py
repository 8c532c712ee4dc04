"""What Material and Zensical both need, in their settings and in the pages that they render."""

import json
import re
from functools import cache
from typing import Any

from chalkmark.problems import AuthorError
from chalkmark.project import WEB
from chalkmark.site.assets import MATHS_STYLESHEET, SCRIPT, THEME, UNSERVED

TEMPLATES = THEME / "templates"


def translated(value: Any, words: dict[str, str]) -> Any:
    """A setting, such as the palette, in which each of the site's own words is translated."""
    if isinstance(value, list):
        return [translated(item, words) for item in value]
    if isinstance(value, dict):
        return {key: translated(item, words) for key, item in value.items()}
    return words.get(value, value) if isinstance(value, str) else value


def with_head(output: str, root: str) -> str:
    """A themed page, with what its article needs. `root` leads up to the root of the site."""
    head, end, body = output.partition("</head>")
    # The theme's script would ask each translation for a sitemap of its own.
    head = re.sub(r'(<link\b(?=[^>]*\bhreflang=)[^>]*\brel="alternate)"', r'\1 "', head)
    # Drawn before it has all arrived, a row of panels would move as each one was added.
    links = '<link rel="expect" href="#__config" blocking="render">' * (
        body.rfind('id="__config"') > 0
    )
    if 'class="katex' in (body or head):
        links += f'<link rel="stylesheet" href="{root}{MATHS_STYLESHEET}">{_font_loader()}'
    if not (end or links):
        return output
    return replaced(head + end, "</head>", f"{_stand_in(root)}{links}</head>") + body


def replaced(output: str, old: str, new: str) -> str:
    before, found, after = output.partition(old)
    if not found:
        raise AuthorError(f"The theme's page has no {old}, which Chalkmark needs to complete it.")
    return f"{before}{new}{after}"


def _stand_in(root: str) -> str:
    """If the page is a file and its modules are refused, this loads the script that holds them."""
    refused = f"event.target.src?.endsWith({json.dumps(SCRIPT)})"
    script = (
        f'Object.assign(document.createElement("script"),{{src:{json.dumps(root + UNSERVED)}}})'
    )
    listener = f'addEventListener("error",event=>{refused}&&document.head.append({script}),true)'
    return f'<script>if(location.protocol=="file:"){listener}</script>'


@cache
def _font_loader() -> str:
    """Even a font inside a stylesheet is not read until it is used, after the first paint."""
    styles = (WEB / "vendor/katex/katex.min.css").read_text("utf-8")
    inlined = re.findall(r"font-family:(\w+);font-style:(\w+);[^}]*url\(data:", styles)
    fonts = json.dumps([f"{style} 1em {family}" for family, style in inlined])
    return f"<script>for(const font of{fonts})document.fonts.load(font)</script>"
