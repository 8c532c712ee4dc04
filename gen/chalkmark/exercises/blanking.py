"""The texts that a reader sees: the solution without its types, and the same with blanks."""

import ast
import inspect
import io
import re
import textwrap
import tokenize
from collections.abc import Callable
from typing import Any

from chalkmark.exercises.splicing import offset
from chalkmark.problems import AuthorError

_MARK = re.compile(r" *# *solution *$", re.MULTILINE)
_Statement = ast.Assign | ast.AugAssign | ast.Return | ast.Expr


def texts(solution: Callable[..., Any]) -> tuple[str, str, set[int]]:
    """The starter, the answer, and the numbers of the answer's lines that the reader writes."""
    source = _untyped("import numpy as np\n\n\n" + textwrap.dedent(inspect.getsource(solution)))
    lines = source.splitlines()
    marked = {number for number, line in enumerate(lines, 1) if _MARK.search(line)}
    blanks = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, _Statement) and node.value and marked.intersection(_lines(node))
    ]
    written = {number for node in blanks for number in _lines(node)}
    crowded = {node.lineno for node in blanks if lines[node.lineno - 1][: node.col_offset].strip()}
    if unfit := (marked - written) | crowded:
        raise AuthorError(
            f"`{lines[min(unfit) - 1].strip()}` cannot be blanked. Mark an assignment, a call or "
            "a `return` that stands on lines of its own."
        )
    for node in sorted(blanks, key=lambda node: -node.lineno):
        node.value = ast.Constant(...)
        lines[node.lineno - 1 : node.end_lineno] = [" " * node.col_offset + ast.unparse(node)]
    return "\n".join(lines) + "\n", _MARK.sub("", source), written


def _lines(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _untyped(source: str) -> str:
    """Annotations name types that the reader's page has not imported."""
    nodes = list(ast.walk(ast.parse(source)))
    # A class may make its fields from them.
    fields = {part for node in nodes if isinstance(node, ast.ClassDef) for part in node.body}
    for node in nodes:
        if isinstance(node, ast.arg):
            node.annotation = None
    statements = (node for node in nodes if isinstance(node, ast.stmt))
    for node in sorted(statements, key=lambda node: (-node.lineno, -node.col_offset)):
        if isinstance(node, ast.FunctionDef):
            source = _begun(source, node, f"def {node.name}({ast.unparse(node.args)})", ":")
        elif isinstance(node, ast.AnnAssign) and node.value and node not in fields:
            source = _begun(source, node, f"{ast.unparse(node.target)} ", "=")
    return re.sub(r" *# type: ignore\S*", "", source.rstrip("\n") + "\n")


def _begun(source: str, node: ast.stmt, start: str, sign: str) -> str:
    """With `start` for all that the statement has before its first `sign` outside brackets."""
    at = offset(source, node.lineno, node.col_offset)
    rest, depth = source[at:], 0
    for token in tokenize.generate_tokens(io.StringIO(rest).readline):
        if token.type == tokenize.OP:
            depth += (token.string in "([{") - (token.string in ")]}")
            if not depth and token.string == sign:
                break
    line, column = token.start
    return source[:at] + start + rest.split("\n", line - 1)[-1][column:]
