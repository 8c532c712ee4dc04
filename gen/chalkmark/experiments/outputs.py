"""Gathers what a notebook's cells print and display, as Jupyter's front end does."""

import contextlib
import io
import os
import tempfile
from collections.abc import Iterator
from typing import Any

type Output = dict[str, Any]


class Outputs:
    def __init__(self) -> None:
        self.items: list[Output] = []  # of the running cell
        self.named: dict[str, list[Output]] = {}  # by display id, which later cells may update
        self.clearing = False  # when the next output comes

    def add(self, output: Output) -> None:
        if self.clearing:
            self.clear(wait=False)
        self.items.append(output)

    def clear(self, wait: bool) -> None:
        self.clearing = wait
        if not wait:
            self.items.clear()

    def print(self, stream: str, text: str) -> None:
        if self.clearing or not self.items or self.items[-1].get("name") != stream:
            self.add({"output_type": "stream", "name": stream, "text": []})
        pieces, rest = self.items[-1]["text"], text.lstrip("\r")
        returns = rest != text or (pieces and pieces[-1].endswith("\r"))
        if returns and rest and rest[0] != "\n":
            # A progress bar writes over its line, perhaps millions of times.
            while pieces and "\n" not in pieces[-1]:
                pieces.pop()
            text = f"\r{rest}"
        pieces.append(text)

    def show(self, data: Any, metadata: Any = None, id: str = "", update: bool = False) -> None:
        output = {"output_type": "display_data", "data": data, "metadata": metadata or {}}
        for earlier in self.named.get(id, ()):
            earlier.update(output)
        if not update:
            self.add(output)
            self.named.setdefault(id, []).extend([output] * bool(id))

    @contextlib.contextmanager
    def of_cell(self) -> Iterator[list[Output]]:
        self.items, self.clearing = [], False
        with (
            contextlib.redirect_stdout(_Stream(self, "stdout")),
            contextlib.redirect_stderr(_Stream(self, "stderr")),
            self.descriptor(1, "stdout"),
            self.descriptor(2, "stderr"),
        ):
            yield self.items

    @contextlib.contextmanager
    def descriptor(self, number: int, stream: str) -> Iterator[None]:
        """What C code and other processes print."""
        with tempfile.TemporaryFile() as file:
            original = os.dup(number)
            os.dup2(file.fileno(), number)
            try:
                yield
            finally:
                os.dup2(original, number)
                os.close(original)
                file.seek(0)
                if text := file.read().decode(errors="replace"):
                    self.print(stream, text)


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, outputs: Outputs, name: str) -> None:
        self.outputs, self.stream, self.owner = outputs, name, os.getpid()

    def write(self, text: str) -> int:
        if os.getpid() != self.owner:
            os.write(self.fileno(), text.encode())
        elif text:
            self.outputs.print(self.stream, text)
        return len(text)

    def fileno(self) -> int:
        return 1 if self.stream == "stdout" else 2


def as_printed(pieces: list[str] | str) -> str:
    """A carriage return starts its line again, as in a terminal."""
    lines = "".join(pieces).split("\n")
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
