"""What an author waits for."""

import os
import shutil
from functools import partial

from benchmarks.timing import median_seconds, medians_by_turns, row
from sites import REPOSITORY, Site

# For the benchmarks in which one round takes minutes.
LONG_RUNS = int(os.environ.get("LONG_RUNS", "1"))


def copy_of_course(folder):
    for name in ("docs", "translations", "gen/course"):
        shutil.copytree(REPOSITORY / name, folder / name)
    shutil.copy(REPOSITORY / "mkdocs.yml", folder)
    return Site(folder)


def warm_course(folder):
    Site(REPOSITORY).build().succeeded()
    shutil.copytree(REPOSITORY / ".cache", folder / ".cache")
    return copy_of_course(folder)


def forget(site):
    for name in ("site", ".cache"):
        shutil.rmtree(site.root / name, ignore_errors=True)


def workers(folder):
    sites = [copy_of_course(folder / name) for name in "12"]
    for count, site in enumerate(sites, start=1):
        config = (site.root / "mkdocs.yml").read_text("utf-8")
        site.write(
            "mkdocs.yml", config.replace("lint: true", f"lint: true\n      workers: {count}")
        )

    def cold(site):
        forget(site)
        site.build().succeeded()

    one, two = medians_by_turns(*(partial(cold, site) for site in sites))
    row("Course, cold, s", "one worker", "two", "ratio", "unchanged")
    row("", one, two, one / two, median_seconds(sites[1].build))


def commands(folder):
    site = warm_course(folder / "course")
    row(
        "chalkmark run on the course, nothing changed, s",
        median_seconds(lambda: site.chalkmark("run").succeeded()),
    )
