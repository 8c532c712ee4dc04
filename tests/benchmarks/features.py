"""Each feature alone on a site, at two sizes, through the command that an author would call."""

import json
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.authors import LONG_RUNS, forget
from benchmarks.timing import row, seconds
from benchmarks.tools import PROSE
from sites import Site

PAGE = "# Page {n}\n\n## Part {n}\n\n" + PROSE + "\n\n"
JUPYTEXT = "---\nkernelspec: {name: python3, language: python, display_name: Python}\n---\n"
MYST = JUPYTEXT + PAGE + "```{note}\nSee $x^{n}$.\n```\n\n```{code-cell}\nprint({n})\n```\n"
QUARTO = PAGE + "::: {.callout-note}\nSee $x^{n}$.\n:::\n\n```{python}\nprint({n})\n```\n"
PERCENT = "# %% [markdown]\n# # Page {n}\n#\n# " + PROSE + "\n\n# %%\nprint({n})\n"
DOWNLOAD = PAGE + "```{python}\nimport helper\nlen(open('table.csv').read()) + {n}\n```\n"
EQUATION = "$$x^{ {n} } \\label{e{n}}$$\n\n{% call theorem(id='t{n}') %}\nBy \\eqref{e{n}}.\n"
EQUATION += "{% endcall %}\n\nSee {{ ref('t{n}') }}.\n"
QUIZ = "{% quiz %}\nIs it {n}?\n{% option {n} > 0 %} Yes.\n{% because %} It is.\n"
QUIZ += "{% option {n} < 0 %} No.\n{% because %} Count.\n{% endquiz %}\n\n"
QUIZ += "{% quiz %}\nHow many?\n{% answer {n}, tolerance=0.5 %} That many.\n{% endquiz %}\n"
BOOK = "@book{b{n}, author={Author{n}, A.}, title={Book {n}}, publisher={Press}, year={1990}}\n"
EXERCISE = """
def scaled{n}(x):
    total = np.sum(x * {n} + 2)  # solution
    return total

@experiment
def e{n}():
    cases = {"scaled{n}(np.array([1., 2.]))": 3. * {n} + 4}
    cases["scaled{n}(np.array([-4.]))"] = 2. - 4 * {n}
    return {"task": exercise(scaled{n}, cases)}
"""
TASK = "{% call exercise(results.a.e{n}.task, id='e{n}', hint='Add.') %}\nSum it.\n{% endcall %}\n"
PLOT = "plt.plot([0, {n}]); plt.title('$x^2$');"
PLOTLY = "import plotly.graph_objects as go\ngo.Figure(go.Scatter(y=list(range(500)), name='{n}'))"
ALTAIR = "import altair as alt\nalt.Chart(alt.sequence(0, {n}, as_='x')).mark_bar().encode(x='x:Q')"


def copies(text, count):
    return [text.replace("{n}", str(number)) for number in range(1, count + 1)]


def pages(text, suffix, site, count):
    for number, page in enumerate(copies(text, count)):
        site.write(f"docs/p{number}{suffix}", page)


def one_page(text, site, count):
    site.write("docs/p0.md", "\n".join(["# Page\n", *copies(text, count)]))


def one_notebook(code, site, count):
    site.notebook("docs/p0.ipynb", "import matplotlib.pyplot as plt", *copies(code, count))


def downloads(site, count):
    site.write("docs/helper.py", "X = 1\n")
    site.write("docs/table.csv", "1,2\n" * 25_000)
    pages(DOWNLOAD, ".md", site, count)


def citations(site, count):
    site.write("docs/books.bib", "".join(copies(BOOK, count)))
    one_page("As {{ cite('b{n}') }} says.\n", site, count)


def exercises(site, count):
    head = "import numpy as np\nfrom chalkmark import exercise, experiment\n"
    site.write("gen/a.py", head + "".join(copies(EXERCISE, count)))
    one_page(TASK, site, count)


def animation(site, count):
    body = f"""
        figure, ax = plt.subplots()
        line, = ax.plot([0, {count}])
        return {{"film": FuncAnimation(figure, lambda n: line.set_ydata([0, n]), {count})}}
    """
    top = "import matplotlib.pyplot as plt; from matplotlib.animation import FuncAnimation"
    site.experiment("a", body, top)
    one_page("{{ figure(results.a.run.film, caption='A line.', alt='It rises.') }}", site, 1)


def shared(site, count):
    fit = "@shared\ndef fit():\n    return np.linalg.inv(np.random.rand(500, 500))\n"
    site.write("gen/fits.py", f"import numpy as np\nfrom chalkmark import shared\n{fit}")
    for number in range(count):
        site.experiment(f"m{number}", "return {'x': fits.fit().sum()}", "import fits")


def results(site, count):
    """One value in a hundred differs, by less than the tolerance."""
    for name, nudge in (("old", 0), ("new", 1e-12)):
        values = {f"v{n}": 1 + n + nudge * (n % 100 == 0) for n in range(count)}
        site.write(f"{name}.json", json.dumps({"a": {"run": values}}))


@dataclass
class Feature:
    title: str
    fill: Callable
    sizes: tuple[int, int]
    command: str = "build --strict"


prose = partial(pages, PAGE * 5, ".md")
FEATURES = [
    Feature("MyST pages", partial(pages, MYST, ".md"), (2, 20)),
    Feature("Quarto pages", partial(pages, QUARTO, ".qmd"), (2, 20)),
    Feature("Percent scripts", partial(pages, PERCENT, ".py"), (2, 20)),
    Feature("Downloads with a module and data", downloads, (2, 20)),
    Feature("Plots in a notebook", partial(one_notebook, PLOT), (10, 100)),
    Feature("Plotly charts", partial(one_notebook, PLOTLY), (5, 50)),
    Feature("Altair charts", partial(one_notebook, ALTAIR), (5, 50)),
    Feature("Frames of an animation", animation, (10, 100)),
    Feature("Modules that share a fit", shared, (2, 20)),
    Feature("Equations, theorems and references", partial(one_page, EQUATION), (20, 200)),
    Feature("Citations", citations, (50, 500)),
    Feature("Pairs of questions", partial(one_page, QUIZ), (20, 200)),
    Feature("Exercises, with their mutants", exercises, (2, 20)),
    Feature("Pages of prose, with their search index", prose, (20, 200)),
    Feature("The same through Zensical", prose, (20, 200), "build --strict --engine zensical"),
    Feature("Values in a diff", results, (10**4, 10**5), "diff old.json new.json --tolerance 1e-9"),
]


def each(folder):
    row("Seconds", "sizes", "small, cold", "large, cold", "small, again", "large, again")
    for index, feature in enumerate(FEATURES):
        sites = [Site.create(folder / f"{index}-{size}") for size in feature.sizes]
        for site, size in zip(sites, feature.sizes, strict=True):
            feature.fill(site, size)
        rounds = [cold_and_again(sites, feature.command.split()) for _ in range(LONG_RUNS)]
        sizes = "{:,} and {:,}".format(*feature.sizes)
        row(feature.title, sizes, *map(statistics.median, zip(*rounds, strict=True)))


def cold_and_again(sites, command):
    for site in sites:
        forget(site)
    return [seconds(lambda site=site: site.chalkmark(*command).succeeded()) for site in sites * 2]
