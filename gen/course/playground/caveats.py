"""Why scikit-learn may not give the page's scores for a set-up."""

import numpy as np

from course.models import DecisionTree, KNeighbors, best_split
from course.models.arrays import Floats
from course.models.tree import CRITERIA

from .fitting import Fit
from .leaves import boxed, holds
from .setup import GAUSSIAN, ModelSetup

# Limits on C times the largest product of two points, past which scikit-learn loses digits or
# runs out of steps. Its SVC keeps those products in single precision.
STIFF = {"svm": 1e4, "logistic": 1e12}
SINGLE_PRECISION = 1e30
CLOSE = 1e-3  # two solvers' scores for one point agree to about this
SAME_SUMS = 1e-6  # and two programs that take the same steps, to this
THIN = 1e-7  # a cloud's variance across, over its variance along
FEW_BOUNCES = 3  # epochs in which the loss rose


def caveats(fit: Fit) -> list[str]:
    """The names of the reasons, which the page has words for. With none, the scores agree."""
    X, model = fit.points.X[fit.scored], fit.setup.model
    if model == "knn":
        reasons = {"tied": _has_tied_neighbours(fit, X)}
    elif model in GAUSSIAN:
        reasons = {"close": _has_close_probabilities(fit, X), "thin": _has_thin_cloud(fit)}
    elif model == "tree":
        reasons = _of_tree(fit, X)
    elif model == "network":
        reasons = _of_network(fit, X)
    elif model in ("forest", "boosting"):
        # Among the hundreds of splits in boosting, a tie is the rule.
        reasons = {"random" if model == "forest" else "equal-splits": True}
    else:
        reasons = _of_solver(fit, X)
    return [name for name, applies in reasons.items() if applies]


def _of_solver(fit: Fit, X: Floats) -> dict[str, bool]:
    product = _largest_product(fit)
    return {
        "unsettled": not fit.model.converged_,
        "stiff": fit.setup.C * product > STIFF[fit.setup.model],
        "huge": fit.setup.model == "svm" and product > SINGLE_PRECISION,
        "close": _has_close_call(fit, X),
    }


def _of_network(fit: Fit, X: Floats) -> dict[str, bool]:
    if 0 < fit.setup.batch < len(fit.rows) and not fit.setup.has_l1:
        return {"shuffled": True}
    # Steps that go steadily downhill keep rounding small. Those that overshoot can magnify it.
    bounces = sum(fit.classifier.rises[: fit.setup.epochs]) > FEW_BOUNCES
    return {"bouncing": bounces, "close": _has_close_probabilities(fit, X)}


def _of_tree(fit: Fit, X: Floats) -> dict[str, bool]:
    setup, train, y = fit.setup, fit.points.X[fit.rows], fit.points.y[fit.rows]
    Y, tied, close = np.equal.outer(y, np.unique(y)).astype(float), False, False
    unpruned = DecisionTree(setup.depth, setup.leaf, setup.criterion).fit(train, y)
    for node, box in boxed(unpruned.root_):
        if node.children:
            rows = holds(np.array([box]), train)[:, 0]
            tied |= _has_equal_splits(train[rows], Y[rows], setup)
            # scikit-learn's trees keep the points in single precision.
            values = X[holds(np.array([box]), X)[:, 0], node.feature]
            close |= bool(np.isclose(values, node.threshold, rtol=1e-6, atol=1e-7).any())
    return {"equal-splits": tied, "close": close}


def _has_equal_splits(X: Floats, Y: Floats, setup: ModelSetup) -> bool:
    """Seen in a mirror, the first of several equal splits is another one."""
    rules = CRITERIA[setup.criterion], setup.leaf
    straight, mirrored = best_split(X, Y, *rules), best_split(-X[:, ::-1], Y, *rules)
    return bool(straight and mirrored != (1 - straight[0], -straight[1]))


def _has_thin_cloud(fit: Fit) -> bool:
    """Whether scikit-learn may take a class for a line, where the page sees a narrow ellipse."""
    if fit.setup.model == "bayes":
        return False
    spreads = np.linalg.eigvalsh(fit.classifier.covariances_)
    return bool((spreads[:, 0] < THIN * np.maximum(spreads[:, 1], 1e-4)).any())


def _has_close_probabilities(fit: Fit, X: Floats) -> bool:
    second, best = np.sort(fit.model.predict_proba(X))[:, -2:].T
    return bool((best - second).min() < SAME_SUMS)


def _has_tied_neighbours(fit: Fit, X: Floats) -> bool:
    """Whether some point's last voter is no nearer than the first that is left out."""
    k = fit.setup.k
    if k == len(fit.rows):
        return False
    wider = KNeighbors(k + 1).fit(
        fit.model.features(fit.points.X[fit.rows]), fit.points.y[fit.rows]
    )
    distances, _ = wider.kneighbors(fit.model.features(X))
    return bool(np.isclose(distances[:, -2], distances[:, -1], rtol=1e-7, atol=0).any())


def _largest_product(fit: Fit) -> float:
    setup, features = fit.setup, np.asarray(fit.model.features(fit.points.X[fit.rows]))
    product = float(np.square(features).sum(axis=1).max())
    if setup.model == "logistic" or setup.kernel == "linear":
        return product
    return (setup.gamma * product + 1) ** setup.kernel_degree if setup.kernel == "poly" else 1


def _has_close_call(fit: Fit, X: Floats) -> bool:
    """Whether some point all but lies on a boundary."""
    scores = fit.model.decision_function(X)
    if scores.ndim == 1:
        return bool(np.abs(scores).min() < CLOSE)
    second, best = np.sort(scores)[:, -2:].T
    leads = [best - second]
    if fit.setup.multiclass == "ovo":
        leads.append(np.abs(fit.classifier.pair_scores(fit.model.features(X))))
    return any(lead.min() < CLOSE for lead in leads)
