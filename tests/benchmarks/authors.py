"""What an author waits for."""

import shutil
import time
from functools import partial

import psutil

from benchmarks.timing import median_seconds, medians_by_turns, row, seconds
from benchmarks.tools import Chalkmark
from sites import REPOSITORY, Site


def copy_of_course(folder):
    for name in ("docs", "translations", "gen/course"):
        shutil.copytree(REPOSITORY / name, folder / name)
    shutil.copy(REPOSITORY / "mkdocs.yml", folder)
    return Site(folder)


def warm_course(folder):
    Site(REPOSITORY).build().succeeded()
    shutil.copytree(REPOSITORY / ".cache", folder / ".cache")
    return copy_of_course(folder)


def workers(folder):
    sites = [copy_of_course(folder / name) for name in "12"]
    for count, site in enumerate(sites, start=1):
        config = (site.root / "mkdocs.yml").read_text("utf-8")
        site.write(
            "mkdocs.yml", config.replace("lint: true", f"lint: true\n      workers: {count}")
        )

    def cold(site):
        shutil.rmtree(site.root / ".cache", ignore_errors=True)
        site.build().succeeded()

    one, two = medians_by_turns(*(partial(cold, site) for site in sites))
    row("Course, cold, s", "one worker", "two", "ratio", "unchanged")
    row("", one, two, one / two, median_seconds(sites[1].build))


def peak_megabytes(site):
    """Proportional set sizes, so that pages which forked workers share count once."""
    peak = 0
    with site.start("mkdocs", "build", "-q") as build:
        while build.poll() is None:
            try:
                root = psutil.Process(build.pid)
                peak = max(
                    peak, sum(p.memory_full_info().pss for p in (root, *root.children(True)))
                )
            except psutil.Error:
                continue
            time.sleep(0.05)
    return peak / 2**20


def scale(folder):
    sites = {n: Chalkmark(folder / str(n), grid=513, lessons=n) for n in (12, 120)}
    cold = medians_by_turns(*(partial(afresh, site) for site in sites.values()))
    warm = medians_by_turns(*(site.make for site in sites.values()))
    row("Lessons", "cold, s", "unchanged, s", "cold, MB", "unchanged, MB")
    for (lessons, site), *times in zip(sites.items(), cold, warm, strict=True):
        site.clean()
        row(lessons, *times, peak_megabytes(site), peak_megabytes(site))


def afresh(site):
    site.clean()
    site.make()


def commands(folder):
    site = warm_course(folder / "course")
    row(
        "chalkmark run on the course, nothing changed, s",
        median_seconds(lambda: site.chalkmark("run").succeeded()),
    )
    for cells in (10, 100):
        book = Site.create(folder / str(cells))
        plots = (f"plt.plot([0, {number}]);" for number in range(cells))
        book.notebook("docs/lab.ipynb", "import matplotlib.pyplot as plt", *plots)
        cold = seconds(lambda book=book: book.build().succeeded())
        row(f"A notebook of {cells} plots, cold and unchanged, s", cold, median_seconds(book.build))
