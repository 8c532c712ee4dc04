"""A model's settings as a pipeline of the course's models."""

from typing import Any

from course.models import (
    LDA,
    QDA,
    GaussianNB,
    GradientBoosting,
    KNeighbors,
    Network,
    OneVsOne,
    OneVsRest,
    Pipeline,
    PolynomialFeatures,
    RandomForest,
    StandardScaler,
)

from . import by_hand
from .inputs import Inputs
from .paced import PacedLogistic, PacedSVM, PacedTree
from .setup import ModelSetup
from .stages import Epochs, Rounds, Trees


def build(setup: ModelSetup, classes: int) -> Pipeline:
    steps: list[Any] = []
    if setup.feature_degree > 1:
        steps.append(PolynomialFeatures(setup.feature_degree))
    if setup.scaled:
        steps.append(StandardScaler())
    if setup.model == "network":
        steps.append(Inputs(setup.inputs.split(",")))
    return Pipeline(*steps, _classifier(setup, classes))


def _classifier(setup: ModelSetup, classes: int) -> Any:
    priors = [1 / classes] * classes if setup.priors == "equal" else None
    match setup.model:
        case "knn":
            return KNeighbors(setup.k)
        case "bayes":
            return GaussianNB(priors)
        case "lda":
            return LDA(priors)
        case "qda":
            return QDA(priors, setup.shrinkage)
        case "tree":
            return PacedTree(setup.depth, setup.leaf, setup.criterion, setup.prune)
        case "forest":
            shape = setup.features, setup.forest_depth, setup.leaf
            return Trees(RandomForest(1, *shape, seed=setup.start))
        case "boosting":
            return Rounds(
                GradientBoosting(0, setup.boosting_rate, setup.boosting_depth, setup.leaf)
            )
        case "network":
            return Epochs(_network(setup), by_hand.changes(setup, classes))
    committee = OneVsOne if setup.multiclass == "ovo" else OneVsRest
    return _binary(setup) if classes == 2 else committee(_binary(setup))


def _network(setup: ModelSetup) -> Network:
    return Network(
        setup.layers,
        setup.activation,
        setup.rate,
        epochs=0,
        alpha=setup.alpha,
        batch_size=setup.batch or None,
        solver=setup.solver,
        seed=setup.start,
        penalty=setup.penalty,
    )


def _binary(setup: ModelSetup) -> Any:
    # Fewer steps than usual: a reader would rather be told that a fit is hard than wait for it.
    if setup.model == "logistic":
        return PacedLogistic(solver="newton", alpha=1 / setup.C, epochs=100)
    shape = setup.kernel, setup.gamma, setup.kernel_degree
    return PacedSVM(setup.C, *shape, coef0=1, max_steps=20_000)
