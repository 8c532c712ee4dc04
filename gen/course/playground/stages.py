"""Models that learn a tree, a round or an epoch at a time, and can show any stage so far."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from course.models import Node, forward
from course.models.arrays import Floats, Ints
from course.models.classifier import Probabilistic
from course.models.network import Layers
from course.models.softmax import probabilities

from .by_hand import Changes, Weights, applied
from .leaves import Leaves
from .messages import Problem
from .paced import Paced


@dataclass(frozen=True)
class Record:
    """How one stage did on the points that are watched."""

    predictions: Ints
    costs: list[float]  # the mean on the training points, and on any test points


class Staged(Probabilistic, Paced):
    """It predicts as its model did at stage `goal`, or at the latest if that is still to come."""

    def __init__(self, model: Any) -> None:
        self.model, self.goal = model, 1
        self.records: list[Record] = []

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.classes_ = self.model.fit(X, y).classes_
        return self

    def watch(self, X: Floats, y: Ints, training: int) -> None:
        """Keep a record of these points at every stage. The first `training` are not tests."""
        self._X, self._truth = X, np.equal.outer(y, self.classes_)
        # A class that only test points have has no probability, so the curve leaves it out.
        tests = training + np.flatnonzero(self._truth[training:].any(axis=1))
        self._parts = [np.arange(training), *[tests] * bool(len(tests))]
        self._running: Floats = np.zeros(1)

    @property
    def stage(self) -> int:
        return min(self.goal, self.steps)

    @property
    def record(self) -> Record:
        return self.records[self.stage - 1]

    @property
    def finished(self) -> bool:
        return self.steps >= self.goal

    def advance(self) -> None:
        P = self._next()
        costs, predictions = self._costs(P), self.classes_[P.argmax(axis=1)].astype(np.uint8)
        means = [float(costs[rows].sum()) / len(rows) for rows in self._parts]
        self.records.append(Record(predictions, means))
        self.steps += 1

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self.shares(self.totals(np.asarray(X)))

    def shares(self, totals: Floats) -> Floats:
        return probabilities(totals)

    @abstractmethod
    def totals(self, X: Floats) -> Floats:
        """(n, columns) scores or votes."""

    @abstractmethod
    def _next(self) -> Floats:
        """Learn one more stage, and give the watched points' probabilities."""

    def _costs(self, P: Floats) -> Floats:
        """Each point's log-loss."""
        costs: Floats = -np.log(np.maximum((P * self._truth).sum(axis=1), 1e-15))
        return costs


class Ensemble(Staged):
    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self.added: list[list[Leaves]] = []  # the trees of each stage

    @property
    def leaves(self) -> Leaves:
        return Leaves.joined([tree for trees in self.added[: self.stage] for tree in trees])

    def totals(self, X: Floats) -> Floats:
        return self.leaves.at(X)


class Trees(Ensemble):
    """A forest, whose first tree comes with its fit."""

    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self.out_of_bag: list[float] = []

    def shares(self, totals: Floats) -> Floats:
        # Rounded, so that a tied vote stays tied in whatever order it was added up.
        P: Floats = np.abs(totals / self.stage).round(9)
        return P

    def _next(self) -> Floats:
        tree = self.model.train(int(self.steps > 0)).trees_[-1]
        self.added.append([Leaves.of(tree.root_)])
        self.out_of_bag.append(self.model.oob_score_)
        self._running = self._running + tree.predict_proba(self._X)
        P: Floats = self._running / len(self.added)
        return P

    def _costs(self, P: Floats) -> Floats:
        """1 for each mistake. A forest's probability may be 0, which has no log-loss."""
        return (P.argmax(axis=1) != self._truth.argmax(axis=1)).astype(float)


class Rounds(Ensemble):
    """Boosting, whose starting scores are one more leaf, as large as the plane."""

    @property
    def leaves(self) -> Leaves:
        return Leaves.joined([Leaves.of(Node(0, self.model.start_)), super().leaves])

    def _next(self) -> Floats:
        roots = self.model.train().trees_[-1]
        columns = self.model.rate_ * np.eye(len(roots))
        trees = zip(map(Leaves.of, roots), columns, strict=True)
        self.added.append([Leaves(tree.boxes, tree.values * column) for tree, column in trees])
        self._running = self._running + self.model.step(roots, self._X)
        return probabilities(self.model.start_ + self._running)


class Epochs(Staged):
    """A network. After weights are set by hand, it goes on as if it had started from them."""

    def __init__(self, model: Any, changes: Changes) -> None:
        super().__init__(model)
        self.changes = changes
        self.rises: list[bool] = []  # whether each epoch raised the loss, with its penalty
        self._kept: list[Weights] = []
        self._learnt: list[Weights] = []  # the same, before that epoch's changes
        self._diverged = False

    @property
    def weights(self) -> Weights:
        return self._kept[self.stage - 1]

    def borrow(self, other: Epochs) -> None:
        """Skip to the last changes, if a network that is otherwise the same has got that far."""
        last = max(self.changes, default=0)
        earlier = [{at: c for at, c in each.changes.items() if at < last} for each in (self, other)]
        if self.steps < last <= other.steps and earlier[0] == earlier[1]:
            self.rises, self._learnt = other.rises[:last], other._learnt[:last]
            self.records, self._kept = other.records[: last - 1], other._kept[: last - 1]
            self.steps = last - 1

    def layers(self, X: Floats) -> Layers:
        """The inputs, each hidden layer's outputs, and the scores."""
        return forward(*self.weights, X, self.model.activation)

    def totals(self, X: Floats) -> Floats:
        return self.layers(X)[-1]

    def _next(self) -> Floats:
        if len(self._learnt) == self.steps:
            self._learn()
        weights = self._learnt[-1]
        if changes := self.changes.get(self.steps + 1):
            weights = applied(changes, *weights)
            self.model.start_from(*weights)
        self._kept.append(weights)
        return probabilities(forward(*weights, self._X, self.model.activation)[-1])

    def _learn(self) -> None:
        try:
            self.model.train(int(not self._diverged))
        except ValueError:
            self._diverged = True
        if self._diverged:
            raise Problem("diverged", self.steps + 1)
        self._learnt.append((self.model.weights_, self.model.biases_))
        self.rises.append(self.model.losses_[-1] > self.model.losses_[-2])
