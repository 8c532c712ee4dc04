"""Newton's method: use the curvature to see how far to go."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats


def newton_step(
    theta: Floats,
    loss: Callable[[Floats], float],
    slopes: Floats,
    curvature: Floats,
) -> Floats:
    """A better (m,) theta, from its (m,) slopes and (m, m) curvature."""
    # Features of very different sizes would leave the answer to rounding, so
    # solve in units that give every weight a curvature of 1.
    unit = np.sqrt(np.diag(curvature) + 1e-100)
    balanced = curvature / np.outer(unit, unit)
    # A repeated or all-zero feature leaves a direction with no curvature and
    # the equations with no single answer. A trace of extra curvature picks one.
    np.fill_diagonal(balanced, 1 + 1e-12)
    step: Floats = np.linalg.solve(balanced, slopes / unit) / unit
    # The full step lands on the bottom of a parabola. Far from the minimum
    # the loss is no parabola, so halve the step until it really pays.
    before = loss(theta)
    for _ in range(60):
        if loss(theta - step) <= before - 0.1 * (slopes @ step):
            break
        step = step / 2
    return theta - step
