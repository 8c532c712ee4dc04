"""What each model shows of its workings, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

from course.models import RandomForest
from course.playground.insides import TILE
from course.playground.picture import SIDE
from playgrounds import grid, painted

PROBE = [0.4, 0.3]


def parts(page):
    X, y, test = page.points.X, page.points.y, page.points.test
    return (X[~test], y[~test]), (X[test], y[test])


def test_a_gaussians_ellipses_densities_and_doubt(visit):
    page = visit("data=moons&model=qda")
    (X, y), _ = parts(page)
    clouds = [multivariate_normal(X[y == c].mean(0), np.cov(X[y == c].T, ddof=0)) for c in (0, 1)]
    (result,) = page.draw(size=385, probe=PROBE)
    by_class = result["probe"]["by_class"]
    assert by_class["density"] == pytest.approx([cloud.pdf(PROBE) for cloud in clouds])
    assert by_class["prior"] == pytest.approx(np.bincount(y) / len(y))
    ellipses = [mark for mark in result["marks"] if mark.kind == "cloud"]
    for mark, deviations in zip(ellipses, [1, 2, 1, 2], strict=True):
        cloud = clouds[mark.label]
        inside = cloud.logpdf(page.grid()) > cloud.logpdf(cloud.mean) - deviations**2 / 2
        assert np.mean((painted([mark], page.view, page.grid(), "cloud") >= 0) != inside) < 0.003
    joint = np.transpose([cloud.pdf(page.grid()) for cloud in clouds]) * by_class["prior"]
    sure = joint.max(axis=1) >= 0.8 * joint.sum(axis=1)
    assert np.mean((page.painted(result, "sure") >= 0) != sure) < 0.005


def test_a_trees_questions_lines_and_path(visit):
    page = visit("noise=0.3&model=tree&depth=2&leaf=15")
    oracle = DecisionTreeClassifier(max_depth=2, min_samples_leaf=15).fit(*parts(page)[0])
    tree, (result,) = oracle.tree_, page.draw(probe=PROBE)
    assert [branch["total"] for branch in result["branches"]] == tree.n_node_samples.tolist()
    assert [branch["label"] for branch in result["branches"]] == tree.value.argmax(2).T[0].tolist()
    assert result["facts"][0]["values"] == [oracle.get_n_leaves(), 2]
    *path, leaf = oracle.decision_path([PROBE]).indices
    for at, (feature, above, threshold) in zip(path, result["probe"]["questions"], strict=True):
        assert (feature, threshold) == (tree.feature[at], pytest.approx(tree.threshold[at], 1e-5))
        assert above == (PROBE[feature] > threshold)
    assert sum(result["probe"]["by_class"]["in-leaf"]) == tree.n_node_samples[leaf]
    heaviest = next(mark for mark in result["marks"] if mark.kind == "split")
    bottom, top = page.view[1]
    down = SIDE * (top - tree.threshold[0]) / (top - bottom)
    assert (tree.feature[0], heaviest.path.split("H")[0]) == (1, f"M-9 {round(down, 1):g}")


def test_a_deep_tree_says_where_its_list_is_cut(visit):
    (result,) = visit("data=spirals&model=tree&depth=20").draw()
    assert {branch["depth"] for branch in result["branches"] if branch["cut"]} == {5}


def test_a_forests_single_trees_and_its_curve(visit):
    page = visit("noise=0.3&model=forest&trees=11&tree=10")
    train, test = parts(page)
    forest, (result,) = RandomForest(11, 1, 20).fit(*train), page.draw()
    assert [each["number"] for each in result["gallery"]] == [9, 10, 11]
    for picture, tree in [(result, 9), (result["gallery"][2], 10)]:
        assert np.mean(page.painted(picture) != forest.trees_[tree].predict(page.grid())) < 0.002
    errors = [
        [np.mean(P.argmax(axis=1) != y) for P in forest.staged_predict_proba(X)]
        for X, y in (train, test)
    ]
    np.testing.assert_allclose(result["curve"]["costs"], errors)
    assert {fact["key"]: fact["values"] for fact in result["facts"]} == {
        "out-of-bag": [f"{forest.oob_score_:.1%}"],
        "lone-tree": [10],
        "lone-score": [round(40 * forest.trees_[9].score(*test)), 40],
    }


def test_boostings_curve_score_and_latest_tree(visit):
    page = visit("model=boosting&depth=1&rounds=12&rate=0.3&leaf=10")
    oracle = GradientBoostingClassifier(
        n_estimators=12, learning_rate=0.3, max_depth=1, min_samples_leaf=10
    ).fit(*parts(page)[0])
    (result,) = page.draw(probe=PROBE)
    losses = [[log_loss(y, P) for P in oracle.staged_predict_proba(X)] for X, y in parts(page)]
    np.testing.assert_allclose(result["curve"]["costs"], losses)
    assert result["probe"]["score"] == pytest.approx(oracle.decision_function([PROBE])[0])
    raised = oracle.estimators_[-1, 0].predict(page.grid()) > 0
    assert result["gallery"][-1]["number"] == 12
    assert page.painted(result["gallery"][-1], "move").tolist() == raised.tolist()


@pytest.mark.filterwarnings("ignore:.*Maximum iterations")
def test_a_networks_units_weights_and_curve(visit):
    page = visit("model=network&hidden=3,2&epochs=25&scale=off")
    oracle = MLPClassifier(
        (3, 2), "tanh", alpha=0, learning_rate_init=0.03, max_iter=25, random_state=0
    ).fit(*parts(page)[0])
    (result,) = page.draw()
    for shown, W in zip(result["network"]["weights"], oracle.coefs_, strict=True):
        np.testing.assert_allclose(shown, W, atol=0.001)
    units = np.tanh(grid(page.view, TILE) @ oracle.coefs_[0] + oracle.intercepts_[0])
    tiles = np.frombuffer(result["network"]["tiles"][1], np.int8).reshape(3, TILE, TILE)
    np.testing.assert_allclose(tiles[:, ::-1].reshape(3, -1).T / 127, units, atol=0.005)
    for shown, b in zip(result["network"]["biases"], oracle.intercepts_, strict=True):
        np.testing.assert_allclose(shown, b, atol=0.001)
    output = np.frombuffer(result["network"]["tiles"][-1], np.int8).reshape(TILE, TILE)[::-1]
    P = oracle.predict_proba(grid(page.view, TILE))[:, 1]
    np.testing.assert_allclose((output.ravel() / 127 + 1) / 2, P, atol=0.005)
    last = [log_loss(y, oracle.predict_proba(X)) for X, y in parts(page)]
    assert [costs[-1] for costs in result["curve"]["costs"]] == pytest.approx(last)


def test_without_test_points_there_is_one_curve(visit):
    assert len(visit("test=0&model=boosting&rounds=3").draw()[0]["curve"]["costs"]) == 1
