"""Finds a students' cell that reads what a teacher's has set, which no student could run."""

import ast
import dis
import re
import warnings
from collections.abc import Iterator
from types import CodeType

from chalkmark.problems import Problem
from chalkmark.sources.document import Document
from chalkmark.sources.visibility import Cell


def borrowed(document: Document, tag: str) -> Iterator[Problem]:
    """`tag` marks the teacher's cells."""
    setters: dict[str, Cell] = {}  # by each name that now holds something of the teacher's
    imports: set[tuple[str, str]] = set()  # the students' own, which a teacher may repeat
    for cell in document.cells:
        tree, code = _compiled(cell.code.source)
        imported = set(_imports(tree))
        read, bound = _names(code)
        needed = sorted(read & setters.keys())
        if tag in cell.tags:
            repeated = {name for name, _ in imported & imports}
            changed = _changed(tree) - {name for name, _ in imports}
            setters |= dict.fromkeys((bound | changed) - repeated, cell)
        elif needed and cell.input == "removed":
            setters |= dict.fromkeys(bound, setters[needed[0]])
        else:
            for name in needed:
                yield Problem(
                    document.file,
                    cell.code.line,
                    f'Cell {cell.code.number} uses "{name}", which the teacher\'s cell '
                    f"{setters[name].code.number} sets, so students could not run it. Make this "
                    "cell the teacher's too, or set that name in one that students get.",
                )
            imports |= imported
            setters = {name: setter for name, setter in setters.items() if name not in bound}


def _compiled(source: str) -> tuple[ast.Module, CodeType]:
    """Without IPython's own lines. What is still no Python counts as an empty cell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(re.sub(r"(?m)^([ \t]*)[%!][a-z%].*", r"\1pass", source))
            return tree, compile(tree, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError:
        return _compiled("")


def _names(code: CodeType) -> tuple[set[str], set[str]]:
    """The global names that it reads before it sets them, and those that it sets."""
    read, bound = set[str](), set[str]()
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in bound:
            read.add(step.argval)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            bound.add(step.argval)
    inner = (_names(each)[0] for each in code.co_consts if isinstance(each, CodeType))
    return read | (set[str]().union(*inner) - bound), bound


def _imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    """Each name that it imports, and what that stands for."""
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                origin = f"{getattr(node, 'module', '')}:{alias.name if alias.asname else top}"
                yield alias.asname or top, origin


def _changed(tree: ast.Module) -> set[str]:
    """The names of what it assigns into, as in `table["x"] = 1`, outside its functions."""
    nodes, names = list[ast.AST](tree.body), set[str]()
    for node in nodes:
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            names.update(re.findall(r"^\w+", ast.unparse(node)))
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            nodes += ast.iter_child_nodes(node)
    return names
