"""The code that the playground shows must run, and scikit-learn must agree with the playground."""

import itertools
import re
import time
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from course.playground import fits
from course.playground.setup import GENERATED, MEASURED


@pytest.fixture
def run(monkeypatch):
    plt.switch_backend("agg")

    def execute(code, draw=False):
        monkeypatch.setattr(plt, "show", lambda: draw and plt.gcf().canvas.draw())
        names = {}
        exec(compile(code, "playground.py", "exec"), names)
        return names

    with plt.rc_context():
        yield execute
    plt.close("all")


def assert_agrees(page, names):
    np.testing.assert_allclose(names["X"], page.points.X, rtol=0, atol=1e-12)
    assert names["y"].tolist() == page.points.y.tolist()
    assert names["test"].tolist() == page.points.test.tolist()
    X, y, test = names["X"], names["y"], names["test"]
    for model, result in zip(names["models"], page.draw(size=385), strict=True):
        for nth, W in enumerate(result.get("network", {}).get("weights", [])):
            np.testing.assert_allclose(model[-1].coefs_[nth], W, atol=0.001)
        assert np.mean(model.predict(page.grid()) == page.painted(result)) > 0.995
        if test.any():
            matrix = confusion_matrix(y[test], model.predict(X[test]), labels=np.unique(y))
            assert matrix.tolist() == result["scores"]["test"]["matrix"]


@pytest.mark.parametrize(
    "fragment",
    [
        "",
        "data=moons&n=51&noise=0.3&seed=4&kernel=poly&degree=4&gamma=0.5&C=5&model2=knn&k2=3",
        "data=circles&n=75&model=logistic&degree=2&C=20&model2=svm&kernel2=linear",
        "data=parabola&test=35&model=logistic&degree=8&C=0.1",
        "data=blobs&noise=0.4&test=0&kernel=linear&C=0.05&scale=off",
        "data=four-blobs&n=90&noise=0.3&model=logistic&multiclass2=ovo",
        "data=imbalanced&gamma=20&C=100",
        "data=iris-2&model=logistic&scale=off",
        "data=iris-3&gamma=0.5&multiclass2=ovo",
        "data=wine&model=knn&k=9&scale=off&scale2=on",
        "data=blobs&model=logistic&move=3,2,-2&remove=0;9&add=0,3,2;1,3,2;0.5,3,2,1",
        "data=xor&model=qda&shrinkage=0.2&priors=equal&model2=bayes",
        "data=imbalanced&model=lda&priors=equal&model2=qda&priors2=shares&scale2=off",
        "data=spirals&n=301&model=tree&depth=3&leaf=20&criterion=entropy&prune=0.01",
        "data=moons&model=boosting&depth=1&rounds=20&rate=0.3&leaf=10",
        "data=spirals&model=network&hidden=5,3&inputs=x1,x2x2,x1x2,sin1&epochs=40&start=7",
        "data=iris-3&model=network&hidden=0&epochs=30&alpha=2&hidden2=4&activation2=sigmoid",
        "data=xor&model=network&inputs=x1x1,x2,sin2&solver=descent&rate=0.5&activation=relu",
        "model=network&epochs=30&weights=20,1,0,2,3;10,2,4,1,-5;30,2,0,1,1;31,1,1,1,9;9,3,1,1,1",
        "data=iris-3&model=network&penalty=l1&alpha=1&epochs=40&weights=20,2,1,3,4&penalty2=l2",
        "model=network&penalty=l1&alpha=0.5&hidden=5,3&activation=relu&batch=30&epochs=20",
        "model=network&penalty=l1&alpha=0.2&activation=sigmoid&solver=descent&rate=1&start=3",
        "data=blank&model=knn&k=50&add=0,0.1,0;1,1.3,3;2,0.4,3",
    ],
)
@pytest.mark.filterwarnings("ignore:.*Maximum iterations")
def test_the_script_agrees_with_the_playground(visit, run, fragment):
    page = visit(fragment)
    assert_agrees(page, run(page.script()))


def compared(page):
    """The rows that the page and its program get right, and the program's reasons to differ."""
    code, names = page.script().split("# draw")[0], {}
    scores = page.draw(size=129)[0]["scores"]
    shown = [scores[part]["right"] for part in ("train", "test")]
    assert re.findall(r"# page (\d+) /", code) == list(map(str, shown))
    reasons, start = re.findall(r"# why: ([\w-]+)", code), time.process_time()
    with warnings.catch_warnings(action="ignore" if reasons else "error"):
        warnings.filterwarnings("ignore", ".*Maximum iterations")  # the program says so
        exec(code, names)
    assert time.process_time() - start < 60
    right = names["model"].predict(names["X"]) == names["y"]
    return shown, [right[names[part]].sum() for part in ("train", "test")], reasons


GRID_MODELS = [
    "model=knn&k=1",
    "model=knn&k=8",
    "model=logistic&C=0.01",
    "model=logistic&degree=2&C=100&multiclass=ovo",
    "model=logistic&degree=4",
    "kernel=linear&C=0.1&multiclass=ovo",
    "kernel=poly&degree=2&gamma=0.1",
    "gamma=0.1&C=100&multiclass=ovo",
    "gamma=20",
    "model=bayes&priors=equal",
    "model=lda",
    "model=qda",
    "model=tree&depth=2",
    "model=tree&depth=6&leaf=3&prune=0.01",
    "model=network&epochs=60",
]


@pytest.mark.parametrize("data", [*GENERATED, *MEASURED])
def test_over_a_grid_the_scores_are_the_pages_or_the_code_says_why(visit, data):
    excused = []
    for model, scale in itertools.product(GRID_MODELS, ["on", "off"]):
        fragment = f"data={data}&n=80&noise=0.25&{model}&scale={scale}"
        shown, exported, reasons = compared(visit(fragment))
        assert reasons or exported == shown, fragment
        excused.append(bool(reasons))
    assert np.mean(excused) <= 0.5  # or an excuse on every program would pass


@pytest.mark.parametrize(
    ("fragment", "reason"),
    [
        ("data=wine&model=logistic&scale=off&degree=5", "stiff"),
        ("data=parabola&kernel=poly&gamma=100", "stiff"),
        ("data=iris-3&model=knn", "tied"),
        ("noise=0.4&model=tree&depth=20", "equal-splits"),
        ("data=blank&model=tree&add=5.4,0,0;5.6,0,1;5.5,0,0,1", "close"),
        ("data=spirals&model=network&rate=1", "bouncing"),
        ("data=blank&model=lda&add=0,0,0;1,1.0001,0;2,2,0;3,4,1;4,5,1;5,6,1;0,1,1,1", "thin"),
        ("data=blank&model=logistic&add=-1,0,0;1,0,1;0,0,0,1", "close"),
        ("data=wine&kernel=linear&degree=2&C=10000&scale=off&test=50&multiclass=ovo", "unsettled"),
    ],
)
def test_a_hard_set_up_ends_and_names_its_trouble(visit, fragment, reason):
    assert reason in compared(visit(fragment))[2]


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        ("forest", "random"),
        ("boosting", "equal-splits"),
        ("network&batch=10&epochs=40", "shuffled"),
    ],
)
def test_where_chance_differs_the_code_says_so_and_comes_near(visit, model, reason):
    shown, exported, reasons = compared(visit(f"model={model}"))
    assert (reasons, exported) == ([reason], pytest.approx(shown, abs=3))


def test_a_fit_that_was_stopped_is_not_tried_again(visit, run):
    page, fitted = visit("data=circles&C=7"), fits._begun.cache_info()
    code = page.script(stopped=True)
    assert fits._begun.cache_info() == fitted
    assert ("why: unfinished" in code, "# page" in code) == (True, False)
    assert_agrees(page, run(code))


def test_the_script_learns_from_the_same_sample_of_a_long_table(visit, run, long_csv):
    page = visit("model=svm", long_csv)
    names = run(page.script())
    assert len(names["train"]) == 1000
    assert_agrees(page, names)


def test_a_readers_text_stays_text(visit, run):
    features, classes = ["it's $\\frac{a$", '"""\nraise SystemExit'], ["_<b>{0}", "SVC(\\"]
    names = run(visit("").script(features, classes), draw=True)
    ax = names["ax"]
    assert [ax.get_xlabel(), ax.get_ylabel()] == features
    assert [text.get_text() for text in ax.get_legend().get_texts()] == classes


def test_chinese_names_ask_for_a_chinese_font(visit, run):
    run(visit("").script(classes=["猫", "狗"]))
    assert "Microsoft YaHei" in plt.rcParams["font.sans-serif"]


def test_there_is_no_script_until_there_is_something_to_fit(visit):
    assert visit("data=blank&add=0,0,1").script() == ""
