import math
from copy import deepcopy

import numpy as np
import pytest

from course.models import (
    LDA,
    QDA,
    SVM,
    DecisionTree,
    GaussianNB,
    GradientBoosting,
    KNeighbors,
    LogisticRegression,
    Network,
    NotFittedError,
    OneVsOne,
    OneVsRest,
    Pipeline,
    PolynomialFeatures,
    RandomForest,
    StandardScaler,
    count_votes,
    metrics,
)

X, Y = [[0, 1], [1, 0], [2, 2], [3, 1]], [0, 1, 0, 1]
MODELS = [
    LogisticRegression(solver="newton", alpha=1),
    KNeighbors(1),
    SVM(),
    OneVsRest(SVM()),
    OneVsOne(SVM()),
    Pipeline(PolynomialFeatures(), StandardScaler(), SVM()),
    GaussianNB(),
    LDA(shrinkage=0.1),
    QDA(shrinkage=0.1),
    DecisionTree(),
    RandomForest(9),
    GradientBoosting(3),
    Network(epochs=50),
]


@pytest.fixture(params=MODELS, ids=lambda model: type(model).__name__)
def model(request):
    return deepcopy(request.param)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([0, 1], [0, 1], r"shape \(rows, features\)"),
        ([[0], [1, 2]], [0, 1], "regular array of numbers"),
        ([["a"], ["b"]], [0, 1], "regular array of numbers"),
        (np.empty((0, 2)), [], "X is empty"),
        ([[0], [math.nan]], [0, 1], "NaN or infinity"),
        ([[0], [math.inf]], [0, 1], "NaN or infinity"),
        (X, [[0], [1], [0], [1]], r"y must have shape \(rows,\)"),
        (X, [0, 1], "4 rows but y has 2"),
        (X, [0, 1, 0, math.nan], "NaN or None"),
        (X, ["a", "b", "a", None], "NaN or None"),
        (X, np.array([0, "a", 0, "a"], dtype=object), "mixes types"),
        (X, [7, 7, 7, 7], "only one class, 7"),
    ],
)
def test_bad_training_data(model, X, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


def test_bad_questions(model):
    with pytest.raises(NotFittedError, match="Call fit first"):
        model.predict(X)
    model.fit(X, Y)
    with pytest.raises(ValueError, match=r"3 features, but .* fitted on 2"):
        model.predict([[1, 2, 3]])
    with pytest.raises(ValueError, match="NaN"):
        model.predict([[1, math.nan]])


@pytest.mark.parametrize("pair", [(False, True), (-1, 7), (0.5, 2.5), ("猫", "狗")])
def test_labels_come_back_as_they_went_in(model, pair):
    y = np.repeat(pair, 2)
    points = [[0, 0], [0, 1], [9, 9], [9, 8]]
    np.testing.assert_array_equal(model.fit(points, y).predict(points), y, strict=True)


@pytest.mark.parametrize("binary", [LogisticRegression, SVM])
def test_three_classes_need_a_wrapper(binary):
    with pytest.raises(ValueError, match=r"3 classes.*OneVsRest or OneVsOne"):
        binary().fit(X, [0, 1, 2, 2])


@pytest.mark.parametrize(
    ("unfit", "message"),
    [
        (LogisticRegression(rate=0), "rate must be a number above 0"),
        (LogisticRegression(rate=math.inf), "rate must be finite"),
        (LogisticRegression(epochs=1e4), "epochs must be a whole number"),
        (LogisticRegression(tolerance=-1), "tolerance must"),
        (LogisticRegression(batch_size=0), "batch_size must"),
        (LogisticRegression(batch_size=2, solver="newton"), "descent only"),
        (LogisticRegression(decay=1.5), "decay must be at most 1"),
        (LogisticRegression(alpha=math.nan), "alpha, unless it is 0, must"),
        (LogisticRegression(alpha=-1), "alpha, unless it is 0, must"),
        (LogisticRegression(alpha=math.inf), "must be finite"),
        (LogisticRegression(start=[0, 0]), "start must hold 3 numbers"),
        (LogisticRegression(seed=-1), "seed must"),
        (LogisticRegression(solver="lbfgs"), "solver must"),
        (LogisticRegression(rate=10, alpha=100), "diverged"),
        (LogisticRegression(rate=1e308, tolerance=None), "diverged"),
        (KNeighbors(0), "k must"),
        (KNeighbors(5), "only 4 training rows"),
        (SVM(C=0), "C must"),
        (SVM(kernel="sigmoid"), "kernel must"),
        (SVM(gamma="auto"), 'gamma, unless it is "scale"'),
        (SVM(degree=2.5), "degree must"),
        (SVM(coef0=math.nan), "coef0 must"),
        (SVM(tolerance=0), "tolerance must"),
        (SVM(max_steps=0), "max_steps must"),
        (SVM(kernel="poly", gamma=1e9, degree=40), "overflow"),
        (PolynomialFeatures(-1), "degree must"),
        (GaussianNB([1]), "priors must hold 2 numbers"),
        (LDA([0.5, 0.6]), "add up to 1"),
        (LDA([-1, 2]), "0 or more"),
        (QDA(shrinkage=2), "shrinkage must"),
        (DecisionTree(max_depth=-1), "max_depth must"),
        (DecisionTree(min_samples_leaf=0), "min_samples_leaf must"),
        (DecisionTree(criterion="mse"), "criterion must"),
        (DecisionTree(ccp_alpha=-1), "ccp_alpha"),
        (RandomForest(0), "n_trees must"),
        (RandomForest(max_features="log2"), "max_features, unless"),
        (RandomForest(max_features=3), "only 2 features"),
        (GradientBoosting(rounds=1.5), "rounds must"),
        (GradientBoosting(rate=0), "rate must"),
        (Network(8), r"like \(8,\)"),
        (Network((8, 0)), "Each size in hidden"),
        (Network(activation="step"), "activation must"),
        (Network(solver="newton"), "solver must"),
        (Network(penalty="l0"), "penalty must"),
        (Network(solver="descent", rate=10, alpha=100), "diverged"),
    ],
)
def test_bad_settings(unfit, message):
    with pytest.raises(ValueError, match=message):
        unfit.fit(X, Y)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (Pipeline, [], "at least one step"),
        (Pipeline, [SVM(), SVM()], "Each step but the last"),
        (Pipeline, [[StandardScaler(), SVM()]], "The last step"),
        (OneVsRest, [SVM], "must be an object"),
        (OneVsOne, [StandardScaler()], "must be an object"),
        (PolynomialFeatures(3).fit_transform, [[[1e200]]], "overflow"),
        (Network().train, [], "Call fit first"),
        (count_votes, [[1, 2], 3], "3 classes make 3 pairs"),
        (count_votes, [[], 1], "n_classes must"),
        (metrics.mse, [[1, 2], [1]], "lengths differ"),
        (metrics.mae, [[1, 2], [[1], [2]]], "must have shape"),
        (metrics.r2, [[1, 2], [1, math.nan]], "NaN"),
        (metrics.accuracy, [[], []], "empty"),
        (metrics.accuracy, [[0, 1], ["0", "1"]], "text"),
        (metrics.precision, [["a", "b"], ["a", "a"]], "positive="),
        (metrics.roc_curve, [[1, 1], [0.2, 0.4]], "another class"),
        (metrics.precision_recall_curve, [[0, 0], [0.2, 0.4]], "positive class 1"),
        (metrics.auc, [[0], [1]], "two points"),
        (metrics.auc, [[0, 2, 1], [1, 1, 1]], "order"),
    ],
)
def test_bad_arguments(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
