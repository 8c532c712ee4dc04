"""Docstrings and comments in a translated page's listings."""

import inspect
import pkgutil
import re
import textwrap

import pytest
import yaml

from chalkmark.pages.remarks import remarks
from sites import REPOSITORY, course_pages, read_page

CODE = '''\
def area(r):
    """Of a circle.

    In any unit.
    """
    # Near enough
    # for a lesson.
    label = "Of a circle. # no comment"  # a name
    return 3.14 * r**2  # not translated
'''
WORDS = """\
Demo: 演示
Of a circle. In any unit.: 圆的"面积"
Near enough for a lesson.: |
  上课用，
  足够了。
a name: 名称
"""
TRANSLATED = '''\
def area(r):
    """圆的\\"面积\\""""
    # 上课用，
    # 足够了。
    label = "Of a circle. # no comment"  # 名称
    return 3.14 * r**2  # not translated
'''


def test_remarks_follow_the_catalog_and_code_does_not(site):
    def shown(url):
        return site.article(url).select_one(".cm-listing code").text

    site.bilingual()
    site.write("gen/shapes.py", CODE)
    for language in ("en", "zh"):
        site.write(f"docs/{language}/index.md", '# A\n\n{{ source("shapes.area") }}\n')
    site.build("--strict").succeeded()
    assert shown("zh") == CODE
    site.write("translations/zh.yml", WORDS)
    site.build("--strict").succeeded()
    assert (shown(""), shown("zh")) == (CODE, TRANSLATED)


def listed_in_chinese():
    """The code that the Chinese pages ask for, found by Python's own means."""
    pages = "".join(path.read_text("utf-8") for path in REPOSITORY.glob("docs/zh/**/*.md"))
    for arguments in re.findall(r"{{ source\((.*?)\) }}", pages, re.DOTALL):
        for name in re.findall(r'"(.+?)"', arguments):
            package = "" if name.startswith("course.") else "course.experiments."
            yield textwrap.dedent(inspect.getsource(pkgutil.resolve_name(package + name)))


def test_the_chinese_course_has_no_english_remark_in_a_listing(course):
    pages = (read_page(course, url) for url in course_pages("zh"))
    listings = [code.text for page in pages for code in page.select(".cm-listing code")]
    texts = [remark.text for code in listings for remark in remarks(code)]
    written = [remark.text for code in listed_in_chinese() for remark in remarks(code)]
    for_readers = [text for text in written if not text.startswith(("type: ignore", "noqa"))]
    assert len(texts) == len(for_readers) > 0
    assert [text for text in texts if not re.search("[\u4e00-\u9fff]", text)] == []


@pytest.mark.parametrize("name", ["listings", "exercises"])
def test_each_translated_remark_is_one_that_the_course_shows(course, name):
    pages = [read_page(course, url) for url in course_pages("en")]
    shown = ".cm-listing code, .cm-exercise textarea, .cm-exercise pre code, .cm-cell pre code"
    found = (
        remark for page in pages for code in page.select(shown) for remark in remarks(code.text)
    )
    texts = {" ".join(remark.text.split()) for remark in found}
    words = yaml.safe_load((REPOSITORY / f"translations/zh/{name}.yml").read_bytes())
    assert [text for text in words if text not in texts] == []
