import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from course.models import Network, backprop, cross_entropy, forward
from course.models.network import random_start
from course.models.softmax import targets

THEIR_NAMES = {"tanh": "tanh", "relu": "relu", "sigmoid": "logistic", "linear": "identity"}


@pytest.mark.parametrize("activation", THEIR_NAMES)
@pytest.mark.parametrize("classes", [2, 3])
def test_backprop_matches_finite_differences(activation, classes):
    X, Y = np.random.default_rng(0).normal(size=(12, 2)), targets(np.arange(12) % classes, classes)
    W, b = random_start([2, 4, 3, Y.shape[1]], activation, seed=1)
    dW, db = backprop(W, b, X, Y, activation)
    for theta, slopes in zip(W + b, dW + db, strict=True):
        for at in np.ndindex(theta.shape):
            losses = []
            for move in (1e-6, -2e-6):
                theta[at] += move
                losses.append(cross_entropy(forward(W, b, X, activation)[-1], Y))
            theta[at] += 1e-6
            assert slopes[at] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-8)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("activation", THEIR_NAMES)
@pytest.mark.parametrize(("classes", "solver"), [(2, "adam"), (4, "adam"), (3, "descent")])
def test_matches_scikit_learn_epoch_by_epoch(blobs, activation, classes, solver):
    X, y, Q = blobs(classes=classes, rows=90, features=3)
    ours = Network((5, 3), activation, rate=0.02, epochs=40, alpha=0.5, solver=solver, seed=4)
    theirs = MLPClassifier(
        (5, 3),
        activation=THEIR_NAMES[activation],
        solver="sgd" if solver == "descent" else solver,
        momentum=0,
        learning_rate_init=0.02,
        max_iter=40,
        n_iter_no_change=40,
        alpha=0.5,
        batch_size=90,
        random_state=4,
    )
    assert_allclose(ours.fit(X, y).predict_proba(Q), theirs.fit(X, y).predict_proba(Q), atol=1e-8)
    assert_allclose(ours.losses_[:-1], theirs.loss_curve_)


@pytest.mark.parametrize("activation", THEIR_NAMES)
@pytest.mark.parametrize("classes", [2, 3])
def test_an_l1_step_follows_the_finite_differences_of_its_loss(activation, classes):
    X, y = np.random.default_rng(0).normal(size=(30, 2)), np.arange(30) % classes
    model = Network((4, 3), activation, 1e-5, 0, alpha=0.3, solver="descent", penalty="l1")
    W, b = model.fit(X, y).weights_, model.biases_
    for each in W:
        each.flat[::2] = 0  # on the corner, where each side has a slope of its own

    def loss():
        penalty = 0.3 / len(X) * sum(abs(each).sum() for each in W)
        return cross_entropy(forward(W, b, X, activation)[-1], targets(y, classes)) + penalty

    assert model.start_from(W, b).train().losses_[0] == pytest.approx(loss())
    stayed = []
    for theta, moved in zip(W + b, model.weights_ + model.biases_, strict=True):
        for at in np.ndindex(theta.shape):
            value, losses = theta[at], []
            for move in (-1e-7, 1e-7, 0):
                theta[at] = value + move
                losses.append(loss())
            left, right = (losses[2] - losses[0]) / 1e-7, (losses[1] - losses[2]) / 1e-7
            slope = left if left > 0 else min(right, 0)
            assert (value - moved[at]) / 1e-5 == pytest.approx(slope, abs=1e-6)
            stayed += [moved[at] == 0] * int(value == 0)
    assert set(stayed) == {True, False}


@pytest.mark.parametrize(("solver", "rate"), [("adam", 0.01), ("descent", 1)])
def test_l1_without_hidden_layers_finds_scikit_learns_weights_and_zeros(solver, rate):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 6))
    y = X[:, 0] - X[:, 1] + rng.normal(size=100) > 0
    ours = Network((), rate=rate, epochs=1000, alpha=6, solver=solver, penalty="l1").fit(X, y)
    theirs = LogisticRegression(alpha=6, l1_ratio=1, solver="saga", tol=1e-10, max_iter=10_000)
    found, expected = ours.weights_[0][:, 0], theirs.fit(X, y).coef_[0]
    assert_allclose(found, expected, atol=1e-4)
    assert_array_equal(found == 0, expected == 0)
    assert 0 < np.count_nonzero(found) < 6


def test_training_in_parts_changes_nothing(blobs):
    X, y, Q = blobs(classes=3)
    in_parts = Network(epochs=0, batch_size=16).fit(X, y).train().train(5)
    at_once = Network(epochs=6, batch_size=16).fit(X, y)
    assert in_parts.losses_ == at_once.losses_
    assert_array_equal(in_parts.predict_proba(Q), at_once.predict_proba(Q))


def test_xor_needs_a_bend():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert Network((4,)).fit(X, y).score(X, y) == 1
    assert Network((4,), "linear").fit(X, y).losses_[-1] == pytest.approx(np.log(2))


def test_the_score_is_linear_in_the_last_hidden_layer(blobs):
    X, y, Q = blobs(classes=2)
    model = Network((5, 2), epochs=3).fit(X, y)
    first, last = model.activations(Q)
    assert_allclose(first, np.tanh(Q @ model.weights_[0] + model.biases_[0]))
    scores = last @ model.weights_[-1][:, 0] + model.biases_[-1]
    assert_allclose(model.decision_function(Q), scores)
