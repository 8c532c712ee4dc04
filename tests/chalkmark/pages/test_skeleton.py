"""Setting a page's plain passages aside changes neither its text nor the lines of its faults."""

import random
import re

import jinja2
import pytest

from chalkmark.pages import scan
from chalkmark.pages.skeleton import Skeleton

FRAGMENTS = [
    *("word", "字", " ", "\t", "\n", "\n\n", "\r\n", "\u3000", "{ ", "}", "\\$", " {#id}"),
    *(" $a$", " {$b$}", " $$\n c \n$$", " $d = {{ 1 }}$", " `{{ e }}`", "\n```\n{% f\n```\n"),
    *("{% raw %} {{ g }} {% endraw %}", "{# h\n #}", "{#- i -#}", "{{- 2 -}}", "{{ [\n3] }}"),
    *("\n  {% set x = 4 %} \n", "{%- if 5 -%} j\n{%- endif %}", "{{ HERE }}"),
]


def split(text):
    return scan.split(text, lambda line, message: None, lint=False)


def typeset(tex, display, line=None):
    return f"<{display} {tex}>"


def render(source, passages=()):
    environment = jinja2.Environment(keep_trailing_newline=True)
    environment.filters["_maths"] = typeset
    shown = [
        "".join(typeset(*p) if isinstance(p, scan.Formula) else p.written for p in passage)
        for passage in passages
    ]
    return environment.from_string(source).render(_brace="{", _passage=shown.__getitem__)


def marked_lines(text):
    return [text.count("\n", 0, match.start()) for match in re.finditer("HERE", text)]


@pytest.mark.parametrize("seed", range(4))
def test_a_skeleton_shows_what_the_whole_template_would(seed):
    choose = random.Random(seed).choices
    for _ in range(100):
        text = "".join(choose(FRAGMENTS, k=14))
        skeleton = Skeleton(parts := split(text))
        assert render(skeleton.jinja, skeleton.passages) == render(scan.as_jinja(parts)), text
        found = [skeleton.lines[index] - 1 for index in marked_lines(skeleton.jinja)]
        assert found == marked_lines(text), text


def test_prose_and_formulas_are_not_part_of_the_skeleton():
    short = Skeleton(split("# A\n\n{{ x }} is $a$.\n\n{{ y }}"))
    long = Skeleton(split("# B\n\nMore.\n\n{{ x }} was\n\n$$\nb\n$$\n\nand $c$.\n\n{{ y }}"))
    assert short.jinja == long.jinja
    assert (short.lines[-1], long.lines[-1]) == (5, 13)


def test_a_fault_follows_its_line_when_prose_is_added_above(site):
    page = "# Home\n\n%sText.\n\n{{ nothing }} and\n$\\bad$ and\n$\\bad {{ 1 }}$\n"
    site.write("docs/index.md", page % "")
    with site.serving() as server:
        server.shows("docs/index.md:5")
        site.write("docs/index.md", page % "One\nand two.\n\nThree.\n\n")
        server.shows("docs/index.md:10")
        assert set(re.findall(r"docs/index\.md:(\d+)", server.get())) == {"10", "11", "12"}


def test_a_formula_may_follow_a_brace(site):
    article = site.render("The set {$a$, $b$}.")
    assert [node.text for node in article.select("annotation")] == ["a", "b"]


def test_a_tag_that_never_ends_is_reported_in_the_authors_words(site):
    site.write("docs/index.md", "# Home\n\n{{ 1 apples\n\nMore.")
    site.build().failed("docs/index.md:3: Bad Jinja", "apples")
