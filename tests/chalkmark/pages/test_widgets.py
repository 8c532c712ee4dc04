import json


def cells(article):
    return [[cell.text for cell in row.select("th, td")] for row in article.select("tr")]


def test_numbers_run_across_pages_in_reading_order(lesson):
    picture = '{{ figure(results.knn.neighbours.regions, id="%s", caption="c", alt="a") }}\n\n'
    lesson.write("docs/a.md", picture % "a")
    lesson.write("docs/b.md", "---\nnumber: 7\n---\n" + picture % "b1" + picture % "b2")
    table = '{{ table(r.by_k, id="t", caption="c") }}\n\n'
    references = " ".join(f'{{{{ ref("{name}") }}}}' for name in ("home", "a", "b2", "t"))
    article = lesson.render(picture % "home" + table + references)
    assert [(link.text.split(), link["href"]) for link in article.select(".cm-ref")] == [
        (["Figure", "1"], "#figure-home"),
        (["Figure", "2"], "a/#figure-a"),
        (["Figure", "7.2"], "b/#figure-b2"),
        (["Table", "1"], "#table-t"),
    ]
    ids = [tag["id"] for tag in lesson.page("b").select("[id]")]
    assert len(ids) == len(set(ids))
    assert not lesson.article("b").select("style")
    lesson.rejects(picture % "t" * 2, 'docs/index.md:4: The id "t" is also used at docs/index.md:2')


def test_captions_hold_markdown_maths_values_and_links(lesson):
    lesson.write("docs/other.md", "# Other\n")
    article = lesson.render(
        r"""
        !!! note

            {{ figure([r.regions, r.regions], alt="At $\theta$ = {{ r.w }}",
               caption="*So* $\theta = {{ r.w }}$, $\\beta$, [see](other.md)") }}
        """
    )
    caption = article.select_one(".admonition figcaption")
    assert [node.text for node in caption.select("annotation")] == [r"\theta = 1.5", r"\beta"]
    assert (caption.em.text, caption.a["href"]) == ("So", "other/")
    assert article.select_one("[role=img]")["aria-label"] == "At θ = 1.5"
    assert len(article.select("svg")) == 2


def test_tables(lesson):
    article = lesson.render(
        """
        {{ table(r.by_k, caption="c", columns={"k": "*K*", "accuracy": "Right", "gap": "Gap"},
           formats={"accuracy": "percent", "gap": 2}) }}

        {{ table(r.frame, caption="c") }}

        {{ table(r.years, caption="c", missing="none") }}

        {{ table(r.counts, caption="c") }}
        """
    )
    assert cells(article) == [
        ["K", "Right", "Gap"],
        ["1", "99.96%", "0.00"],
        ["5", "50.0%", "2.00"],
        ["city", "t"],
        ["a", "1.5"],
        ["b", "4.0"],
        ["", "v"],
        ["1990", "1"],
        ["2010", "none"],
        ["", ""],
        ["a", "2"],
        ["b", "1"],
    ]


def test_source_follows_imports_and_output_shows_what_was_printed(lesson):
    lesson.write("gen/shapes/__init__.py", "from .square import Square\n")
    lesson.write(
        "gen/shapes/square.py", "class Square:\n    def area(self):\n        return '{{ x }}'\n"
    )
    article = lesson.render('{{ source("shapes.Square.area") }}\n\n{{ output(r) }}')
    assert [pre.text.strip() for pre in article.select("pre")] == [
        "def area(self):\n    return '{{ x }}'",
        "fitted <1> model",
    ]


def test_a_slider_stores_what_its_frames_share_once(lesson):
    article = lesson.render(
        """
        {% call(frame) slider(r.frames, over="k", start=2, label="k", caption="c", alt="a") %}
        Twice is **{{ 2 * frame.k }}**.
        {% endcall %}
        Next paragraph.
        """
    )
    assert article.select_one(".cm-current").text.strip() == "Twice is 4."
    frames = json.loads(
        (lesson.root / "site" / article.figure["data-frames"]).read_text().partition("=")[2]
    )
    first, second, third = map(set, frames["panels"][0])
    assert len(first - second) == len(second - third) == 1
    assert len(frames["elements"]) == len(first) + 2
    lesson.rejects(
        '{{ slider(r.frames, over="k", start=9, label="k", caption="c", alt="a") }}',
        "starts at 9",
    )


def test_a_quiz_needs_exactly_one_true_option_and_sound_conditions(lesson):
    quiz = "{%% quiz %%}Q{%% option %s %%}A{%% because %%}a"
    quiz += "{%% option %s %%}B{%% because %%}b{%% endquiz %%}\n"
    article = lesson.render(quiz % ("r.w < 1", "r.w > 1"))
    assert article.select_one(".cm-right label").text == "B"
    lesson.rejects(
        quiz % ("r.w > 1", "true") + quiz % ("r.w < 1", "false") + quiz % ("r.nan > 1", "true"),
        "docs/index.md:2: A quiz needs one true option",
        "docs/index.md:3: A quiz needs one true option",
        "docs/index.md:4: This condition reads NaN",
    )
