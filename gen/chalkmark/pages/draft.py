"""A page after Jinja and before Markdown. It is plain data, so that it can be cached."""

import html
import re
from dataclasses import dataclass, field

from chalkmark.pages.tokens import Kind, without_tokens
from chalkmark.problems import Problem


@dataclass(frozen=True)
class Piece:
    html: str
    plain: str = ""  # for search, titles and attributes
    markdown: str = ""  # for a downloaded notebook
    inline: bool = False  # a block that belongs inside a paragraph


@dataclass(frozen=True)
class Label:
    kind: str
    id: str | None
    anchor: str
    word: str  # "Figure {}", in the page's language
    place: Problem
    series: str = ""  # "T" if it is the teacher's, which are counted apart


@dataclass(frozen=True)
class Reference:
    id: str
    place: Problem
    text: str = ""  # in place of its name; {} stands for its number
    linked: bool = True


@dataclass
class Withheld:
    """What the teacher's text used, in the students' edition."""

    links: list[str] = field(default_factory=list)
    results: bool = False


@dataclass
class Draft:
    key: str = ""  # differs if anything that it was made from does
    body: str = ""
    slots: list[str] = field(default_factory=list)
    blocks: list[Piece] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    shown: list[int] = field(default_factory=list)  # the labels, in the order of the page
    aliases: dict[str, str] = field(default_factory=dict)  # a panel's id -> its figure's
    raws: list[tuple[int, str, str]] = field(default_factory=list)  # block, text and format
    references: list[Reference] = field(default_factory=list)
    assets: dict[str, str] = field(default_factory=dict)  # path in the site -> text
    bundled: list[str] = field(default_factory=list)  # parts of web/vendor that it needs
    cells: list[int] = field(default_factory=list)  # the block of each notebook cell
    modules: dict[str, str] = field(default_factory=dict)  # the files that its cells import
    variables: dict[str, bool | int | float] = field(default_factory=dict)  # those that it prints
    uses: dict[str, str] = field(default_factory=dict)  # input -> fingerprint
    problems: list[Problem] = field(default_factory=list)
    withheld: Withheld = field(default_factory=Withheld)

    def markdown(self) -> str:
        """The body, then each slot, so that one pass converts them all."""
        parts = [self.body]
        for index, slot in enumerate([*self.slots, ""] if self.slots else []):
            parts += [Kind.DIVIDER.token(index), slot]
        return "\n\n".join(parts)

    def with_blocks(self, text: str, slots: list[str]) -> str:
        """The text with its widgets put in, and these slots put into them."""

        def line(slot: str) -> str:
            return slot[3:-4] if slot[:3] == "<p>" and slot.find("</p>") == len(slot) - 4 else slot

        def block(index: int) -> str:
            markup = Kind.BLOCK.fill(self.blocks[index].html, block)
            markup = Kind.SLOT.fill(markup, lambda at: self.with_blocks(slots[at], slots))
            return Kind.LINE.fill(markup, lambda at: self.with_blocks(line(slots[at]), slots))

        def unwrapped(alone: re.Match[str]) -> str:
            return alone[0] if self.blocks[int(alone[2])].inline else alone[1]

        return Kind.BLOCK.fill(re.sub(f"<p>({Kind.BLOCK.pattern})\\s*</p>", unwrapped, text), block)

    def spelled(self, markup: str) -> str:
        """With each formula as a line of characters, and no drawings."""
        return Kind.PIECE.fill(markup, lambda index: html.escape(self.pieces[index].plain))

    def words(self, markdown: str) -> str:
        """A title or a link's text, without its emphasis."""
        marks = r"(?<!\w)(\*+|_+|`+)(\S(?:.*?\S)??)\1(?!\w)|\[([^\]]*)\]\([^)]*\)"
        return " ".join(self.plain(re.sub(marks, r"\2\3", markdown)).split())

    def plain(self, markup: str) -> str:
        """Text for an attribute or a title."""
        return html.unescape(without_tokens(self.spelled(markup)))
