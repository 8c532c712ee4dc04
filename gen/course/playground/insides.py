"""What a model has to show besides its regions: questions, single trees, units and curves."""

import math
from typing import Any

import numpy as np

from course.models.arrays import Floats
from course.models.softmax import outputs

from .axes import View
from .fitting import Fit
from .messages import message
from .picture import Mark, lone_tree, rectangles, tree_regions
from .stages import Staged
from .zones import nodes

type Json = dict[str, Any]

CURVE_POINTS = 150
LISTED_DEPTH = 5
GALLERY = 8  # trees that are shown at once
TILE = 32  # nodes along the side of a unit's picture


def describe(fit: Fit, view: View) -> Json:
    parts = {"tree": _questions, "forest": _forest, "boosting": _rounds, "network": _units}
    found = parts[fit.setup.model](fit, view) if fit.setup.model in parts else {}
    return found | ({"curve": _curve(fit.classifier)} if isinstance(fit.classifier, Staged) else {})


def _curve(model: Staged) -> Json:
    """The cost on training and test points, at some of the stages up to this one."""
    stages = np.linspace(1, model.stage, min(model.stage, CURVE_POINTS)).round().astype(int)
    costs = [model.records[stage - 1].costs for stage in stages.tolist()]
    return {"stages": stages.tolist(), "costs": np.transpose(costs).tolist()}


def _questions(fit: Fit, _: View) -> Json:
    """The top of a tree: each node's depth, the answer that leads to it, and its points."""
    all_nodes, answers, listed = fit.classifier.nodes_, {}, []
    for node in all_nodes:
        if node.depth <= LISTED_DEPTH:
            for above, child in enumerate(node.children):
                answers[child] = [node.feature, bool(above), node.threshold]
            entry = {
                "depth": node.depth,
                "answer": answers.get(node),
                "label": int(fit.model.classes_[node.value.argmax()]),
                "most": round(node.n * float(node.value.max())),
                "total": node.n,
                "cut": bool(node.children) and node.depth == LISTED_DEPTH,
            }
            listed.append(entry)
    size = [sum(not node.children for node in all_nodes), max(node.depth for node in all_nodes)]
    return {"branches": listed, "facts": [message("tree-size", *size)]}


def _forest(fit: Fit, view: View) -> Json:
    forest, root, facts = fit.classifier, lone_tree(fit), []
    first = (fit.setup.tree - 1) // GALLERY * GALLERY if root else 0
    gallery = [
        {"number": nth + 1, "marks": tree_regions(fit, forest.added[nth][0], view)}
        for nth in range(first, min(first + GALLERY, forest.stage))
    ]
    if not math.isnan(score := forest.out_of_bag[forest.stage - 1]):
        facts.append(message("out-of-bag", f"{score:.1%}"))
    if root:
        facts.append(message("lone-tree", fit.setup.tree))
    if root and (total := int(fit.points.test.sum())):
        guesses = fit.model.classes_[root.predict(fit.points.X[fit.points.test]).argmax(axis=1)]
        right = int((guesses == fit.points.y[fit.points.test]).sum())
        facts.append(message("lone-score", right, total))
    return {"gallery": gallery, "facts": facts}


def _rounds(fit: Fit, view: View) -> Json:
    """The latest trees, each tinted by the class whose score it raises, and by how much."""
    boosted, labels, gallery = fit.classifier, fit.model.classes_.tolist(), []
    first = max(0, boosted.stage - max(1, GALLERY // len(boosted.added[0])))
    for nth in range(first, boosted.stage):
        for column, tree in enumerate(boosted.added[nth]):
            up, down = (labels[1], labels[0]) if len(labels) == 2 else (labels[column], -1)
            moves = tree.values[:, column] / boosted.model.rate_
            marks = [
                Mark(
                    "move",
                    rectangles(box[None], view),
                    up if move > 0 else down,
                    math.tanh(abs(move)),
                )
                for box, move in zip(tree.boxes, moves.tolist(), strict=True)
            ]
            gallery.append({"number": nth + 1, "marks": marks, "label": up if down < 0 else None})
    return {"gallery": gallery}


def _units(fit: Fit, view: View) -> Json:
    """Each input, hidden unit and output across the view, from the top left, and the weights."""
    (left, right), (bottom, top) = view
    middles = (np.arange(TILE) + 0.5) / TILE
    X = nodes(left + (right - left) * middles, top + (bottom - top) * middles)
    inputs, *hidden, T = fit.classifier.layers(np.asarray(fit.model.features(X)))
    bounded = fit.setup.activation in ("tanh", "sigmoid")
    tiles = [_shades(inputs, False), *(_shades(layer, bounded) for layer in hidden)]
    tiles.append(_shades(2 * outputs(T) - 1, True))
    W, b = fit.classifier.weights
    numbers = {"weights": [each.round(3).tolist() for each in W]}
    numbers["biases"] = [each.round(3).tolist() for each in b]
    labels = fit.model.classes_.tolist()
    names = {"inputs": fit.setup.inputs.split(","), "outputs": labels[len(labels) == 2 :]}
    facts = []
    if fit.setup.has_l1:
        flat = np.concatenate(W, axis=None)
        facts.append(message("zero-weights", int(np.sum(flat == 0)), len(flat)))
    if epochs := fit.classifier.changes:
        facts.append(message("set-by-hand", ", ".join(map(str, epochs))))
    return {"network": {"tiles": tiles} | numbers | names, "facts": facts}


def _shades(values: Floats, bounded: bool) -> bytes:
    """A signed byte for each node, unit after unit. 127 is 1, or else the unit's largest."""
    largest = 1 if bounded else np.maximum(np.abs(values).max(axis=0), 1e-300)
    return bytes(np.rint(127 * values / largest).astype(np.int8).T.tobytes())
