"""The paths that a job spells out, any of which C code or another process may have read."""

import glob
import itertools
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from types import CodeType

from chalkmark.experiments.data_files import walk

MOST_STRINGS, MOST_FILES, LONGEST_TEXT = 50_000, 100_000, 50_000
_TOOL = 4  # among the six that sys.monitoring has room for
_WORDS = re.compile(r"""'([^'\n]+)'|"([^"\n]+)"|([^\s'"`=,;()<>|&{}]+)""")
_SHELL_WORD = re.compile(r"""[^\s'"`;()<>|&]+""")
_VARIABLE = re.compile(r"\b[A-Z][A-Z0-9_]+\b")
_NOT_TABLES = re.compile(r"(?!.*\.(?:[ct]sv|md|ipynb)$)", re.IGNORECASE)


class Spelling:
    """Gathers the strings of the author's code: its constants, variables and first arguments."""

    def __init__(self) -> None:
        self.strings: set[str] = set()
        self.names: set[str] = set()  # of modules and attributes
        self.commands: set[str] = set()  # what other processes were given

    def start(self) -> None:
        sys.monitoring.use_tool_id(_TOOL, "chalkmark")
        sys.monitoring.register_callback(_TOOL, sys.monitoring.events.CALL, self.called)
        sys.monitoring.register_callback(_TOOL, sys.monitoring.events.PY_RETURN, self.returned)

    def watch(self, code: CodeType) -> None:
        events = sys.monitoring.events.CALL | sys.monitoring.events.PY_RETURN
        sys.monitoring.set_local_events(_TOOL, code, events)
        self.names.update(code.co_names)
        self.add(code.co_consts)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                self.watch(constant)

    def called(self, code: CodeType, offset: int, function: object, first: object) -> object:
        return None if self.add([first]) else sys.monitoring.DISABLE

    def returned(self, code: CodeType, offset: int, value: object) -> object:
        variables = sys._getframe(1).f_locals
        values = [variables[name] for name in list(variables) if not str(name).startswith("_")]
        return None if self.add([value, *values]) else sys.monitoring.DISABLE

    def add(self, values: Iterable[object], depth: int = 2) -> bool:
        """Whether there was a string among them. A place that gives none is watched no more."""
        found = False
        for value in values:
            # By type, since isinstance would ask the author's object for its class.
            kind = type(value)
            if issubclass(kind, str | bytes | PurePath) and len(self.strings) < MOST_STRINGS:
                text = os.fspath(value)[:LONGEST_TEXT]  # type: ignore[call-overload]
                self.strings.add(text.decode(errors="replace") if isinstance(text, bytes) else text)
                found = True
            elif depth and kind in (list, tuple, set, frozenset, dict):
                items = value.values() if isinstance(value, dict) else value
                found |= self.add(list(itertools.islice(items, 1000)), depth - 1)  # type: ignore[call-overload]
        return found

    def words(self) -> set[str]:
        """The commands, and their parts as a shell would split them."""
        return self.commands.union(*map(_SHELL_WORD.findall, self.commands))

    def variables(self) -> set[str]:
        """What may be the names of environment variables, in the commands."""
        return {name for command in self.commands for name in _VARIABLE.findall(command)}

    def paths(self, root: str, folders: Iterable[str], read: Iterable[str]) -> set[str]:
        """Files, folders and patterns, spelled from these folders or in small files in use."""
        found: set[str] = set()
        texts, opened = self.strings | self.words(), set[str]()
        scripts = set(read)
        while texts or scripts:
            texts |= set(map(_small_text, scripts))
            opened |= scripts
            new = set(_resolved({w for text in texts for w in _words(text)}, root, folders))
            found |= new
            texts, scripts = set(), {path for path in new - opened if os.path.isfile(path)}
        return found


def is_vast(path: str) -> bool:
    """Whether a folder or a pattern holds too much to look at in every build."""
    files = (name for _, _, names in walk(path) for name in names)
    within = files if os.path.isdir(path) else glob.iglob(path, recursive=True)
    return next(itertools.islice(within, MOST_FILES, None), None) is not None


def _small_text(path: str) -> str:
    """A script, a query or a file of settings may name further files."""
    try:
        small = _NOT_TABLES.match(path) and 0 < os.path.getsize(path) < LONGEST_TEXT
        return Path(path).read_text("utf-8") if small and os.path.isfile(path) else ""
    except OSError, ValueError:
        return ""


def _words(text: str) -> Iterator[str]:
    if "\n" not in text:
        yield text
    for match in _WORDS.finditer(text):
        if (inner := match[1] or match[2]) is not None:
            yield from _words(inner)
        elif re.search(r"[/\\.~]", match[3]):
            yield match[3]


def _resolved(words: set[str], root: str, folders: Iterable[str]) -> Iterator[str]:
    words = {
        os.path.expanduser(os.path.expandvars(re.sub(r"^(file|sqlite|duckdb):(//)?", "", word)))
        for word in words
        if 0 < len(word) < 1000 and "\0" not in word
    }
    # A folder above the project holds far more than the job's data. It is where paths start from.
    wide = {*map(str, Path(root).parents), os.path.expanduser("~"), tempfile.gettempdir()}
    direct = {_joined(folder, word) for folder in folders for word in words}
    bases = {base for base in direct & wide if os.path.dirname(base) != base}
    onward = {_joined(base, word.lstrip("/\\")) for base in bases for word in words}
    for path in (direct | onward) - wide:
        stem = re.split(r"[*?\[]", path)[0]
        if os.path.exists(path):
            yield path
        elif stem != path and os.path.isdir(parent := os.path.dirname(stem)):
            # A lone * or a [0] is no pattern of files.
            if re.search(r"\*.*\.\w+$", path) or parent not in {*wide, *folders}:
                yield path
        elif path in direct and os.path.splitext(path)[1] and os.path.isdir(os.path.dirname(path)):
            yield path  # which may come to exist


def _joined(folder: str, word: str) -> str:
    # POSIX lets two slashes at the start stand, though they are only Python's floor division.
    return os.path.normpath(re.sub(r"^//(?=/*$)", "/", os.path.join(folder, word)))
