"""The book and the handout, read back from the PDF."""

import re
import shutil
import unicodedata

import pytest
from matplotlib.font_manager import findfont
from pypdf import PdfReader

from lectures import lectures

MARGIN = 22 / 25.4 * 72


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return lectures(tmp_path_factory.mktemp("lectures"))


class Printed:
    def __init__(self, site, *options):
        run = site.chalkmark("pdf", "out/book.pdf", *options).succeeded()
        assert "Warning" not in run.log
        self.reader = PdfReader(site.root / "out/book.pdf")
        self.texts = [" ".join(page.extract_text().split()) for page in self.reader.pages]
        self.text = " ".join(self.texts)

    def sheet(self, words):
        """The last that holds them, since the contents come first."""
        return max(index for index, text in enumerate(self.texts) if words in text)

    def links(self, sheet):
        """Where each leads: a sheet, or an address."""
        numbers = {page.indirect_reference: at for at, page in enumerate(self.reader.pages)}
        links = (each.get_object() for each in self.reader.pages[sheet].annotations)
        return {numbers[a["/Dest"][0]] if "/Dest" in a else a["/A"]["/URI"] for a in links}

    def bookmarks(self, items=None):
        found = {}
        for item in self.reader.outline if items is None else items:
            if isinstance(item, list):
                found = self.bookmarks(item) | found
            else:
                found[item.title] = self.reader.get_destination_page_number(item)
        return found


@pytest.fixture(scope="module")
def book(source):
    return Printed(source)


def test_contents_bookmarks_and_folios_agree_with_the_sheets(book):
    assert book.texts[0] == "Demo"
    assert book.reader.page_labels[:3] == ["i", "ii", "1"]
    for text, label in zip(book.texts[2:], book.reader.page_labels[2:], strict=True):
        assert re.match(rf"(Demo (\d\. \w+|Answers) )?{label} ", text)
    firsts = {"Part": "Opening", "1. First": "Opening", "Check": "Which is it?"}
    firsts |= {"2. Second": "item1 ", "Code": "line0", "Wide": "widest", "Answers": "A long reason"}
    for title, words in firsts.items():
        assert book.bookmarks()[title] == book.sheet(words), title
        assert title == "Part" or f"{title} {book.sheet(words) - 1} " in f"{book.texts[1]} "
    assert book.links(1) == set(book.bookmarks().values())
    assert re.search(rf"Answers \d+ 1. First {book.sheet('A long reason') - 1}", book.texts[1])
    assert "Home" not in book.text


def test_references_lead_across_chapters_and_to_the_answers(book):
    assert book.links(book.sheet("the home page")) >= {
        book.sheet("item1 "),
        book.sheet("Towering"),
        book.sheet("return 2 * x"),
        "https://example.invalid/a/",
    }
    assert book.links(book.sheet("Back to")) == {book.sheet("It leads to")}
    assert book.sheet("How many?") in book.links(book.sheet("Counted reason"))
    assert f"Answer 2 p. {book.sheet('How many?') - 1} " in book.text.replace("2p.", "2 p.")
    assert book.sheet("Counted reason") > book.sheet("Back to")
    assert book.text.count("Counted reason") == book.text.count("return 2 * x") == 1


def test_widgets_stand_still_and_folds_are_open(book):
    frames = book.texts[book.sheet("It moves.")]
    assert re.findall(r"Reading (\d)", frames) == re.findall(r"F ?(\d)", frames) == ["1", "3", "7"]
    assert re.findall(r"ends at (\d+)", book.texts[book.sheet("is dragged")]) == ["0", "3", "10"]
    for words in ("Folded words", "Unwanted words", "Hinted words"):
        assert words in book.text
    for words in ("Put it back", "Start over", "Slides", "Private", "Teacher"):
        assert words not in book.text
    assert not any(page.images for page in book.reader.pages)


def test_nothing_is_clipped_or_parted_from_its_caption(book):
    assert re.findall(r"\br(\d+)", book.text) == [str(n) for n in range(70)]
    assert "r0" in book.texts[book.sheet("Long.")]
    assert re.search(r"\bT\b", book.texts[book.sheet("Towering")])
    for words in ("lastword", "widest", "column29"):
        page, places = book.reader.pages[book.sheet(words)], []

        def note(text, outer, inner, *_, words=words, places=places):
            places.extend([inner[4] * outer[0] + outer[4]] * (words in text))

        page.extract_text(visitor_text=note)
        assert MARGIN - 1 < max(places) < page.mediabox.width - MARGIN, words


def test_a_chinese_teachers_edition_says_so_on_every_sheet(source):
    book = Printed(source, "--language", "zh", "--edition", "teacher")
    # pypdf passes over a glyph's ActualText, and takes some characters for radicals.
    texts = [unicodedata.normalize("NFKC", text).replace(" ", "") for text in book.texts]
    assert all("教师版" in text for text in texts)
    assert "目录" in texts[1]
    assert "这是术语" in texts[2]
    for page in book.reader.pages:
        for font in (each.get_object() for each in page["/Resources"]["/Font"].values()):
            inner = font.get("/DescendantFonts", [font])[0].get_object()
            assert "/CharProcs" in font or "/FontFile2" in inner["/FontDescriptor"]


def test_a_handout_is_one_page_with_or_without_its_answers(source):
    handout = Printed(source, "--page", "first", "--paper", "letter")
    assert handout.reader.pages[0].mediabox.width == 612
    assert "Opening" in handout.texts[0]
    assert "item1" not in handout.text
    assert handout.links(handout.sheet("the home page")) >= {
        "https://example.invalid/a/second/#figure-tall",
        handout.sheet("return 2 * x"),
    }
    bare = Printed(source, "--page", "first.md", "--no-answers")
    assert "How many?" in bare.text
    assert not re.search(r"Answer|reason|2 \* x", bare.text)


def test_every_tab_and_a_chart_are_printed(site):
    extensions = "[{pymdownx.tabbed: {alternate_style: true}}]"
    site.configure(more=f"markdown_extensions: {extensions}\n")
    site.write(
        "docs/index.md",
        """
        === "One"
            Uno.

        === "Two"
            Dos.

        ```{python}
        #| echo: false
        import plotly.graph_objects as go
        go.Figure(go.Bar(x=["Plotted"], y=[1]))
        ```
        """,
    )
    assert re.search("One Uno. Two Dos. .*Plotted", Printed(site, "--page", "index").text)


def test_lines_stay_whole_and_no_sheet_is_left_nearly_empty(site):
    site.configure(more="nav: [index.md, code.md, terms.md]\n")
    # At the usual leading the last of these would fall on a second sheet.
    site.write("docs/index.md", "\n\n".join(f"Line{n}." for n in range(28)))
    site.write("docs/code.md", f"# Code\n\n```\n{'word ' * 19}end\n```\n")
    terms = "".join(f'<dt><a href="../code/">term{n}</a></dt><dd>sense{n}</dd>' for n in range(60))
    inline = "<style>dt { display: inline }</style>"
    site.write("docs/terms.md", f"# Terms\n\n{inline}\n\n<dl>{terms}</dl>\n")
    book = Printed(site)
    assert book.sheet("Line0.") == book.sheet("Line27.")
    assert f"{'word ' * 19}end" in book.reader.pages[book.sheet("word")].extract_text()
    for text in book.texts[book.sheet("term0") :]:
        assert re.findall(r"term(\d+) ?p. 2", text) == re.findall(r"sense(\d+)", text) != []


def test_a_missing_picture_is_named(site):
    site.write("docs/index.md", '# Home\n\n<img src="gone.png">\n')
    site.configure(more="validation: {links: {not_found: ignore}}\n")
    assert "gone.png could not be loaded" in site.chalkmark("pdf", "a.pdf").succeeded().log


def test_it_says_what_is_wrong_or_what_to_install(site, tmp_path):
    site.chalkmark("pdf", "docs/index.md").failed("does not end in .pdf")
    site.chalkmark("pdf", "a.pdf", "--language", "fr").failed('no language "fr". It has en.')
    site.chalkmark("pdf", "a.pdf", "--page", "indx.md").failed('no page "indx.md"', "index.md")

    site.write("docs/index.md", "# Home\n\n阈值\n")
    (fonts := tmp_path / "fonts").mkdir()
    shutil.copy(findfont("DejaVu Sans"), fonts)
    settings = f"<fontconfig><dir>{fonts}</dir><cachedir>{fonts}</cachedir></fontconfig>"
    site.env["FONTCONFIG_FILE"] = str(site.write("fonts.conf", settings))
    site.chalkmark("pdf", "a.pdf").failed("No installed font has 阈 值", "fonts-noto-cjk")

    site.env |= {"PATH": str(fonts), "PLAYWRIGHT_BROWSERS_PATH": str(fonts)}
    site.chalkmark("pdf", "a.pdf").failed("Printing needs Chromium", "apt-get install chromium")
    assert not (site.root / "a.pdf").exists()
