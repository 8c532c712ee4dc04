"""Runs one job in a fresh process, and reports what it gave and what it read."""

import contextlib
import importlib
import io
import json
import os
import sys
import time
from dataclasses import asdict
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np

from chalkmark.experiments import sharing
from chalkmark.experiments.declare import Declared, experiments_in
from chalkmark.experiments.encode import Encoder
from chalkmark.experiments.hooks import Hooks
from chalkmark.experiments.importer import Importer
from chalkmark.experiments.inputs import Inputs
from chalkmark.experiments.jobs import Job
from chalkmark.experiments.records import Record, Report
from chalkmark.experiments.seeding import reseed
from chalkmark.experiments.session import Send, Session
from chalkmark.experiments.unseen import unseen_inputs
from chalkmark.experiments.values import published
from chalkmark.figures.drawing import draw
from chalkmark.figures.regions import plot_regions
from chalkmark.figures.style import apply_style
from chalkmark.problems import AuthorError
from chalkmark.store import digest


def work(job: Job, inputs: Inputs, send: Send, skip: list[str]) -> dict[str, Any]:
    """A report, as JSON data. `skip` names the experiments that killed an earlier attempt."""
    began, project = time.time_ns(), inputs.project
    folder = (project.root / job.file).parent
    os.chdir(project.root if job.module else folder)
    # A process that the job starts would trust a .pyc that an earlier one had left.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    session, roots = Session(job, inputs, send), [str(project.import_root), str(folder)]
    recorder = session.recorder
    sharing.running.folder, sharing.running.module = project.cache / sharing.FOLDER, job.module
    reseed()
    apply_style()
    if job.module:
        run = _Module(session, skip).run
    else:
        from chalkmark.experiments.kernel import Kernel

        run, roots = Kernel(session).run, roots[::-1]
    importer = Importer(recorder)
    Hooks(recorder).install()
    importer.start(roots)
    body = run()
    with recorder.paused():
        packages, unseen, now = importer.finish(), unseen_inputs(recorder, importer), inputs.later()
        text = json.dumps(body)
        record = Record(
            inputs=recorder.recorded,
            unseen=dict.fromkeys(unseen.names, ""),
            outputs={subject: now[f"file:{subject}"] for subject in sorted(recorder.outputs)},
            cause=unseen.cause,
            doubt=unseen.doubt,
            digest=digest(text),
            published=json.dumps(published(body["results"])) if job.module else "{}",
            problems=session.problems,
            warnings=list(dict.fromkeys(session.warnings)),
        )
        return asdict(Report(record, text, began, sorted(packages), recorder.changed_meanwhile()))


class _Module:
    def __init__(self, session: Session, skip: list[str]) -> None:
        self.session, self.job, self.skip = session, session.job, skip

    def run(self) -> dict[str, Any]:
        session = self.session
        body: dict[str, Any] = {"results": {}, "printed": {}, "failed": None}
        functions = None
        with session.step(self.job.name, 1):
            functions = experiments_in(module := self.load())
        if functions is None:
            session.recorder.any_undeclared = True
            return body
        for name, function in sharing.shared_in(module).items():
            with session.step(
                f"{self.job.name}.{name}", function.__wrapped__.__code__.co_firstlineno
            ):
                session.recorder.declare(Declared())
                function()
        style, failed = dict(matplotlib.rcParams), list(self.skip)
        for name, function in functions.items():
            if name in self.skip:
                continue
            title = f"{self.job.name}.{name}"
            line = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)
            # Each experiment gets the same start, whichever ran before it.
            reseed()
            plt.close("all")
            dict.update(matplotlib.rcParams, style)
            with session.step(title, line, name), contextlib.redirect_stdout(io.StringIO()) as out:
                session.recorder.declare(function.chalkmark)
                result = function()
                if not isinstance(result, dict):
                    raise AuthorError(f"It must return a dict, not {type(result).__name__}.")
                body["results"][name] = Encoder(session).encode(result, title)
                body["printed"][name] = session.without_local_paths(out.getvalue())
            if name not in body["results"]:
                failed.append(name)
        return body | {"failed": failed}

    def load(self) -> ModuleType:
        module = importlib.import_module(self.job.module)
        found = getattr(module, "__file__", None)
        if found is None or Path(found) != self.session.project.root / self.job.file:
            raise AuthorError(
                f'The name "{self.job.module}" belongs to another module. Rename the file.'
            )
        return module


def warm_up() -> None:
    """Pay the libraries' first-use costs once, before the workers are forked."""
    if utilities := sys.modules.get("sklearn.utils"):
        utilities.shuffle(utilities.check_array(np.eye(2)), random_state=0)
    apply_style()
    model = SimpleNamespace(predict=lambda points: points[:, 0] > 0.5)
    figure = plot_regions(model, np.eye(2), [True, False], resolution=49)
    draw(figure, {"": str}, lint=False)
    plt.close(figure)
