"""The process that imports the libraries once and starts a fresh child for each job.

It reads one request a line from standard input, and answers with a report for each job. When its
input closes, because the build ended in whatever way, it kills its children and exits.
"""

import contextlib
import gc
import importlib
import json
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from multiprocessing.connection import Connection, wait
from typing import Any

from chalkmark.experiments.inputs import Inputs
from chalkmark.experiments.jobs import Job
from chalkmark.experiments.launcher import Request
from chalkmark.experiments.records import Record, Report

START_METHOD = os.environ.get("CHALKMARK_START_METHOD") or (
    "fork" if sys.platform == "linux" else "spawn"
)


@dataclass
class Attempt:
    job: Job
    skip: list[str] = field(default_factory=list)
    problems: list[dict[str, Any]] = field(default_factory=list)
    process: Any = None
    step: dict[str, Any] = field(default_factory=dict)
    began: float = 0
    step_began: float = 0


class Pool:
    def __init__(self, emit: Callable[[object], None]) -> None:
        self.emit = emit
        self.context: Any = multiprocessing.get_context(START_METHOD)
        self.running: dict[Connection, Attempt] = {}
        self.waiting: list[Attempt] = []

    def preload(self, modules: list[str]) -> None:
        if START_METHOD != "fork":
            return
        gc.disable()
        wanted = [m for m in ("chalkmark.experiments.worker", *modules) if m not in sys.modules]
        for module in wanted:
            # The job that needs a broken import will report it, with its line.
            with contextlib.suppress(Exception):
                importlib.import_module(module)
        if wanted:
            importlib.import_module("chalkmark.experiments.worker").warm_up()
        gc.freeze()
        # A figure is thousands of long-lived objects, which frequent collections only rescan.
        gc.set_threshold(50_000)
        gc.enable()

    def run(self, request: Request) -> None:
        self.preload(request.preload)
        self.waiting = [Attempt(job) for job in request.jobs]
        limit = request.project.timeout
        while self.waiting or self.running:
            while self.waiting and len(self.running) < request.project.workers:
                self.start(self.waiting.pop(0), request)
            for connection in wait(list(self.running), timeout=0.2):
                self.receive(connection)  # type: ignore[arg-type]
            for connection, attempt in list(self.running.items()):
                if attempt.step and time.monotonic() - attempt.step_began > limit:
                    advice = "Raise `timeout` in mkdocs.yml if it needs longer."
                    self.lose(connection, f"ran past the time limit of {limit:g} s. {advice}")

    def start(self, attempt: Attempt, request: Request) -> None:
        reader, writer = self.context.Pipe(duplex=False)
        arguments = (attempt.job, request, attempt.skip, writer)
        attempt.process = self.context.Process(target=_work, args=arguments)
        attempt.step, attempt.began = {}, time.monotonic()
        attempt.process.start()
        writer.close()
        self.running[reader] = attempt

    def receive(self, connection: Connection) -> None:
        attempt = self.running[connection]
        try:
            event = json.loads(connection.recv_bytes())
        except EOFError, OSError:
            attempt.process.join(1)
            code = attempt.process.exitcode or 0
            cause = f"was killed by {signal.Signals(-code).name}" if code < 0 else None
            self.lose(connection, f"{cause or f'ended its process with status {code}'}.")
            return
        if event["event"] == "step":
            attempt.step, attempt.step_began = event, time.monotonic()
        else:
            self.stop(connection)
            self.finish(attempt, event["report"])

    def lose(self, connection: Connection, cause: str) -> None:
        """Blame the step that was running, and give the module's other experiments their turn."""
        attempt = self.stop(connection)
        step = attempt.step or {"title": attempt.job.name, "line": 1, "name": None}
        message = f"{step['title']} {cause}"
        attempt.problems.append(
            {"file": attempt.job.file, "line": step["line"], "message": message}
        )
        if step["name"]:
            attempt.skip.append(step["name"])
            self.waiting.append(attempt)
        else:
            self.finish(attempt, asdict(Report(Record())))

    def finish(self, attempt: Attempt, report: dict[str, Any]) -> None:
        report["record"]["seconds"] = time.monotonic() - attempt.began
        report["record"]["problems"] += attempt.problems
        self.emit([attempt.job.name, report])

    def stop(self, connection: Connection) -> Attempt:
        attempt = self.running.pop(connection)
        _kill(attempt.process.pid)
        connection.close()
        return attempt

    def exit(self) -> None:
        for child in multiprocessing.active_children():
            _kill(child.pid or 0)
        os._exit(0)


def _kill(pid: int) -> None:
    """Kill a worker, and whatever it started."""
    if hasattr(os, "killpg"):
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    with contextlib.suppress(OSError):
        os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))


def _work(job: Job, request: Request, skip: list[str], pipe: Connection) -> None:
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)
    threading.Thread(target=_die_with_pool, daemon=True).start()
    from chalkmark.experiments.worker import work

    def send(event: dict[str, Any]) -> None:
        pipe.send_bytes(json.dumps(event).encode())

    inputs = Inputs(request.project, request.catalogs)
    send({"event": "done", "report": work(job, inputs, send, skip)})


def _die_with_pool() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill(os.getpid())


def main() -> None:
    # The authors' code gets no input, and what it prints must not mix with the events.
    requests_in, events_out = os.dup(0), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    pool = Pool(lambda event: print(json.dumps(event), file=events_out, flush=True))
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        # Unbuffered, because a fork would copy a buffered reader's lock while it is held.
        pending = b""
        while chunk := os.read(requests_in, 1 << 20):
            *lines, pending = (pending + chunk).split(b"\n")
            for line in lines:
                requests.put(line)
        pool.exit()

    if hasattr(os, "register_at_fork"):
        # If the pool dies, the build must see this pipe close.
        null = os.open(os.devnull, os.O_WRONLY)
        os.register_at_fork(after_in_child=lambda: os.dup2(null, events_out.fileno()))
    threading.Thread(target=listen, daemon=True).start()
    while True:
        pool.run(pickle.loads(bytes.fromhex(requests.get().decode())))


if __name__ == "__main__":
    main()
