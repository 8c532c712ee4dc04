"""The build's end of the pool: starts it when there is work, and keeps it warm between runs."""

import json
import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from chalkmark.experiments.jobs import Job, python_files
from chalkmark.project import PACKAGE, Project
from chalkmark.translations import Catalog

_ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMEXPR")
ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in _ONE_THREAD},
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    # Otherwise glibc gives each large array back to the system, and faults the next one in.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
    # Otherwise `n_jobs` would read files in processes that nothing watches.
    "JOBLIB_MULTIPROCESSING": "0",
}
# Slow to import, and safe to fork once imported.
_HEAVY = re.compile(r"^\s*(?:from|import) +((?:sklearn|scipy|pandas)(?:\.\w+)?)\b", re.MULTILINE)


class Launcher:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.generation = ""
        self.chores: Iterator[None] = iter(())  # stepped through while the pool leaves a core idle

    def run(
        self, project: Project, catalogs: Mapping[str, Catalog], jobs: list[Job], generation: str
    ) -> Iterator[dict[str, Any]]:
        """One event for each job as it ends. A new `generation` of libraries gets a new pool."""
        warm = self.process and self.process.poll() is None and generation == self.generation
        if not warm:
            self.close()
            self.process, self.generation = _start(), generation
        request = {
            "jobs": [asdict(job) for job in jobs],
            "preload": _preloads(project, jobs),
            "workers": project.workers,
            "timeout": project.timeout,
            "setting": {
                "root": _utf8(project.root),
                "import_root": _utf8(project.import_root),
                "catalogs": {language: asdict(catalog) for language, catalog in catalogs.items()},
                "lint": project.lint,
            },
        }
        assert self.process and self.process.stdin
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        self.listen(idle=True)  # until it has imported its libraries
        for left in range(len(jobs), 0, -1):
            if line := self.listen(idle=left < project.workers):
                yield json.loads(line)

    def listen(self, idle: bool) -> bytes:
        """The pool's next line, or nothing if it has died. No chore runs once this returns."""
        assert self.process and self.process.stdout
        heard = threading.Event()

        def do_chores() -> None:
            for _ in self.chores if idle else ():
                if heard.is_set():
                    return

        helper = threading.Thread(target=do_chores)
        helper.start()
        try:
            return self.process.stdout.readline()
        finally:
            heard.set()
            helper.join()

    def close(self) -> None:
        if self.process is not None:
            self.process.communicate()
            self.process = None


def _utf8(path: os.PathLike[str]) -> str:
    return os.fsencode(path).decode("utf-8", "surrogateescape")


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "chalkmark.experiments.pool"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | ENVIRONMENT,
        # Ctrl-C goes to the build alone, which then closes the pool.
        start_new_session=True,
    )


def _preloads(project: Project, jobs: list[Job]) -> list[str]:
    own = [path for path in python_files(project.import_root) if PACKAGE not in path.parents]
    sources = [path.read_text("utf-8", "replace") for path in own]
    sources += [cell["source"] for job in jobs for cell in job.cells]
    modules = {module for source in sources for module in _HEAVY.findall(source)}
    if any(not job.module for job in jobs):
        modules.add("chalkmark.experiments.kernel")
    return sorted(modules)
