"""Tells a page's Jinja from its text, code and TeX, which Jinja must leave alone."""

import re
from collections.abc import Callable
from typing import NamedTuple

from chalkmark.dollars import INLINE_MATHS

Complain = Callable[[int, str], None]
_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
_PART = re.compile(
    r"(?P<fence>^[ \t>]*(?:[-*+] +|\d+\. +)?(?P<bar>`{3,}(?=[^`\n]*\n)|~{3,})"
    r".*?\n[ \t>]*(?P=bar)[`~]*[ \t]*$)"
    r"|(?P<raw>\{%[-+]?\s*raw\s*-?%\}(?P<verbatim>.*?)\{%[-+]?\s*endraw\s*[-+]?%\})"
    r"|(?P<anchor>\{#(?![\s-])[^}\n]*(?<!#)\})"
    r"|(?P<comment>\{#.*?#\})"
    r"|(?P<tag>\{[{%])"
    r"|(?P<escape>\\[\\$`])"
    rf"|(?P<span>(?P<ticks>(?<!`)`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`))"
    rf"|(?P<display>\$\${_IN_PARAGRAPH}+?\$\$)"
    r"|(?P<environment>\\begin\{(?P<name>(?:equation|align|gather)\*?)\}.*?\\end\{(?P=name)\})"
    rf"|(?P<unclosed>^[ \t]*\$\$(?!{_IN_PARAGRAPH}+?\$\$)|\$\$(?=\s*\\|[ \t]*$))"
    rf"|(?P<inline>{INLINE_MATHS})",
    re.MULTILINE | re.DOTALL,
)
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_INSIDE_TAG = re.compile(rf"{_STRING}|%\}}|[{{}}]", re.DOTALL)
_JINJA_IN_MATHS = re.compile(r"(\{\{-?\s.*?\}\}|\{%-?\s.*?%\})", re.DOTALL)
_UNSPACED = re.compile(
    r"\{\{\s*[A-Za-z_]\w*(?:\.[A-Za-z_]|\[|\s*\|\s*(?:number|percent))[^{}]*\}\}"
)
_SNIPPET = re.compile(r"""-8<-+ +["'].+\.md["':]""")
_MEASURED = re.compile(
    r"(?<![\w.=/#-])(?:\d+\.\d+\\?%|0\.0*[1-9]\d{2,}|[1-9]\d*\.\d{2,})(?![\w.]\d)"
)


class Text(NamedTuple):
    written: str


class Formula(NamedTuple):
    """One with no Jinja in it."""

    written: str
    display: bool
    line: int


Part = str | Text | Formula  # A str is Jinja.


def split(text: str, complain: Complain, lint: bool, first_line: int = 1) -> list[Part]:
    """With `lint`, numbers that look measured are complaints."""
    return _Scanner(re.sub(r"\r\n?", "\n", text), complain, lint, first_line).run()


def as_jinja(parts: list[Part]) -> str:
    """A template in which no line has moved."""
    return "".join(map(_as_jinja, parts))


def _as_jinja(part: Part) -> str:
    if isinstance(part, str):
        return part
    literal = _literal(part.written)
    return _typeset(literal, part.display) if isinstance(part, Formula) else literal


def _typeset(jinja: str, display: bool) -> str:
    return f"{{% filter _maths({display}) %}}{jinja}{{% endfilter %}}"


class _Scanner:
    def __init__(self, text: str, complain: Complain, lint: bool, first_line: int) -> None:
        self.text, self.complain, self.lint, self.first_line = text, complain, lint, first_line
        self.parts: list[Part] = []
        self.unclosed = False

    def line(self, position: int) -> int:
        return self.first_line + self.text.count("\n", 0, position)

    def run(self) -> list[Part]:
        position = 0
        while match := _PART.search(self.text, position):
            prose = self.prose(self.text[position : match.start()], position)
            position = self.tag(prose, match.start()) if match["tag"] else self.other(prose, match)
        self.parts.append(Text(self.prose(self.text[position:], position)))
        # Jinja reads on after a tag that never ends, and must find the author's words there.
        return [as_jinja(self.parts)] if self.unclosed else self.parts

    def prose(self, text: str, position: int) -> str:
        for match in _MEASURED.finditer(text) if self.lint else ():
            self.complain(
                self.line(position + match.start()),
                f"{match[0]} looks like a measured number typed in. Insert it from a result; "
                "if it is a given, write it as a Jinja value, between double braces.",
            )
        for match in _SNIPPET.finditer(text):
            advice = "Move it to docs/templates/ and use Jinja's include."
            message = f"A snippet's values, claims and maths would go unchecked. {advice}"
            self.complain(self.line(position + match.start()), message)
        return text

    def other(self, prose: str, match: re.Match[str]) -> int:
        kind, text = match.lastgroup, match[0]
        part: Part = Text(text)
        if kind in ("display", "environment", "inline"):
            dollars = {"display": 2, "environment": 0, "inline": 1}[kind]
            tex = text[dollars : len(text) - dollars]
            part = self.formula(tex, kind != "inline", match.start())
        elif kind == "unclosed":
            self.complain(self.line(match.start()), "This $$ is not closed before a blank line.")
        elif kind == "raw":
            part = Text(match["verbatim"])
        elif kind == "comment":
            part = text
        elif text == "\\$":
            part = Text("&#36;")
        self.parts += [Text(prose), part]
        return match.end()

    def formula(self, tex: str, display: bool, position: int) -> Part:
        pieces = _JINJA_IN_MATHS.split(tex)
        for piece in pieces[::2]:
            self.prose(piece, position + tex.find(piece))
            if unspaced := _UNSPACED.search(piece):
                fixed = f"{{{{ {unspaced[0][2:-2].strip()} }}}}"
                line = self.line(position + tex.find(unspaced[0]))
                self.complain(line, f"In maths, {unspaced[0]} is TeX. Write {fixed}.")
        if len(pieces) == 1:
            return Formula(tex, display, self.line(position))
        pieces[::2] = map(_literal, pieces[::2])
        return _typeset("".join(pieces), display)

    def tag(self, prose: str, start: int) -> int:
        end = self.end_of_tag(start)
        tag = re.sub(_STRING, _keep_tex, self.text[start:end], flags=re.DOTALL)
        before = self.text[self.text.rfind("\n", 0, start) + 1 : start]
        after = re.compile(r"[ \t]*\n").match(self.text, end)
        if tag.startswith("{%") and tag.endswith("%}") and after and not before.strip():
            # A statement alone on its line leaves no blank line to split a list or a table.
            prose = prose.removesuffix(before)
            tag, end = tag + "{#\n#}", after.end()
        self.parts += [Text(prose), tag]
        return end

    def end_of_tag(self, start: int) -> int:
        """Just past the tag. Jinja reports one that never ends."""
        depth = 2 if self.text.startswith("{{", start) else 1
        for match in _INSIDE_TAG.finditer(self.text, start + 2):
            depth += {"{": 1, "}": -1, "%}": -1}.get(match[0], 0)
            if depth == 0:
                return match.end()
        self.unclosed = True
        return start + 2


def _literal(text: str) -> str:
    return re.sub(r"\{(?=[{%#]|$)", "{{ _brace }}", text)


def _keep_tex(string: re.Match[str]) -> str:
    r"""In a quoted caption, \theta is a Greek letter and not a tab. \\theta means the same."""

    def double(formula: re.Match[str]) -> str:
        return re.sub(r"\\\\(?=[A-Za-z])|\\", r"\\\\", formula[0])

    return re.sub(INLINE_MATHS, double, string[0]).replace("\\$", "&#36;")
