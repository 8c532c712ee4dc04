"""Versions of a solution that choose otherwise among equal values, and are just as right."""

import ast
import builtins
from collections.abc import Iterator
from typing import Any

import numpy as np

from chalkmark.exercises.mutants import callee, changed
from chalkmark.exercises.running import Program

TURNS = 3
_CHOOSERS = {"argmax", "argmin", "argsort", "argpartition", "max", "min", "sorted"}


def tie_breakers(name: str, source: str) -> list[Program]:
    """Each makes one of the solution's choices in another order."""
    return [mutant.program for mutant in changed(name, source, _other_ties, _tied=_tied)]


def tieless(name: str, source: str) -> Program:
    """The solution, but it raises at any choice that a tie breaker would make otherwise."""

    class Guard(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.Call:
            self.generic_visit(node)
            return _choosing_by("_untied", node) or node

    return Program.compiled(name, ast.unparse(Guard().visit(ast.parse(source))), _untied=_untied)


def _other_ties(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Call):
        yield from filter(None, (_choosing_by("_tied", node, turn) for turn in range(TURNS)))


def _choosing_by(function: str, call: ast.Call, *given: int) -> ast.Call | None:
    name, arguments = callee(call)
    # NumPy's max is a value, which is the same whichever place it comes from.
    chooses = name.startswith("arg") or (isinstance(call.func, ast.Name) and call.keywords)
    if name not in _CHOOSERS or not chooses:
        return None
    first = [ast.Constant(name), *map(ast.Constant, given)]
    return ast.Call(ast.Name(function), [*first, *arguments], call.keywords)


def _tied(name: str, turn: int, values: Any, *more: Any, **options: Any) -> Any:
    """Chooses from the values reversed and rotated, so that another of two equals comes first."""
    if not name.startswith("arg"):
        items = ([values, *more] if more else list(values))[::-1]
        return getattr(builtins, name)(items[turn:] + items[:turn], **options)
    position = more[1:] if name == "argpartition" else more
    default = None if name in ("argmax", "argmin") else -1
    axis = position[0] if position else options.get("axis", default)
    size = np.size(values) if axis is None else np.shape(values)[axis]
    order = np.roll(np.arange(size)[::-1], turn)
    return order[getattr(np, name)(np.take(values, order, axis), *more, **options)]


def _untied(name: str, values: Any, *more: Any, **options: Any) -> Any:
    if name.startswith("arg"):
        choice = getattr(np, name)(values, *more, **options)
        others = (_tied(name, turn, values, *more, **options) for turn in range(TURNS))
        if not all(np.array_equal(choice, other) for other in others):
            raise ValueError("A tie.")
        return choice
    # By position, so that a key, which may fit a model, is worked out once for each item.
    items = [values, *more] if more else list(values)
    keys = list(map(options.pop("key", None) or (lambda item: item), items))
    options["key"], places = keys.__getitem__, range(len(items))
    choice = getattr(builtins, name)(places, **options)
    if any(_tied(name, turn, places, **options) != choice for turn in range(TURNS)):
        raise ValueError("A tie.")
    return [items[place] for place in choice] if name == "sorted" else items[choice]
