"""Fits that are kept from one call to the next."""

from collections import deque
from dataclasses import replace
from functools import lru_cache

from .fitting import Fit, begin
from .points import Points
from .setup import STAGES, ModelSetup

# Moving the probe, sharpening the picture or changing the other model needs no new fit.
_begun = lru_cache(maxsize=4)(begin)
_latest: deque[Fit] = deque(maxlen=2)  # one for each of the page's models
_networks: deque[Fit] = deque(maxlen=2)


def exact(setup: ModelSetup, points: Points) -> Fit:
    """The fit as far as it has got. Every stage of a model is part of one training."""
    if setup.model not in STAGES:
        return _begun(setup, points)
    fitted = _begun(replace(setup, trees=1, tree=0, rounds=1, epochs=1), points)
    if setup.model == "network":
        # Setting a weight by hand need not repeat the epochs before.
        for old in _networks:
            if old.points == points and replace(old.setup, weights=setup.weights) == fitted.setup:
                fitted.classifier.borrow(old.classifier)
        _networks.appendleft(fitted)
    return fitted.aimed_at(setup)


def rough(setup: ModelSetup, points: Points) -> Fit:
    """During a drag, logistic regression starts from the last step's answer.

    Its last digits then depend on the path of the drag, so a sharp picture never uses it.
    """
    # With unscaled powers the loss is so flat that another start could end in another picture.
    if setup.model != "logistic" or not setup.scaled:
        return exact(setup, points)
    before = next((old for old in _latest if old.setup == setup), None)
    if before and before.points == points:
        fitted = before
    elif before and _moved_one(before.points, points):
        fitted = begin(setup, points)
        for new, old in zip(fitted.members, before.members, strict=True):
            new.theta_ = old.theta_
    else:
        fitted = exact(setup, points)
    _latest.appendleft(fitted)
    return fitted


def forget() -> None:
    _begun.cache_clear()
    _latest.clear()
    _networks.clear()


def _moved_one(before: Points, after: Points) -> bool:
    if before.rows.shape != after.rows.shape:
        return False
    changed = before.rows != after.rows
    return bool(changed.any(axis=1).sum() == 1 and not changed[:, 2:].any())
