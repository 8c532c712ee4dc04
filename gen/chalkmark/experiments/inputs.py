"""Fingerprints of everything a result can depend on. An input is named "kind:subject"."""

import glob
import os
import sys
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, partial
from importlib.machinery import PathFinder
from itertools import starmap
from pathlib import Path

from chalkmark.experiments import libraries
from chalkmark.experiments.data_files import LITTER, Found, data_files, walk
from chalkmark.experiments.environment import PASSING, SETTINGS, job_environment
from chalkmark.experiments.hashes import Hashes, kind_at, stamp
from chalkmark.project import PACKAGE, Project
from chalkmark.store import digest
from chalkmark.translations import Catalog

_PATH_KINDS = ("file:", "exists:", "folder:", "status:", "pattern:", "data:")
_AFTER_JOBS = ("sources", "pages", "site", "outputs", "configuration.py", "cli.py", "web")


def is_path(name: str) -> bool:
    return name.startswith(_PATH_KINDS)


def subject_of(name: str) -> str:
    return name.partition(":")[2]


def own_files() -> dict[str, str]:
    """Chalkmark's code and templates, and the stamp of what it bundles, by relative path."""
    found = ["web/vendor/stamp"]
    for parent, folders, files in os.walk(PACKAGE):
        folders[:] = set(folders) - {"web", "starter", "words", "__pycache__"}
        prefix = os.path.join(parent, "").removeprefix(os.path.join(PACKAGE, ""))
        found += [prefix + n for n in files if n.endswith(".py") or parent.endswith("templates")]
    return {name: os.path.join(PACKAGE, name) for name in sorted(found)}


class Inputs:
    """The state of the world at one moment: each fingerprint is taken once."""

    def __init__(
        self, project: Project, catalogs: Mapping[str, Catalog], hashes: Hashes | None = None
    ) -> None:
        self.project, self.catalogs, self.hashes = project, catalogs, hashes or Hashes()
        self.environment = job_environment()
        self.taken: dict[str, str] = {}
        self.found: dict[str, Found] = {}
        self.of_group = cache(self.hashes.of_group)

    def later(self) -> Inputs:
        """The state now. Only files are taken to change within a build."""
        later = Inputs(self.project, self.catalogs, self.hashes)
        later.taken = {name: state for name, state in self.taken.items() if not is_path(name)}
        return later

    def __getitem__(self, name: str) -> str:
        if name not in self.taken:
            kind, _, subject = name.partition(":")
            self.taken[name] = getattr(self, f"of_{kind}", lambda _: "unknown")(subject)
        return self.taken[name]

    def changed(self, recorded: Mapping[str, str]) -> list[str]:
        return [name for name, fingerprint in recorded.items() if self[name] != fingerprint]

    def path(self, subject: str) -> str:
        return os.path.normpath(os.path.join(self.project.root, subject))

    def subject(self, path: str) -> str:
        """What lies in the project moves with it to another clone."""
        return path.removeprefix(os.path.join(self.project.root, ""))

    def covered(self, name: str) -> Found:
        """The files and folders that a "file", a "pattern" or the "data" stands for."""
        kind, _, subject = name.partition(":")
        if name in self.found:
            return self.found[name]
        if kind == "data":
            found = data_files(self.project, subject)
        elif kind == "file" or os.path.isfile(self.path(subject)):
            found = Found.among([self.path(subject)])
        elif os.path.isdir(self.path(subject)):
            tree = [(parent, tuple(files)) for parent, _, files in walk(self.path(subject))]
            found = Found(tree, [parent for parent, _ in tree])
        else:
            matches = glob.glob(subject, root_dir=self.project.root, recursive=True)
            found = Found.among([self.path(m) for m in sorted(matches) if "__pycache__" not in m])
        return self.found.setdefault(name, found)

    def contents(self, names: Iterable[str]) -> dict[str, str]:
        """The fingerprint of each file that these inputs cover, by its subject."""
        files = (self.subject(path) for name in names for path in self.covered(name).files)
        return {subject: self[f"file:{subject}"] for subject in files}

    def written_since(self, names: Iterable[str], moment: int) -> set[str]:
        """Those of their files and folders that were written to, even if to no effect."""
        found = [self.covered(name) for name in names]
        paths = {path for each in found for path in (*each.files, *each.folders)}
        return {self.subject(path) for path in paths if (stamp(path) or [0])[0] >= moment}

    def together(self, name: str) -> str:
        """One fingerprint for the files that an input covers."""
        groups = [(folder, names) for folder, names in self.covered(name).groups if names]
        places = (self.subject(os.path.join(folder, "")) for folder, _ in groups)
        return digest(*places, *starmap(self.of_group, groups))

    def of_file(self, subject: str) -> str:
        return self.hashes.of(self.path(subject))

    def kind(self, subject: str) -> str:
        return kind_at(stamp(self.path(subject)))

    def of_exists(self, subject: str) -> str:
        path = self.path(subject)
        return self.kind(subject) + (f" at {os.readlink(path)}" if os.path.islink(path) else "")

    def of_status(self, subject: str) -> str:
        return str(stamp(self.path(subject)))

    def of_folder(self, subject: str) -> str:
        try:
            with os.scandir(self.path(subject)) as entries:
                names = [(e.name, e.is_dir()) for e in entries if not LITTER.fullmatch(e.name)]
        except OSError:
            return "missing"
        return digest(sorted(names))

    def of_pattern(self, subject: str) -> str:
        state = self[f"file:{subject}"]
        return self.together(f"pattern:{subject}") if state in ("folder", "missing") else state

    def of_data(self, subject: str) -> str:
        return self.together(f"data:{subject}")

    def of_env(self, subject: str) -> str:
        return digest(repr(self.environment.get(subject)))

    def of_environment(self, subject: str) -> str:
        """Every variable, the "lasting" ones, or the "settings" that any job may heed."""
        names = sorted(self.environment)
        if subject == "lasting":
            names = [name for name in names if not PASSING.fullmatch(name)]
        elif subject == "settings":
            names = [name for name in names if SETTINGS.fullmatch(name)]
        return digest([(name, self.environment[name]) for name in names])

    def of_word(self, subject: str) -> str:
        language, _, text = subject.partition(":")
        return repr(self.catalogs[language].lookup(text)) if language in self.catalogs else ""

    def of_importable(self, subject: str) -> str:
        return str(PathFinder.find_spec(subject) is not None)

    def of_library(self, subject: str) -> str:
        compute = partial(libraries.fingerprint, subject)
        return self.hashes.of_other(f"library:{subject}", self["installation:"], compute)

    def of_installation(self, subject: str) -> str:
        return libraries.installation()

    def of_chalkmark(self, subject: str) -> str:
        """All of it, or the part that runs "jobs"."""
        spared = _AFTER_JOBS if subject == "jobs" else ()
        contents = (code for name, code in self.own_code.items() if not name.startswith(spared))
        return digest(sys.version, sys.platform, *contents)

    @cached_property
    def own_code(self) -> dict[str, bytes]:
        return {name: Path(path).read_bytes() for name, path in own_files().items()}
