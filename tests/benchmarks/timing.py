import os
import statistics
import time

RUNS = int(os.environ.get("RUNS", "3"))


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def median_seconds(action, runs=RUNS):
    return statistics.median(seconds(action) for _ in range(runs))


def medians_by_turns(*actions):
    """So that a busy machine slows them all alike."""
    runs = [list(map(seconds, actions)) for _ in range(RUNS)]
    return list(map(statistics.median, zip(*runs, strict=True)))


def spread(values):
    values = sorted(values)
    return f"{_text(values[0])} to {_text(values[-1])}"


def row(*cells):
    print("|", " | ".join(map(_text, cells)), "|", flush=True)


def _text(cell):
    if not isinstance(cell, float):
        return str(cell)
    return f"{cell:.3g}" if cell < 1000 else f"{cell:,.0f}"
