"""Nothing that the course says rests on rounding: it says the same of data moved by 1e-12."""

import json
import re
import shutil
from pathlib import Path

import pytest

from chalkmark.compare import differences, read_results
from sites import REPOSITORY, Site, course_pages, read_page

SEED = 1
# Their few points are typed in, to be checked by hand, so the nudge passes them by.
TYPED_IN = {"no_free_lunch"}
# These report only counts and accuracies, which a nudge should not move.
COUNTS_ONLY = {"choosing_a_model", "confusion_matrix", "home", "model_contest"}
COUNTS_ONLY |= {"neural_networks", "real_data", "trees"}
# Nor does it move a formula of given numbers, or the losses of trees, which see only ranks.
EXACT = {"bayes", "sigmoid", "ensembles"}
# In each lab's last cell, so that the build fails if the nudge has passed the lab by.
LAB_WITNESS = 'assert sum(__import__("nudge").moved)\n'
WITNESS = """
@experiment
def nudges():
    return {"moved": sum(__import__("nudge").moved)}
"""
PAGES = [page for page in course_pages("en") + course_pages("zh") if not page.startswith("manual/")]


def preamble(seed: int) -> str:
    return f'__import__("nudge").install({seed})\n'


def nudged_copy(root: Path, seed: int) -> Site:
    for folder in ("docs", "translations", "gen/course"):
        shutil.copytree(REPOSITORY / folder, root / folder)
    shutil.copy(REPOSITORY / "mkdocs.yml", root)
    shutil.copy(Path(__file__).with_name("nudge.py"), root / "gen")
    site = Site(root)
    for module in root.glob("gen/course/experiments/*.py"):
        addition = preamble(seed) if module.stem == "__init__" else WITNESS
        module.write_text(module.read_text("utf-8") + addition, "utf-8")
    for lab in root.glob("docs/en/labs/*.ipynb"):
        notebook = json.loads(lab.read_bytes())
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        cells[0]["source"].insert(0, preamble(seed))
        cells[-1]["source"].insert(0, LAB_WITNESS)
        lab.write_text(json.dumps(notebook, indent=1), "utf-8")
    for lab in root.glob("docs/en/labs/*.md"):
        text = lab.read_text("utf-8")
        *_, last = re.finditer(r"```\{python\}\n(?:#\|.*\n)*", text)
        lab.write_text(text[: last.end()] + LAB_WITNESS + text[last.end() :], "utf-8")
    for page in root.glob("docs/en/[lp]*/*.md"):
        hidden = f"```{{python}}\n#| include: false\n{preamble(seed)}```\n\n"
        head, fence, rest = page.read_text("utf-8").partition("\n```{python}")
        if fence:
            page.write_text(f"{head}\n{hidden}{fence}{rest}", "utf-8")
            chinese = root / "docs/zh" / page.relative_to(root / "docs/en")
            head, call, rest = chinese.read_text("utf-8").partition("\n{{ cell(")
            chinese.write_text(f"{head}\n{{{{ cell() }}}}\n{call}{rest}", "utf-8")
    return site


def lines(folder: Path, url: str) -> list[str]:
    """What a reader sees or hears: prose, tables, every frame, outputs and descriptions."""
    article = read_page(folder, url).select_one("article")
    described = [part["aria-label"] for part in article.select("[aria-label]")]
    text = article.get_text().replace(preamble(SEED), "").replace(LAB_WITNESS, "")
    return text.splitlines() + described


# One test, so that the copy is built once however the tests are shared among processes.
def test_the_course_says_the_same_of_nudged_data(
    course: Path, tmp_path: Path, subtests: pytest.Subtests
) -> None:
    site = nudged_copy(tmp_path, SEED)
    site.build("--strict").succeeded()  # so every claim holds, and each quiz has one answer

    before, after = read_results(course / "results.json"), site.results()
    modules = [name for name in after if "/" not in name]
    moved = {name: after[name].pop("nudges")["moved"] for name in modules}
    unchanged = {name for name in modules if not any(differences(before[name], after[name], 0))}
    with subtests.test("the nudge reaches every experiment that loads or draws data"):
        assert {name for name in modules if not moved[name]} == TYPED_IN
        assert unchanged <= TYPED_IN | COUNTS_ONLY | EXACT

    for url in PAGES:
        with subtests.test(url):
            assert lines(tmp_path / "site", url) == lines(course, url)
