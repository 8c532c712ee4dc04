"""Twelve lessons and 48 figures, built by each tool in turn."""

import statistics
import time
from collections import defaultdict

from benchmarks.timing import row, seconds, spread
from benchmarks.tools import TOOLS
from sites import wait_until

COLUMNS = ("cold", "unchanged", "sentence", "experiment")


def compare(folder):
    tools = [tool(folder / tool.__name__, grid=100) for tool in TOOLS]
    times = defaultdict(list)
    for run in range(max(tool.rounds for tool in tools)):
        for tool in [tool for tool in tools if run < tool.rounds]:
            for column, taken in zip(COLUMNS, one_round(tool, run), strict=True):
                times[tool, column].append(taken)
    row("Seconds", *COLUMNS, "after an imported module changes")
    medians = {key: statistics.median(values) for key, values in times.items()}
    for tool in tools:
        tool.share(1)
        tool.make()
        state = "fresh" if tool.shows("mark1x") == 12 else "stale"
        row(type(tool).__name__, *(medians[tool, column] for column in COLUMNS), state)
    ours, *others = tools
    fastest = {c: min(others, key=lambda peer, c=c: medians[peer, c]) for c in COLUMNS}
    ratios = (medians[fastest[c], c] / medians[ours, c] for c in COLUMNS)
    row("Fastest peer ÷ Chalkmark", *ratios, "")
    pairs = (zip(times[fastest[c], c], times[ours, c], strict=False) for c in COLUMNS)
    row("In single rounds", *(spread(theirs / own for theirs, own in each) for each in pairs), "")


def one_round(tool, run):
    tool.clean()
    yield seconds(tool.make)
    assert tool.shows("mark0x") == 12
    # Sphinx needs a second build to settle.
    tool.make()
    yield seconds(tool.make)
    tool.lesson(3, f"Draft {run} of many.", seed=3)
    yield seconds(tool.make)
    assert tool.shows(f"Draft {run} of many.")
    yield edit_experiment(tool, run)


def edit_experiment(tool, run):
    """From the save to the new page, under the tool's server if it has one."""

    def edit(version):
        tool.lesson(5, f"Version {run}.{version}.", seed=100 + 2 * run + version)

    if not tool.server:
        edit(0)
        return seconds(tool.make)
    with tool.serving() as server:
        server.shows("mark0x", "l5/")
        # The first edit warms the server, as an author's day soon would.
        for version in range(2):
            time.sleep(1)
            edit(version)
            text = f"Version {run}.{version}."
            taken = seconds(lambda text=text: wait_until(lambda: text in server.get("l5/"), 600))
    tool.make()
    return taken
