"""Many classes from models that know two, and softmax beside them."""

from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import accuracy_score, make_scorer
from sklearn.model_selection import ShuffleSplit, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from chalkmark import (
    PANEL,
    Handle,
    exercise,
    experiment,
    legend_below,
    palette,
    plot_points,
    plot_regions,
    scene,
)
from course.data.datasets import SEED, SEPAL, SPECIES, iris3, logistic, split_b
from course.data.four_classes import LETTERS, STAR, four_classes
from course.models import SVM, OneVsOne, OneVsRest, count_votes, softmax
from course.models.arrays import Floats
from course.models.multiclass import pair_sides
from course.plots.four_classes import GRID, SIDE, Verdict, draw_question, draw_regions, plane
from course.plots.marks import HELD_OUT, boundary_line, new_point
from course.scenes.multiclass import ask_each, share_out


@cache
def one_vs_rest() -> OneVsRest:
    return OneVsRest(SVM(kernel="linear")).fit(*four_classes())


@cache
def one_vs_one() -> OneVsOne:
    return OneVsOne(SVM(kernel="linear")).fit(*four_classes())


def league_winner(scores: Floats, K: int) -> Any:
    """The winning class, from 0. The scores come in the order ab, ac, ..."""
    first, second = np.triu_indices(K, 1)  # solution
    votes = np.bincount(np.where(scores >= 0, first, second), minlength=K)  # solution
    totals = [scores[first == j].sum() - scores[second == j].sum() for j in range(K)]  # solution
    return np.argmax(np.where(votes == votes.max(), totals, -np.inf))  # solution


def better_plan(seed: int, bend: float) -> Any:
    """Both validation accuracies, and whether one-vs-one wins."""
    from course.models import SVM, OneVsOne, OneVsRest

    y = np.tile([0, 1, 2], 40)
    centres = np.array([[-3, 0], [0, bend], [3, 0]])
    X = np.random.RandomState(seed).normal(centres[y])
    train, validation = np.split(np.arange(120), [30])
    rest = OneVsRest(SVM(kernel="linear")).fit(X[train], y[train])  # solution
    pairs = OneVsOne(SVM(kernel="linear")).fit(X[train], y[train])  # solution
    ovr, ovo = (model.score(X[validation], y[validation]) for model in (rest, pairs))  # solution
    return ovr, ovo, ovo > ovr  # solution


def bar_chart(size: tuple[float, float], **axes: Any) -> Figure:
    """Empty axes with a place for each class."""
    figure, ax = plt.subplots(figsize=size)
    ax.axhline(0, color=palette.INK, linewidth=0.8)
    ax.set_xticks(range(4), LETTERS)
    ax.set(xlim=(-0.6, 3.6), **axes)
    return figure


def is_tied(points: Floats) -> Any:
    votes = np.sort(one_vs_one().votes(points), axis=1)
    return votes[:, -1] == votes[:, -2]


@experiment
def question() -> dict[str, Any]:
    X, y = four_classes()
    figure, ax = plane(size=(4.2, 3.8))
    plot_points(X, y, ax, names=LETTERS, legend=False)
    new_point(ax, STAR)
    legend_below(ax)
    return {"figure": figure, "n": len(y)}


@experiment
def rest() -> dict[str, Any]:
    model = one_vs_rest()
    questions = []
    for k, member in enumerate(model.estimators_):
        figure, ax = plane(f"{LETTERS[k]} or the rest?")
        draw_question(ax, member, (k,), others=0.9)
        questions.append(figure)

    scores = model.decision_function(GRID)
    ranked = np.sort(scores, axis=1)
    square, ax = plane(size=(PANEL[0], 2.9))
    draw_regions(ax, model)
    for member in model.estimators_:
        boundary_line(ax, [*member.intercept_, *member.coef_[0]], linewidth=0.7, linestyle="--")
    steps = np.arange(-8, 9) / 2
    point = Handle("New point", steps, steps, start=(1, 0))
    corners = model.decision_function([[-4, -4], [-4, 4], [4, -4], [4, 4]])
    chart = bar_chart((PANEL[0], 2), ylim=(corners.min() - 2, corners.max() + 2), ylabel="Score t")
    lines = {"W": model.coef_, "b": model.intercept_}
    return {
        "questions": questions,
        "scene": scene(ask_each, [square, chart], {"point": point}, lines),
        "scores": model.decision_function([STAR])[0],
        "winner": LETTERS[model.predict([STAR])[0]],
        "nobody": np.mean(ranked[:, -1] < 0),
        "several": np.mean(ranked[:, -2] >= 0),
    }


@experiment
def pairs() -> dict[str, Any]:
    model = one_vs_one()
    scores = model.pair_scores([STAR])[0]
    votes = np.zeros(4, dtype=int)
    frames = []
    for index, (first, second) in enumerate(model.pairs_):
        figure, ax = plane(f"{LETTERS[first]} or {LETTERS[second]}?", PANEL)
        draw_question(ax, model.estimators_[index], (first, second), others=0.25)
        winner = first if scores[index] >= 0 else second
        votes[winner] += 1
        count, ax = plt.subplots(figsize=PANEL)
        ax.bar(LETTERS, votes, color=palette.COLOURS[:4], width=0.6, linewidth=0)
        ax.set(title="Votes so far", ylim=(0, 3.2), yticks=range(4))
        frames.append(
            {
                "match": index + 1,
                "first": LETTERS[first],
                "second": LETTERS[second],
                "score": scores[index],
                "winner": LETTERS[winner],
                "figure": [figure, count],
            }
        )
    first_of, second_of = pair_sides(4)
    return {
        "frames": frames,
        "scores": scores,
        "votes": votes,
        # From the scores as the lesson prints them, so that a sum by hand agrees.
        "leads": scores.round(2) @ (first_of - second_of),
        "winner": LETTERS[model.predict([STAR])[0]],
    }


@experiment
def ties() -> dict[str, Any]:
    model = one_vs_one()
    rules = {
        "Tie: first class wins": Verdict(lambda points: model.votes(points).argmax(axis=1)),
        "Tie: scores decide": model,
    }
    zoom = 0.4
    tied = is_tied(zoom * GRID).reshape(len(SIDE), -1)
    panels = []
    for title, rule in rules.items():
        figure, ax = plane(title)
        ax.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2])
        draw_regions(ax, rule, reach=5 * zoom)
        ax.contour(zoom * SIDE, zoom * SIDE, tied, [0.5], colors=palette.INK, linewidths=1.2)
        new_point(ax, STAR, None)
        panels.append(figure)
    return {"panels": panels, "share": is_tied(GRID).mean()}


@experiment
def svc() -> dict[str, Any]:
    X, y = four_classes()
    ovr, ovo = (
        SVC(kernel="linear", decision_function_shape=shape).fit(X, y) for shape in ("ovr", "ovo")
    )
    binary = SVC(kernel="linear").fit(X[y < 2], y[y < 2])
    true_ovr = OneVsRestClassifier(SVC(kernel="linear")).fit(X, y).decision_function([STAR])[0]
    reshaped, votes = ovr.decision_function([STAR])[0], one_vs_one().votes([STAR])[0]
    return {
        "same_weights": np.array_equal(ovr.coef_, ovo.coef_),
        "rows": [
            {"class": name, "votes": votes[k], "reshaped": reshaped[k], "true_ovr": true_ovr[k]}
            for k, name in enumerate(LETTERS)
        ],
        "rounds_to_votes": np.array_equal(reshaped.round(), votes),
        "pair_ab": ovo.decision_function([STAR])[0, 0],
        "binary_ab": binary.decision_function([STAR])[0],
        "differ": np.any(ovr.decision_function(GRID).argmax(axis=1) != ovr.predict(GRID)),
    }


@experiment
def worked() -> dict[str, Any]:
    scores = np.array([-2.0, -1, 0, 1])
    pair_scores = np.array([-2.0, 1, 2, 3, 4, -5])
    return {
        "winner": LETTERS[scores.argmax()],
        "votes": count_votes(pair_scores, 4),
        "votes_after_upset": count_votes(pair_scores * [1, 1, 1, 1, 1, 100], 4),
        "powers": np.exp(scores),
        "p": softmax(scores[None])[0],
    }


@experiment
def shares() -> dict[str, Any]:
    panels = [
        bar_chart((4.4, 2.1), ylim=(-2.7, 3.7), yticks=range(-2, 4), ylabel="Score t"),
        bar_chart((1.95, 1.8), ylim=(0, 24), yticks=[], title="Exponential"),
        bar_chart((1.95, 1.8), ylim=(0, 1.15), yticks=[], title="Share of the total"),
    ]
    handles = {
        name: Handle(f"Score of {name}", x=k, y=np.arange(-2, 4), start=k - 2)
        for k, name in enumerate(LETTERS)
    }
    return {"scene": scene(share_out, panels, handles)}


def iris_models() -> dict[str, Any]:
    return {"One-vs-rest": OneVsRestClassifier(logistic()), "Softmax": logistic()}


@experiment
def iris() -> dict[str, Any]:
    X_train, X_test, y_train, y_test = split_b(*iris3())
    models = {name: model.fit(X_train, y_train) for name, model in iris_models().items()}
    panels = []
    for name, model in models.items():
        figure, ax = plt.subplots(figsize=(PANEL[0], 3.0))
        plot_regions(model, X_train, y_train, ax, features=SEPAL, names=SPECIES)
        ax.set_title(name)
        panels.append(figure)
    ovr, multinomial = models.values()
    totals = sum(member.predict_proba(X_test)[:, 1] for member in ovr.estimators_)
    return {
        "right": [np.sum(model.predict(X_test) == y_test) for model in models.values()],
        "n_test": len(y_test),
        "agreement": np.mean(ovr.predict(X_train) == multinomial.predict(X_train)),
        "ovr_totals": [np.min(totals), np.max(totals)],
        "panels": panels,
    }


@experiment
def repeated() -> dict[str, Any]:
    """How many more test flowers softmax gets right than one-vs-rest, split by split."""
    splits = ShuffleSplit(100, test_size=0.25, random_state=SEED)
    count_right = make_scorer(accuracy_score, normalize=False)
    ovr, multinomial = (
        cross_val_score(model, *iris3(), cv=splits, scoring=count_right)
        for model in iris_models().values()
    )
    gains = multinomial - ovr
    sizes, counts = np.unique(gains, return_counts=True)
    figure, ax = plt.subplots(figsize=(4.9, 2.9))
    ax.bar_label(ax.bar(sizes, counts, color=HELD_OUT["color"], linewidth=0), padding=2)
    ax.set(xticks=sizes, xlabel="Flowers right: softmax minus one-vs-rest", ylabel="Splits")
    ax.margins(y=0.12)
    return {
        "splits": len(gains),
        "mean": gains.mean(),
        "better": np.sum(gains > 0),
        "worse": np.sum(gains < 0),
        "range": [gains.min(), gains.max()],
        "figure": figure,
    }


@experiment
def in_a_row() -> dict[str, Any]:
    """Three tight groups along one feature: can a linear model single out the middle one?"""
    y = np.repeat(np.arange(3), 30)
    X = np.random.default_rng(SEED).normal(4.0 * y, 0.5)[:, None]
    middle = OneVsRest(SVM(kernel="linear")).fit(X, y).estimators_[1]
    return {
        "middle_says_yes": middle.predict(X).sum(),
        "ovo_accuracy": OneVsOne(SVM(kernel="linear")).fit(X, y).score(X, y),
    }


def random_league(rng: np.random.Generator) -> tuple[Floats, int]:
    K = int(rng.integers(3, 8))
    scores = rng.normal(0, 2, K * (K - 1) // 2).round(2)
    return np.where(rng.random(len(scores)) < 0.1, 0, scores), K


@experiment
def practice() -> dict[str, Any]:
    def totals(scores: Floats, K: int) -> Any:
        first, second = pair_sides(K)
        return scores @ (first - second)

    task = exercise(
        league_winner,
        cases={
            "league_winner(np.array([-2, 1, 2, 3, 4, -5]), 4)": 1,
            "league_winner(np.array([1, -3, 1]), 3)": 2,
            "league_winner(np.array([0, 0.5, 9]), 3)": 0,
        },
        mistakes={
            "When the vote is tied, the first class wins in your code. Let the scores decide.": (
                lambda scores, K: count_votes(scores, K).argmax()
            ),
            "The totals only break ties. A class with more votes wins, whatever its total.": (
                lambda scores, K: totals(scores, K).argmax()
            ),
            "A positive score votes for the first class of the pair, not the second.": (
                lambda scores, K: league_winner(-scores - 1e-9, K)
            ),
            "A score of exactly 0 votes for the first class too.": (
                lambda scores, K: league_winner(scores - 1e-9, K)
            ),
        },
        inputs=random_league,
    )
    compare = exercise(
        better_plan,
        cases={
            "better_plan(0, 0)": (65 / 90, 79 / 90, True),
            "better_plan(0, 4)": (88 / 90, 87 / 90, False),
            "better_plan(1, 0)": (79 / 90, 80 / 90, True),
        },
        inputs=lambda rng: (int(rng.integers(4)), int(rng.choice([0, 3, 6]))),
    )
    return {"task": task, "compare": compare}
