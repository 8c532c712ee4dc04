"""An article as a lecture: under each heading, what the audience sees and what the speaker says.

How much fits on one slide is for the browser to measure, in web/outputs/deck.js.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from markupsafe import escape
lazy from bs4 import BeautifulSoup, Tag
lazy from bs4.element import NavigableString

from chalkmark.pages.draft import Draft
from chalkmark.pages.tokens import Kind

_LEFT_OUT = ".no-slide, .headerlink, .cm-app, .cm-review, .cm-resume, .cm-references, script, style"
_UNLESS_MARKED = "details, .cm-exercise, .footnote"
_WHOLE = (
    ".slide, figure, table, pre, ul, ol, dl, blockquote, img, svg, video, iframe, .admonition,"
    " .highlight, .cm-cell, .cm-quiz, .cm-chart, .cm-output"
)
_CONTROLS = ".cm-controls, .cm-feedback, .cm-copies, .cm-notice, .cm-passed, noscript, template"
_STOP = r"[.?!。？！][”’）)]*"
_SENTENCE_END = re.compile(rf"((?={_STOP})(?:[。？！][”’）)]*|{_STOP}\s+(?![a-z\s])))")
_STANDING = re.compile(r'<div|<img|<span class="katex-display')


# A point is a sentence that can stand alone, and a lead runs on into the next block. Any other
# sentence is context, which is shown if it comes just before something that is.
type Role = Literal["block", "point", "lead", "context", "note"]


@dataclass(frozen=True)
class Part:
    kind: Role
    html: str


@dataclass(frozen=True)
class Topic:
    heading: str
    anchor: str = ""
    is_resumed: bool = False  # it needs a slide only if it has something to show
    parts: list[Part] = field(default_factory=list)


def standing_pieces(draft: Draft) -> list[int]:
    """The drawings and display formulas, which Markdown took for words in a paragraph."""
    return [index for index, piece in enumerate(draft.pieces) if _STANDING.match(piece.html)]


def topics_of(markup: str, standing: list[int]) -> list[Topic]:
    """The first has no heading. Tokens stay as they are."""
    tree = BeautifulSoup(markup, "html.parser")
    if title := tree.h1:
        title.decompose()
    lecture = _Lecture({*standing})
    lecture.walk(tree)
    return lecture.topics


class _Lecture:
    def __init__(self, standing: set[int]) -> None:
        self.standing, self.topics = standing, [Topic("", is_resumed=True)]
        self.skipped = ""  # the rank of the heading whose section stays out, as in "h2"

    def add(self, kind: Role, markup: str) -> None:
        if markup.strip():
            self.topics[-1].parts.append(Part(kind, markup.strip()))

    def walk(self, parent: Tag) -> None:
        for node in list(parent.children):
            if isinstance(node, Tag) and re.fullmatch("h[1-6]", node.name):
                self.heading(node)
            elif self.skipped:
                continue
            elif isinstance(node, Tag):
                self.element(node)
            elif type(node) is NavigableString and node.strip():
                self.paragraph(node.wrap(Tag(name="p")))

    def heading(self, node: Tag) -> None:
        if self.skipped and node.name > self.skipped:
            return
        self.skipped = node.name * node.css.match(".no-slide")
        if not self.skipped:
            _remove(node, _LEFT_OUT)
            self.topics.append(Topic(node.decode_contents(), str(node.get("id", ""))))

    def element(self, node: Tag) -> None:
        is_marked = node.css.match(".slide") or node.css.closest(".slide")
        if node.css.match(_LEFT_OUT) or (node.css.match(_UNLESS_MARKED) and not is_marked):
            return
        if node.css.match(".cm-teacher"):
            self.say(node)
        elif node.name == "p" and not is_marked:
            self.paragraph(node)
        elif node.css.match(".admonition.goals"):
            self.goals(node)
        elif node.name == "details":
            node.name, node["class"] = "div", "admonition"
            for summary in node.select(":scope > summary"):
                summary.name, summary["class"] = "p", "admonition-title"
            self.show(node)
        elif node.name == "p" or (
            node.css.match(f"{_WHOLE}, .cm-exercise") and not _is_group(node)
        ):
            self.show(node)
        else:
            self.walk(node)

    def goals(self, box: Tag) -> None:
        """Its list is shown under its title, and then the topic that it stood in goes on."""
        title, around = box.select_one(".admonition-title"), self.topics[-1]
        self.topics.append(Topic(title.extract().decode_contents() if title else ""))
        for child in box.find_all(recursive=False):
            (self.say if child.name == "p" and box.find(["ul", "ol"]) else self.show)(child)
        self.topics.append(Topic(around.heading, is_resumed=True))

    def show(self, node: Tag) -> None:
        self.clear(node)
        for exercise in [node] if node.css.match(".cm-exercise") else node.select(".cm-exercise"):
            _remove(exercise, _CONTROLS)
            exercise.attrs = {"class": "cm-task"}
            for editor in exercise.select("textarea"):
                editor.name, editor.attrs = "pre", {}
        for cell in [node, *node.select(".cm-cell")]:
            if cell.has_attr("data-live"):
                _remove(cell, ".cm-controls, .cm-feedback, button, template")
                cell.attrs = {"class": "cm-cell"}
        self.add("block", str(node))

    def clear(self, node: Tag) -> None:
        """The teacher's text is never projected."""
        _remove(node, _LEFT_OUT)
        for private in node.select(".cm-teacher"):
            self.say(private.extract())

    def say(self, node: Tag) -> None:
        """As plain paragraphs, since the speaker's window has none of our styles."""
        _remove(node, f"{_LEFT_OUT}, {_CONTROLS}, .katex-html, annotation, .footnote-ref")
        for block in node.select("p, li, pre, tr, figcaption"):
            block.insert_after("\f")
        for text in node.get_text().split("\f"):
            self.add("note", str(escape(text)))

    def paragraph(self, node: Tag) -> None:
        """Shown are its displays, the words that lead up to one, and what sets a term in bold."""
        self.clear(node)
        runs = list(self.runs(node))
        if any(_words(run) and not is_standing for run, is_standing in runs):
            self.say(node)
        for run, is_standing in runs:
            if is_standing:
                self.add("block", f"<div>{run}</div>")
            elif _words(run) and not re.search(rf"{_STOP}\Z", _words(run)):
                self.add("lead", f"<p>{run}</p>")
            elif "<strong>" in run:
                self.add("point", f"<p>{run}</p>")
            elif _words(run):
                self.add("context", f"<p>{run}</p>")

    def runs(self, paragraph: Tag) -> Iterator[tuple[str, bool]]:
        """Its sentences and its displays, each with whether it is a display."""
        sentence = ""
        for child in paragraph.children:
            if isinstance(child, Tag):
                atoms = [str(child)]
            elif type(child) is NavigableString:
                spaced = re.sub(Kind.PIECE.pattern, "\f\\g<0>\f", escape(child))
                atoms = _SENTENCE_END.sub("\\1\f", spaced).split("\f")
            else:
                continue
            for atom in atoms:
                if self.stands(atom):
                    yield from ((sentence, False), (atom, True))
                    sentence = ""
                elif re.search(rf"(?:{_STOP}\s+|[。？！][”’）)]*|{_STOP}</\w+>)\Z", atom):
                    yield sentence + atom, False
                    sentence = ""
                else:
                    sentence += atom
        yield sentence, False

    def stands(self, markup: str) -> bool:
        is_display = bool(re.search(r'<img|class="katex-display', markup))
        return is_display or not self.standing.isdisjoint(Kind.PIECE.indices(markup))


def _words(markup: str) -> str:
    return re.sub(r"<[^>]*>", "", markup).strip()


def _is_group(node: Tag) -> bool:
    return node.name == "div" and node.get_attribute_list("class") == ["slide"]


def _remove(node: Tag, selector: str) -> None:
    for found in node.select(selector):
        found.extract()
