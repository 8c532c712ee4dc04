"""The folder that the development server shows, in which a rebuild replaces only what differs."""

import contextlib
import os
import shutil
from pathlib import Path

UNKNOWN = None


class Mirror:
    """A build writes to `inbox`, leaving out the files that the mirror `keeps`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.inbox = folder, folder / ".inbox"
        self.shown: dict[str, object] = dict.fromkeys(_files(folder), UNKNOWN)
        self.wanted: dict[str, object] = {}

    def begin(self) -> None:
        self.wanted = {}
        shutil.rmtree(self.inbox, ignore_errors=True)

    def keeps(self, uri: str, state: object) -> bool:
        """Whether the file is there already. `state` is its content, or stands for it."""
        # Of two files with one address, the later must be written over the earlier.
        first, self.wanted[uri] = uri not in self.wanted, state
        return first and state is not UNKNOWN and self.shown.get(uri) == state

    def publish(self) -> None:
        written = _files(self.inbox)
        after = dict.fromkeys(written, UNKNOWN) | self.wanted
        # If this stops half-way, the next build must trust nothing.
        self.shown = dict.fromkeys([*self.shown, *written], UNKNOWN)
        for uri in self.shown.keys() - after.keys():
            (self.folder / uri).unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                os.removedirs((self.folder / uri).parent)
        for uri in written:
            (self.folder / uri).parent.mkdir(parents=True, exist_ok=True)
            (self.inbox / uri).replace(self.folder / uri)
        self.shown = after


def _files(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
