"""What the page is told, against scikit-learn's answers."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import course.playground
from course.playground import resuming, session, setup, sheet
from course.playground.fitting import fit
from course.playground.points import Points
from playgrounds import painted

PROBE = [0.4, 0.3]
PACKAGE = Path(course.playground.__file__).parent


def trained(model, page):
    train = ~page.points.test
    return model.fit(page.points.X[train], page.points.y[train])


def test_the_default_split_is_the_lessons_split_a(visit):
    test = np.flatnonzero(visit("data=iris-2").points.test)
    assert test.tolist() == sorted(np.random.RandomState(666).permutation(100)[:20])


@pytest.mark.parametrize("name", setup.CHOICES["data"])
def test_a_data_set_has_the_size_that_links_assume(visit, name):
    assert len(visit(f"data={name}").points.y) == setup.DataSetup(name).size


def test_margins_and_support_vectors(visit):
    page = visit("gamma=2&C=5&scale=off")
    reference = trained(SVC(gamma=2, C=5, tol=1e-8), page)
    (result,) = page.draw(size=769, probe=PROBE)
    inside = page.painted(result, "sure") < 0
    assert np.mean(inside == (abs(reference.decision_function(page.grid())) < 1)) > 0.995
    assert result["support"] == sorted(np.flatnonzero(~page.points.test)[reference.support_])
    assert result["probe"]["score"] == pytest.approx(reference.decision_function([PROBE])[0], 1e-3)


@pytest.mark.parametrize("size", [49, 97, 385])  # asked node by node, and traced
def test_rough_and_sharp_regions_follow_predict(visit, size):
    page = visit("data=four-blobs&model=logistic&scale=off")
    reference = trained(OneVsRestClassifier(LogisticRegression(tol=1e-10)), page)
    shown = page.painted(page.draw(size=size)[0])
    assert np.mean(shown == reference.predict(page.grid())) > 1 - 1 / size


def test_a_thin_stripe_with_no_point_in_it_is_drawn(visit):
    page = visit("data=wine&model=knn&k=9&scale=off")
    stripe = np.column_stack([np.linspace(12, 13, 9), np.full(9, 820.3)])
    shown = painted(page.draw(size=769)[0]["marks"], page.view, stripe)
    assert shown.tolist() == trained(KNeighborsClassifier(9), page).predict(stripe).tolist()


def test_a_sharp_picture_that_is_drawn_in_parts_is_the_same(visit):
    page = visit("model=knn&k=3&model2=svm")
    whole = page.draw(size=385)
    resuming.answers.cache_clear()
    calls = 1
    while any(result["unfinished"] for result in page.draw(size=385, seconds=0)):
        calls += 1
        assert calls < 100
    assert (calls > 5, page.draw(size=385, seconds=0)) == (True, whole)


def test_one_vs_one_votes_pairs_and_support_vectors(visit):
    page = visit("data=four-blobs&kernel=linear&multiclass=ovo&scale=off")
    reference = trained(SVC(kernel="linear", decision_function_shape="ovo", tol=1e-8), page)
    (result,) = page.draw(probe=PROBE)
    pairs, expected = np.array(result["probe"]["pairs"]), reference.decision_function([PROBE])[0]
    np.testing.assert_allclose(pairs[:, 2], expected, atol=1e-3)
    winners = np.where(expected > 0, pairs[:, 0], pairs[:, 1]).astype(int)
    assert result["probe"]["by_class"]["votes"] == np.bincount(winners, minlength=4).tolist()
    assert result["support"] == sorted(np.flatnonzero(~page.points.test)[reference.support_])
    assert result["probe"]["in_margin"]
    assert not page.draw(probe=[3, 3])[0]["probe"]["in_margin"]


def test_one_vs_rest_scores_and_probabilities(visit):
    page = visit("data=four-blobs&model=logistic&C=0.5&scale=off")
    reference = trained(OneVsRestClassifier(LogisticRegression(alpha=2, tol=1e-10)), page)
    by_class = page.draw(probe=PROBE)[0]["probe"]["by_class"]
    assert by_class["score"] == pytest.approx(reference.decision_function([PROBE])[0], 1e-4)
    assert by_class["probability"] == pytest.approx(reference.predict_proba([PROBE])[0], 1e-4)


def test_neighbours_and_their_votes(visit):
    page = visit("model=knn&k=15&scale=off")
    reference = trained(KNeighborsClassifier(15), page)
    (answer,) = session.explain(page.setup["models"], page.points.packed, PROBE)
    nearest = page.points.X[~page.points.test][reference.kneighbors([PROBE])[1][0]]
    assert answer["probe"]["neighbours"] == nearest.tolist()
    votes = 15 * reference.predict_proba([PROBE])[0]
    assert answer["probe"]["by_class"]["votes"] == pytest.approx(votes)


@pytest.mark.parametrize("model", setup.CHOICES["model"])
def test_a_test_point_has_no_effect_on_the_model_or_its_scaling(visit, model):
    near, far = (visit(f"model={model}&add={x},0,0,1") for x in (0, 1e6))
    far.view = near.view
    assert near.draw()[0]["marks"] == far.draw()[0]["marks"]


@pytest.mark.parametrize("model", setup.CHOICES["model"])
def test_a_class_with_only_test_points_keeps_its_row(visit, model):
    scores = visit(f"model={model}&add=0,0,5,1").draw()[0]["scores"]
    assert scores["labels"] == [0, 1, 5]
    assert (sum(scores["test"]["matrix"][2]), scores["train"]["matrix"][2]) == (1, [0, 0, 0])


def test_another_split_keeps_the_edits(visit):
    edits = "add=0,0,1&move=4,1,1&remove=2"
    before, after = visit(edits), visit(f"test=50&{edits}")
    answer = session.split(after.setup["source"], visit("").points.packed, before.points.packed)
    assert answer["points"] == after.points.rows.tolist()


def test_edits_go_into_the_link_but_a_table_does_not(visit, long_csv):
    fragment = "data=wine&model=knn&add=12,500,1&move=4,13.5,900&remove=2&probe=13,700"
    assert visit(fragment).link([13, 700]) == fragment
    assert visit("model=knn&k=3", long_csv).link([1, 2]) == "data=csv&model=knn&k=3"


@pytest.mark.parametrize("data", ["moons", "wine", "blank"])
@pytest.mark.parametrize("share", [-0.0004, 0, 0.02, 1])  # the page rounds a place at the edge
def test_a_point_near_the_edge_leaves_a_links_axes_alone(visit, data, share):
    page = visit(f"data={data}")
    place = [low + share * (high - low) for low, high in page.view]
    page.points = Points.from_rows([*page.points.rows, [*place, 0, 0, -1]])
    assert "view" not in page.link(place)
    assert visit(page.link(place)).view == page.view


def test_axes_that_a_far_point_widened_outlast_it(visit):
    page = visit("add=10,-7,0")
    assert page.view[0][1] > 10
    page.points = Points.from_rows(page.points.rows[:-1])
    assert visit(page.link()).view == page.view


def test_a_sample_is_announced_and_keeps_every_class(visit, long_csv):
    page = visit("model=svm", long_csv)
    points = Points.from_rows([*page.points.rows, [9, 9, 0, 0, -1]])
    fitted = fit(setup.ModelSetup(), points)
    assert fitted.notes == [{"key": "sampled", "values": [2401, 1000]}]
    assert np.bincount(points.y[fitted.rows]) == pytest.approx([667, 331, 2], abs=15)
    assert 3000 in fitted.rows
    assert not points.test[fitted.rows].any()


@pytest.mark.parametrize(
    ("fragment", "key"),
    [
        ("data=blank", "two-classes"),
        ("data=blank&add=0,0,0;1,1,1,1", "two-classes"),
        ("data=blank&add=0,0,0;1,1,1&model=knn", "smaller-k"),
        ("data=blank&add=0,0,0;1,1,0;0,1,1;1,2,1;3,1,1&model=qda", "flat"),
        ("data=blank&add=1,1,0;1,1,1&model=bayes", "flat"),
        ("add=1e30,1e30,0&model=logistic&degree=20&scale=off", "overflow"),
    ],
)
def test_trouble_becomes_a_message(visit, fragment, key):
    (result,) = visit(fragment).draw()
    assert (result.get("problem") or result["notes"][0])["key"] == key


@pytest.mark.parametrize(
    "model", ["logistic&degree=20", "knn", "svm&kernel=poly", "svm", "tree", *setup.STAGES]
)
def test_identical_points_of_different_classes_can_be_drawn(visit, model):
    page = visit(f"data=blank&add=1,1,0;1,1,1;1,1,2&model={model}")
    (result,) = page.draw(size=97, probe=PROBE)
    assert np.mean(page.painted(result) >= 0) > 0.99
    json.dumps(result, allow_nan=False, default=list)


def test_a_table_with_a_problem_still_has_its_preview_and_columns():
    answer = session.open_table(b"a,b,c\n1,2,x\nlots,4,y\n5,6,x\n", {}, {})
    assert answer["problem"] == {"key": "not-a-number", "values": [3, "a", "lots"]}
    assert (answer["preview"][2], answer["names"]) == ([3, ["lots", "4", "y"]], ["a", "b", "c"])


def test_the_page_has_words_for_every_message_and_a_control_for_every_choice():
    page = (PACKAGE / "web" / "app.html").read_text("utf-8")
    code = "".join(path.read_text("utf-8") for path in PACKAGE.glob("*.py"))
    keys = re.findall(r'(?:Problem|message)\("([\w-]+)"', code)
    assert [key for key in keys if f'"{key}": _(' not in page] == []
    choices = [c for name, options in setup.CHOICES.items() if name != "scale" for c in options]
    choices.remove("csv")  # it has the name of the reader's file
    assert [c for c in [*choices, *sheet.DETECTED] if f'("{c}", ' not in page] == []
