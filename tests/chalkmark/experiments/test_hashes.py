"""A folder's files are hashed as a group, and each is read again only if it may have changed."""

import json
import os

import pytest

from chalkmark.experiments import hashes
from chalkmark.experiments.hashes import Hashes


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Gives the folder's hash and the files that were read, knowing what the last call stored."""
    stored, read, original = {}, [], hashes._content_hash
    monkeypatch.setattr(hashes, "_content_hash", lambda path: read.append(path) or original(path))
    for name in "abc":
        (tmp_path / name).write_text(name)

    def build():
        nonlocal stored
        read.clear()
        each = Hashes(stored)
        content = each.of_group(str(tmp_path), tuple(sorted(os.listdir(tmp_path))))
        stored = json.loads(json.dumps(each.taken))
        return content, "".join(map(os.path.basename, read))

    return build


def test_only_the_file_that_changed_is_read_again(build, tmp_path, monkeypatch):
    monkeypatch.setattr(hashes, "_TOO_RECENT", 0)
    first, _ = build()
    assert build() == build() == (first, "")
    (tmp_path / "b").write_text("other")
    second, read = build()
    assert second != first and read == "b"
    assert build() == (second, "")
    (tmp_path / "c").rename(tmp_path / "d")
    third, read = build()
    assert third != second and read == "d"
    (tmp_path / "d").rename(tmp_path / "c")
    (tmp_path / "b").write_text("b")
    assert build() == (first, "bc")


def test_the_times_of_a_recent_file_are_not_trusted(build, monkeypatch):
    monkeypatch.setattr(hashes, "_TOO_RECENT", 10**15)
    assert build()[1] == build()[1] == "abc"
