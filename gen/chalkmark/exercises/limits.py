"""Ends a call that goes on too long: a new operator or input can make a loop endless."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

MOST_STEPS = 50_000  # turns of a loop, and calls
MOST_SECONDS = 10  # for a few steps that each take long
_TOOL = 3  # among the six that sys.monitoring has room for
_STEPS = (sys.monitoring.events.JUMP, sys.monitoring.events.PY_START)


def own_code(function: Callable[..., Any]) -> list[CodeType]:
    """The function's, and that of the other functions and classes of its file."""
    if (code := getattr(function, "__code__", None)) is None:
        return []
    near = list(function.__globals__.values())
    near += [each for owner in near if type(owner) is type for each in vars(owner).values()]
    codes = [code, *(each.__code__ for each in near if type(each) is FunctionType)]
    own = (each for each in codes if each.co_filename == code.co_filename)
    return [part for each in own for part in _nested(each)]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


@contextlib.contextmanager
def limited(codes: list[CodeType]) -> Iterator[None]:
    """Only this code is watched. A trace function would also slow all that it calls."""
    steps, deadline = 0, time.monotonic() + MOST_SECONDS

    def count(*_: Any) -> None:
        nonlocal steps
        steps += 1
        if steps > MOST_STEPS or time.monotonic() > deadline:
            raise TimeoutError

    if sys.monitoring.get_tool(_TOOL) is None:
        sys.monitoring.use_tool_id(_TOOL, "chalkmark exercises")
    for event in _STEPS:
        sys.monitoring.register_callback(_TOOL, event, count)
    for code in codes:
        sys.monitoring.set_local_events(_TOOL, code, sum(_STEPS))
    try:
        yield
    finally:
        for code in codes:
            sys.monitoring.set_local_events(_TOOL, code, 0)
