"""Random inputs catch wrong answers, and never one that is right where the task is defined."""

import json
from collections import Counter
from itertools import cycle, product

import numpy as np
import pytest

from chalkmark import exercise
from chalkmark.exercises.checker import check
from chalkmark.problems import AuthorError


def verdict(made, body):
    head = made.starter[: made.starter.index("):\n") + 3]
    return check(f"{head}    {body}\n", json.dumps(made.task))


def double(x):
    return 2 * x  # solution


def z_scores(old, new):
    return (new - old.mean(axis=0)) / old.std(axis=0)  # solution


def vote(X, y, point, k):
    nearest = np.argsort(((X - point) ** 2).sum(axis=1))[:k]  # solution
    return np.bincount(y[nearest]).argmax()  # solution


def entropy(p):
    return -np.sum(p * np.log2(p))  # solution


def passed(score):
    return score >= 50  # solution


def middle(values):
    return sorted(values)[len(values) // 2]  # solution


def spread(rising):
    return rising[-1] - rising[0]  # solution


def mode(values):
    return max(values, key=values.count)  # solution


def commonest(values):
    from collections import Counter

    return Counter(values).most_common(1)[0][0]  # solution


def determinant(A):
    return np.linalg.det(A)  # solution


def undo(R):
    return R.T  # solution


def hinge(y, t):
    return np.maximum(0, 1 - y * t)  # solution


def halvings(n):
    count = 0
    while n > 1:
        n = n // 2  # solution
        count += 1  # solution
    return count


def total(n):
    result = 0
    for i in range(n):
        result += i  # solution
    return result


def clamp(x, low, high):
    return min(max(x, low), high)  # solution


def initials(name):
    return "".join(word[0] for word in name.split())  # solution


OLD = "np.array([[1, 10], [5, 30]])"
ROW = "np.array([[9, 0], [1, 0], [2, 0], [3, 0], [8, 0]]), np.array([0, 1, 2, 2, 0])"
VOTES = {
    f"vote({ROW}, np.array([0, 0]), 1)": 1,
    f"vote({ROW}, np.array([0, 0]), 3)": 2,
    f"vote({ROW}, np.array([7, 1]), 3)": 0,
    "vote(np.array([[3, 0], [2, 2]]), np.array([0, 1]), np.array([0, 0]), 1)": 1,
}
NEAREST = "y[np.argsort(np.linalg.norm(X - point, axis=1))[:k]]"
# A solution, its cases, answers that are wrong yet pass those cases, and answers that are right.
TASKS = [
    (double, {"double(2)": 4}, ["x + 2", "x ** 2", "4"], ["x + x"]),
    (
        z_scores,
        {
            f"z_scores({OLD}, np.array([[3, 40], [7, 50]]))": [[0, 2], [2, 3]],
            f"z_scores({OLD}, np.array([[4, 0]]))": [[0.5, -2]],
        },
        [
            "(new - old.mean(0)) / abs(old - old.mean(0)).mean(0)",
            "(new - np.median(old, 0)) / old.std(0)",
        ],
        ["(new - old.mean(0)) / np.sqrt((old**2).mean(0) - old.mean(0) ** 2)"],
    ),
    (
        vote,
        VOTES,
        [
            f"np.median({NEAREST})",
            "np.bincount(y[np.argsort(abs(X[:, 0] - point[0]))[:k]]).argmax()",
        ],
        [f"max(sorted({NEAREST}, reverse=True), key=list({NEAREST}).count)"],
    ),
    (
        entropy,
        {"entropy(np.array([0.5, 0.5]))": 1, "entropy(np.array([0.25, 0.5, 0.25]))": 1.5},
        ["len(p) / 2"],
        ["-np.average(np.log2(p), weights=p)"],
    ),
    (
        passed,
        {"passed(3)": False, "passed(97)": True},
        ["score > 50", "score > 70"],
        ["score > 49"],
    ),
    (
        middle,
        {"middle([1, 2, 9])": 2, "middle([1, 3, 4, 7, 8])": 4},
        ["values[len(values) // 2]"],
        ["np.median(values)"],
    ),
    (spread, {"spread([1, 4, 9])": 8}, ["rising[-1] - 1"], ["max(rising) - min(rising)"]),
    *(
        (
            function,
            {f"{function.__name__}([1, 2, 2, 3])": 2, f"{function.__name__}([4, 4, 1])": 4},
            ["values[1]"],
            ["np.bincount(values).argmax()", "max(sorted(values)[::-1], key=values.count)"],
        )
        for function in (mode, commonest)
    ),
    (
        determinant,
        {
            "determinant(np.array([[2, 1], [1, 3]]))": 5,
            "determinant(np.array([[2, 0], [4, 3]]))": 6,
        },
        ["A[0, 0] * A[1, 1] - A[0, 1] ** 2"],
        ["A[0, 0] * A[1, 1] - A[0, 1] * A[1, 0]"],
    ),
    (
        undo,
        {"undo(np.array([[0.6, -0.8], [0.8, 0.6]]))": [[0.6, 0.8], [-0.8, 0.6]]},
        [],
        ["np.linalg.inv(R)"],
    ),
    (
        hinge,
        {"hinge(np.array([1, -1, 1]), np.array([0.5, 0.5, -2.0]))": [0.5, 1.5, 3]},
        ["1 - y * t"],
        ["np.maximum(0, np.where(y == 1, 1 - t, 1 + t))"],
    ),
    (halvings, {"halvings(8)": 3, "halvings(100)": 6}, ["3 + 3 * (n > 8)"], ["int(np.log2(n))"]),
    (total, {"total(100_000)": 4_999_950_000}, [], ["n * (n - 1) // 2"]),
    (
        clamp,
        {"clamp(5, 0, 3)": 3, "clamp(1, 2, high=9)": 2},
        ["high if x > high else low"],
        ["max(min(x, high), low)"],
    ),
    (double, {"double(1e300)": 2e300, "double(-1e300)": -2e300}, [], ["x + x"]),
    (initials, {"initials('Ada King')": "AK"}, [], ["''.join(filter(str.isupper, name))"]),
]


@pytest.mark.parametrize(
    ("solution", "cases", "wrong", "right"), TASKS, ids=[task[0].__name__ for task in TASKS]
)
def test_inputs_derived_from_the_cases_are_searching_and_fair(solution, cases, wrong, right):
    made = exercise(solution, cases)
    for answer in wrong:
        report = verdict(made, f"return {answer}")
        assert report["verdict"] == "wrong", answer
        assert report["call"] not in cases, answer
    for answer in right:
        assert verdict(made, f"return {answer}")["verdict"] == "right", answer


def test_the_inputs_are_the_same_in_every_build():
    first, second = (exercise(vote, VOTES).task for _ in range(2))
    assert first == second
    assert max(Counter(first["calls"]).values()) == 1


def test_a_mutant_that_passes_fails_the_build():
    with pytest.raises(AuthorError, match=r"with `2 \+ x` for `2 \* x`, double\(\d\) is not"):
        exercise(double, {"double(2)": 4}, inputs=False)
    cases = {"passed(3)": False, "passed(97)": True}
    with pytest.raises(AuthorError, match=r"`score > 50` for `score >= 50`, passed\(50\)"):
        exercise(passed, cases, inputs=lambda rng: (rng.uniform(0, 100),))
    made = exercise(passed, cases, inputs=lambda rng: (rng.integers(45, 55),))
    assert "passed(50)" in made.task["calls"]


def test_inputs_that_cannot_be_used_are_refused():
    cases = {"entropy(np.array([0.5, 0.5]))": 1}
    with pytest.raises(AuthorError, match="must be a tuple"):
        exercise(entropy, cases, inputs=lambda rng: rng.random(2))
    with pytest.raises(AuthorError, match="accepts none"):
        exercise(entropy, cases, inputs=lambda rng: (-rng.random(2),))


def test_advice_needs_evidence_that_fits_one_mistake_alone():
    mistakes = {"Square.": lambda x: x**2, "Half.": lambda x: x / 2, "Also.": lambda x: x * 0.5}
    made = exercise(double, {"double(3)": 6}, mistakes)
    assert verdict(made, "return x * x")["advice"] == "Square."
    assert verdict(made, "return 3 * x")["advice"] == ""
    assert verdict(made, "return x / 2")["advice"] == ""


def test_a_slow_case_still_shows_a_mistake():
    made = exercise(total, {"total(100_000)": 4_999_950_000}, {"One more.": lambda n: total(n + 1)})
    assert verdict(made, "return n * (n + 1) // 2")["advice"] == "One more."


def endless(n):
    while n != 8:
        n += 0
    return 3


def test_a_mistake_that_loops_in_a_function_that_it_calls_is_ended():
    made = exercise(halvings, {"halvings(8)": 3}, {"Stuck.": lambda n: endless(n)})
    (mistake,) = made.task["mistakes"]
    assert mistake["answers"] == [[3]] + [[]] * (len(made.task["calls"]) - 1)


def cheapest(prices):
    return min(range(len(prices)), key=lambda at: prices[at])  # solution


def ranked(prices):
    return np.argsort(prices)  # solution


@pytest.mark.parametrize(
    ("solution", "answer", "is_tied"),
    [
        (cheapest, 1, lambda prices: prices.count(min(prices)) > 1),
        (ranked, [1, 2, 0], lambda prices: len(set(prices)) < 3),
    ],
)
def test_just_the_inputs_with_a_tie_are_dropped(solution, answer, is_tied):
    name, every = solution.__name__, [list(each) for each in product(range(3), repeat=3)]
    turns = cycle(every)
    made = exercise(solution, {f"{name}([9, 4, 5])": answer}, inputs=lambda _: (next(turns),))
    assert made.task["calls"][1:] == [f"{name}({each})" for each in every if not is_tied(each)]
