"""Descent with an L1 penalty, strength * |w|, which has a corner at 0."""

import numpy as np

from .arrays import Floats


def slopes(W: Floats, dW: Floats, strength: float) -> Floats:
    """The loss's slopes dW, with the penalty's added."""
    # At 0 the penalty resists a move either way, up to its full strength.
    resisted = dW - dW.clip(-strength, strength)
    return np.where(W == 0, resisted, dW + strength * np.sign(W))


def stop_at_zero(W: Floats, dW: Floats, moved: Floats) -> Floats:
    """No step crosses the corner, and one from it can only go downhill."""
    side = np.where(W == 0, -np.sign(dW), np.sign(W))
    return np.where(moved * side <= 0, 0.0, moved)
