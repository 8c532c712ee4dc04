"""A small neural network: logistic regression on features that it learns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, lasso
from .adam import Adam
from .arrays import Floats
from .classifier import Probabilistic
from .logistic import batches, sigmoid
from .softmax import cross_entropy, outputs, probabilities, targets

type Layers = list[Floats]  # an array for each layer
type Curve = Callable[[Floats], Floats]

# Each activation, and its slope in terms of its own output h.
ACTIVATIONS: dict[str, tuple[Curve, Curve]] = {
    "tanh": (np.tanh, lambda h: 1 - h**2),
    "relu": (lambda t: np.maximum(t, 0), np.sign),
    "sigmoid": (sigmoid, lambda h: h * (1 - h)),
    "linear": (lambda t: t, np.ones_like),
}


def forward(
    W: Layers, b: Layers, X: Floats, activation: str = "tanh"
) -> Layers:
    """Every layer's values: X, each hidden layer's h, then the scores."""
    bend, _ = ACTIVATIONS[activation]
    H = [X]
    for layer in range(len(W) - 1):
        H.append(bend(H[-1] @ W[layer] + b[layer]))
    return [*H, H[-1] @ W[-1] + b[-1]]


def backprop(
    W: Layers, b: Layers, X: Floats, Y: Floats, activation: str = "tanh"
) -> tuple[Layers, Layers]:
    """The slopes of the log-loss in each W and each b.

    Y has a column of 0s and 1s for each score: (n, 1) for two classes.
    """
    _, slope = ACTIVATIONS[activation]
    *H, T = forward(W, b, X, activation)
    errors = (outputs(T) - Y) / len(X)  # as in logistic regression
    dW, db = [], []
    for layer in reversed(range(len(W))):
        dW.append(H[layer].T @ errors)
        db.append(errors.sum(axis=0))
        if layer > 0:
            # The chain rule: back through the weights, then the bend.
            errors = errors @ W[layer].T * slope(H[layer])
    return dW[::-1], db[::-1]


def random_start(
    sizes: Sequence[int], activation: str, seed: int
) -> tuple[Layers, Layers]:
    """Small random W and b. Units that began alike would stay alike."""
    # These are scikit-learn's draws, so a seed means the same in both.
    rng = np.random.RandomState(seed)
    spread = 2 if activation == "sigmoid" else 6
    W: Layers = []
    b: Layers = []
    for inputs, units in pairwise(sizes):
        limit = np.sqrt(spread / (inputs + units))
        W.append(rng.uniform(-limit, limit, (inputs, units)))
        b.append(rng.uniform(-limit, limit, units))
    return W, b


@dataclass(eq=False)
class Network(Probabilistic):
    """Hidden layers, then one score for two classes, or else one a class.

    Layer i has `weights_[i]`, (inputs, units), and `biases_[i]`, (units,).
    `losses_[e]` is the training loss after e epochs, with any penalty.
    """

    hidden: Sequence[int] = (8,)  # the units in each hidden layer
    activation: str = "tanh"  # or "relu", "sigmoid" or "linear"
    rate: float = 0.03
    epochs: int = 500  # every one runs: there is no test for settling
    alpha: float = 0.0  # the larger, the stronger the penalty
    batch_size: int | None = None  # None: all rows in every step
    solver: str = "adam"  # or "descent"
    seed: int = 0  # for the first weights, and for shuffling the batches
    penalty: str = "l2"  # or "l1", which takes weights to exactly 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Start from random weights, and train for `epochs` epochs."""
        X, classes, codes = checks.labelled(X, y)
        checks.network_settings(self, *ACTIVATIONS)
        self._X, self._Y = X.copy(), targets(codes, len(classes))
        sizes = [X.shape[1], *self.hidden, self._Y.shape[1]]
        self.classes_, self.n_features_in_ = classes, X.shape[1]
        W, b = random_start(sizes, self.activation, self.seed)
        return self.start_from(W, b).train(self.epochs)

    def start_from(self, W: Layers, b: Layers) -> Self:
        """Give a fitted network these weights, and forget its training."""
        checks.fitted(self)
        self.weights_, self.biases_ = W, b
        self._adams = [Adam(theta.shape) for theta in W + b]
        self._rng = np.random.default_rng(self.seed)
        self.losses_ = [self._loss()]
        return self

    def train(self, epochs: int = 1) -> Self:
        """Go on from where a fitted network stopped, on the same rows."""
        checks.more(self, "epochs", epochs)
        size = self.batch_size
        with np.errstate(over="ignore", invalid="ignore"):  # reported below
            for _ in range(epochs):
                for X, Y in batches(self._X, self._Y, size, self._rng):
                    self._step(X, Y)
                self.losses_.append(self._loss())
                checks.not_diverging(self.losses_)
        return self

    def activations(self, X: ArrayLike) -> Layers:
        """The (n, units) outputs h of each hidden layer."""
        return self._forward(checks.query(self, X))[1:-1]

    def decision_function(self, X: ArrayLike) -> Floats:
        """(n,) log-odds of class 1, or (n, K) scores for more classes."""
        T = self._forward(checks.query(self, X))[-1]
        return T[:, 0] if T.shape[1] == 1 else T

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The (n, K) probabilities of the classes."""
        return probabilities(self._forward(checks.query(self, X))[-1])

    def _forward(self, X: Floats) -> Layers:
        return forward(self.weights_, self.biases_, X, self.activation)

    def _step(self, X: Floats, Y: Floats) -> None:
        W, b = self.weights_, self.biases_
        dW, db = backprop(W, b, X, Y, self.activation)
        strength = self.alpha / len(self._X)  # as in LogisticRegression
        if self.penalty == "l1":
            dW = [lasso.slopes(W[i], dW[i], strength) for i in range(len(W))]
        else:
            dW = [dW[i] + strength * W[i] for i in range(len(W))]
        slopes = dW + db
        if self.solver == "adam":
            pairs = zip(self._adams, slopes, strict=True)
            slopes = [adam.direction(slope) for adam, slope in pairs]
        # New arrays, so that weights kept from an earlier epoch stay put.
        moved = [old - self.rate * slopes[i] for i, old in enumerate(W + b)]
        self.weights_, self.biases_ = moved[: len(W)], moved[len(W) :]
        if self.penalty == "l1":
            steps = zip(W, dW, self.weights_, strict=True)
            self.weights_ = [lasso.stop_at_zero(*step) for step in steps]

    def _loss(self) -> float:
        power = 1 if self.penalty == "l1" else 2
        total = sum(float((abs(W) ** power).sum()) for W in self.weights_)
        penalty = self.alpha / len(self._X) * total / power
        return cross_entropy(self._forward(self._X)[-1], self._Y) + penalty
