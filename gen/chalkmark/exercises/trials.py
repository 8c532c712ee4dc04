"""Chooses the random inputs on which a reader's code is compared with the solution."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice, tee
from typing import Any

import numpy as np

from chalkmark.exercises.calls import Call, Numbers, read_call, spell
from chalkmark.exercises.running import Program
from chalkmark.exercises.ties import tie_breakers, tieless
from chalkmark.exercises.variation import Variation
from chalkmark.problems import AuthorError

Inputs = Callable[[np.random.Generator], Any]
PUBLISHED = 20  # besides those that one wrong version or another needs
TRIED = 100
DRAWS = 500


class Pool:
    """Calls that are found only when they are first asked for, since each costs several runs."""

    def __init__(self, calls: Iterable[str]) -> None:
        (self.start,) = tee(islice(calls, TRIED), 1)

    def __iter__(self) -> Iterator[str]:
        return tee(self.start, 1)[0]


class Trials:
    def __init__(self, function: Callable[..., Any], source: str, listed: list[str]) -> None:
        self.function, self.source, self.listed = function, source, listed
        self.name = function.__name__
        self.solution = Program.compiled(self.name, source, listed)
        self.is_discrete = not any(_has_floats(self.solution(call).value) for call in listed)
        self.seed = zlib.crc32(self.name.encode())
        # A way of breaking ties is part of the task only if a listed case shows it.
        others = tie_breakers(self.name, source)
        self.rivals = [other for other in others if not self.telling(other, listed)]
        self.tieless = tieless(self.name, source)

    @cached_property
    def derived(self) -> Pool:
        """Like the listed cases, and with an answer that does not hang on rounding."""
        cases = [case for text in self.listed if (case := read_call(text, self.function))]
        families: dict[object, list[Call]] = defaultdict(list)
        for case in cases:
            families[tuple((name, a.ndim) for name, a in case.numbers.items())].append(case)
        variations = [Variation(family, self.source) for family in families.values()]
        changes = [_nudged]
        # Where the order of the rows decides no listed case, it can only be breaking a tie.
        if self.is_discrete and all(self._survives(c, c.numbers, _reordered) for c in cases):
            changes.append(_reordered)
        rng = np.random.default_rng(self.seed)
        draws = filter(None, (each.draw(rng) for _ in range(DRAWS) for each in variations))
        return self._fair(
            case.passing(numbers)
            for case, numbers in draws
            if all(self._survives(case, numbers, change) for change in changes)
        )

    def drawn(self, inputs: Inputs) -> Pool:
        rng = np.random.default_rng(self.seed)

        def call() -> str:
            if not isinstance(arguments := inputs(rng), tuple):
                raise AuthorError(f"The inputs of {self.name} must be a tuple of its arguments.")
            return f"{self.name}({', '.join(map(spell, arguments))})"

        if any(calls := self._fair(call() for _ in range(DRAWS))):
            return calls
        raise AuthorError(f"The solution accepts none of its `inputs`, such as {call()}.")

    def _survives(
        self, case: Call, numbers: Numbers, change: Callable[[Numbers], Iterator[Numbers]]
    ) -> bool:
        answer = self.solution(case.passing(numbers)).value
        others = (case.passing(numbers | changed) for changed in change(numbers))
        return all(self.solution(other).gives(answer) for other in others)

    def _fair(self, calls: Iterable[str]) -> Pool:
        def distinct() -> Iterator[str]:
            seen = set(self.listed)
            for call in calls:
                if call not in seen:
                    seen.add(call)
                    yield call

        return Pool(filter(self._is_fair, distinct()))

    def _is_fair(self, call: str) -> bool:
        # Where the solution meets no tie, no other way of breaking one need be run.
        if self.rivals and self.solution.accepts(call, self.tieless):
            return True
        is_sound = self.solution.accepts(call)
        return is_sound and not any(self.telling(rival, [call]) for rival in self.rivals)

    def telling(
        self, program: Program, calls: Iterable[str], rival: Program | None = None
    ) -> str | None:
        """The first call on which the program differs from the rival, or from the solution."""
        for call in calls:
            ours, theirs = program(call), (rival or self.solution)(call)
            if not (ours.error if theirs.error else ours.gives(theirs.value)):
                return call
        return None

    def chosen(self, pool: Pool, wrong: list[Program], mistakes: list[Program]) -> list[str]:
        """Enough to tell each wrong version from the solution, and from each known mistake."""
        # A class or a count is far more easily right by luck than a real number is.
        calls = list(islice(pool, PUBLISHED * (3 if self.is_discrete else 1)))
        for program in [*mistakes, *wrong]:
            for rival in [self.solution, *mistakes]:
                if not self.telling(program, [*self.listed, *calls], rival):
                    calls += filter(None, [self.telling(program, pool, rival)])
        return calls


def _has_floats(value: Any) -> bool:
    return any(map(_has_floats, value)) if isinstance(value, list) else isinstance(value, float)


def _nudged(numbers: Numbers) -> Iterator[Numbers]:
    """By a rounding error. Equal values move alike, so that a tie stays one."""
    inexact = {name: a for name, a in numbers.items() if (a % 0.25).any()}
    for size in (1e-12, -1e-12) if inexact else ():
        yield {name: a * (1 + size * np.sin(1e3 * a)) for name, a in inexact.items()}


def _reordered(numbers: Numbers) -> Iterator[Numbers]:
    """Arrays of one length move together, so that rows keep their labels."""
    rows = max((len(a) for a in numbers.values() if a.ndim), default=0)
    tables = {name: a for name, a in numbers.items() if a.ndim and len(a) == rows}
    for turn in range(min(rows, 6)):
        yield {name: np.roll(a[::-1], turn, axis=0) for name, a in tables.items()}
