"""Follows a module's imports without running them."""

import ast
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from chalkmark.project import PACKAGE

BROWSER_PYTHON = (3, 14)


@dataclass(frozen=True)
class Module:
    name: str
    path: Path
    text: str

    @property
    def tree(self) -> ast.Module:
        return _parse(self.text)

    @property
    def file(self) -> str:
        """Its path from the root of imports."""
        return self.name.replace(".", "/") + ("/__init__" * (self.path.stem == "__init__")) + ".py"

    def origin(self, statement: ast.ImportFrom) -> str:
        """The absolute name of the module that a `from … import` reads."""
        if not statement.level:
            return statement.module or ""
        parts = self.name.split(".") + ["__init__"] * (self.path.name == "__init__.py")
        return ".".join(filter(None, [*parts[: -statement.level], statement.module]))

    def imported(self, name: str) -> str | None:
        """The full name of what this module imports under that name."""
        for statement in ast.walk(self.tree):
            if isinstance(statement, ast.ImportFrom):
                for alias in statement.names:
                    if (alias.asname or alias.name) == name:
                        return f"{self.origin(statement)}.{alias.name}"
        return None


@lru_cache(maxsize=256)
def _parse(text: str) -> ast.Module:
    return ast.parse(text)


type Finder = Callable[[str], Module | None]


def locate(name: str, root: Path) -> list[Path]:
    """Where a module of the project, or of Chalkmark, may be."""
    stem = (PACKAGE.parent if is_ours(name) else root).joinpath(*name.split("."))
    return [stem / "__init__.py", stem.with_name(f"{stem.name}.py")]


def is_ours(name: str) -> bool:
    return name.partition(".")[0] == PACKAGE.name


def with_imports(find: Finder, names: Iterable[str]) -> list[Module]:
    """The modules, their packages, and every module that they import and `find` knows."""
    found: dict[str, Module | None] = {}
    wanted = list(names)
    while wanted:
        if not (name := wanted.pop()) or name in found:
            continue
        module = found[name] = find(name)
        parent, _, member = name.rpartition(".")
        wanted.append(parent)
        if parent == PACKAGE.name and (package := find(parent)):
            wanted.append(package.imported(member) or "")
        # Chalkmark's public names load on first use, so only those that are named are needed.
        if module and name != PACKAGE.name:
            wanted += imports_of(module)
    return [module for _, module in sorted(found.items()) if module]


@lru_cache(maxsize=1024)
def imports_of(module: Module) -> tuple[str, ...]:
    names = []
    for statement in ast.walk(module.tree):
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            names += [f"{module.origin(statement)}.{alias.name}" for alias in statement.names]
    return tuple(names)


def unfit_for_browser(modules: list[Module]) -> str:
    """Why these cannot run there together, or nothing if they can."""
    known = {"numpy", *sys.stdlib_module_names, *(m.name.partition(".")[0] for m in modules)}
    for module in modules:
        if cause := _unfit(module):
            return cause
        if absent := {name.partition(".")[0] for name in imports_of(module)} - known:
            return f"{module.name} imports {min(absent)}"
    return ""


@lru_cache(maxsize=1024)
def _unfit(module: Module) -> str:
    try:
        tree = ast.parse(module.text, feature_version=BROWSER_PYTHON)
    except SyntaxError as error:
        return f"line {error.lineno} of {module.name} is too new for Python 3.14"
    if any(isinstance(node, ast.Name) and node.id == "__file__" for node in ast.walk(tree)):
        return f"{module.name} looks for files beside itself"
    return ""
