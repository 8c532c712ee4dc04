import json

import numpy as np
import pytest

from chalkmark import exercise
from chalkmark.exercises.checker import check
from chalkmark.problems import AuthorError


def double(
    x: np.ndarray,
) -> np.ndarray:
    """Twice x."""
    twice = np.multiply(
        x,
        2,
    )  # solution
    return twice


def complete(x):
    return 2 * x


def tally(
    rows: list[str],
    start: int = 0,
) -> int:  # The sum.
    def size(row: str, marks: dict[str, int] = {"é": 2}) -> int:  # noqa: B006
        return marks.get(row, len(row))  # solution

    def same(n: int) -> int: return n  # fmt: skip

    total: int = same(start)
    sizes: list[int] = [size(row) for row in rows]  # solution
    return total + sum(sizes)


UNTYPED = """\
import numpy as np


def tally(rows, start=0):  # The sum.
    def size(row, marks={'é': 2}):  # noqa: B006
        return ...

    def same(n): return n  # fmt: skip

    total = same(start)
    sizes = ...
    return total + sum(sizes)
"""


def absolute(x):
    if x < 0:  # solution
        return -x  # solution
    return x


def crowded(x):
    if x < 0: return -x  # fmt: skip # noqa: E701 # solution
    return x


CASES = {"double(np.array([1, 3]))": [2, 6]}


def test_the_starter_is_the_solution_with_blanks():
    made = exercise(double, CASES)
    assert made.starter.endswith(
        'def double(x):\n    """Twice x."""\n    twice = ...\n    return twice\n'
    )
    assert "solution" not in made.solution


def test_a_reader_sees_no_annotations():
    assert exercise(tally, {"tally(['é', 'abc'])": 5}).starter == UNTYPED


@pytest.mark.parametrize("solution", [absolute, crowded])
def test_a_mark_that_would_leave_its_line_on_show_is_refused(solution):
    with pytest.raises(AuthorError, match=r"`if x < 0:.* cannot be blanked"):
        exercise(solution, {f"{solution.__name__}(-1)": 1})


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return x + x", {"verdict": "right"}),
        ("return ...", {"verdict": "unfinished"}),
        ("y = ...; return x[y] + 1", {"verdict": "unfinished"}),
        ("return x[...]", {"verdict": "wrong"}),
        ("x + x", {"verdict": "unreturned"}),
        ("print(x + x)", {"verdict": "printed", "printed": "[2 6]\n"}),
        ("print(x); return 2 * x", {"verdict": "right", "printed": "[1 3]\n"}),
        ("return np.add(x，x)", {"verdict": "character", "line": 3, "typed": "，", "meant": ","}),
        ("return np。add(x, x)", {"verdict": "character", "meant": "."}),
        ("return\u3000x", {"verdict": "character", "meant": " "}),
        ("print('，'); return 2 * x", {"verdict": "right"}),
        ("return 2 * x\ntwice = double\ndel double", {"verdict": "renamed", "name": "double"}),
        ("return x ** 2", {"verdict": "wrong", "advice": "Not the square.", "got": "[1, 9]"}),
        ("return x", {"verdict": "wrong", "advice": "", "expected": "[2, 6]"}),
        ("return x * np.nan", {"verdict": "wrong"}),
        ("return 2", {"verdict": "shape"}),
        ("print('hi'); return y", {"verdict": "error", "line": 3, "printed": "hi\n"}),
        ("return (", {"verdict": "error", "line": 3}),
        ("raise SystemExit", {"verdict": "error"}),
    ],
)
def test_feedback(body, expected):
    task = json.dumps(exercise(double, CASES, {"Not the square.": lambda x: x**2}).task)
    report = check(f"import numpy as np\ndef double(x):\n    {body}\n", task)
    assert expected.items() <= report.items()


def test_an_unfair_exercise_is_refused():
    with pytest.raises(AuthorError, match="does not pass"):
        exercise(double, {"double(1)": 3})
    with pytest.raises(AuthorError, match="already passes"):
        exercise(complete, {"complete(1)": 2})
    with pytest.raises(AuthorError, match="No case"):
        exercise(double, {"double(2)": 4}, {"No mistake.": lambda x: x + x})
