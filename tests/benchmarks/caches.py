"""What each cache saves when one sentence has been edited."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.authors import warm_course
from benchmarks.timing import median_seconds, row
from benchmarks.tools import Chalkmark

KINDS = (
    "none",
    "draft",
    "article",
    "themed",
    "notebook",
    "downloads",
    "deck",
    "compiled templates",
)


def caches(folder):
    sites = {
        "The course": (warm_course(folder / "course"), "docs/en/lessons/knn.md"),
        "12 lessons": (Chalkmark(folder / "small", grid=100), "docs/l3.md"),
    }
    row("Seconds, with this cache emptied", *KINDS)
    for name, (site, page) in sites.items():
        site.build().succeeded()
        row(name, *(median_seconds(partial(edit, site, page, kind), 5) for kind in KINDS))


def edit(site, page, kind):
    with (site.root / page).open("a") as file:
        file.write("\nOne more sentence.\n")
    compiled = Path(tempfile.gettempdir()).glob("_jinja2-cache-*/chalkmark-*")
    for path in compiled if " " in kind else site.root.glob(f".cache/chalkmark/{kind}-*"):
        path.unlink()
    site.build().succeeded()
