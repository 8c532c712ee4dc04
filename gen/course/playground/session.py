"""What the page calls. Arguments and answers are plain JSON values, or bytes.

The page holds all the state, so Python can be stopped and started again at any moment.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from . import datasets, fits, insides, picture, report, zones
from .axes import View, view_of
from .caveats import caveats
from .fitting import Fit
from .links import Link, read_link, write_link
from .messages import Problem, brief, message
from .points import Edits, Points
from .resuming import OutOfTime
from .script import Shown, Wording, write_script
from .setup import DataSetup, ModelSetup, Setup

type Json = dict[str, Any]
type Place = list[float]
type Fitter = Callable[[ModelSetup, Points], Fit]

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 8, 40


def restore(fragment: str, measured: datasets.Measured) -> Json:
    """Everything that a link describes."""
    link = read_link(fragment)
    original = datasets.load(link.setup.source, measured)
    edited = link.edits.apply(original)
    return {
        "setup": asdict(link.setup),
        "original": original.rows.tolist(),
        "points": edited.rows.tolist(),
        "view": link.view or _implied_view(original, edited, link.probe),
        "probe": link.probe,
        "problems": link.problems,
    }


def load(source: Json, measured: datasets.Measured) -> Json:
    """A built-in data set."""
    return _dataset(datasets.load(DataSetup(**source), measured))


def split(source: Json, original: bytes, edited: bytes) -> Json:
    """The same points, edits and all, with another choice of test rows."""
    count, setup = len(Points(original).rows), DataSetup(**source)
    both = {"original": original, "points": edited}
    return {key: Points(rows).split_again(count, setup).rows.tolist() for key, rows in both.items()}


def open_table(data: bytes, options: Json, source: Json) -> Json:
    """As far as a CSV file can be read: a preview, its columns, its points, or a problem."""
    # Imported here, so that only readers who open a file wait for the detector of encodings.
    from .columns import suggest_columns
    from .reader import Options, doubtful_labels, pick
    from .sheet import read_grid, read_sheet

    answer: Json = {}
    chosen = Options(**options)
    try:
        grid = read_grid(data, chosen.encoding)
        answer["encoding"], answer["notes"] = grid.encoding, grid.notes
        answer["preview"] = [
            [line, [brief(cell, 30) for cell in cells[:_PREVIEW_COLUMNS]]]
            for line, cells in grid.rows[:_PREVIEW_ROWS]
        ]
        sheet = read_sheet(grid, chosen.header)
        answer["header"] = sheet.header.line if sheet.header else 0
        answer["names"] = [brief(sheet.name(column), 30) for column in range(sheet.width)]
        answer["columns"] = chosen.columns or suggest_columns(sheet)
        answer["doubtful"] = doubtful_labels(sheet, answer["columns"][2])
        table = pick(sheet, answer["columns"], chosen)
    except Problem as problem:
        return answer | {"problem": problem.message}
    names = {"features": table.features, "classes": table.classes, "notes": table.notes}
    return answer | names | _dataset(Points.split(table.X, table.y, DataSetup(**source)))


def draw(
    models: list[Json],
    points: bytes,
    view: View,
    size: int,
    probe: Place | None = None,
    seconds: float = math.inf,
) -> list[Json]:
    """Each model scored and drawn from a size² grid, after they have shared `seconds` to learn in.

    Ask again while any is "unfinished". Until then a rough picture shows how far it has got, and
    a sharp one is left out. A sharp one also has only that long to be drawn in, at each call.
    """
    rough, share = size**2 <= zones.FEW_NODES, seconds / len(models)

    def shown(fitted: Fit) -> Json:
        if fitted.unfinished and not rough:
            return {"unfinished": True}
        try:
            marks = picture.marks(fitted, view, size, share)
        except OutOfTime:
            return {"unfinished": True}
        return insides.describe(fitted, view) | {
            "unfinished": bool(fitted.unfinished),
            "marks": marks,
            "support": fitted.support().tolist(),
            "scores": report.scores(fitted),
            "notes": fitted.notes,
            "probe": probe and report.explain(fitted, probe),
        }

    fit = fits.rough if rough else fits.exact
    return [_ask(shown, fit, model, points, share) for model in models]


def explain(models: list[Json], points: bytes, probe: Place) -> list[Json]:
    """Each model's reasons for its prediction at one place."""

    def reasons(fitted: Fit) -> Json:
        return {"probe": report.explain(fitted, probe)}

    return [_ask(reasons, fits.exact, model, points) for model in models]


def link(
    setup: Json, points: bytes, view: View, probe: Place | None, measured: datasets.Measured
) -> str:
    chosen, edited = Setup.from_page(setup), Points(points)
    if chosen.source.data == "csv":
        return write_link(Link(chosen))
    original = datasets.load(chosen.source, measured)
    implied = np.array(_implied_view(original, edited, probe))
    same_axes = (np.abs(implied - view) <= 1e-9 * np.diff(implied)).all()
    edits, place = Edits.between(original, edited), (probe[0], probe[1]) if probe else None
    return write_link(Link(chosen, edits, place, None if same_axes else view))


def script(
    setup: Json, points: bytes, view: View, words: Json, measured: datasets.Measured, stopped: bool
) -> str:
    """The scikit-learn program, or nothing while there is nothing to fit.

    A fit that was `stopped` is not tried again, so the program has no scores to compare with.
    """
    chosen, edited = Setup.from_page(setup), Points(points)
    if len(np.unique(edited.y[~edited.test])) < 2:
        return ""

    def outcome(fitted: Fit) -> Json:
        return {"scores": report.scores(fitted), "caveats": caveats(fitted)}

    answers = [{} if stopped else _ask(outcome, fits.exact, m, points) for m in setup["models"]]
    shown = [Shown(**answer) if "scores" in answer else None for answer in answers]
    original = datasets.load(chosen.source, measured)
    edits = Edits.between(original, edited) if chosen.source.size else None
    return write_script(chosen, edited, edits, view, shown, Wording(**words))


def _ask(
    question: Callable[[Fit], Json],
    fit: Fitter,
    model: Json,
    points: bytes,
    seconds: float = math.inf,
) -> Json:
    try:
        with np.errstate(over="raise", invalid="raise", divide="raise"):
            return question(fit(ModelSetup(**model), Points(points)).advance(seconds))
    except Problem as problem:
        return {"problem": problem.message}
    except ArithmeticError, ValueError:  # high powers of large numbers
        fits.forget()  # one of them broke off in the middle of a step
        return {"problem": message("overflow")}


def _dataset(points: Points) -> Json:
    return {"points": points.rows.tolist(), "view": view_of(points.X)}


def _implied_view(original: Points, edited: Points, probe: Sequence[float] | None) -> View:
    return view_of(original.X, edited.X, np.reshape(probe or [], (-1, 2)))
