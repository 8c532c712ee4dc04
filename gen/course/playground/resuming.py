"""A slow picture, worked out over several calls so that a reader's next change need not wait."""

import time
from collections.abc import Callable, Hashable
from functools import lru_cache

import numpy as np

from course.models.arrays import Floats, Ints

type Predict = Callable[[Floats], Ints]

PLACES = 2048  # that are predicted between two looks at the clock


class OutOfTime(Exception):
    """The same work will get further the next time."""


def resumable(predict: Predict, name: Hashable, seconds: float) -> Predict:
    """`predict`, which remembers its answers under a name, and gives up after `seconds`."""
    known, spent = answers(name), 0.0

    def recall(X: Floats) -> Ints:
        nonlocal spent
        if (question := X.tobytes()) not in known:
            if spent > seconds:
                raise OutOfTime
            began = time.perf_counter()
            known[question] = predict(X)
            spent += time.perf_counter() - began
        return known[question]

    return lambda X: np.concatenate(
        [recall(X[at : at + PLACES]) for at in range(0, len(X), PLACES)]
    )


@lru_cache(maxsize=2)  # one for each of the page's models
def answers(name: Hashable) -> dict[bytes, Ints]:
    return {}
