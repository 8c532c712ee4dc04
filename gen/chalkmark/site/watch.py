"""Tells the development server when anything that the site was made from has changed."""

import contextlib
import os
import sys
import threading
from collections.abc import Callable

from watchdog import events
from watchdog.observers import Observer

from chalkmark.experiments.data_files import walk
from chalkmark.experiments.hashes import stamp
from chalkmark.experiments.inputs import Inputs, own_files
from chalkmark.experiments.jobs import python_files
from chalkmark.project import Project
from chalkmark.site.build import Build

# Watchdog tells at once of a save. Data may lie anywhere, and some file systems tell of nothing.
INTERVAL = 0.5  # seconds
_WRITES = [events.FileClosedEvent, events.FileModifiedEvent, events.FileCreatedEvent]
_WRITES += [events.FileMovedEvent, events.FileDeletedEvent]


class Watcher(events.FileSystemEventHandler):
    """One watcher for pages and inputs alike, so that one save is one rebuild."""

    def __init__(self) -> None:
        self.lock, self.woken = threading.Lock(), threading.Event()
        self.build: Build | None = None  # the last, until another is asked for or begins
        self.sources: dict[str, str] = {}
        self.chore: Callable[[Build], None] | None = None

    def begin(self, project: Project) -> None:
        """Call before a build reads anything: a save during the build then starts another."""
        with self.lock:
            self.project, self.build = project, None
            self.sources = self.survey()

    def end(self, build: Build) -> None:
        with self.lock:
            self.build = build
            self.read = build.files_read()
            results, path = build.outcome.results.values(), build.outcome.inputs.path
            written = {path(name) for result in results for name in result.record.outputs}
            self.sources |= {p: state for p, state in self.survey().items() if p in written}
        self.woken.set()

    def survey(self) -> dict[str, str]:
        project = self.project
        trees = (walk(str(folder)) for folder in (project.docs, project.translations))
        paths = [os.path.join(top, n) for tree in trees for top, _, names in tree for n in names]
        # Installing a library adds a folder to its site-packages.
        paths += [folder for folder in sys.path if folder.endswith("-packages")]
        paths += map(str, [*python_files(project.experiments), *own_files().values()])
        return {p: str(stamp(p)) for p in paths if not os.path.basename(p).startswith(".")}

    def start(self, rebuild: Callable[[list[str]], None]) -> None:
        """`rebuild` is given the sources that were saved, if it was not data that changed."""
        observer, project = Observer(), self.project
        observer.start()
        for folder in {project.docs, project.translations, project.experiments} - {project.root}:
            # The folder may be missing, or the system out of watches.
            with contextlib.suppress(OSError):
                observer.schedule(self, str(folder), recursive=True, event_filter=_WRITES)
        threading.Thread(target=self.watch, args=(rebuild,), daemon=True).start()

    def when_idle(self, chore: Callable[[Build], None]) -> None:
        """It takes the place of any that is still waiting."""
        self.chore = chore
        self.woken.set()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        self.woken.set()

    def watch(self, rebuild: Callable[[list[str]], None]) -> None:
        while True:
            self.woken.wait(INTERVAL)
            self.woken.clear()
            # A folder can vanish while it is being listed; the next round sees that it is gone.
            with self.lock, contextlib.suppress(OSError):
                if build := self.build:
                    saved = {path for path, _ in self.survey().items() ^ self.sources.items()}
                    if saved or Inputs(self.project, {}, build.hashes).changed(self.read):
                        self.build = None
                        rebuild(sorted(saved))
                    elif chore := self.chore:
                        self.chore = None
                        chore(build)
