"""Finds the cells that a reader can run in place, by running them as the browser would."""

import ast
import builtins
import contextlib
import re
import symtable
from pathlib import Path
from typing import Any

from chalkmark.experiments.jobs import Code
from chalkmark.experiments.outputs import Output, as_printed
from chalkmark.imports import Module, imports_of, locate, unfit_for_browser, with_imports
from chalkmark.packing import pack
from chalkmark.replay import advance

# A browser has none of the project's files, and no other processes.
_OUTSIDE = re.compile(
    r"\b(?:open|input|load|loadtxt|genfromtxt|fromfile|memmap|save\w*|tofile)\("
    r"|\b(?:os|sys|pathlib|glob|shutil|subprocess|socket|urllib|sqlite3|threading|multiprocessing"
    r"|concurrent|tempfile|importlib)\b"
)


class Rehearsal:
    def __init__(self, cells: tuple[Code, ...], root: Path) -> None:
        self.cells, self.root = cells, root
        self.words = [set(re.findall(r"\w+", cell.source)) for cell in cells]
        self.values: list[dict[str, str | None]] = []  # after each cell; None if it cannot be sent

    def note(self, variables: dict[str, Any]) -> None:
        """Call it after each cell has really run."""
        later = range(len(self.values) + 1, len(self.cells))
        wanted = set().union(*(self.words[i] for i in later if self.cells[i].is_live))
        self.values.append({name: _packed(variables[name]) for name in wanted & {*variables}})

    def steps(self, outputs: list[list[Output]]) -> list[dict[str, Any]]:
        """One for each cell up to the last that is live. A live one repeats its real output."""
        steps: list[dict[str, Any]] = []
        names: dict[str, Any] = {"__name__": "__main__"}
        changes: list[dict[str, str]] = []
        for index, cell in enumerate(self.cells):
            step: dict[str, Any] = {"code": cell.source, "values": pack({}), "is_live": True}
            changes.append({})
            is_tried = cell.is_live and _is_text(outputs[index]) and self.fits(cell.source)
            is_tried = is_tried and _needs(cell.source) <= {*names, *dir(builtins)}
            if not (is_tried and _repeats(step, names, outputs[index])):
                is_public = cell.shown == cell.source
                changes[-1] = self.changed(index) if is_public else {}
                step = {"code": self.imports(cell.source) * is_public, "is_live": False}
                # A trial that failed may have left things behind, which the browser will not have.
                names, first = ({"__name__": "__main__"}, 0) if is_tried else (names, index)
                for earlier, values in zip([*steps, step][first:], changes[first:], strict=True):
                    advance(earlier | {"values": _together(values)}, names)
            steps.append(step)
        # Only what a live cell names is published.
        wanted: set[str] = set()
        for index, step in reversed(list(enumerate(steps))):
            wanted |= self.words[index] if step["is_live"] else set()
            step["values"] = _together({k: v for k, v in changes[index].items() if k in wanted})
        while steps and not steps[-1]["is_live"]:
            steps.pop()
        return steps

    def changed(self, index: int) -> dict[str, str]:
        before = self.values[index - 1] if index else {}
        return {k: v for k, v in self.values[index].items() if v and v != before.get(k)}

    def fits(self, code: str) -> bool:
        try:
            cell = Module("<cell>", Path("cell.py"), code)
            modules = with_imports(self.find, imports_of(cell))
        except SyntaxError:
            return False  # It holds IPython's own syntax.
        return bool(code) and not (_OUTSIDE.search(code) or unfit_for_browser([cell, *modules]))

    def imports(self, code: str) -> str:
        with contextlib.suppress(SyntaxError):
            found = (s for s in ast.parse(code).body if isinstance(s, ast.Import | ast.ImportFrom))
            return "\n".join(filter(self.fits, map(ast.unparse, found)))
        return ""

    def find(self, name: str) -> Module | None:
        paths = (path for path in locate(name, self.root) if path.is_file())
        return next((Module(name, path, path.read_text("utf-8-sig")) for path in paths), None)


def _packed(value: Any) -> str | None:
    try:
        return pack(value)
    except TypeError, RecursionError:
        return None


def _together(values: dict[str, str]) -> str:
    return '{"dict":[' + ",".join(f"[{pack(k)},{v}]" for k, v in sorted(values.items())) + "]}"


def _is_text(outputs: list[Output]) -> bool:
    return all("text" in each or [*each["data"]] == ["text/plain"] for each in outputs)


def _needs(code: str) -> set[str]:
    """The global names that it reads, even inside a function, and does not define."""
    tables, read, bound = [top := symtable.symtable(code, "<cell>", "exec")], set(), set()
    for table in tables:
        tables += table.get_children()
        for symbol in table.get_symbols():
            if table is top and (symbol.is_assigned() or symbol.is_imported()):
                bound.add(symbol.get_name())
            elif symbol.is_global() and symbol.is_referenced():
                read.add(symbol.get_name())
    return {name for name in read - bound if not name.startswith("__")}


def _repeats(step: dict[str, Any], names: dict[str, Any], outputs: list[Output]) -> bool:
    real = "".join(as_printed(each.get("text") or each["data"]["text/plain"]) for each in outputs)
    again = advance(step, names)
    return "error" not in again and _squeezed(as_printed(again["printed"])) == _squeezed(real)


def _squeezed(text: str) -> str:
    return "".join(text.split())
