"""The outlines of parts of an even grid, as paths with few vertices."""

from typing import Any

import numpy as np
from contourpy import FillType, contour_generator
from matplotlib.path import Path
from numpy.typing import NDArray

from chalkmark.figures.trace import Ints

Floats = NDArray[np.float64]
# A place on the grid is column + row·i. A ring is a run of places whose last repeats its first.
Places = NDArray[np.complex128]
_HEADINGS = np.array([1, 1j, -1, -1j])


def level_outline(field: Floats, level: float, xs: Floats, ys: Floats) -> Path:
    """Where `field` exceeds `level`."""
    generator = contour_generator(z=field, fill_type=FillType.ChunkCombinedOffset)
    filled: Any = generator.filled(level, np.inf)
    (points,), (offsets,) = filled
    if points is None:
        return Path(np.empty((0, 2)))
    places, bounds = points @ [1, 1j], offsets.astype(np.intp)
    return _path(places, bounds, _corners(places, bounds, tolerance=0.1), xs, ys)


def class_outlines(codes: NDArray[Any], xs: Floats, ys: Floats) -> dict[int, Path]:
    """The region of each code on the grid, true to within a cell."""
    places, bounds, owners = _rings(codes)
    places = _smoothed(places, bounds)
    corners = _corners(places, bounds, tolerance=0.4)
    return {
        code: _path(places, bounds, corners[owners[corners] == code], xs, ys)
        for code in sorted(set(owners[bounds[:-1]].tolist()))
    }


def _rings(codes: NDArray[Any]) -> tuple[Places, Ints, Ints]:
    """(places, where each ring starts, each place's code), found by walking round every region.

    The work grows with the length of the boundaries. Contouring would scan the grid for each class.
    """
    height, width = codes.shape
    framed = np.full((height + 2, width + 2), -1, dtype=np.min_scalar_type(-int(codes.max()) - 1))
    framed[1:-1, 1:-1] = codes
    grid, stride = framed.ravel(), np.array([1, width + 2, -1, -width - 2])
    # A side is numbered 4·node + heading. Its neighbour, at heading - 1, has another code.
    across, along = (np.flatnonzero(grid[:-gap] != grid[gap:]) for gap in (width + 2, 1))
    found = [4 * (across + width + 2), 4 * along + 1, 4 * across + 2, 4 * (along + 1) + 3]
    sides = np.sort(np.concatenate(found))
    sides = sides[grid[sides // 4] >= 0]
    node, heading = np.divmod(sides, 4)
    ahead = node + stride[heading]
    diagonal = ahead + stride[heading - 1]
    following = np.select(
        [grid[ahead] != grid[node], grid[diagonal] != grid[node]],
        [4 * node + (heading + 1) % 4, 4 * ahead + heading],
        4 * diagonal + (heading - 1) % 4,
    )
    order, bounds = _cycles(np.searchsorted(sides, following).tolist())
    row, column = np.divmod(node[order], width + 2)
    middles = column - 1 + 1j * (row - 1) + _HEADINGS[heading[order] - 1] / 2
    inside = middles.real.clip(0, width - 1) + 1j * middles.imag.clip(0, height - 1)
    return inside, bounds, grid[node[order]]


def _cycles(following: list[int]) -> tuple[Ints, Ints]:
    """The cycles of a permutation, each closed, and where each starts."""
    order: list[int] = []
    bounds = [0]
    for item, successor in enumerate(following):
        if successor < 0:
            continue
        while item >= 0:
            order.append(item)
            following[item], item = -1, following[item]
        bounds.append(len(order))
    return np.array(order), np.array(bounds)


def _smoothed(places: Places, bounds: Ints) -> Places:
    """Even out the staircase of every ring that is too large to shrink away."""
    starts, ends = bounds[:-1], bounds[1:] - 1
    before, after = np.arange(len(places)) - 1, np.arange(len(places)) + 1
    before[starts], after[ends] = ends - 1, starts + 1
    weight = np.repeat(ends - starts > 24, np.diff(bounds)) / 3
    for _ in range(3):
        places = places + weight * (places[before] + places[after] - 2 * places)
    return places


def _corners(places: Places, bounds: Ints, tolerance: float) -> Ints:
    """The places that Douglas and Peucker's simplification keeps, splitting all chords at once."""
    starts, ends = bounds[:-1], bounds[1:] - 1
    keep = np.zeros(len(places), dtype=bool)
    # Quarter points keep an island of one cell from collapsing.
    for quarter in range(5):
        keep[starts + (ends - starts) * quarter // 4] = True
    bends = np.abs(np.diff(places, 2, prepend=0, append=0)) > 1e-9
    numbers = np.flatnonzero(keep | bends)
    while not (ending := keep[numbers]).all():
        z, kept, segment = places[numbers], np.flatnonzero(ending), np.cumsum(ending) - 1
        chords = np.diff(z[kept], append=z[-1])
        chord, offset = chords[segment], z - z[kept][segment]
        along = (offset * chord.conj()).real / np.maximum(np.abs(chords) ** 2, 1e-12)[segment]
        distance = np.abs(offset - along.clip(0, 1) * chord)
        worst = np.maximum.reduceat(distance, kept)[segment]
        loose = worst > tolerance
        farthest = np.flatnonzero(loose & (distance == worst))
        keep[numbers[farthest[np.diff(segment[farthest], prepend=-1) > 0]]] = True
        numbers = numbers[ending | loose]
    return numbers


def _path(places: Places, bounds: Ints, chosen: Ints, xs: Floats, ys: Floats) -> Path:
    codes = np.full(len(places), Path.LINETO)
    codes[bounds[:-1]], codes[bounds[1:] - 1] = Path.MOVETO, Path.CLOSEPOLY
    x = xs[0] + (xs[1] - xs[0]) * places[chosen].real
    y = ys[0] + (ys[1] - ys[0]) * places[chosen].imag
    return Path(np.column_stack([x, y]), codes[chosen])
