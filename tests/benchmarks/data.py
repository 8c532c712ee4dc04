"""An unchanged build beside a gigabyte of data, which jobs read out of Python's sight."""

import os
import shutil
import time
from functools import partial

from benchmarks.timing import medians_by_turns, row
from benchmarks.tools import Chalkmark
from sites import Site

BYTES, COUNTS, IN_A_FOLDER = 10**9, (4, 1_000, 10_000, 50_000), 1_000
READERS = {
    "rust": ("pl.scan_csv('data/**/*.csv').select(pl.len()).collect().item()", "polars as pl"),
    "process": ("len(subprocess.check_output(['find', 'data', '-name', '*.csv']))", "subprocess"),
}


def beside(folder):
    bare = with_data(folder / "bare", 1, 100)
    row("Files in 1 GB", "unchanged, s", "with 100 bytes, s", "ratio")
    for count in COUNTS:
        site = with_data(folder / str(count), count, BYTES // count)
        heavy, light = medians_by_turns(partial(unchanged, site), partial(unchanged, bare))
        row(f"{count:,}", heavy, light, heavy / light)
        with (site.root / "data/0/0.csv").open("r+b") as file:
            file.seek(len("n\n"))
            file.write(b"y")
        assert site.build().succeeded().ran == set(READERS)
        shutil.rmtree(site.root)


def with_data(root, count, size):
    """The peers' twelve lessons and the readers, built until nothing is left to do."""
    site = Chalkmark(root, grid=513)
    for name, (expression, module) in READERS.items():
        Site(root).experiment(name, f"return {{'x': {expression}}}", f"import {module}")
    line = b"x" * 48 + b"\n"
    content = b"n\n" + line * (size // len(line))
    for number in range(count):
        path = root / f"data/{number // IN_A_FOLDER}/{number}.csv"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    os.sync()
    # A file's times are not trusted in its first two seconds.
    time.sleep(2)
    site.make()
    unchanged(site)
    return site


def unchanged(site):
    assert not site.build().succeeded().ran
