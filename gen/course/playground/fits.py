"""Fits that are kept from one call to the next."""

from collections import deque
from functools import lru_cache

from course.models import LogisticRegression

from .fitting import Fit, fit
from .points import Points
from .setup import ModelSetup

# Moving the probe, sharpening the picture or changing the other model needs no new fit.
exact = lru_cache(maxsize=4)(fit)
_latest: deque[Fit] = deque(maxlen=2)  # one for each of the page's models


def rough(setup: ModelSetup, points: Points) -> Fit:
    """During a drag, logistic regression with many weights starts from the last step's answer.

    Its last digits then depend on the path of the drag, so a sharp picture never uses it.
    """
    before = next((old for old in _latest if _is_step_before(old, setup, points)), None)
    fitted = fit(setup, points, before.classifier.theta_) if before else exact(setup, points)
    _latest.appendleft(fitted)
    return fitted


def _is_step_before(old: Fit, setup: ModelSetup, points: Points) -> bool:
    # With unscaled powers the loss is so flat that another start could end in another picture.
    suits = setup.degree > 3 and setup.scale == "on"
    if not suits or old.setup != setup or old.points.rows.shape != points.rows.shape:
        return False
    changed = old.points.rows != points.rows
    moved_one = changed.any(axis=1).sum() == 1 and not changed[:, 2:].any()
    return bool(moved_one) and isinstance(old.classifier, LogisticRegression)
