"""What a model makes of each node of a grid: twice the class, plus 1 where it is in doubt.

An SVM is in doubt inside its margin. Logistic regression and k-nearest neighbours never are.
"""

from functools import partial
from typing import Any

import numpy as np

from chalkmark import trace_regions
from course.models import OneVsOne
from course.models.arrays import Floats, Ints

from .fitting import Fit
from .resuming import Predict, resumable
from .stages import Ensemble

FEW_NODES = 10_000
SURE = 0.8  # a lower probability is doubt


def on_grid(fit: Fit, xs: Floats, ys: Floats, seconds: float) -> Ints:
    """(len(ys), len(xs)) zones. A fine grid may raise `OutOfTime` after `seconds`."""
    if isinstance(fit.classifier, Ensemble):
        totals = fit.classifier.leaves.on_grid(xs, ys)
        return likeliest(fit, fit.classifier.shares(totals)).reshape(len(ys), -1)
    predict: Predict = partial(_zones, fit)
    seeds = fit.points.X[fit.rows]
    if len(xs) * len(ys) > FEW_NODES:
        predict = resumable(predict, (fit.setup, fit.points, xs.tobytes(), ys.tobytes()), seconds)
        if not fit.setup.scaled:
            # Unequal scales make thin stripes with no point in them. A diagonal crosses these.
            seeds = np.vstack([seeds, np.column_stack([xs, ys]), np.column_stack([xs, ys[::-1]])])
    elif "degree" in fit.setup.in_use() and fit.setup.degree <= 3:
        # Asking such a model about every node is quicker than choosing which nodes to ask about.
        return predict(nodes(xs, ys)).reshape(len(ys), -1)
    return trace_regions(predict, seeds, xs, ys)


def nodes(xs: Floats, ys: Floats) -> Floats:
    """The (n, 2) places of a grid, row by row."""
    return np.array(np.meshgrid(xs, ys)).reshape(2, -1).T


def likeliest(fit: Fit, P: Floats) -> Ints:
    """The zones of (n, classes) probabilities."""
    winners = P.argmax(axis=1)
    zones: Ints = 2 * fit.model.classes_[winners] + (P[np.arange(len(P)), winners] < SURE)
    return zones


def _zones(fit: Fit, X: Floats) -> Ints:
    if fit.setup.model in ("logistic", "knn"):
        return 2 * np.asarray(fit.model.predict(X))
    if fit.setup.model == "svm":
        return np.asarray(svm_zones(fit, X))
    return likeliest(fit, fit.model.predict_proba(X))


def svm_zones(fit: Fit, X: Floats) -> Any:
    """A place is in the margin if a binary model gives the winning class less than 1 there."""
    if isinstance(fit.classifier, OneVsOne):
        winner, scores = fit.model.predict(X), fit.classifier.pair_scores(fit.model.features(X))
        first, second = np.array(fit.classifier.pairs_).T[:, None] == winner[:, None]
        return 2 * winner + (first & (scores < 1) | second & (scores > -1)).any(axis=1)
    # The scores also say who wins. Asking `predict` as well would double the time of a drag.
    scores = fit.model.decision_function(X)
    if scores.ndim == 1:
        return 2 * fit.model.classes_[(scores >= 0).astype(int)] + (np.abs(scores) < 1)
    return 2 * fit.model.classes_[scores.argmax(axis=1)] + (scores.max(axis=1) < 1)
