"""A case's call as text, with the numbers that it passes taken out so that others can go in."""

import ast
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chalkmark.exercises.checker import plain
from chalkmark.exercises.running import LARGEST
from chalkmark.exercises.splicing import Node, spliced

MOST_VALUES = 60  # in one argument, which a reader may have to read
Numbers = dict[str, NDArray[Any]]  # by parameter


@dataclass(frozen=True)
class Call:
    text: str
    nodes: dict[str, Node]
    kinds: dict[str, type]
    numbers: Numbers

    def passing(self, numbers: Numbers) -> str:
        texts = {self.nodes[name]: spell(self._like(name, a)) for name, a in numbers.items()}
        return spliced(self.text, texts)

    def _like(self, name: str, values: NDArray[Any]) -> Any:
        if self.kinds[name] is np.ndarray:
            return values
        return tuple(plain(values)) if self.kinds[name] is tuple else plain(values)


def read_call(text: str, function: Callable[..., Any]) -> Call | None:
    """None unless it calls the function once, with some numbers. What is around that call stays."""
    tree = ast.parse(text := ast.unparse(ast.parse(text.strip(), mode="eval")), mode="eval")
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    own = [call for call in calls if ast.unparse(call.func) == function.__name__]
    if len(own) != 1 or any(isinstance(node, ast.Starred) for node in own[0].args):
        return None
    nodes: dict[str, Node] = dict(
        zip(inspect.signature(function).parameters, own[0].args, strict=False)
    )
    nodes |= {keyword.arg: keyword.value for keyword in own[0].keywords if keyword.arg}
    values = {name: _value(node) for name, node in nodes.items()}
    numbers = {name: np.asarray(value) for name, value in values.items() if _is_numeric(value)}
    kinds = {name: type(value) for name, value in values.items()}
    return Call(text, nodes, kinds, numbers) if numbers else None


def _value(node: Node) -> Any:
    try:
        return eval(ast.unparse(node), {"np": np})
    except NameError:  # such as the variable of a comprehension around the call
        return None


def _is_numeric(value: Any) -> bool:
    if not isinstance(value, int | float | list | tuple | np.ndarray | np.generic):
        return False
    try:
        array = np.asarray(value)
    except ValueError:  # rows of different lengths
        return False
    # Rewritten as a plain literal, these would change their type.
    if isinstance(value, list | tuple) and not _is_literal(list(value)):
        return False
    if isinstance(value, np.ndarray) and array.dtype not in (bool, int, float):
        return False
    fits = array.dtype.kind in "bif" and 0 < array.size <= MOST_VALUES
    return fits and bool((abs(array.astype(float)) < LARGEST).all())


def _is_literal(value: Any) -> bool:
    return all(map(_is_literal, value)) if isinstance(value, list) else np.isscalar(value)


def spell(value: Any) -> str:
    """As source text that needs only `np`."""
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()!r})"
    if isinstance(value, list):
        return f"[{', '.join(map(spell, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(spell, value))}{',' * (len(value) == 1)})"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{spell(key)}: {spell(item)}' for key, item in value.items())}}}"
    return repr(plain(value))
