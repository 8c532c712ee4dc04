"""Finds where a control starts. Pages use it too, so it imports no library."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

from chalkmark.problems import AuthorError, suggestion


def position(start: Any, steps: Sequence[Any], owner: str) -> int:
    """Of the step that is `start`, or else of the nearest, if only rounding parts the two."""
    if start in steps:
        return steps.index(start)
    if isinstance(start, Real):
        numbers = {at: float(step) for at, step in enumerate(steps) if isinstance(step, Real)}
        gaps = {at: abs(number - float(start)) for at, number in numbers.items()}
        # Rounding leaves a zero off by a share of the largest step.
        size = abs(float(start)) or max(map(abs, numbers.values()), default=0)
        if near := [at for at, gap in gaps.items() if gap <= 1e-9 * size]:
            return min(near, key=gaps.__getitem__)
    advice = suggestion(start, steps)
    raise AuthorError(f"{owner} starts at {start!r}, which is not one of its steps.{advice}")
