"""Names for the kinds of array that the models pass around."""

import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Labels: TypeAlias = NDArray[Any]  # numbers, strings or booleans


def product(A: Floats, B: Floats) -> Floats:
    """A @ B. In a browser NumPy has no BLAS, and einsum takes half the time."""
    in_browser = sys.platform == "emscripten"
    result: Floats = np.einsum("ij,jk->ik", A, B) if in_browser else A @ B
    return result
