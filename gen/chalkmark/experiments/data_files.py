"""The files that a job might read where nothing can watch it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import filterfalse, groupby

from chalkmark.experiments.jobs import module_jobs
from chalkmark.project import ASSETS, PAGES, Project, is_lesson

# What Python, editors and the build leave behind.
LITTER = re.compile(
    r"__pycache__|\.cache|\.ipynb_checkpoints|\.DS_Store|\..*chalkmark-.*|\..*\.sw.|.*~"
)
_NOT_DATA = re.compile(r"\..*|node_modules")
_BY_PRODUCTS = (".log", "-shm")


@dataclass
class Found:
    groups: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)  # folder, its files
    folders: list[str] = field(default_factory=list)  # that were searched

    @classmethod
    def among(cls, paths: list[str]) -> Found:
        runs = groupby(map(os.path.split, paths), key=lambda parts: parts[0])
        return cls([(folder, tuple(name for _, name in run)) for folder, run in runs])

    @property
    def files(self) -> list[str]:
        return [os.path.join(folder, name) for folder, names in self.groups for name in names]


def is_built_site(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, name)) for name in (ASSETS, "sitemap.xml.gz"))


def walk(top: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """As `os.walk`, in order, through links but never round in a circle, and without litter."""
    visited = set()
    for parent, folders, files in os.walk(top, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(filterfalse(LITTER.fullmatch, folders))
        yield parent, folders, sorted(filterfalse(LITTER.fullmatch, files))


def data_files(project: Project, scope: str) -> Found:
    """All but pages, settings, other jobs, hidden folders, logs, environments and built sites.

    Imports are seen exactly, so Python files count only in the scope "code", for another process.
    The scope "all" has the pages, settings and other jobs too.
    """
    others = [project.config_file, project.translations, project.docs / "templates"]
    others += [project.root / job.file for job in module_jobs(project)]
    left_out = defaultdict[str, set[str]](set)
    for path in [project.root / "site", *([] if scope == "all" else others)]:
        left_out[str(path.parent)].add(path.name)
    suffixes = (*_BY_PRODUCTS, *{"": (*PAGES, ".py"), "code": PAGES, "all": ()}[scope])
    found = Found()
    for parent, folders, files in walk(str(project.root)):
        foreign = "pyvenv.cfg" in files or "conda-meta" in folders or is_built_site(parent)
        if foreign and parent != str(project.root):
            folders.clear()
            continue
        spared = left_out[parent]
        folders[:] = [name for name in folders if not (name in spared or _NOT_DATA.fullmatch(name))]
        names = [name for name in files if not (name in spared or name.endswith(suffixes))]
        if scope == "code" and parent.startswith(str(project.docs)):
            scripts = (name for name in names if name.endswith(".py"))
            lessons = {name for name in scripts if is_lesson(os.path.join(parent, name))}
            names = [name for name in names if name not in lessons]
        found.folders.append(parent)
        found.groups.append((parent, tuple(names)))
    return found
