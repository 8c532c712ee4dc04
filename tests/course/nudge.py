"""Moves the numbers from NumPy's generators, scikit-learn's data sets and CSV files by a hair.

test_nudged.py puts this file in a copy of the course, whose experiments and labs call `install`.
"""

import functools
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import sklearn.datasets
from numpy.typing import ArrayLike, NDArray

SIZE = 1e-12
CONTINUOUS = ("gamma", "logistic", "normal", "random", "standard_normal", "uniform")
FRACTION = re.compile(r"-?\d*\.\d+")
moved: list[int] = []  # how many values each call has changed, in this process


def nudged(values: ArrayLike, seed: int) -> NDArray[np.float64]:
    """Each value times 1 ± up to SIZE. Equal values stay equal, as they do under rounding."""
    numbers = np.asarray(values, dtype=float)
    # Mix each value's own bits with the seed, so that it moves alike wherever it appears.
    bits = numbers.ravel().view(np.uint64) ^ np.random.SeedSequence(seed).generate_state(
        1, np.uint64
    )
    for _ in range(3):
        bits = (bits ^ (bits >> 31)) * np.uint64(0x9E3779B97F4A7C15)
    result = numbers * (1 + SIZE * (bits / 2.0**63 - 1)).reshape(numbers.shape)
    moved.append(int(np.count_nonzero(result != numbers)))
    return result


def _draws(method: Callable[..., Any], seed: int) -> Callable[..., Any]:
    return lambda *args, **options: nudged(method(*args, **options), seed)[()]


def _data_set(function: Callable[..., Any], seed: int) -> Callable[..., Any]:
    def load(*args: Any, **options: Any) -> Any:
        data = function(*args, **options)
        if isinstance(data, tuple):
            return nudged(data[0], seed), *data[1:]
        data.data = nudged(data.data, seed)
        return data

    return load


def _table(read: Callable[..., Any], seed: int) -> Callable[..., Any]:
    """Whole numbers in a file are labels or counts, which no rounding moves."""

    def fractions(values: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.where(values % 1 > 0, nudged(values, seed), values)

    def written(cell: str) -> str:
        return repr(float(fractions(np.array(float(cell))))) if FRACTION.fullmatch(cell) else cell

    def load(*args: Any, **options: Any) -> Any:
        table = read(*args, **options)
        if isinstance(table, np.ndarray) and table.dtype.kind == "U":
            return np.vectorize(written, otypes=[object])(table).astype(str)
        if isinstance(table, np.ndarray):
            return fractions(table) if table.dtype.kind == "f" else table
        for name in table.select_dtypes(float):
            table[name] = fractions(table[name].to_numpy())
        return table

    return load


class _StandIn(type):
    """scikit-learn must still recognise the generators that were made before the swap."""

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.__mro__[1])


def _generator(original: type, seed: int) -> type:
    methods = {name: _draws(getattr(original, name), seed) for name in CONTINUOUS}
    return _StandIn(original.__name__, (original,), methods)


@functools.cache
def install(seed: int) -> None:
    generator = _generator(np.random.Generator, seed)
    np.random.default_rng = lambda seed=None: generator(np.random.PCG64(seed))
    np.random.RandomState = _generator(np.random.RandomState, seed)
    pd.read_csv, np.loadtxt = _table(pd.read_csv, seed), _table(np.loadtxt, seed)
    for name in sklearn.datasets.__all__:
        if name.startswith(("load_", "make_")):
            setattr(sklearn.datasets, name, _data_set(getattr(sklearn.datasets, name), seed))
