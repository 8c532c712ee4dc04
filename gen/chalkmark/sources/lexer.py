"""Tells Markdown's prose from its code, TeX and Jinja. Nothing else does."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

# A formula hugs its dollars and no digit follows it, so "costs $5 or $6" stays text.
INLINE_MATHS = r"(?<!\\)\$(?=\S)((?:\\.|[^$\\`\n]|\n(?![ \t]*\n))+?)(?<=\S)\$(?!\d)"
STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_INSIDE_TAG = re.compile(rf"{STRING}|%\}}|[{{}}]", re.DOTALL)
_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
_JINJA = {
    "raw": r"\{%[-+]?\s*raw\s*-?%\}(?P<verbatim>.*?)\{%[-+]?\s*endraw\s*[-+]?%\}",
    "anchor": r"\{#(?![\s-])[^}\n]*(?<!#)\}",
    "comment": r"\{#.*?#\}",
    "tag": r"\{[{%]",
}
_MARKDOWN = {
    "fence": r"^[ \t>]*(?:[-*+] +|\d+\. +)?(?P<bar>`{3,}(?=[^`\n]*\n)|~{3,})"
    r".*?\n[ \t>]*(?P=bar)[`~]*[ \t]*$",
    "eqref": r"\\(?:eq)?ref\{(?P<id>[^{}\n]+)\}",
    "parentheses": rf"\\\({_IN_PARAGRAPH}+?\\\)",
    # Markdown also writes \[ for a bracket, so these must stand alone or hold a sign of maths.
    "brackets": rf"^[ \t]*\\\[\s{_IN_PARAGRAPH}+?\\\](?=[ \t]*$)"
    rf"|\\\[(?![^\]]*?(?:\$|\\\())(?=(?:(?!\\\]){_IN_PARAGRAPH})*?(?:[=^]|\\[a-zA-Z])){_IN_PARAGRAPH}+?\\\]",
    "escape": r"\\[\\$`]",
    "code": rf"(?P<ticks>(?<!`)`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)",
    "display": rf"\$\${_IN_PARAGRAPH}+?\$\$",
    "environment": r"\\begin\{(?P<name>\w+\*?)\}.*?\\end\{(?P=name)\}",
    "unclosed": rf"^[ \t]*\$\$(?!{_IN_PARAGRAPH}+?\$\$)|\$\$(?=\s*\\|[ \t]*$)",
    "inline": INLINE_MATHS,
}
_JUPYTER = {
    "parentheses": rf"\\\\?\({_IN_PARAGRAPH}+?\\\)",
    "brackets": rf"\\\\\[{_IN_PARAGRAPH}+?\\\\\]|{_MARKDOWN['brackets']}",
    "display": rf"{_MARKDOWN['display']}|\$\$[ \t]*\n[^$`]+?\$\$",
    "unclosed": r"\$\$(?=\s*\\|[ \t]*$)",
    "inline": rf"{INLINE_MATHS}|(?<![\\\d])\$(?!\d| *\$)[^$`\n]+\$(?!\d)",
}
# Each kind of formula, and what stands around its TeX.
_FORMULAS = {
    "inline": ("inline", r"\A\$|\$\Z"),
    "parentheses": ("inline", r"\A\\\(|\\\)\Z"),
    "display": ("display", r"\A\$\$|\$\$\Z"),
    "brackets": ("display", r"\A\s*\\\[|\\\]\Z"),
    "environment": ("display", r"\A\Z"),
}


class Span(NamedTuple):
    kind: str  # "prose", "endless" for a tag that never ends, or a key of the patterns above
    start: int
    text: str
    inner: str = ""  # a formula's TeX, a reference's id, or what a raw block holds

    @property
    def is_maths(self) -> bool:
        return self.kind in ("inline", "display")


@cache
def _pattern(jinja: bool, jupyter: bool) -> re.Pattern[str]:
    kinds = _MARKDOWN | (_JINJA if jinja else {}) | (_JUPYTER if jupyter else {})
    choices = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    # Each starts a line or with one of these marks, so most letters need no further look.
    return re.compile(rf"(?=[\\$`{{]|^)(?:{choices})", re.MULTILINE | re.DOTALL)


def lex(text: str, jinja: bool = True, jupyter: bool = False) -> Iterator[Span]:
    """Spans that add up to the text. Prose, which may be empty, stands on each side of the rest."""
    position = 0
    while match := _pattern(jinja, jupyter).search(text, position):
        kind, start, inner = str(match.lastgroup), match.start(), ""
        start += (len(match[0]) - len(match[0].lstrip())) * (kind == "brackets")
        yield Span("prose", position, text[position:start])
        position = match.end()
        if kind == "tag":
            end = _end_of_tag(text, start)
            kind, position = ("tag", end) if end else ("endless", position)
        elif kind in _FORMULAS:
            kind, inner = _formula(kind, match[0], text[text.rfind("\n", 0, start) + 1 : start])
        elif kind in ("raw", "eqref"):
            inner = match["verbatim" if kind == "raw" else "id"]
        yield Span(kind, start, text[start:position], inner)
    yield Span("prose", position, text[position:])


def _formula(kind: str, written: str, before: str) -> tuple[str, str]:
    kind, around = _FORMULAS[kind]
    tex = re.sub(around, "", written[1:-3] + written[-2:] if written[:2] == "\\\\" else written)
    return kind, re.sub(r"\n[ \t]*>[ >]*", "\n", tex) if before.lstrip().startswith(">") else tex


def _end_of_tag(text: str, start: int) -> int | None:
    depth = 2 if text.startswith("{{", start) else 1
    for match in _INSIDE_TAG.finditer(text, start + 2):
        depth += {"{": 1, "}": -1, "%}": -1}.get(match[0], 0)
        if depth == 0:
            return match.end()
    return None


def masked(text: str) -> str:
    """The text with all but its prose and its line ends blanked out, as NUL characters."""
    return "".join(s.text if s.kind == "prose" else re.sub(".", "\0", s.text) for s in lex(text))


def in_prose(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    """As `re.sub`, for the matches that start in prose."""
    mask = masked(text) if re.search(pattern, text) else ""
    return re.sub(pattern, lambda m: m[0] if mask[m.start()] == "\0" else replace(m), text)
