"""Tells the development server when anything that the site was made from has changed."""

import contextlib
import os
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from chalkmark.experiments.inputs import Inputs, own_files, stamp
from chalkmark.experiments.jobs import python_files
from chalkmark.project import Project

INTERVAL = 0.1  # seconds
# It is given the sources that were edited. No build begins until it returns.
Rebuild = Callable[[set[str]], None]


class Watcher:
    """One watcher for pages and inputs alike, so that one save is one rebuild."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.stopped = threading.Event()
        self.idle = False
        self.sources: dict[str, object] = {}
        self.inputs: dict[str, object] = {}
        self.report: tuple[Mapping[str, str], set[str]] | None = None

    def begin(self, project: Project) -> None:
        """Call before a build reads anything: a save during the build then starts another."""
        with self.lock:
            self.project, self.idle = project, False
            # Installing a library adds a folder to its site-packages.
            self.fixed = [*own_files(), *(Path(p) for p in sys.path if p.endswith("-packages"))]
            self.sources = self.survey()

    def end(self, read: Mapping[str, str], written: set[str]) -> None:
        """`read` holds each input's fingerprint as the build saw it; `written`, its outputs."""
        with self.lock:
            self.report, self.idle = (read, written), True

    def settle(self, read: Mapping[str, str], written: set[str]) -> None:
        """Take in the last build's report. On the watcher's thread, so that no browser waits."""
        self.inputs = self.glance(read)
        self.sources |= {path: state for path, state in self.survey().items() if path in written}
        if not Inputs(self.project.root, {}).hold(read):
            self.sources = {}
        self.report = None

    def survey(self) -> dict[str, object]:
        project = self.project
        code = map(str, [*python_files(project.experiments), *self.fixed])
        return {p: stamp(p) for p in (*_walk(project.docs), *_walk(project.translations), *code)}

    def glance(self, names: Iterable[str]) -> dict[str, object]:
        """A cheap stand-in for each fingerprint: no file is read."""
        inputs = Inputs(self.project.root, {})
        seen: dict[str, object] = {}
        for name in names:
            kind, _, subject = name.partition(":")
            if kind == "pattern":
                seen[name] = [(path, stamp(inputs.path(path))) for path in inputs.matches(subject)]
            elif kind == "file" and inputs.of_exists(subject) == "file":
                seen[name] = stamp(inputs.path(subject))
            else:
                seen[name] = inputs[name]
        return seen

    def start(self, rebuild: Rebuild) -> None:
        threading.Thread(target=self.watch, args=(rebuild,), daemon=True).start()

    def watch(self, rebuild: Rebuild) -> None:
        while not self.stopped.wait(INTERVAL):
            # A folder can vanish while it is being listed; the next round sees that it is gone.
            with self.lock, contextlib.suppress(OSError):
                if self.idle:
                    self.look(rebuild)

    def look(self, rebuild: Rebuild) -> None:
        if self.report:
            self.settle(*self.report)
        sources, inputs = self.survey(), self.glance(self.inputs)
        if (sources, inputs) != (self.sources, self.inputs):
            edited = {p for p, state in sources.items() if self.sources.get(p, state) != state}
            self.sources, self.inputs = sources, inputs
            rebuild(edited)


def _walk(folder: Path) -> Iterable[str]:
    for parent, folders, files in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        yield from (os.path.join(parent, n) for n in files if n[0] != "." and n[-1] != "~")
