"""Versions of a solution with one small change each, in the statements that the reader writes."""

import ast
import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from chalkmark.exercises.running import Program
from chalkmark.exercises.splicing import Node, spliced

_OPERATORS: dict[type, list[Any]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
}
_CONFUSED = [
    ("mean", "median", "sum"),
    ("min", "max", "mean"),
    ("argmin", "argmax"),
    ("minimum", "maximum"),
    ("std", "var"),
    ("any", "all"),
    ("log", "log2", "log10"),
    ("floor", "ceil", "round"),
    ("sort", "argsort"),
    ("zeros", "ones"),
]
_Change = Callable[[Any], Iterator[ast.AST]]


@dataclass(frozen=True)
class Mutant:
    change: str  # in words, for an error message
    program: Program


def mutants(name: str, source: str, lines: set[int]) -> list[Mutant]:
    """With another operator, axis, number, name or function, on these lines."""
    nodes = list(ast.walk(ast.parse(source)))
    names = {node.arg for node in nodes if isinstance(node, ast.arg)}
    names |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return changed(name, source, lambda n: _slips(n, names) if n.lineno in lines else iter(()))


def changed(name: str, source: str, change: _Change, **given: Any) -> list[Mutant]:
    """One for each replacement that `change` offers for a node. Each can use what is `given`."""
    made: dict[str, Mutant] = {}
    tree = ast.parse(source)
    function = next(node for node in tree.body if isinstance(node, ast.FunctionDef))
    nodes = (node for statement in function.body for node in ast.walk(statement))
    for node in (node for node in nodes if isinstance(node, Node)):
        for other in change(node):
            new = ast.unparse(other)
            text = spliced(source, {node: f"({new})" if isinstance(node, ast.expr) else new})
            words = f"`{new}` for `{ast.unparse(node)}`"
            made[text] = Mutant(words, Program.compiled(name, text, **given))
    return list(made.values())


def _slips(node: ast.AST, names: set[str]) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, op, right):
            yield from (copy.replace(node, op=other()) for other in _OPERATORS.get(type(op), ()))
            yield from (left, right, ast.BinOp(right, op, left))
        case ast.AugAssign(op=operator) | ast.BoolOp(op=operator):
            yield from (copy.replace(node, op=new()) for new in _OPERATORS.get(type(operator), ()))
        case ast.Compare(ops=[first, *rest]):
            for other in _OPERATORS.get(type(first), ()):
                yield copy.replace(node, ops=[other(), *rest])
        case ast.UnaryOp(operand=inner) | ast.Attribute(value=inner, attr="T", ctx=ast.Load()):
            yield inner
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(number) | float(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other) for other in sorted(names - {name}))
        case ast.Call():
            yield from _other_calls(node)


def _other_calls(call: ast.Call) -> Iterator[ast.AST]:
    name, arguments = callee(call)
    for other in sorted({o for group in _CONFUSED if name in group for o in group} - {name}):
        yield ast.Call(ast.Attribute(ast.Name("np"), other), arguments, call.keywords)
    for keyword in call.keywords:
        yield copy.replace(call, keywords=[k for k in call.keywords if k is not keyword])
    yield from (argument for argument in arguments if not isinstance(argument, ast.Starred))


def callee(call: ast.Call) -> tuple[str, list[ast.expr]]:
    """`a.mean()` is `np.mean(a)`."""
    if not isinstance(call.func, ast.Attribute):
        return ast.unparse(call.func), call.args
    is_method = ast.unparse(call.func.value) not in ("np", "np.linalg")
    return call.func.attr, [call.func.value] * is_method + call.args
