"""Handwritten digits, drawn as squares of ink so that they follow the page's theme."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba

from chalkmark import palette
from course.models.arrays import Floats


def draw_digit(ax: Axes, image: Floats, left: int = 0, top: int = 0) -> None:
    """64 pixels from 0 to 16, on axes whose y runs downwards."""
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    inked = np.flatnonzero(image)
    pixels = [square + np.array([left + at % 8, top + at // 8]) for at in inked]
    inks = [to_rgba(palette.INK, image[at] / 16) for at in inked]
    ax.add_collection(PolyCollection(pixels, facecolors=inks, linewidths=0))
