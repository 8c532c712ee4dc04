"""A set-up as the fragment of a link, and back. setup.py describes the format."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any
from urllib.parse import parse_qsl

from .axes import View
from .messages import Message, Problem, message
from .points import LARGEST, Edits
from .setup import (
    CHOICES,
    INPUTS,
    KEYS,
    MAX_CLASSES,
    MAX_LAYERS,
    MAX_UNITS,
    MAX_WEIGHT,
    RANGES,
    DataSetup,
    ModelSetup,
    Range,
    Setup,
)

_COORDINATE = Range(-LARGEST, LARGEST, whole=False)
_EDGE = Range(-2 * LARGEST, 2 * LARGEST, whole=False)
_DATA_KEYS = [setting.name for setting in fields(DataSetup)]
_MODEL_KEYS = [setting.name for setting in fields(ModelSetup) if setting.name not in KEYS]


@dataclass(frozen=True)
class Link:
    setup: Setup
    edits: Edits = field(default_factory=Edits)
    probe: tuple[float, float] | None = None
    view: View | None = None
    problems: list[Message] = field(default_factory=list)


def read_link(fragment: str) -> Link:
    """As much of a link as makes sense, and a message for each part that does not."""
    # Without an equals sign it is only the anchor of a heading.
    query = fragment.removeprefix("#") if "=" in fragment else ""
    return _Reader(dict(parse_qsl(query, keep_blank_values=True))).link()


def write_link(link: Link) -> str:
    """The fragment, without its #. Nothing from a reader's own table goes into it."""
    source, (first, *others) = link.setup.source, link.setup.models
    pairs = list(_settings(first, ModelSetup(), "", always=("model", "kernel")))
    for second in others:
        pairs += _settings(second, _as_linked(first), "2", always=("model",))
    pairs = [*_settings(source, DataSetup(), "", always=("data",)), *pairs]
    if source.data != "csv":
        pairs += _edits(link)
    return "&".join(f"{key}={value}" for key, value in pairs)


def _as_linked(model: ModelSetup) -> ModelSetup:
    """The model that a link restores, which has forgotten the settings that were not in use."""
    return ModelSetup(**{name: getattr(model, name) for name in model.in_use()})


def _settings[Part: (DataSetup, ModelSetup)](
    part: Part, assumed: Part, suffix: str, always: tuple[str, ...]
) -> Iterator[tuple[str, str]]:
    values, defaults = asdict(part), asdict(assumed)
    for name in part.in_use():
        if name in always or values[name] != defaults[name]:
            yield KEYS.get(name, name) + suffix, _spelled(values[name])


def _edits(link: Link) -> Iterator[tuple[str, str]]:
    lists: dict[str, list[Any]] = {
        "add": [(x, y, c, 1) if test else (x, y, c) for x, y, c, test in link.edits.added],
        "move": [(origin, *place) for origin, place in link.edits.moved.items()],
        "remove": [(origin,) for origin in link.edits.removed],
        "probe": [link.probe] if link.probe else [],
        "view": [[*link.view[0], *link.view[1]]] if link.view else [],
    }
    for key, entries in lists.items():
        if entries:
            yield key, ";".join(",".join(map(_spelled, entry)) for entry in entries)


def _spelled(value: str | float) -> str:
    # In a link a plus sign means a space, so 1e+20 becomes 1e20.
    return str(value).removesuffix(".0").replace("+", "")


def _number(text: str, allowed: Range) -> float:
    value = float(text)
    if not allowed.low <= value <= allowed.high or (allowed.whole and not value.is_integer()):
        raise ValueError(text)
    return int(value) if allowed.whole else value


def _layers(key: str, text: str) -> str:
    sizes, allowed = text.split(","), [str(size + 1) for size in range(MAX_UNITS)]
    if text != "0" and (len(sizes) > MAX_LAYERS or not set(sizes) <= set(allowed)):
        raise Problem("link-layers", f"{key}={text}", MAX_LAYERS, MAX_UNITS)
    return text


def _inputs(key: str, text: str) -> str:
    names = set(text.split(","))
    if not names <= set(INPUTS):
        raise Problem("link-choice", f"{key}={text}")
    return ",".join(name for name in INPUTS if name in names)


def _weights(key: str, text: str) -> str:
    place = Range(1, MAX_LAYERS + 1), Range(0, MAX_UNITS), Range(1, MAX_UNITS)
    ranges, entries = (RANGES["epochs"], *place, Range(-MAX_WEIGHT, MAX_WEIGHT, whole=False)), []
    for entry in filter(None, text.split(";")):
        try:
            numbers = [_number(*pair) for pair in zip(entry.split(","), ranges, strict=True)]
        except ValueError:
            raise Problem("link-weights", f"{key}={entry}") from None
        entries.append(",".join(map(_spelled, numbers)))
    return ";".join(entries)


def _setting(name: str, key: str, text: str) -> str | float:
    if listed := {"hidden": _layers, "inputs": _inputs, "weights": _weights}.get(name):
        return listed(key, text)
    if name in CHOICES:
        if text not in CHOICES[name]:
            raise Problem("link-choice", f"{key}={text}")
        return text
    allowed = RANGES[name]
    try:
        return _number(text, allowed)
    except ValueError:
        kind = "link-whole" if allowed.whole else "link-number"
        raise Problem(kind, f"{key}={text}", allowed.low, allowed.high) from None


class _Reader:
    """Takes the pairs of a link one by one. Any that are left at the end are unknown."""

    def __init__(self, pairs: dict[str, str]) -> None:
        self.pairs = pairs
        self.problems: list[Message] = []

    def link(self) -> Link:
        source = self.part(DataSetup(), _DATA_KEYS)
        models = [self.part(ModelSetup(), _MODEL_KEYS)]
        if any(f"{key}2" in self.pairs for key in _MODEL_KEYS):
            models.append(self.part(models[0], _MODEL_KEYS, "2"))
        edits = self.edits(source.size)
        probes = self.entries("probe", _COORDINATE, _COORDINATE)
        probe = (probes[0][0], probes[0][1]) if probes else None
        view = self.view()
        self.problems += [message("link-key", key) for key in self.pairs]
        return Link(Setup(source, tuple(models)), edits, probe, view, self.problems)

    def part[Part: (DataSetup, ModelSetup)](
        self, part: Part, names: list[str], suffix: str = ""
    ) -> Part:
        for name in names:
            if (key := name + suffix) not in self.pairs:
                continue
            name = next((used for used in part.in_use() if KEYS.get(used) == name), name)
            try:
                change: dict[str, Any] = {name: _setting(name, key, self.pairs.pop(key))}
                part = replace(part, **change)
            except Problem as problem:
                self.problems.append(problem.message)
        return part

    def edits(self, count: int) -> Edits:
        point, place = Range(0, count - 1), (_COORDINATE, _COORDINATE)
        added = self.entries("add", *place, Range(0, MAX_CLASSES - 1), Range(0, 1), optional=1)
        return Edits(
            added=[(x, y, int(label), any(test)) for x, y, label, *test in added],
            moved={int(origin): (x, y) for origin, x, y in self.entries("move", point, *place)},
            removed=sorted({int(origin) for (origin,) in self.entries("remove", point)}),
        )

    def view(self) -> View | None:
        text = self.pairs.get("view")
        for left, right, bottom, top in self.entries("view", *[_EDGE] * 4):
            if left < right and bottom < top:
                return [[left, right], [bottom, top]]
            self.problems.append(message("link-points", f"view={text}"))
        return None

    def entries(self, key: str, *ranges: Range, optional: int = 0) -> list[list[float]]:
        """The entries of one list, or none of them if any is wrong."""
        entries = []
        for entry in filter(None, self.pairs.pop(key, "").split(";")):
            parts = entry.split(",")
            expected = ranges[: max(len(parts), len(ranges) - optional)]
            try:
                entries.append([_number(*pair) for pair in zip(parts, expected, strict=True)])
            except ValueError:
                self.problems.append(message("link-points", f"{key}={entry}"))
                return []
        return entries
