"""One generated site, written for each tool in the way that suits it best."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.timing import RUNS
from sites import REPOSITORY, Site

PEERS = REPOSITORY / ".venv/peers/bin"
SHARED = """\
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

MARK = "mark{mark}x"


def fitted(seed, index):
    X, y = make_moons(200, noise=0.25, random_state=seed)
    tree = DecisionTreeClassifier(random_state=0)
    models = [LogisticRegression(), KNeighborsClassifier(5), SVC(gamma=2), tree]
    return models[index].fit(X, y), X, y
"""
IMPORTS = """\
import matplotlib.pyplot as plt
from sklearn.inspection import DecisionBoundaryDisplay
import shared
"""
DISPLAY = """\
model, X, y = shared.fitted({seed}, {index})
figure, ax = plt.subplots()
DecisionBoundaryDisplay.from_estimator(
    model, X, grid_resolution={grid}, response_method="predict", alpha=0.3, ax=ax
)
ax.scatter(X[:, 0], X[:, 1], c=y)
"""
PROSE = "Each model draws its own boundary through the same two moons. " * 8


class Tool(Site):
    """`grid` is the resolution of every figure."""

    outputs = ("site",)
    code_folder = "."
    rounds = RUNS

    def __init__(self, root, grid, lessons=12):
        super().__init__(root, PEERS / "python")
        self.grid = grid
        self.env |= {"MPLBACKEND": "agg", "PYTHONPATH": str(self.root / self.code_folder)}
        self.env |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        self.env["PATH"] = f"{PEERS}{os.pathsep}{os.environ['PATH']}"
        self.set_up(lessons)
        self.share(0)
        for number in range(lessons):
            self.lesson(number, "First draft.", seed=number)

    def share(self, mark):
        self.write(f"{self.code_folder}/shared.py", SHARED.format(mark=mark))

    def write(self, name, content):
        """Leaves an unchanged file alone, for the tools that go by modification times."""
        path = self.root / name
        if not (path.exists() and path.read_text() == content):
            super().write(name, content.encode())

    def figures(self, seed):
        return [DISPLAY.format(seed=seed, index=index, grid=self.grid) for index in range(4)]

    def mkdocs(self, plugin):
        self.write(
            "mkdocs.yml",
            f"site_name: B\ntheme: {{name: material}}\nplugins:\n- search\n- {plugin}\n",
        )
        self.write("docs/index.md", "# Home\n")

    def clean(self):
        for name in self.outputs:
            shutil.rmtree(self.root / name, ignore_errors=True)

    def make(self):
        self.build().succeeded()

    def shows(self, text):
        pages = (self.root / self.outputs[0]).rglob("*.html")
        return sum(text in page.read_text("utf-8") for page in pages)


class Chalkmark(Tool):
    outputs = ("site", ".cache")
    code_folder = "gen"
    rounds = RUNS + 2

    def set_up(self, lessons):
        self.python, self.env = sys.executable, {"NO_MKDOCS_2_WARNING": "1"}
        self.mkdocs("chalkmark")

    def lesson(self, number, sentence, seed):
        code = IMPORTS + "from chalkmark import experiment, plot_regions\n"
        page = f"# Lesson {number}\n\n{sentence}\n"
        for index, body in enumerate(self.figures(seed)):
            if self.grid != 100:
                body = f"model, X, y = shared.fitted({seed}, {index})\n"
                body += "figure = plot_regions(model, X, y)\n"
            body += "return {'figure': figure, 'score': model.score(X, y), 'mark': shared.MARK}\n"
            code += f"@experiment\ndef m{index}():\n" + "".join(
                f"    {line}\n" for line in body.splitlines()
            )
            page += f"\n{PROSE}\n\n{{% set r = results.l{number}.m{index} %}}\n"
            page += "{{ r.mark }} {{ r.score }}\n\n"
            page += '{{ figure(r.figure, caption="Regions.", alt="Regions.") }}\n'
        self.write(f"gen/l{number}.py", code)
        self.write(f"docs/l{number}.md", page)


class MarkdownExec(Tool):
    def set_up(self, lessons):
        self.mkdocs("markdown-exec")
        with (self.root / "mkdocs.yml").open("a") as file:
            file.write("markdown_extensions: [pymdownx.superfences]\n")

    def lesson(self, number, sentence, seed):
        show = (
            "import io\nout = io.StringIO()\nfigure.savefig(out, format='svg')\nplt.close(figure)\n"
        )
        show += "print(shared.MARK, model.score(X, y), out.getvalue())\n"
        blocks = (
            f'{PROSE}\n\n```python exec="1" html="1"\n{IMPORTS}{body}{show}```\n'
            for body in self.figures(seed)
        )
        self.write(f"docs/l{number}.md", f"# Lesson {number}\n\n{sentence}\n\n" + "\n".join(blocks))


class Zensical(MarkdownExec):
    outputs = ("site", ".cache")
    server = "zensical"
    rounds = RUNS + 2

    def make(self):
        self.run("zensical", "build").succeeded()


class SphinxGallery(Tool):
    outputs = ("site", "gallery", "doctrees")
    server = ""

    def set_up(self, lessons):
        settings = {"examples_dirs": "examples", "gallery_dirs": "gallery", "parallel": 2}
        settings |= {"download_all_examples": False, "write_computation_times": False}
        extensions = (
            "extensions = ['sphinx_gallery.gen_gallery']\nexclude_patterns = ['examples', 'site']\n"
        )
        self.write("conf.py", f"{extensions}sphinx_gallery_conf = {settings}\n")
        self.write("index.rst", "Home\n====\n\n.. toctree::\n\n   gallery/index\n")
        self.write("examples/GALLERY_HEADER.rst", "Lessons\n=======\n")

    def lesson(self, number, sentence, seed):
        cells = (
            f"# %%\n# {PROSE}\n\n{body}print(shared.MARK, model.score(X, y))\n"
            for body in self.figures(seed)
        )
        head = f'"""\nLesson {number}\n==========\n\n{sentence}\n"""\n{IMPORTS}\n'
        self.write(f"examples/plot_l{number}.py", head + "\n".join(cells))

    def make(self):
        self.run("sphinx", "-q", "-j", "2", "-d", "doctrees", ".", "site").succeeded()


class MkdocsJupyter(Tool):
    outputs = ("site", ".cache")
    pages = "docs"
    rounds = 1  # A kernel for each lesson makes it ten times slower than the fastest.

    def set_up(self, lessons):
        self.mkdocs("mkdocs-jupyter: {execute: true, cache: true, include: ['*.ipynb']}")

    def lesson(self, number, sentence, seed):
        self.env.pop("MPLBACKEND", None)
        sources = [("markdown", f"# Lesson {number}\n\n{sentence}"), ("code", IMPORTS)]
        for body in self.figures(seed):
            sources += [
                ("markdown", PROSE),
                ("code", f"{body}print(shared.MARK, model.score(X, y))"),
            ]
        unrun = {"outputs": [], "execution_count": None}
        cells = [
            {"cell_type": kind, "metadata": {}, "source": text} | (unrun if kind == "code" else {})
            for kind, text in sources
        ]
        kernel = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python"}}
        document = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
        self.write(f"{self.pages}/l{number}.ipynb", json.dumps(document))


class JupyterBook(MkdocsJupyter):
    outputs = ("_build",)
    pages = "."
    server = ""

    def set_up(self, lessons):
        self.write(
            "_config.yml",
            "execute: {execute_notebooks: cache, timeout: 600}\nonly_build_toc_files: true\n",
        )
        chapters = "".join(f"- file: l{number}\n" for number in range(lessons))
        self.write("_toc.yml", f"format: jb-book\nroot: index\nchapters:\n{chapters}")
        self.write("index.md", "# Home\n")

    def make(self):
        command = [Path(PEERS, "jupyter-book"), "build", "-q", "."]
        subprocess.run(
            command, cwd=self.root, env=os.environ | self.env, check=True, capture_output=True
        )


class Quarto(MkdocsJupyter):
    outputs = ("_site", "_freeze", ".quarto")
    pages = "."
    server = ""

    def set_up(self, lessons):
        self.write(
            "_quarto.yml", "project: {type: website}\nexecute: {enabled: true, freeze: auto}\n"
        )
        self.write("index.md", "# Home\n")
        self.env["QUARTO_PYTHON"] = str(PEERS / "python")

    def lesson(self, number, sentence, seed):
        self.env.pop("MPLBACKEND", None)
        cells = (
            f"{PROSE}\n\n```{{python}}\n{IMPORTS}{body}print(shared.MARK, model.score(X, y))\n```\n"
            for body in self.figures(seed)
        )
        self.write(f"l{number}.qmd", f"# Lesson {number}\n\n{sentence}\n\n" + "\n".join(cells))

    def make(self):
        command = ["micromamba", "run", "-p", PEERS.parent.with_name("quarto"), "quarto", "render"]
        subprocess.run(
            command, cwd=self.root, env=os.environ | self.env, check=True, capture_output=True
        )


TOOLS = [Chalkmark, Zensical, MarkdownExec, SphinxGallery, MkdocsJupyter, JupyterBook, Quarto]
