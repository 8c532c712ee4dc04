"""What is marked for teachers is in no byte of the students' edition, and all in the other."""

import re

import pytest
import yaml

from chalkmark.experiments.jobs import Code
from chalkmark.sources.document import Document
from chalkmark.sources.editions import in_edition
from chalkmark.sources.visibility import Cell
from sites import BILINGUAL, REPOSITORY, Site

EXPERIMENT = """
    import matplotlib.pyplot as plt
    from chalkmark import exercise, experiment
    def double(x):
        "SECRETtask"
        return 2 * x  # solution
    def drawn(title):
        figure, ax = plt.subplots()
        ax.set_title(title)
        return figure
    @experiment
    def run():
        rows = [{"k": k, "figure": drawn(f"$SECRETframe{k}$")} for k in (1, 2)]
        task = exercise(double, {"double(3)": 6})
        return {"answer": "SECRETresult", "mark": 3, "rows": rows, "task": task}
"""
PAGE = r"""
    ---
    live: true
    ---
    # Problems

    ```{python}
    1 + 1
    ```

    {% set r = results.solved.run %}{% set answer = r.answer %}
    Open{% teacher %}, SECRETinline{% endteacher %}.

    {{ figure("open.svg", caption="First.", alt="A dot.", id="first") }}

    {% teacher %}
    ## SECRETheading

    {% claim r.mark == 3 %}It is {{ answer }}{% endclaim %}, by {{ cite("key") }}.
    $\newcommand{\hint}{SECRETmacro}\hint$ and [a file](SECRETname.csv).

    {{ figure("answer.svg", caption="SECRETcaption", alt="SECRETalt", id="answer") }}

    ![The same dot.](open.svg)

    {% call(frame) slider(r.rows, over="k", label="SECRETlabel", caption="Moves.", alt="Moves.") %}
    SECRETreadout
    {% endcall %}

    {% quiz %}
    SECRETquiz?
    {% answer r.mark, tolerance=0 %} SECRETreason
    {% endquiz %}

    {{ exercise(r.task, id="double", hint="SECREThint") }}

    ```{python}
    from private import solve
    inner = 424242
    print("SECRETinner")
    ```

    It is {{ lab.inner }}.
    {% endteacher %}

    !!! note
        Before.

        {% teacher %}
        SECRETnested

        - one
        {% endteacher %}

        After.

    | Problem | Marks |
    |---|---|
    | a | 1 |
    {% teacher %}
    | SECRETrow | 2 |
    {% endteacher %}

    ```{python}
    #| tags: [teacher]
    #| fig-cap: SECRETcellcaption
    print("SECRETlisted")
    ```

    ```{python}
    #| tags: teacher
    print("SECRETword")
    ```

    ```{python}
    #| teacher: true
    print("SECRETswitch")
    ```

    ```{python}
    print("OPENcell")
    ```

    {{ figure("open.svg", caption="Second $x$.", alt="A dot.", id="second") }}
"""
CELLS = (
    "md:# Lab",
    ("md:SECRETprose", "teacher"),
    ("print('SECRETtagged')", "teacher"),
    "md:{% teacher %}\nSECRETopening",
    "print('SECRETbetween')",
    "md:{% endteacher %}",
    ("print('OPENlab')", "solution"),
)
SOURCES = "".join(
    [EXPERIMENT, PAGE, repr(CELLS), "SECRETpicture SECRETdata SECRETauthor SECRETmodule"]
)
MARKERS = {*re.findall(r"SECRET[a-z]+", SOURCES), "424242"}


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    site = Site.create(tmp_path_factory.mktemp("editions"))
    site.bilingual()
    site.configure(BILINGUAL + ", untranslated: [set.md], numbered: [set.md], slides: true")
    site.write("translations/zh.yml", "Demo: 演示\n")
    site.write("gen/solved.py", EXPERIMENT)
    site.write("gen/private.py", "solve = 'SECRETmodule'\n")
    site.experiment("open", "return {'word': 'OPENresult'}")
    site.write("docs/en/index.md", "# Home\n\n{{ results.open.run.word }}\n")
    site.write("docs/en/set.md", PAGE)
    site.notebook("docs/en/lab.ipynb", *CELLS)
    untranslated = "{% teacher %}\n{% endteacher %}\n\n"
    site.write("docs/zh/lab.md", "# 实验\n\n" + "{{ cell() }}\n\n" * 3 + untranslated * 2)
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><desc>{}</desc></svg>'
    site.write("docs/en/open.svg", picture.format("OPENpicture"))
    site.write("docs/en/answer.svg", picture.format("SECRETpicture"))
    site.write("docs/en/SECRETname.csv", "SECRETdata\n")
    site.write("a.bib", "@misc{key, author={A SECRETauthor}, title={Notes}, year={2000}}")
    return site


def leaked(site):
    everything = b"".join(bytes(path) + content for path, content in site.published().items())
    return {marker for marker in MARKERS if marker.encode() in everything}


@pytest.mark.parametrize("engine", ["mkdocs", "zensical"])
def test_each_marker_is_in_the_teachers_edition_alone(problems, engine):
    problems.chalkmark("build", "--strict", "--engine", engine, "--edition", "teacher").succeeded()
    assert leaked(problems) == MARKERS
    for url in ("", "set", "lab", "zh", "zh/lab"):
        notice = problems.article(url).select_one(".cm-edition").text
        assert notice.startswith("教师版" if url.startswith("zh") else "Teacher’s edition")
    article = problems.article("set")
    numbers = [number.text for number in article.select("figcaption .cm-number")]
    assert numbers == [f"Figure 1.{n}" for n in ("1", "T1", "T2", "T3", "2")]
    assert article.select_one(".admonition > .cm-teacher li").text == "one"
    assert article.select_one(".admonition > p:last-child").text == "After."
    rows = article.select("tbody tr")
    assert [bool(row.select(".cm-teacher-row")) for row in rows] == [False, True]
    deck = problems.page("set/slides")
    assert "SECRET" not in str(deck.select("[data-part]:not([data-part=note])"))
    assert "SECRETrow" in str(deck.select("[data-part=note]"))
    assert len(deck.select("tbody tr")) == 1

    problems.chalkmark("build", "--strict", "--engine", engine).succeeded()
    assert leaked(problems) == set()
    assert problems.holding("cm-teacher") == problems.holding("cm-edition") == []
    assert len(problems.article("set").select("[data-live]")) == 2
    numbers = [number.text for number in problems.article("set").select("figcaption .cm-number")]
    assert numbers == ["Figure 1.1", "Figure 1.2"]
    assert {"results.json", "index.html"} <= {*problems.holding("OPENresult")}
    assert {"set/set.ipynb", "set/index.html", "set/slides/index.html"} <= {
        *problems.holding("OPENcell")
    }
    assert {"lab/lab-solutions.ipynb", "zh/lab/index.html"} <= {*problems.holding("OPENlab")}
    assert "open.svg" in problems.holding("OPENpicture")


def test_a_dirty_build_keeps_nothing_of_the_teachers_edition(problems):
    problems.chalkmark("build", "--edition", "teacher").succeeded()
    problems.build("--dirty").succeeded()
    assert leaked(problems) == set()


def test_local_results_are_whole(problems):
    problems.chalkmark("run", "--results", "all.json").succeeded()
    assert "SECRETresult" in (problems.root / "all.json").read_text()


def test_the_students_build_checks_the_teachers_text(site):
    site.experiment("a", "return {'x': 1}")
    site.write(
        "docs/index.md",
        """
        {% teacher %}
        {% claim results.a.run.x == 2 %}Two.{% endclaim %} $\\nonsense$

        $$x \\label{hidden}$$
        {% endteacher %}

        See {{ ref("hidden") }}.
        {% teacher %}One.

        Two.{% endteacher %}
        """,
    )
    site.build().failed(
        "index.md:2: This claim is false",
        "nonsense",
        'index.md:7: Nothing has the id "hidden"',
        "index.md:8: Around more than a paragraph",
    )
    site.write("docs/index.md", "{% teacher %}\nNever ended.\n")
    site.build().failed("endteacher")


@pytest.mark.parametrize(
    ("teachers", "students"),
    [
        ("y = 2", "y"),
        ("x = 2", "x"),
        ("x = 2", "x = x + 1\nx"),
        ("y = 2", "def f():\n    return y\nf()"),
        ("import math", "math.pi"),
        ("import math as os", "os.__name__"),
        ("row[0] = 2", "row"),
        ("def f(): return 2", "[f() for _ in row]"),
        ("y = 2", "x"),
        ("x = 2", "x = 3\nx"),
        ("import os.path", "os.__name__"),
        ("for k in row: pass", "for k in (4, 5): x += k\nx"),
        ("k = 2", "[k for k in row]"),
        ("def f(row): row[0] = 2", "row"),
        ("k = 2", "def f(k):\n    return k\nf(1)"),
    ],
)
def test_a_cell_is_refused_just_when_students_would_get_another_result(teachers, students):
    first = "import os\nx, row = 1, [1]"

    def result(*cells):
        *lines, last = "\n".join(cells).split("\n")
        try:
            exec("\n".join(lines), names := {})
            return eval(last, names)
        except NameError:
            return "fails"

    def cell(source, *tags):
        return Cell(Code(source, source), tags=tags)

    document = Document("a.md", cells=(cell(first), cell(teachers, "teacher"), cell(students)))
    differs = result(first, teachers, students) != result(first, students)
    assert bool(in_edition(document, "student").problems) == differs


@pytest.mark.parametrize("edition", ["student", "teacher"])
def test_the_refusal_names_both_cells(site, edition):
    cells = ("%time 1\ny = 2", "teacher"), ("z = y", "remove-cell"), "print(z)"
    site.notebook("docs/lab.ipynb", *cells)
    built = site.chalkmark("build", "--edition", edition)
    built.failed("lab.ipynb:", 'Cell 3 uses "z", which the teacher\'s cell 1 sets')


def test_a_translation_must_hide_what_its_original_hides(site):
    site.bilingual()
    site.write("docs/en/index.md", "# Home\n\n{% teacher %}Six.{% endteacher %}\n")
    site.notebook("docs/en/lab.ipynb", "print(6)")
    site.write("docs/zh/lab.md", "{% teacher %}\n{{ cell() }}\n{% endteacher %}\n")
    site.build().failed(
        "docs/en/index.md:3: docs/zh/index.md has no {% teacher %}",
        "docs/zh/lab.md:1: This hides a cell that the original page shows",
    )


def test_nothing_deploys_the_teachers_edition(site):
    site.configure(", edition: teacher")
    site.write("docs/index.md", "# Home\n\n{% teacher %}SECRET{% endteacher %}\n")
    site.build().succeeded()
    assert "index.html" in site.holding("SECRET")
    site.run("mkdocs", "gh-deploy").failed("teacher's edition public")

    workflow = yaml.safe_load((REPOSITORY / "gen/chalkmark/starter/site.yml").read_text())
    (step,) = [s for s in workflow["jobs"]["build"]["steps"] if "mkdocs" in s.get("run", "")]
    site.env |= step["env"]
    site.run(*step["run"].split()).succeeded()
    assert site.holding("SECRET") == []

    site.env["CHALKMARK_EDITION"] = "Teachers"
    site.build().failed('CHALKMARK_EDITION is "Teachers"')


def test_the_manuals_examples_do_what_it_says(site):
    manual = (REPOSITORY / "docs/en/manual/teaching.md").read_text("utf-8")
    for _, name, text in re.findall(r'(?ms)^(`+)markdown title="(.+?)"\n(.*?)^\1$', manual):
        site.write(name, text)
    site.chalkmark("build", "--strict", "--edition", "teacher").succeeded()
    assert "There are 36." in site.article("problems").text
    shown = site.page("talk/slides").select("h2, [data-part]")
    assert [each.text.strip() for each in shown] == ["Everyone should see this paragraph."]
    site.chalkmark("build", "--strict").succeeded()
    assert site.holding("one mark") == []
