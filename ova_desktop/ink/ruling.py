"""Find and remove long lines: those of ruled paper, of a table, or of a window's border."""

import math

import numpy as np

from ..core.arrays import Array

SHORTEST = 32  # pixels; a shorter line cannot be told from a stroke
STRIDE = 4  # a line may rise or fall by a pixel in this many, so it may be tilted or bent


def find_ruling(ink: Array, across: float, down: float) -> Array:
    """The ink that is in lines at least so many pixels long, across or down the picture."""
    return np.maximum(_lines_down(ink.T, across).T, _lines_down(ink, down))


def without_ruling(ink: Array, ruling: Array) -> Array:
    """What is clearly darker than the lines, with the strokes that cross them mended."""
    rest = np.where(ink // 3 > ruling // 2, ink - ruling, 0)
    reach = 3 + max(ink.shape) // 500
    mended = rest
    for extreme in (np.maximum, np.minimum):
        for _ in range(reach):
            mended = _spread(_spread(mended, extreme).T, extreme).T
    return np.minimum(mended, ink)


def _lines_down(ink: Array, length: float) -> Array:
    """A path opening: each pixel gets the least ink on the best long path that runs through it."""
    height, width = ink.shape
    steps = math.ceil(length / STRIDE)
    if not SHORTEST <= length <= height:
        return np.zeros_like(ink)
    wide = np.pad(_spread(ink), ((0, -height % STRIDE), (0, 0)), "edge")
    bands = (wide.reshape(-1, STRIDE, width).sum(axis=1, dtype=np.uint16) // STRIDE).astype(
        np.uint8
    )
    ends = bands  # of the paths that have come down so far
    for step in range(1, steps):
        ends = np.minimum(bands[step:], _spread(ends[:-1]))
    lines = np.pad(ends, ((steps - 1, 0), (0, 0)))
    for row in range(len(lines) - 1, 0, -1):  # follow each path back up
        lines[row - 1] = np.maximum(lines[row - 1], np.minimum(bands[row - 1], _spread(lines[row])))
    return _spread(lines).repeat(STRIDE, axis=0)[:height]


def _spread(image: Array, extreme: np.ufunc = np.maximum) -> Array:
    """The extreme of each pixel and those to its left and right."""
    result = image.copy(order="K")
    extreme(result[..., 1:], image[..., :-1], out=result[..., 1:])
    extreme(result[..., :-1], image[..., 1:], out=result[..., :-1])
    return result
