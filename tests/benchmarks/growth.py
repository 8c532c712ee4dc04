"""Ten times as much of one thing. The site is built from nothing, then its slides and its book."""

import contextlib
import statistics
import threading

import psutil

from benchmarks.authors import LONG_RUNS, forget
from benchmarks.timing import row, seconds
from benchmarks.tools import Chalkmark
from sites import Site


def lessons(site, count):
    Chalkmark(site.root, grid=513, lessons=count)


def cells(site, count):
    """Every tenth draws."""
    code = [f"{n} ** 2" if n % 10 else f"plt.plot([0, {n}]);" for n in range(count)]
    parts = [part for n, cell in enumerate(code) for part in (f"md:## Step {n}\n\nWords.", cell)]
    site.notebook("docs/l0.ipynb", "md:# Cells", "import matplotlib.pyplot as plt", *parts)


def frames(site, count):
    body = f"""
        rows, x = [], np.linspace(0, 1, 200)
        for k in range({count}):
            figure = Figure()
            figure.subplots().plot(x, np.sin(k * x))
            rows.append({{"k": k, "figure": figure}})
        return {{"rows": rows}}
    """
    site.experiment("waves", body, "import numpy as np; from matplotlib.figure import Figure")
    words = 'label="k", caption="Waves.", alt="A wave."'
    slider = f'{{{{ slider(results.waves.run.rows, over="k", start=0, {words}) }}}}'
    site.write("docs/l0.md", f"# Frames\n\n{slider}\n")


def printed_lines(site, count):
    site.notebook("docs/l0.ipynb", "md:# Lines", f"for n in range({count}): print('epoch', n)")


def progress_steps(site, count):
    bar = f"for n in range({count}): print(f'\\r{{n:8}} [{{\"#\" * (n % 40):40}}]', end='')"
    site.notebook("docs/l0.ipynb", "md:# Progress", bar)


SIZES = {lessons: 12, cells: 100, frames: 20, printed_lines: 2_000, progress_steps: 200_000}


def whole_site(site):
    site.configure(", numbered: ['l*']", results=False)
    forget(site)
    site.build("--strict").succeeded()


def slides(site):
    site.configure(", numbered: ['l*'], slides: true", results=False)
    site.build("--strict").succeeded()
    assert (site.root / "site/l0/slides/index.html").exists()


def book(site):
    site.chalkmark("pdf", "book.pdf").succeeded()


def tenfold(folder):
    row("Ten times the", "output", "small, s", "large, s", "ratio", "peak, MB")
    for fill, size in SIZES.items():
        sites = [Site.create(folder / f"{fill.__name__}-{n}") for n in (size, 10 * size)]
        for site, count in zip(sites, (size, 10 * size), strict=True):
            fill(site, count)
        outputs = {"site": whole_site, "slides": slides, "book": book}
        rounds = [
            {name: [measured(make, site) for site in sites] for name, make in outputs.items()}
            for _ in range(LONG_RUNS)
        ]
        for name in outputs:
            small, large = (statistics.median(r[name][side][0] for r in rounds) for side in (0, 1))
            peak = max(each[name][1][1] for each in rounds)
            title = f"{fill.__name__.replace('_', ' ')}, from {size:,}"
            row(title, name, small, large, large / small, peak // 2**20)


def measured(make, site):
    """Seconds, and the most bytes in use. Pages that forked workers share count once."""
    ended, sizes = threading.Event(), []

    def watch():
        while not ended.wait(0.1):
            with contextlib.suppress(psutil.Error):
                processes = psutil.Process().children(recursive=True)
                sizes.append(sum(each.memory_full_info().pss for each in processes))

    threading.Thread(target=watch).start()
    try:
        return seconds(lambda: make(site)), max(sizes)
    finally:
        ended.set()
