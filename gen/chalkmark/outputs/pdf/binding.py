"""Joins printed pages into one PDF, with its bookmarks and the links between them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from pypdf import PdfReader, PdfWriter
from pypdf.constants import PageLabelStyle
from pypdf.generic import Destination, Fit, NameObject, TextStringObject

from chalkmark.outputs.pdf.press import ORIGIN


@dataclass(frozen=True)
class Bookmark:
    title: str
    url: str
    anchor: str = ""
    is_part: bool = False
    children: list[Bookmark] = field(default_factory=list)


class Binding:
    def __init__(self, title: str, language: str, addresses: set[str], site_url: str) -> None:
        """A link to none of these `addresses` leads to the published site, if its URL is known."""
        self.title, self.language, self.site_url = title, language, site_url.rstrip("/")
        self.addresses = {_page(url) for url in addresses}
        self.front: list[Any] = []
        self.pages: list[Any] = []
        self.places: dict[tuple[str, str], tuple[int, Fit]] = {}  # by page and anchor
        self.bookmarks: list[Bookmark] = []

    @property
    def length(self) -> int:
        return len(self.pages)

    def add(self, url: str, reader: PdfReader) -> None:
        self.places[_page(url), ""] = self.length, Fit.xyz(0, float(reader.pages[0].mediabox.top))
        for name, place in reader.named_destinations.items():
            sheet = self.length + (reader.get_destination_page_number(place) or 0)
            anchor = unquote(name.removeprefix("/"))
            self.places[_page(url), anchor] = sheet, Fit.xyz(0, float(place.top or 0))
        self.pages += reader.pages

    def add_front(self, reader: PdfReader) -> None:
        self.front += reader.pages

    def holds(self, link: str) -> bool:
        is_ours = link.startswith(ORIGIN)
        return not is_ours or bool(self.site_url) or _page(link) in self.addresses

    def place(self, url: str, anchor: str) -> tuple[int, Fit]:
        return self.places.get((_page(url), anchor)) or self.places[_page(url), ""]

    def number(self, bookmark: Bookmark) -> int:
        """As it is printed on the sheet."""
        return self.place(bookmark.url, bookmark.anchor)[0] + 1

    def number_behind(self, link: str) -> int | None:
        """That of the sheet to which a link leads, if it is bound already."""
        if not (link.startswith(ORIGIN) and (_page(link), "") in self.places):
            return None
        return self.number(Bookmark("", link, unquote(urlsplit(link).fragment)))

    def write(self, file: Path) -> None:
        writer = PdfWriter()
        pages = [writer.add_page(page) for page in (*self.front, *self.pages)]
        body = pages[len(self.front) :]
        for annotation in (each.get_object() for page in pages for each in page.annotations or ()):
            self.relink(annotation, body)
        self.mark(writer, self.bookmarks, body, None)
        if self.front:
            writer.set_page_label(0, len(self.front) - 1, PageLabelStyle.LOWERCASE_ROMAN)
            writer.set_page_label(len(self.front), len(pages) - 1, PageLabelStyle.DECIMAL)
            writer.page_mode = "/UseOutlines"
        writer.add_metadata({"/Title": self.title, "/Producer": "Chalkmark"})
        writer.root_object[NameObject("/Lang")] = TextStringObject(self.language)
        # Each chapter has brought its own copy of the glyphs that it uses.
        writer.compress_identical_objects()
        writer.write(file)

    def relink(self, annotation: Any, body: list[Any]) -> None:
        if not (link := str(annotation.get("/A", {}).get("/URI", ""))).startswith(ORIGIN):
            return
        link = link.replace("?printed", "", 1)
        if _page(link) in self.addresses:
            sheet, fit = self.place(link, unquote(urlsplit(link).fragment))
            del annotation["/A"]
            target = Destination("", body[sheet].indirect_reference, fit)
            annotation[NameObject("/Dest")] = target.dest_array
        else:
            public = f"{self.site_url}/{link.removeprefix(ORIGIN)}"
            annotation["/A"][NameObject("/URI")] = TextStringObject(public)

    def mark(self, writer: PdfWriter, marks: list[Bookmark], body: list[Any], parent: Any) -> None:
        for mark in marks:
            sheet, fit = self.place(mark.url, mark.anchor)
            item = writer.add_outline_item(
                title=mark.title,
                page_number=body[sheet],
                parent=parent,
                fit=fit,
                is_open=mark.is_part,
            )
            self.mark(writer, mark.children, body, item)


def _page(address: str) -> str:
    """The same for every way to spell a page's address."""
    return unquote(urlsplit(address).path).removesuffix("index.html").strip("/")
