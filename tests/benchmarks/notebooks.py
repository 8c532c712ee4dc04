"""Twenty notebooks of a public course, executed and published from nothing by three tools.

They are the first twenty of the course in name order that have code, fetch nothing, and run under
nbclient without an error in `LIMIT` seconds of processor time. notebooks.txt keeps the commit and
the choice. Delete that file to choose again.
"""

import io
import itertools
import json
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import nbformat

from benchmarks.authors import LONG_RUNS
from benchmarks.timing import row, seconds
from benchmarks.tools import PEERS, Chalkmark, MkdocsJupyter, Quarto

COURSE = "https://github.com/INRIA/scikit-learn-mooc"
CHOICE = Path(__file__).with_suffix(".txt")
COUNT, LIMIT = 20, 20
# Only a run of the last cell puts this number on the page.
LAST_CELL, PROOF = "print(271828 * 314159)", str(271828 * 314159)


def public(folder):
    if not (clone := os.environ.get("NOTEBOOKS")):
        raise SystemExit(f"Run `git clone {COURSE}`, and set NOTEBOOKS to the clone's folder.")
    commit, *names = CHOICE.read_text().split() if CHOICE.exists() else ["HEAD"]
    commit = git(clone, "rev-parse", commit).decode().strip()
    archive = git(clone, "archive", commit, "notebooks", "datasets", "figures")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(course := folder / "course")
    if not names:
        peer = moved_in(MkdocsJupyter, course, [])
        fit = (p for p in sorted(course.glob("notebooks/*.ipynb")) if runs_offline(p, peer.env))
        names = [path.name for path in itertools.islice(fit, COUNT)]
        CHOICE.write_text("\n".join([commit, *names, ""]))
    assert len(names) == COUNT
    sites = [moved_in(tool, course, names) for tool in (Chalkmark, MkdocsJupyter, Quarto)]
    row("Twenty notebooks, cold, s", "Chalkmark", "mkdocs-jupyter", "ratio", "Quarto", "ratio")
    for number in range(1, LONG_RUNS + 1):
        ours, jupyter, quarto = (site.clean() or seconds(site.make) for site in sites)
        assert [site.shows(PROOF) for site in sites] == [COUNT] * 3
        row(f"Round {number}", ours, jupyter, jupyter / ours, quarto, quarto / ours)


def git(clone, *arguments):
    return subprocess.check_output(["git", "-C", clone, *arguments])


def read(path):
    """With the ids that its cells may lack."""
    notebook = nbformat.from_dict(json.loads(path.read_bytes()) | {"nbformat_minor": 5})
    for number, cell in enumerate(notebook.cells):
        cell.setdefault("id", f"cell-{number}")
    return nbformat.v4.to_notebook(notebook)


def runs_offline(path, variables):
    cells = read(path).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    if not code.strip() or re.search(r"\bfetch_|https?://", code):
        return False
    command, before = [PEERS / "jupyter-execute", f"--timeout={10 * LIMIT}", path], os.times()
    run = subprocess.run(command, env=os.environ | variables, capture_output=True)
    return run.returncode == 0 and os.times().children_user - before.children_user < LIMIT


def moved_in(tool, course, names):
    site = tool(course.with_name(tool.__name__), grid=100, lessons=0)
    site.env.pop("MPLBACKEND", None)
    pages = site.root / getattr(site, "pages", "docs")
    others = shutil.ignore_patterns("*.ipynb", "*.md", "*.py")
    shutil.copytree(course, pages, ignore=others, dirs_exist_ok=True)
    for name in names:
        notebook = read(course / "notebooks" / name)
        notebook.cells.append(nbformat.v4.new_code_cell(LAST_CELL))
        notebook.metadata.kernelspec.language = "python"  # Quarto stops without it.
        nbformat.write(notebook, pages / "notebooks" / name)
    return site
