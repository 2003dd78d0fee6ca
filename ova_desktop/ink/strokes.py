"""Turn the path of a pen into a 20×20 image.

A path is an (n, 2, 2) array of straight segments, each from (x, y) to (x, y), measured in cells
with y pointing down. A dot is a segment of no length.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..core.arrays import SIDE, Array, Matrix, Vector

PEN = 1.7  # the width of the training digits' strokes, in cells
BOX = 14.3  # their longer side: MNIST's 20 pixels of 28
FINE = 7  # the path is traced on a grid this many times finer than the cells
MAX_ZOOM = 12  # keeps the tremor in a dot from being blown up into a shape

NO_PATH = np.zeros((0, 2, 2))


@dataclass(frozen=True)
class Framing:
    """Where the model's view lies on the canvas: view = canvas · zoom + offset."""

    zoom: float = 1.0
    offset: tuple[float, float] = (0.0, 0.0)

    def apply(self, points: Array) -> Array:
        return points * self.zoom + self.offset


def segments(points: Matrix) -> Array:
    """The path of one stroke through (n, 2) points."""
    return np.stack([np.concatenate([points[:1], points[:-1]]), points], axis=1)


def subdivide(path: Array, longest: float) -> Array:
    """The same path, cut into segments no longer than `longest`."""
    start, span = path[:, 0], path[:, 1] - path[:, 0]
    pieces = np.ceil(np.hypot(*span.T) / longest).astype(int).clip(min=1)
    nth = np.arange(pieces.sum()) - (pieces.cumsum() - pieces).repeat(pieces)
    step = (span / pieces[:, None]).repeat(pieces, axis=0)
    start = start.repeat(pieces, axis=0) + step * nth[:, None]
    return np.stack([start, start + step], axis=1)


def render(path: Array, pen: float = PEN) -> Matrix:
    """Each cell's ink, from the distance between its centre and the path, with a soft edge."""
    reach = int((pen / 2 + 0.5) * FINE) + 1
    width = SIDE * FINE + 2 * reach
    points = subdivide(path, 2 / FINE).reshape(-1, 2)
    x, y = np.floor(points * FINE + reach).astype(int).clip(-1, width).T
    squared = np.full((width + 1, width + 1), np.inf, np.float32)  # the spare line takes outliers
    squared[y, x] = 0
    squared = squared[:width, :width]
    offsets = np.arange(-reach, reach + 1, dtype=np.float32)[:, None] ** 2
    for _ in range(2):  # the least squared distance separates into columns, then rows
        windows = sliding_window_view(squared, 2 * reach + 1, axis=0)[FINE // 2 :: FINE]
        squared = (windows.swapaxes(1, 2) + offsets).min(axis=1).T
    return np.asarray((pen / 2 + 0.5 - np.sqrt(squared) / FINE).clip(0, 1))


def centre_of_mass(image: Matrix) -> Vector:
    """(x, y), in cells."""
    ink = image.clip(min=0)
    x, y = (profile @ (np.arange(len(profile)) + 0.5) for profile in (ink.sum(0), ink.sum(1)))
    return np.array([x, y]) / ink.sum()


def render_framed(path: Array, pen: float = PEN) -> tuple[Matrix, Framing]:
    """The path scaled and centred like the training digits, whatever its size and place."""
    x, y = path[..., 0], path[..., 1]
    low, high = np.array([x.min(), y.min()]), np.array([x.max(), y.max()])
    zoom = (BOX - pen) / max((high - low).max(), BOX / MAX_ZOOM)
    offset = SIDE / 2 - zoom * (low + high) / 2
    offset += SIDE / 2 - centre_of_mass(render(path * zoom + offset, pen))
    framing = Framing(float(zoom), (float(offset[0]), float(offset[1])))
    return render(framing.apply(path), pen), framing
