"""What a job that has ended may have read out of Python's sight. All of it is assumed to matter."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from chalkmark.experiments.importer import Importer
from chalkmark.experiments.inputs import subject_of
from chalkmark.experiments.opacity import opaque_packages, top
from chalkmark.experiments.recorder import Recorder
from chalkmark.experiments.spelling import MOST_STRINGS, is_vast

_ATTACHES = re.compile(r"\battach\s|\bload_extension\b", re.IGNORECASE)


@dataclass(frozen=True)
class Unseen:
    names: list[str]  # inputs, whose fingerprints the runner takes
    cause: str = ""  # what the job does that cannot be watched
    doubt: str = ""  # why even these inputs cannot vouch for its result


def unseen_inputs(recorder: Recorder, importer: Importer) -> Unseen:
    spelling = recorder.spelling
    names = {f"file:{name}" for name in recorder.databases if not recorder.is_own(name)}
    named = importer.asked | set(map(top, spelling.names | spelling.strings))
    packages = opaque_packages(importer.before, named) | recorder.native
    if "sqlite3" in named and any(map(_ATTACHES.search, spelling.strings | spelling.names)):
        packages.add("sqlite3")
    elsewhere = recorder.processes or "concurrent" in packages
    if not (recorder.processes or (packages and recorder.any_undeclared)):
        return Unseen(sorted(names))
    cause = "it starts a process" if recorder.processes else f"it uses {min(packages)}"
    names |= {"data:code", "library:*"} if elsewhere else {"data:"}
    names |= {"environment:lasting", *(f"env:{name}" for name in spelling.variables())}
    words = spelling.words()
    names |= _surroundings(recorder, words) if recorder.processes else set()
    programs = recorder.processes | words
    names |= {f"file:{s}" for p in programs if (s := recorder.subject(shutil.which(p)))}
    doubt = "it holds too many strings" if len(spelling.strings) >= MOST_STRINGS else ""
    given = _given(recorder, words)
    for path in _paths(recorder):
        if (subject := _subject(recorder, path, path in given)) is None:
            continue
        if not os.path.isfile(path) and is_vast(path):
            doubt = f"it names {subject}, which holds too many files to watch"
        else:
            names.add(f"pattern:{subject}")
    return Unseen(sorted(names), cause, doubt)


def _given(recorder: Recorder, words: set[str]) -> set[str]:
    """Where the relative paths in its commands may lead."""
    relative = [word for word in words if word and not os.path.isabs(word)]
    return {os.path.normpath(os.path.join(f, word)) for f in recorder.folders for word in relative}


def _surroundings(recorder: Recorder, words: set[str]) -> set[str]:
    """What a program finds with no file named, as `ls`, `grep -r x .` and `git log` do."""
    project = recorder.inputs.project
    docs = os.path.join(project.docs, "")
    among_pages = (f for f in recorder.folders if os.path.join(f, "").startswith(docs))
    names = {f"folder:{project.relative(folder)}" for folder in among_pages}
    git = shutil.which("git") if any(Path(word).stem == "git" for word in words) else None
    if git or str(project.root) in _given(recorder, words):
        names.add("data:all")
    if git:
        parts = ("HEAD", "refs", "packed-refs", "reftable")
        command = [git, "rev-parse", *(word for part in parts for word in ("--git-path", part))]
        found = subprocess.run(command, cwd=project.root, capture_output=True).stdout
        names |= {f"pattern:{path}" for path in os.fsdecode(found).splitlines()}
    return names


def _paths(recorder: Recorder) -> set[str]:
    """Those that it spelled, and those outside the project that it checked or listed."""
    inputs, root = recorder.inputs, recorder.root.rstrip(os.sep)
    read = [inputs.path(subject) for subject in recorder.stamps if not subject.endswith(".py")]
    folders = {os.path.normpath(folder) for folder in recorder.folders}
    folders |= {word for word in recorder.spelling.commands if os.path.isdir(word)}
    if "home" in recorder.spelling.names:
        recorder.spelling.add(["~"])
    paths = recorder.spelling.paths(root, folders, read)
    for name, state in recorder.recorded.items():
        if name.startswith("folder:") or (name.startswith("exists:") and state.startswith("file")):
            path = inputs.path(subject_of(name))
            if name.startswith("exists:") and not path.startswith(recorder.root):
                paths.add(path)
            elif not path.startswith(recorder.root) and path != root:
                paths.add(os.path.join(path, "*") if root.startswith(path) else path)
    return paths


def _subject(recorder: Recorder, path: str, is_given: bool) -> str | None:
    """None for a path that is no input, or that the project's data files stand for."""
    project, inside = recorder.inputs.project, os.path.join(path, "").startswith(recorder.root)
    if (subject := recorder.subject(path)) is None or recorder.is_own(subject):
        return None
    if inside and os.path.isdir(path):
        # These hold every lesson, and a job names them only on its way to a file.
        lessons = (project.root, project.docs, project.experiments, *project.experiments.parents)
        holds_code = os.path.exists(os.path.join(path, "__init__.py"))
        on_the_way = holds_code or path in {*map(str, lessons), *recorder.folders}
        return None if subject == "." or (on_the_way and not is_given) else subject
    if inside:
        return subject if os.path.exists(path) or "*" in subject else None
    # Spelled from the project, it moves with the project.
    near = os.path.relpath(path, recorder.root) if path[:2] == recorder.root[:2] else path
    spelled = recorder.spelling.strings | recorder.spelling.commands
    return subject if any(path in text for text in spelled) else near
