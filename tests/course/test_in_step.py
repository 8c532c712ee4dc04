"""Both languages teach the same course, and each lesson has all its parts."""

import json
import re
from pathlib import Path

import pytest

from sites import REPOSITORY, course_pages, read_page

DOCS = REPOSITORY / "docs"
SHARED = [page for page in course_pages("en") if not page.startswith("manual/")]
LESSONS = [page for page in SHARED if page.startswith("lessons/")]
_FORMAT = r"\s*\|\s*(?:number|percent|scientific|translate)(?:\([^)]*\))?"


def source(language, url):
    stem = DOCS / language / (url.rstrip("/") or "index")
    if stem.with_suffix(".md").exists():
        return stem.with_suffix(".md").read_text("utf-8")
    cells = json.loads(stem.with_suffix(".ipynb").read_text("utf-8"))["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def values(text):
    """The expressions that a page prints, without their formats or any that hold prose."""
    found = re.findall(r"\{\{ ([^{}\"]*?) \}\}", re.sub(_FORMAT, "", text))
    plain = ("".join(expression.split()) for expression in found)
    return {e for e in plain if re.match(r"\(*[a-z]", e) and "'" not in e and "cell(" not in e}


def outline(folder, url):
    article = read_page(folder, url).select_one("article")
    parts = article.select("figure, .cm-quiz, .cm-exercise, .cm-cell, .cm-listing, .mistake")
    return [
        (part.get("class"), part.get("id"), len(part.select("svg.cm-drawing, tr")))
        for part in parts
    ]


def test_the_languages_have_the_same_pages():
    assert sorted(course_pages("zh")) == sorted(f"zh/{page}" for page in SHARED)
    assert len(LESSONS) == 23
    assert sum(page.startswith("labs/") for page in SHARED) == 6


@pytest.mark.parametrize("url", SHARED)
def test_they_have_the_same_results_figures_and_tables(course, url):
    english, chinese = source("en", url), source("zh", url)
    assert values(english) == values(chinese)
    assert re.findall(r"\{#[\w-]+\}", english) == re.findall(r"\{#[\w-]+\}", chinese)
    assert outline(course, url) == outline(course, f"zh/{url}")


@pytest.mark.parametrize("url", LESSONS)
def test_a_lesson_has_all_its_parts(course, url):
    article = read_page(course, url).select_one("article")
    least = {".goals li": 3, ".cm-figure": 4, ".cm-scene": 1, ".cm-cell[data-live]": 1}
    least |= {".cm-quiz": 3, ".cm-quiz[data-kind=number]": 1, ".cm-exercise": 2, "#reading": 1}
    assert [part for part, count in least.items() if len(article.select(part)) < count] == []
    assert any("fit(" in exercise.text for exercise in article.select(".cm-exercise"))
    assert not article.select(".sketch")
    assert "{% claim" in source("en", url)


@pytest.mark.parametrize("url", LESSONS)
def test_a_lessons_main_path_is_about_1200_words(course, url):
    article = read_page(course, url).select_one("article")
    widgets = ".cm-cell, .cm-quiz, .cm-exercise, .cm-progress, .cm-download, .katex-display"
    for part in article.select(f"details, figure, svg, pre, template, {widgets}"):
        part.extract()
    for formula in article.select(".katex"):
        formula.replace_with("x")
    assert 950 <= len(article.get_text().split()) <= 1350


def test_no_page_types_a_lessons_number():
    typed = re.compile(r"[Ll]essons? \d|第 ?\d+ ?课")
    pages = [(language, url) for language in ("en", "zh") for url in SHARED]
    assert [page for page in pages if typed.search(source(*page))] == []


@pytest.mark.parametrize("language", ["", "zh/"])
def test_every_released_section_keeps_its_address(course, language):
    released = json.loads(Path(__file__).with_name("released_anchors.json").read_bytes())
    lost = []
    for url, anchors in released.items():
        ids = {part["id"] for part in read_page(course, language + url).select("[id]")}
        lost += [f"{url}#{anchor}" for anchor in anchors.split() if anchor not in ids]
    assert lost == []
