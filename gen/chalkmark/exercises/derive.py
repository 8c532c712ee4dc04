"""Makes an exercise from its solution, and proves that it is a fair one."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from chalkmark.exercises.blanking import texts
from chalkmark.exercises.checker import check, plain, show
from chalkmark.exercises.mutants import Mutant, mutants
from chalkmark.exercises.running import Program, is_json
from chalkmark.exercises.trials import Inputs, Pool, Trials
from chalkmark.problems import AuthorError


@dataclass(frozen=True)
class Exercise:
    starter: str
    solution: str
    task: dict[str, Any]


def exercise(
    solution: Callable[..., Any],
    cases: Mapping[str, Any],
    mistakes: Mapping[str, Callable[..., Any]] | None = None,
    inputs: Inputs | Literal[False] | None = None,
) -> Exercise:
    """Blank the statements of `solution` that end in `# solution`, for the reader to write.

    `cases` maps a call, as source text, to its right answer. `mistakes` maps a piece of advice
    to a wrong version of the function: a reader whose answers match it gets that advice.
    The reader's code must also agree with the solution on random inputs like the cases. `inputs`
    draws them instead, as a tuple of arguments from a NumPy generator; False means none.
    """
    name, (starter, answer, lines) = solution.__name__, texts(solution)
    if not cases:
        raise AuthorError(f"The exercise {name} needs a case.")
    task: dict[str, Any] = {"name": name, "calls": [*cases], "mistakes": []}
    task["expected"] = plain([*cases.values()])
    _require_solved(answer, task)
    if _passes(starter, task):
        raise AuthorError(f"The starter of {name} already passes. End a line with `# solution`.")

    trials = Trials(solution, answer, [*cases])
    known = {advice: Program(name, wrong, cases) for advice, wrong in (mistakes or {}).items()}
    changed = mutants(name, answer, lines)
    pool = trials.derived if inputs is None else trials.drawn(inputs) if inputs else Pool([])
    extra = trials.chosen(pool, [mutant.program for mutant in changed], [*known.values()])
    calls = [*cases, *extra]
    for mutant in changed:
        if not trials.telling(mutant.program, calls):
            _require_equivalent(mutant, trials)
    for advice, program in known.items():
        if not trials.telling(program, calls):
            raise AuthorError(f'No case of {name} catches the mistake "{advice}".')
    task |= {
        "calls": calls,
        "expected": [*task["expected"], *(_short(trials.solution(call).value) for call in extra)],
        "mistakes": [{"advice": a, "answers": _answers(p, calls)} for a, p in known.items()],
    }
    return Exercise(starter, answer, task)


def _passes(code: str, task: dict[str, Any]) -> bool:
    return bool(check(code, json.dumps(task))["verdict"] == "right")


def _require_solved(solution: str, task: dict[str, Any]) -> None:
    if (verdict := check(solution, json.dumps(task)))["verdict"] != "right":
        wrong = "{call} gave {got}, not {expected}" if "got" in verdict else "it is unfinished"
        cause = verdict.get("error") or wrong.format_map(verdict)
        name = task["name"]
        raise AuthorError(f"The solution of {name} does not pass, given only `np`: {cause}.")


def _require_equivalent(mutant: Mutant, trials: Trials) -> None:
    if call := trials.telling(mutant.program, trials.derived):
        raise AuthorError(
            f"A wrong version of {trials.name} passes: with {mutant.change}, {call} is not "
            f"{show(trials.solution(call).value)}. Add that case or widen `inputs`; if the "
            "function need not take such an input, rule it out with an `assert` in the solution."
        )


def _answers(mistake: Program, calls: list[str]) -> list[list[Any]]:
    """Each in a list of its own, which is empty where the mistake gives none."""
    attempts = map(mistake, calls)
    return [[] if got.error or not is_json(got.value) else [_short(got.value)] for got in attempts]


def _short(value: Any) -> Any:
    """Without the digits that no comparison reads, and that differ between processors."""
    if isinstance(value, list):
        return [_short(item) for item in value]
    return round(float(f"{value:.9g}"), 12) + 0.0 if isinstance(value, float) else value
