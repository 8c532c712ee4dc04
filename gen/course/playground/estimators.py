"""A model's settings as scikit-learn's estimators, in source code."""

from itertools import pairwise

import numpy as np

from course.models.arrays import Ints

from . import by_hand
from .inputs import FORMULAS
from .setup import GAUSSIAN, ModelSetup

MAX_ITER = 1_000_000  # left to itself, SVC never gives up
_ACTIVATIONS = {"sigmoid": "logistic", "linear": "identity"}


def steps(setup: ModelSetup, y: Ints) -> list[str]:
    """The steps of a pipeline that will be fitted to these labels."""
    before = [f"PolynomialFeatures({setup.feature_degree})"] if setup.feature_degree > 1 else []
    if setup.scaled:
        before.append("StandardScaler()")
    if setup.model == "network" and setup.inputs != ModelSetup.inputs:
        columns = "".join(f"    {FORMULAS[name][0]},\n" for name in setup.inputs.split(","))
        before.append(f"FunctionTransformer(lambda X: np.column_stack([\n{columns}]))")
    return [*before, _classifier(setup, len(y), len(np.unique(y)))]


def changes_by_hand(setup: ModelSetup, y: Ints, name: str) -> list[str]:
    """The lines that set a fitted network's weights, and go on with its training after each."""
    changes = by_hand.changes(setup, len(np.unique(y))) if setup.model == "network" else {}
    lines = []
    for epoch, until in pairwise([*(at for at in changes if at <= setup.epochs), setup.epochs]):
        for (layer, source, unit), value in changes[epoch].items():
            place = (
                f"coefs_[{layer - 1}][{source - 1}, " if source else f"intercepts_[{layer - 1}]["
            )
            lines.append(f"{name}[-1].{place}{unit - 1}] = {value}")
        if until > epoch:
            lines += [f"{name}[-1].max_iter = {until - epoch}", f"{name}.fit(X[train], y[train])"]
    return lines


def _classifier(setup: ModelSetup, rows: int, classes: int) -> str:
    if setup.model == "knn":
        return f"KNeighborsClassifier({min(setup.k, rows)})"
    if setup.model in GAUSSIAN:
        return _gaussian(setup, classes)
    if setup.model == "network":
        return _network(setup, rows, classes)
    if setup.model not in ("logistic", "svm"):
        return _trees(setup)
    committee = "OneVsOne" if setup.multiclass == "ovo" else "OneVsRest"
    return _binary(setup) if classes == 2 else f"{committee}Classifier({_binary(setup)})"


def _binary(setup: ModelSetup) -> str:
    if setup.model == "logistic":
        return f'LogisticRegression(alpha={1 / setup.C:.12g}, solver="newton-cholesky", tol=1e-8)'
    shape = {
        "linear": "",
        "poly": f", degree={setup.kernel_degree}, gamma={setup.gamma}, coef0=1",
        "rbf": f", gamma={setup.gamma}",
    }
    kernel = f'kernel="{setup.kernel}"{shape[setup.kernel]}'
    return f"SVC(C={setup.C}, {kernel}, tol=1e-6, max_iter={MAX_ITER:_})"


def _gaussian(setup: ModelSetup, classes: int) -> str:
    settings = [f"priors=[1 / {classes}] * {classes}"] if setup.priors == "equal" else []
    if setup.model == "qda":
        settings += [f'solver="eigen", shrinkage={setup.shrinkage}'] if setup.shrinkage else []
        settings.append("tol=1e-12")
    names = {"lda": "LinearDiscriminantAnalysis", "qda": "QuadraticDiscriminantAnalysis"}
    return f"{names.get(setup.model, 'GaussianNB')}({', '.join(settings)})"


def _trees(setup: ModelSetup) -> str:
    leaf = f"min_samples_leaf={setup.leaf}"
    if setup.model == "tree":
        size = f"max_depth={setup.depth}, {leaf}, ccp_alpha={setup.prune}"
        rest = f'criterion="{setup.criterion}", random_state=0'
        return _call("DecisionTreeClassifier", size, rest)
    if setup.model == "forest":
        size = f"n_estimators={setup.trees}, max_depth={setup.forest_depth}, {leaf}"
        rest = f"max_features={setup.features}, random_state={setup.start}"
        return _call("RandomForestClassifier", size, rest)
    size = f"n_estimators={setup.rounds}, max_depth={setup.boosting_depth}, {leaf}"
    rest = f"learning_rate={setup.boosting_rate}, random_state=0"
    return _call("GradientBoostingClassifier", size, rest)


def _network(setup: ModelSetup, rows: int, classes: int) -> str:
    changed = [epoch for epoch in by_hand.changes(setup, classes) if epoch <= setup.epochs]
    epochs = f"max_iter={min(changed, default=setup.epochs)}" + ", warm_start=True" * bool(changed)
    if setup.has_l1:
        return _call(
            "L1Network",
            f'{setup.layers}, activation="{setup.activation}", alpha={setup.alpha}',
            f'solver="{setup.solver}", rate={setup.rate}, batch_size={setup.batch or None}',
            f"{epochs}, random_state={setup.start}",
        )
    activation = _ACTIVATIONS.get(setup.activation, setup.activation)
    solver = 'solver="adam"' if setup.solver == "adam" else 'solver="sgd", momentum=0'
    return _call(
        "MLPClassifier",
        f'{setup.layers}, activation="{activation}", alpha={setup.alpha}',
        f"{solver}, learning_rate_init={setup.rate}, batch_size={min(setup.batch or rows, rows)}",
        f"{epochs}, n_iter_no_change={setup.epochs}, random_state={setup.start}",
    )


def _call(name: str, *lines: str) -> str:
    return f"{name}(\n" + "".join(f"    {line},\n" for line in lines) + ")"
