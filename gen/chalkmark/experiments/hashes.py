"""The hash of a file's content, taken again only when its size, times or inode differ."""

import contextlib
import hashlib
import json
import marshal
import os
import stat
import time
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from chalkmark.store import digest

# A write this soon after another may leave the same times behind, on a coarse file system.
_TOO_RECENT = 2_000_000_000  # nanoseconds
_LARGEST_DUMP = 20 << 20  # bytes


def stamp(path: str | Path) -> list[int] | None:
    """Differs after any write."""
    try:
        status = os.stat(path)
    except OSError, ValueError:
        return None
    # Windows gives the time of creation as st_ctime.
    changed = status.st_mtime_ns if os.name == "nt" else status.st_ctime_ns
    return [changed, status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode]


def kind_at(stamped: list[int] | None) -> str:
    if stamped is None:
        return "missing"
    mode = stamped[-1]
    return "file" if stat.S_ISREG(mode) else "folder" if stat.S_ISDIR(mode) else "special"


class Hashes:
    def __init__(self, known: Mapping[str, Any] | None = None) -> None:
        self.known = known or {}  # path -> [stamp, hash], from the last build
        self.taken: dict[str, Any] = {}  # the same, for the next
        self.altered: set[str] = set()  # paths that hold something new since the last build

    @cached_property
    def members(self) -> dict[str, Any]:
        """As `known`, for the files in groups. An unchanged build never has to parse them."""
        return {
            name.split(":", 2)[2] + file: member
            for name, entry in self.known.items()
            if name.startswith("group:")
            for file, member in json.loads(entry[2]).items()
        }

    def of(self, path: str) -> str:
        """The hash of a file that can be read, and otherwise what the path is."""
        if (what := kind_at(now := stamp(path))) != "file":
            return what
        entry = self.taken.get(path) or self.known.get(path) or self.members.get(path)
        then, content = entry or (None, None)
        if now != then:
            try:
                earlier, content = content, _content_hash(path)
            except OSError:
                return "unreadable"
            if content != earlier:
                self.altered.add(path)
            if now and time.time_ns() - now[0] < _TOO_RECENT:
                now = None
        self.taken[path] = [now, content]
        return str(content)

    def of_group(self, folder: str, names: tuple[str, ...]) -> str:
        """One hash for these files of a folder, which costs little more than their stamps."""
        prefix, listing = os.path.join(folder, ""), digest("\0".join(names))
        name, paths = f"group:{listing}:{prefix}", [prefix + each for each in names]
        stamps = list(map(stamp, paths))
        state = digest(marshal.dumps(stamps, 2))
        entry = self.taken.get(name) or self.known.get(name)
        if not entry or entry[0] != state:
            content = digest(listing, *map(self.of, paths))
            members = dict(zip(names, map(self.taken.get, paths), strict=True))
            # A file that is too recent, unreadable or just written again has no stamp to trust.
            settled = all(
                kind_at(now) != "file" or (member and member[0] == now)
                for member, now in zip(members.values(), stamps, strict=True)
            )
            entry = [state if settled else None, content, json.dumps(members)]
        self.taken[name] = entry
        return str(entry[1])

    def of_other(self, name: str, state: str, compute: Callable[[], str]) -> str:
        """The same for anything else that is slow to hash, and has a `state` that is quick."""
        then, content = self.taken.get(name) or self.known.get(name) or (None, None)
        self.taken[name] = [state, content if state == then else compute()]
        return str(self.taken[name][1])


def _content_hash(path: str) -> str:
    with open(path, "rb") as file:
        is_database = file.read(16) == b"SQLite format 3\0"
        if is_database and os.path.getsize(path) < _LARGEST_DUMP and (dump := _dump_hash(path)):
            return dump
        file.seek(0)
        return hashlib.file_digest(file, "sha256").hexdigest()


def _dump_hash(path: str) -> str | None:
    """A database that is rebuilt with the same rows has other bytes."""
    import sqlite3

    address = f"{Path(path).as_uri()}?immutable=1"
    try:
        with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
            pragmas = database.execute("select * from pragma_user_version, pragma_application_id")
            dump = repr([*pragmas, *database.iterdump()])
    except sqlite3.Error:
        return None
    return hashlib.sha256(dump.encode()).hexdigest()
