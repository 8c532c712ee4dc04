"""A network's weights that a reader has set by hand. setup.py says how a link spells them."""

from course.models.network import Layers

from .setup import ModelSetup

type Place = tuple[int, int, int]  # layer, from, to
type Changes = dict[int, dict[Place, float]]  # for each epoch that has any, in order
type Weights = tuple[Layers, Layers]  # W and b


def changes(setup: ModelSetup, classes: int) -> Changes:
    """Those that this network has a place for."""
    found: Changes = {}
    for epoch, place, value in _entries(setup):
        if _exists(place, setup, classes):
            found.setdefault(epoch, {})[place] = value
    return dict(sorted(found.items()))


def strays(setup: ModelSetup, classes: int) -> int:
    """How many others there are, as when a class has gone, and its score with it."""
    return sum(not _exists(place, setup, classes) for _, place, _ in _entries(setup))


def applied(values: dict[Place, float], W: Layers, b: Layers) -> Weights:
    W, b = [each.copy() for each in W], [each.copy() for each in b]
    for (layer, source, unit), value in values.items():
        row = W[layer - 1][source - 1] if source else b[layer - 1]
        row[unit - 1] = value
    return W, b


def _entries(setup: ModelSetup) -> list[tuple[int, Place, float]]:
    rows = (entry.split(",") for entry in setup.weights.split(";") if entry)
    return [(int(at), (int(n), int(i), int(j)), float(value)) for at, n, i, j, value in rows]


def _exists(place: Place, setup: ModelSetup, classes: int) -> bool:
    layer, source, unit = place
    sizes = [len(setup.inputs.split(",")), *setup.layers, 1 if classes == 2 else classes]
    return layer < len(sizes) and source <= sizes[layer - 1] and unit <= sizes[layer]
