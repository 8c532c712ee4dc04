"""Decides which jobs are out of date, has them run, and keeps what they gave."""

import importlib
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from chalkmark.experiments.inputs import PATH_KINDS, Inputs, stamp
from chalkmark.experiments.jobs import Job
from chalkmark.experiments.launcher import Launcher
from chalkmark.problems import Problem
from chalkmark.project import Project
from chalkmark.store import Entry, Store, digest

ROUNDS = 6
_SLOW_FITS = re.compile(rb"cross_val|SearchCV|(?:validation|learning)_curve|MLP|Forest|Boost")
_NOTHING = json.dumps({"results": {}, "printed": {}, "failed": None})


@dataclass
class Outcome:
    """The state of every job after a run."""

    inputs: Inputs  # taken after the last job ended, since one may write what a page reads
    entries: dict[str, Entry] = field(default_factory=dict)
    ran: set[str] = field(default_factory=set)

    def reported(self, kind: str) -> list[Problem]:
        """The "problems" or the "warnings" of all jobs."""
        return [Problem(**item) for entry in self.entries.values() for item in entry.head[kind]]

    def results_json(self) -> str:
        parts = (
            f"{json.dumps(name)}: {entry.head['published']}"
            for name, entry in sorted(self.entries.items())
            if entry.head["published"] != "{}"
        )
        return "{\n" + ",\n".join(parts) + "\n}\n"


class Runner:
    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = say
        self.launcher = Launcher()

    def run(
        self,
        project: Project,
        inputs: Inputs,
        store: Store,
        jobs: list[Job],
        force: bool = False,
    ) -> Outcome:
        outcome = Outcome(inputs)
        importlib.invalidate_caches()
        for job in jobs:
            entry = store.get(job.name)
            if entry and not force and _is_fresh(entry, _key(project, inputs, job), inputs):
                outcome.entries[job.name] = entry
        # One job may write what another reads, so they run until none is out of date.
        for _ in range(ROUNDS):
            if not (pending := _outdated(project, inputs, jobs, outcome)):
                return outcome
            # The slowest go first, so that no worker is left with a long job at the end.
            pending.sort(key=lambda job: -_cost(project, job, store.get(job.name)))
            self.attempt(project, inputs, store, pending, outcome)
            inputs = outcome.inputs = Inputs(project.root, inputs.catalogs)
        for job in _outdated(project, inputs, jobs, outcome):
            advice = "has inputs that changed each time it ran. Do two jobs write each other's?"
            outcome.entries[job.name] = _failure([_problem(job, advice)])
        return outcome

    def attempt(
        self, project: Project, inputs: Inputs, store: Store, jobs: list[Job], outcome: Outcome
    ) -> None:
        """Run the jobs. One whose files changed under it is left without an entry."""
        named = {job.name: job for job in jobs}
        libraries = [(path, stamp(path / "METADATA")) for path in inputs.libraries.values()]
        generation = digest(inputs["chalkmark:"], libraries, sorted(os.environ.items()))
        outcome.ran |= set(named)
        for job in jobs:
            outcome.entries[job.name] = _failure([_problem(job, "was lost: its pool died.")])
        events = self.launcher.run(project, inputs.catalogs, jobs, generation)
        for count, event in enumerate(events, start=1):
            job = named[event["name"]]
            entry = outcome.entries[job.name] = _entry(event, _key(project, inputs, job))
            if event.get("changed"):
                status = "has inputs that changed while it ran"
                del outcome.entries[job.name]
            elif entry.head["problems"]:
                status = "failed"
            elif entry.head["cacheable"]:
                status = "ran"
                store.put(job.name, entry)
            else:
                status = "ran, and is not cached: it starts a process and declares no `files`"
            self.say(f"[{count}/{len(jobs)}] {job.name} {status} ({event['seconds']:.1f} s)")

    def close(self) -> None:
        self.launcher.close()


def _key(project: Project, inputs: Inputs, job: Job) -> str:
    place = job.file, job.module, project.relative(project.import_root)
    return digest(inputs["chalkmark:"], project.languages, project.lint, place, job.code)


def _is_fresh(entry: Entry, key: str, inputs: Inputs) -> bool:
    return entry.head.get("key") == key and inputs.hold(entry.head["inputs"])


def _outdated(project: Project, inputs: Inputs, jobs: list[Job], outcome: Outcome) -> list[Job]:
    """Jobs with no entry, with a changed input, or with a lost output that something needs."""
    heads = {name: entry.head for name, entry in outcome.entries.items()}
    read = {name for head in heads.values() for name in paths_read(head)}
    docs = f"file:{project.relative(project.docs)}/"

    def holds(head: dict[str, Any]) -> bool:
        made = head["made"].items()
        needed = {name: state for name, state in made if name in read or name.startswith(docs)}
        return inputs.hold(paths_read(head) | needed)

    return [job for job in jobs if job.name not in heads or not holds(heads[job.name])]


def paths_read(head: dict[str, Any]) -> dict[str, str]:
    """The fingerprints of the files and folders that a job read, and does not write itself."""
    own = {*head["outputs"], *(os.path.dirname(path) or "." for path in head["outputs"])}
    return {
        name: state
        for name, state in head["inputs"].items()
        if name.startswith(PATH_KINDS) and name.partition(":")[2] not in own
    }


def _cost(project: Project, job: Job, earlier: Entry | None) -> float:
    """Seconds: as last time, or a guess from how long the code is and how much it fits."""
    if earlier:
        return float(earlier.head.get("seconds", 0))
    code = (project.root / job.file).read_bytes()
    return len(code) / 2000 + len(_SLOW_FITS.findall(code))


def _entry(event: dict[str, Any], key: str) -> Entry:
    if "head" not in event:
        return _failure(event["lost"])
    problems = event["head"]["problems"] + event["lost"]
    extra = {"key": key, "problems": problems, "seconds": event["seconds"]}
    return Entry(event["head"] | extra, event["text"])


def _problem(job: Job, message: str) -> dict[str, Any]:
    return {"file": job.file, "line": 1, "message": f"{job.name} {message}"}


def _failure(problems: list[dict[str, Any]]) -> Entry:
    head = {"inputs": {}, "outputs": [], "digest": "failed", "published": "{}", "warnings": []}
    return Entry(head | {"made": {}, "problems": problems}, _NOTHING)
