"""From settings and points to a fitted model."""

import math
import time
import warnings
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from course.models import ConvergenceWarning, OneVsOne, Pipeline
from course.models.arrays import Ints
from course.models.checks import FlatCloudError

from . import by_hand
from .building import build
from .messages import Message, Problem, message
from .paced import Paced
from .points import ADDED, Points
from .setup import GAUSSIAN, STAGES, ModelSetup
from .stages import Staged

MAX_TRAINING_ROWS = (
    dict.fromkeys(["logistic", *GAUSSIAN], 20_000)
    | {"knn": 5000}
    | dict.fromkeys(["svm", "tree", *STAGES], 1000)
)
MAX_ROWS_WITH_POWERS = 1000  # degree 20 makes 231 features


@dataclass(frozen=True)
class Fit:
    """A model that can predict, though it may have more to learn."""

    setup: ModelSetup  # as it was used, which may be with a smaller k
    model: Pipeline
    points: Points
    rows: Ints  # the points that it learns from
    limits: list[Message]

    @property
    def classifier(self) -> Any:
        return self.model.steps[-1]

    @property
    def members(self) -> list[Any]:
        """The classifier, or its binary models."""
        return getattr(self.classifier, "estimators_", [self.classifier])

    @property
    def unfinished(self) -> list[Paced]:
        return [each for each in self.members if isinstance(each, Paced) and not each.finished]

    @property
    def notes(self) -> list[Message]:
        if self.unfinished or getattr(self.model, "converged_", True):
            return self.limits
        return [*self.limits, message("unsettled")]

    @property
    def scored(self) -> Ints:
        """The points that it learns from, and then the test points."""
        return np.concatenate([self.rows, np.flatnonzero(self.points.test)])

    def advance(self, seconds: float = math.inf) -> Fit:
        """Learn for about this long. However the work is cut up, the result is the same."""
        deadline = time.perf_counter() + seconds
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            while waiting := self.unfinished:
                min(waiting, key=lambda member: member.steps).advance()
                if time.perf_counter() >= deadline:
                    break
        return self

    def aimed_at(self, setup: ModelSetup) -> Fit:
        """The same training, for another number of trees, rounds or epochs."""
        self.classifier.goal = getattr(setup, STAGES[setup.model])
        return replace(self, setup=setup)

    def predictions(self) -> Ints:
        """The class that it gives each of the `scored` points."""
        if isinstance(self.classifier, Staged):
            return self.classifier.record.predictions
        return np.asarray(self.model.predict(self.points.X[self.scored]))

    def support(self) -> Ints:
        """The points that are support vectors, of any of the binary models."""
        if self.setup.model != "svm":
            return self.rows[:0]
        members = self.members
        seen = [self.rows] * len(members)
        if isinstance(self.classifier, OneVsOne):
            labels, pairs = self.points.y[self.rows], combinations(self.model.classes_, 2)
            seen = [self.rows[np.isin(labels, pair)] for pair in pairs]
        found = [rows[svm.support_] for rows, svm in zip(seen, members, strict=True)]
        return np.unique(np.concatenate(found))


def begin(setup: ModelSetup, points: Points) -> Fit:
    """Start to fit the whole pipeline, scaling included, to training rows alone."""
    rows = training_rows(setup, points)
    X, y = points.X[rows], points.y[rows]
    if (classes := len(np.unique(y))) < 2:
        raise Problem("two-classes")
    limits = []
    if len(rows) < (available := int(np.count_nonzero(~points.test))):
        limits.append(message("sampled", available, len(rows)))
    if setup.model == "knn" and setup.k > len(rows):
        setup = replace(setup, k=len(rows))
        limits.append(message("smaller-k", setup.k))
    if setup.model == "network" and (strays := by_hand.strays(setup, classes)):
        limits.append(message("stray-weights", strays))
    try:
        begun = Fit(setup, build(setup, classes).fit(X, y), points, rows, limits)
    except FlatCloudError:
        raise Problem("flat") from None
    if not isinstance(begun.classifier, Staged):
        return begun
    features = np.asarray(begun.model.features(points.X[begun.scored]))
    begun.classifier.watch(features, points.y[begun.scored], len(rows))
    return begun.aimed_at(setup)


def fit(setup: ModelSetup, points: Points) -> Fit:
    return begin(setup, points).advance()


def training_rows(setup: ModelSetup, points: Points) -> Ints:
    """Every training row, or a fixed sample of them that keeps the classes in proportion."""
    rows = np.flatnonzero(~points.test)
    limit = MAX_TRAINING_ROWS[setup.model]
    if setup.feature_degree > 3:
        limit = min(limit, MAX_ROWS_WITH_POWERS)
    if len(rows) <= limit:
        return rows
    rows = np.random.RandomState(0).permutation(rows)
    labels, turn = points.y[rows], np.empty(len(rows))
    for label in np.unique(labels):
        # Every class has a row with turn 0, so the rarest is in the sample too.
        members = labels == label
        turn[members] = np.linspace(0, 1, np.count_nonzero(members), endpoint=False)
    turn[points.origin[rows] == ADDED] = 0
    return np.sort(rows[np.argsort(turn, kind="stable")[:limit]])
