"""Calls a solution, or a wrong version of it, on inputs that nobody has tried before."""

import json
import math
import warnings
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np

from chalkmark.exercises.checker import FILENAME, Attempt, attempt, same
from chalkmark.exercises.limits import limited, own_code

LARGEST = 1e9  # beyond this, a result is most likely rounding error divided by nearly zero


class Program:
    """One version of the function."""

    def __init__(self, name: str, function: Callable[..., Any], trusted: Iterable[str] = ()):
        """`trusted` are calls that the author has written for it, which may take any time."""
        self.namespace = {"np": np, name: function}
        self.code = own_code(function)
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            self.known = {call: attempt(_compiled(call), dict(self.namespace)) for call in trusted}

    @classmethod
    def compiled(cls, name: str, source: str, trusted: Iterable[str] = (), **given: Any) -> Program:
        with warnings.catch_warnings(action="ignore"):
            exec(compile(source, FILENAME, "exec"), given)
        return cls(name, given[name], trusted)

    def __call__(self, call: str) -> Attempt:
        if call not in self.known:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                self.known[call] = self.run(call)
        return self.known[call]

    def run(self, call: str) -> Attempt:
        with limited(self.code):
            return attempt(_compiled(call), dict(self.namespace))

    def accepts(self, call: str, twin: Program | None = None) -> bool:
        """Whether it answers without an error or a warning, finitely, and twice alike.

        A `twin` takes its place in the first of the two runs.
        """
        with warnings.catch_warnings(action="error"), np.errstate(all="raise", under="ignore"):
            first = (twin or self).run(call)
        sound = first.error is None and first.value is not None and _is_moderate(first.value)
        return sound and is_json(first.value) and self(call).gives(first.value)


@lru_cache(maxsize=1024)
def _compiled(call: str) -> CodeType:
    return compile(call.strip(), "<case>", "eval")


def _is_moderate(value: Any) -> bool:
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return len(items) <= 200 and all(map(_is_moderate, items))
    if isinstance(value, float):
        return math.isfinite(value) and abs(value) < LARGEST
    # NumPy's integers have 32 bits in the browser.
    return not isinstance(value, int) or abs(value) < 2**31


def is_json(value: Any) -> bool:
    try:
        return same(value, json.loads(json.dumps(value)))
    except TypeError, ValueError:
        return False
