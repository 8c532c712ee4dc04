"""Twelve lessons and 48 figures, built by each tool in turn."""

import statistics
from collections import defaultdict

from benchmarks.timing import RUNS, row, seconds
from benchmarks.tools import TOOLS, Chalkmark, MarkdownExec, MkdocsJupyter, SphinxGallery
from sites import wait_until

COLUMNS = ("cold, 100²", "cold, 513²", "unchanged", "sentence", "experiment")


def compare(folder):
    coarse = [tool(folder / f"{tool.__name__}-100", grid=100) for tool in TOOLS]
    fine = [tool(folder / f"{tool.__name__}-513", grid=513) for tool in TOOLS]
    times = defaultdict(list)
    for run in range(RUNS):
        for tool, sharp in zip(coarse, fine, strict=True):
            for column, site in zip(COLUMNS, (tool, sharp), strict=False):
                site.clean()
                times[tool, column].append(seconds(site.make))
                assert site.shows("mark0x") == 12
            # Sphinx needs a second build to settle.
            tool.make()
            times[tool, "unchanged"].append(seconds(tool.make))
            tool.lesson(3, f"Draft {run} of many.", seed=3)
            times[tool, "sentence"].append(seconds(tool.make))
            assert tool.shows(f"Draft {run} of many.")
            times[tool, "experiment"].append(edit_experiment(tool, run))
    row("Seconds", *COLUMNS, "after an imported module changes")
    medians = {key: statistics.median(values) for key, values in times.items()}
    for tool in coarse:
        tool.make()
        tool.share(1)
        tool.make()
        state = "fresh" if tool.shows("mark1x") == 12 else "stale"
        row(type(tool).__name__, *(medians[tool, column] for column in COLUMNS), state)
    ours, *others = coarse
    ratios = (min(medians[peer, c] for peer in others) / medians[ours, c] for c in COLUMNS)
    row("Fastest peer ÷ Chalkmark", *ratios, "")


def cold(folder):
    """The two narrowest ratios again, from more runs and without the slow tools in between."""
    tools = Chalkmark, MarkdownExec, SphinxGallery
    row("Cold, s", *(tool.__name__ for tool in tools), "ratio", "lowest round", "highest")
    for grid in (100, 513):
        sites = [tool(folder / f"{tool.__name__}-{grid}", grid=grid) for tool in tools]
        rounds = [[site.clean() or seconds(site.make) for site in sites] for _ in range(3 * RUNS)]
        ours, *theirs = map(statistics.median, zip(*rounds, strict=True))
        ratios = [min(peers) / own for own, *peers in rounds]
        row(f"{grid}²", ours, *theirs, min(theirs) / ours, min(ratios), max(ratios))


def edit_experiment(tool, run):
    """From the save to the new page, under the tool's server if it has one."""

    def edit(version):
        tool.lesson(5, f"Version {run}.{version}.", seed=100 + 2 * run + version)

    if type(tool) not in (Chalkmark, MarkdownExec, MkdocsJupyter):
        edit(0)
        return seconds(tool.make)
    with tool.serving() as server:
        # The first edit warms the server, as an author's day soon would.
        for version in range(2):
            edit(version)
            text = f"Version {run}.{version}."
            taken = seconds(lambda text=text: wait_until(lambda: text in server.get("l5/"), 600))
    tool.make()
    return taken
