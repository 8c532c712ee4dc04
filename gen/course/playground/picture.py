"""A model's picture, as SVG path data in a square of `SIDE` units. app.css styles each kind."""

import math
from typing import NamedTuple

import numpy as np

from chalkmark import region_paths
from course.models import Node
from course.models.arrays import Floats

from . import zones
from .axes import View
from .fitting import Fit
from .leaves import Leaves, boxed
from .setup import GAUSSIAN

SIDE = 1000
BEYOND = 3  # cells of the grid outside each edge, where the regions' outlines close unseen
MOST_TOTALS = 1_200_000  # nodes times classes, for a model that fills every node


class Mark(NamedTuple):
    kind: str
    path: str
    label: int = -1  # the class whose colour it has
    strength: float = 1


def marks(fit: Fit, view: View, size: int, seconds: float = math.inf) -> list[Mark]:
    """What is drawn under the points, from the bottom up."""
    model = fit.setup.model
    if root := lone_tree(fit):
        return tree_regions(fit, Leaves.of(root), view) + _splits(root, view)
    return _regions(fit, view, size, seconds) + (_clouds(fit, view) if model in GAUSSIAN else [])


def lone_tree(fit: Fit) -> Node | None:
    """The tree that is drawn by itself, if any is."""
    root: Node | None = None
    if fit.setup.model == "tree":
        root = fit.classifier.root_
    elif fit.setup.model == "forest" and 0 < fit.setup.tree <= fit.classifier.stage:
        root = fit.classifier.model.trees_[fit.setup.tree - 1].root_
    return root


def grid_lines(fit: Fit, view: View, size: int) -> tuple[Floats, Floats]:
    """The xs and ys at which a model is asked: `size` of each, or as many as it has room for."""
    if fit.setup.model in ("forest", "boosting"):
        size = min(size, int((MOST_TOTALS / len(fit.model.classes_)) ** 0.5))
    spare = _spare(size)
    xs, ys = (low + (high - low) * np.linspace(-spare, 1 + spare, size) for low, high in view)
    return xs, ys


def _spare(size: int) -> float:
    return BEYOND / (size - 1 - 2 * BEYOND)


def _regions(fit: Fit, view: View, size: int, seconds: float) -> list[Mark]:
    xs, ys = grid_lines(fit, view, size)
    spare = _spare(len(xs))
    frame = (-spare * SIDE, (1 + spare) * SIDE, (1 + spare) * SIDE, -spare * SIDE)
    labels, doubted = np.divmod(zones.on_grid(fit, xs, ys, seconds), 2)
    sure = regions = region_paths(labels, frame)
    if doubted.any():
        sure = region_paths(np.where(doubted, -1, labels), frame) if not doubted.all() else {}
    found = [Mark("region", path, label) for label, path in regions.items()]
    found += [Mark("sure", path, label) for label, path in sure.items()]
    if fit.setup.model == "svm":
        found += [Mark("margin", path) for path in sure.values()]
    # The last region has no border that another does not share.
    return found + [Mark("border", path) for path in list(regions.values())[:-1]]


def tree_regions(fit: Fit, leaves: Leaves, view: View) -> list[Mark]:
    labels, doubted = np.divmod(zones.likeliest(fit, leaves.values), 2)
    return [
        Mark(kind, rectangles(leaves.boxes[chosen & (labels == label)], view), label)
        for kind, chosen in {"region": doubted >= 0, "sure": doubted == 0}.items()
        for label in sorted(set(labels[chosen].tolist()))
    ]


def _splits(root: Node, view: View) -> list[Mark]:
    """Each question as a line across its box. The earlier it is asked, the heavier."""
    lines: dict[int, list[list[float]]] = {}
    for node, box in boxed(root):
        if node.children:
            box[2 * node.feature : 2 * node.feature + 2] = node.threshold, node.threshold
            lines.setdefault(min(node.depth, 4), []).append(box)
    return [
        Mark("split", rectangles(np.array(boxes), view), strength=0.7**depth)
        for depth, boxes in lines.items()
    ]


def _clouds(fit: Fit, view: View) -> list[Mark]:
    """Each class's Gaussian, at one and at two standard deviations."""
    angles, model, found = np.linspace(0, 2 * np.pi, 72, endpoint=False), fit.classifier, []
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for label, mu, Sigma in zip(model.classes_, model.means_, model.covariances_, strict=True):
        for deviations in (1, 2):
            places = mu + deviations * circle @ np.linalg.cholesky(Sigma).T
            if fit.setup.scaled:
                places = places * fit.model.steps[0].scale_ + fit.model.steps[0].mean_
            path = "".join(f" {x:g} {y:g}" for x, y in _placed(places, view).tolist())
            found.append(Mark("cloud", f"M{path}z", int(label), 1 / deviations))
    return found


def rectangles(boxes: Floats, view: View) -> str:
    corners = np.hstack([_placed(boxes[:, end::2], view) for end in (0, 1)]).clip(-9, SIDE + 9)
    return "".join(f"M{x:g} {y:g}H{x2:g}V{y2:g}H{x:g}z" for x, y, x2, y2 in corners.tolist())


def _placed(places: Floats, view: View) -> Floats:
    (left, right), (bottom, top) = view
    placed: Floats = SIDE * (places - [left, top]) / [right - left, bottom - top]
    return placed.round(1)
