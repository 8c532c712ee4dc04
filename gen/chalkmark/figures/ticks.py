"""Spares matplotlib the making of ticks, which is a third of the time that it takes to draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from matplotlib.axis import Axis, Tick, XTick, YTick
from matplotlib.figure import Figure

_PARTS = ("tick1line", "tick2line", "gridline", "label1", "label2")


@contextmanager
def ready_ticks(figure: Figure) -> Iterator[None]:
    """Lend each axis the ticks that it lacks, as shallow copies of its first.

    Matplotlib would build each anew and then give it the first one's style. The copies share that
    style instead, so they are taken back before an author can change one of them.
    """
    lent: list[tuple[list[Tick], int]] = []
    for axis in _drawn_axes(figure):
        ticks = axis.majorTicks
        if type(ticks[0]) in (XTick, YTick):
            lent.append((ticks, len(ticks)))
            ticks += [_twin(ticks[0]) for _ in axis.get_majorticklocs()[len(ticks) :]]
    try:
        yield
    finally:
        for ticks, own in lent:
            del ticks[own:]


def _drawn_axes(figure: Figure) -> Iterator[Axis]:
    for axes in figure.axes:
        if axes.name == "rectilinear" and axes.get_visible() and axes.axison:
            yield from (axis for axis in (axes.xaxis, axes.yaxis) if axis.get_visible())


def _twin(tick: Tick) -> Tick:
    twin = copy(tick)
    for name in _PARTS:
        setattr(twin, name, copy(getattr(tick, name)))
    return twin
