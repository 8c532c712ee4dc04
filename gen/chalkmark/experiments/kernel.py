"""Executes a notebook's cells in an IPython shell inside the worker, under its recorder."""

import contextlib
import json
import numbers
import os
import re
import sys
import tempfile
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from traitlets.config import Config

from chalkmark.experiments.cells import cells_as_html
from chalkmark.experiments.encode import Encoder
from chalkmark.experiments.jobs import Code
from chalkmark.experiments.outputs import Output, Outputs, as_printed
from chalkmark.experiments.rehearsal import Rehearsal
from chalkmark.experiments.session import Session
from chalkmark.experiments.values import TAG, kind_of
from chalkmark.problems import Problem

MOST_VALUES = 500
# Where an object lies in memory differs in every run.
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{9,}(?=[>,;)\]])")
_IMPORTS_CHALKMARK = re.compile(r"^\s*(?:lazy +)?(?:from|import) +chalkmark\b", re.MULTILINE)


class _Publisher(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        id = (options.get("transient") or {}).get("display_id", "")
        self.shell.kernel_outputs.show(data, metadata, id, options.get("update", False))

    def clear_output(self, wait: bool = False) -> None:
        self.shell.kernel_outputs.clear(wait)


class _Hook(DisplayHook):
    def write_output_prompt(self) -> None:
        """The page has no prompts."""

    def finish_displayhook(self) -> None:
        self._is_active = False

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.kernel_outputs.show(format_dict, md_dict)  # type: ignore[union-attr]


class _Shell(InteractiveShell):
    kernel_outputs: Outputs
    last_shown: BaseException | None = None

    def enable_matplotlib(self, gui: Any = None) -> tuple[Any, str]:
        return None, "agg"

    def _tee(self, channel: str) -> Any:
        """IPython's history would keep a second copy of all that is printed."""
        return contextlib.nullcontext()

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Failures are reported as problems. So is one that IPython meets in showing a value."""
        self.last_shown = sys.exception()

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        """As `showtraceback`."""


class Kernel:
    def __init__(self, session: Session) -> None:
        self.session = session
        if not any(_IMPORTS_CHALKMARK.search(cell.source) for cell in session.job.cells):
            matplotlib.rcdefaults()
        self.outputs = Outputs()
        self.profile = tempfile.TemporaryDirectory()
        os.environ["IPYTHONDIR"] = self.profile.name
        os.environ.setdefault("PLOTLY_RENDERER", "plotly_mimetype")
        config = Config({"HistoryManager": {"enabled": False}})
        self.shell = _Shell.instance(
            config=config, display_pub_class=_Publisher, displayhook_class=_Hook
        )
        self.shell.kernel_outputs = self.outputs
        formatter: Any = self.shell.display_formatter
        formatter.active_types = formatter.format_types
        formatter.mimebundle_formatter.for_type(Figure, self.drawn)
        plt.show = self.show_open_figures

    def drawn(self, figure: Figure) -> dict[str, Any]:
        is_empty = not any((figure.axes, figure.texts, figure.images, figure.artists))
        return {} if is_empty else {TAG: {TAG: "figure", "drawings": self.session.draw(figure)}}

    def show_open_figures(self, *_: Any, **__: Any) -> None:
        for number in plt.get_fignums():
            data = self.drawn(figure := plt.figure(number))
            # Jupyter would show a figure twice if it is also the cell's value.
            if data and all(
                data[TAG] != o.get("data", {}).get(TAG) for o in self.outputs.items[-1:]
            ):
                self.outputs.show(data)
            plt.close(figure)

    def run(self) -> dict[str, Any]:
        session, job, executed = self.session, self.session.job, []
        rehearsal = Rehearsal(job.cells, session.project.import_root)
        is_live = any(cell.is_live for cell in job.cells)
        with self.profile:
            with session.step(job.name, 1):
                session.recorder.declare(job.declared)
            for cell in job.cells:
                executed.append(
                    self.run_cell(cell) if cell.stored is None else json.loads(cell.stored)
                )
                if session.problems:
                    return {"results": {}, "failed": None}
                if is_live:
                    rehearsal.note(self.shell.user_ns)
            variables = self.variables()
            steps = rehearsal.steps(executed) if is_live else []
            pairs = [
                (c.shown, self.publishable(c, o)) for c, o in zip(job.cells, executed, strict=True)
            ]
            with session.recorder.paused():
                cells = cells_as_html(pairs, job.language)
        for cell, shown in zip(job.cells, cells, strict=True):
            causes = {output["cause"] for output in shown["outputs"] if kind_of(output) == "lost"}
            advice = "Tag the cell remove-output to leave it out."
            session.warnings += [
                Problem(job.file, cell.line, f"{c} {advice}") for c in sorted(causes)
            ]
        return {"results": variables, "failed": [], "cells": cells, "steps": steps}

    def run_cell(self, cell: Code) -> list[Output]:
        shell: Any = self.shell
        name = f"<cell {cell.number}>"
        shell.compile.get_code_name = lambda *_: name
        self.session.cell_lines[name] = cell.line
        with self.outputs.of_cell() as items, self.session.step(f"Cell {cell.number}", cell.line):
            result = shell.run_cell(cell.source, store_history=True)
            error = result.error_before_exec or result.error_in_exec or shell.last_shown
            shell.last_shown = None
            if error and not cell.may_fail:
                raise error
            if error:
                self.outputs.print("stderr", f"{type(error).__name__}: {error}\n")
            self.show_open_figures()
        return [] if cell.is_mute else items

    def publishable(self, cell: Code, outputs: list[Output]) -> list[Output]:
        def clean(text: str) -> str:
            return self.session.without_local_paths(_ADDRESS.sub(" at 0x…", text))

        kept: list[Output] = []
        for item in outputs:
            if {*cell.dropped} & {*item.get("metadata", {}).get("tags", [item.get("name")])}:
                continue
            if item["output_type"] == "error":
                item = {"name": "stderr", "text": f"{item['ename']}: {item['evalue']}"}
            if "text" not in item:
                texts = {k: clean(v) for k, v in item["data"].items() if k.startswith("text/")}
                kept.append(item | {"data": item["data"] | texts})
            elif cell.as_markdown and item["name"] == "stdout":
                kept.append({"data": {"text/markdown": clean(as_printed(item["text"]))}})
            else:
                kept.append(
                    item | {"output_type": "stream", "text": clean(as_printed(item["text"]))}
                )
        return kept

    def variables(self) -> dict[str, Any]:
        """The numbers left at the end, for the prose. Strings stay out: one could be a secret."""
        return {
            name: Encoder(self.session).encode(value, name)
            for name, value in self.shell.user_ns.items()
            if name[0] != "_" and name not in self.shell.user_ns_hidden and _is_numeric(value)
        }


def _is_numeric(value: Any, depth: int = 3) -> bool:
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biuf" and value.size <= MOST_VALUES
    if isinstance(value, dict | list | tuple):
        items = value.values() if isinstance(value, dict) else value
        small = depth > 0 and 0 < len(items) <= MOST_VALUES
        return small and all(_is_numeric(item, depth - 1) for item in items)
    return isinstance(value, numbers.Real)
