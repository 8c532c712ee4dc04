"""Every page of the course, as readers get it."""

import re

import pytest

from readers import Reader, gzipped_sizes, layout_shift, serious_violations
from sites import course_pages

PAGES = course_pages("en") + course_pages("zh")
LESSONS = [page for page in PAGES if "lessons/" in page]


@pytest.mark.parametrize("url", PAGES)
@pytest.mark.parametrize(("width", "scheme"), [(375, "dark"), (1280, "light")])
def test_a_page_is_accessible_and_fits_the_screen(visit, url, width, scheme):
    page = visit(url, width=width, color_scheme=scheme)
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not re.search("[\ufdd0-\ufdd4]", page.content())
    assert serious_violations(page) == []


@pytest.mark.parametrize("url", LESSONS)
def test_a_lesson_is_light_before_any_interaction(visit, course, course_url, url):
    page = visit(url)
    sizes = gzipped_sizes(page, course, course_url)
    assert not [name for name in sizes if "pyodide" in name or "python" in name]
    assert sizes[url] <= 100_000
    assert sum(sizes.values()) <= 350_000


@pytest.mark.parametrize("url", LESSONS)
@pytest.mark.parametrize("width", [375, 1280])
def test_nothing_in_a_lesson_moves_once_it_is_drawn(browser, course_url, url, width):
    with Reader(browser, course_url, width) as reader:
        assert layout_shift(reader, url) == 0


def test_the_language_switch_stays_on_the_lesson(visit, course_url):
    page = visit("lessons/knn/")
    for name, address in (("中文", "zh/lessons/knn/"), ("English", "lessons/knn/")):
        page.locator(".md-select button").focus()
        page.get_by_role("link", name=name, exact=True).click()
        page.wait_for_url(course_url + address)
    assert page.locator("html").get_attribute("lang") == "en"


def test_figures_follow_the_theme(visit):
    page = visit("lessons/linear-boundary/")
    label = page.locator("svg.cm-drawing text", has_text="Sepal length").first

    def brightness():
        return int(re.search(r"\d+", label.evaluate("e => getComputedStyle(e).fill"))[0])

    assert brightness() < 80
    page.get_by_title("Switch to dark mode").click()
    assert brightness() > 200
    page.emulate_media(media="print")
    assert brightness() < 80
