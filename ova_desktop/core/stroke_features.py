"""Describe a digit by which way its strokes run, and where they bend, in each part of the image.

1. Straighten: centre, de-slant and scale the ink by its moments, onto a 24×24 grid.
2. Split it into planes: the edges facing each of 12 directions, and outward and inward bends.
3. Pool each plane over 6×6 overlapping Gaussian zones.
4. Take square roots and scale to a fixed length, so that the pen's weight hardly matters.
"""

import numpy as np

from .arrays import SIDE, Array, Images, Matrix, Vector
from .parallel import blocks, map_in_threads
from .watch import Watch

GRID = 24
SPAN = 5.0  # the grid's width, in standard deviations of the ink
DIRECTIONS = 12
PLANES = DIRECTIONS + 2
ZONES = 6
COUNT = PLANES * ZONES**2
LENGTH = 6.0  # about that of a digit's 400 pixels, so that λ is as strong for both feature sets
BEND_GAIN = 12.0  # brings bends to the size of edges
BATCH = 100  # images at a time: bounds the memory, and stays in the processor's cache

# The direction in which ink increases, for each edge plane: 0 is rightwards, π/2 downwards.
ANGLES = np.linspace(-np.pi, np.pi, DIRECTIONS, endpoint=False, dtype=np.float32)


def _pooling() -> Matrix:
    centres, gap = np.linspace(-0.75, 0.75, ZONES, retstep=True)
    places = (np.arange(GRID) + 0.5) * 2 / GRID - 1
    bell = np.exp(-0.5 * ((places[:, None] - centres) / (gap / 2)) ** 2)
    both = np.kron(bell, bell)
    return np.where(both > 1e-12, both, 0).astype(np.float32)  # subnormal numbers are slow


POOLING = _pooling()  # (GRID², ZONES²)


def extract(images: Images, watch: Watch) -> Matrix:
    """(m, COUNT) features, ordered by plane, then zone row, then zone column."""
    features = np.empty((len(images), COUNT), np.float32)

    def fill(rows: slice) -> None:
        ink = images[rows].clip(0, 1)
        features[rows] = _normalise(_pool(_planes(_sample(ink, *_straight_grid(ink)))))

    map_in_threads(fill, blocks(len(images), BATCH), watch)
    return features


def contributions(image: Matrix, weights: Vector) -> Matrix:
    """weights · features, shared out over the image's inked cells.

    Each feature's term goes to the grid points that it pooled, in proportion to what they gave,
    and from each point to the ink around it. Nothing is lost on the way, so the sum is exact.
    """
    ink = image.clip(0, 1)[None]
    x, y = _straight_grid(ink)
    planes = _planes(_sample(ink, x, y))
    pooled = _pool(planes)
    per_unit = weights * _normalise(pooled)[0] / np.maximum(pooled[0], 1e-30)
    by_point = (planes[0] * (per_unit.reshape(PLANES, -1) @ POOLING.T)).sum(axis=0)

    near_x, near_y = (
        np.exp(-0.5 * (inner.reshape(-1, 1).astype(float) - np.arange(SIDE)) ** 2)
        for inner in (x[0, 1:-1, 1:-1], np.broadcast_to(y, x.shape)[0, 1:-1, 1:-1])
    )
    ink_nearby = ((near_y @ ink[0]) * near_x).sum(axis=1)
    share = np.divide(by_point, ink_nearby, out=np.zeros_like(by_point), where=ink_nearby > 1e-200)
    return np.asarray(ink[0] * ((near_y.T * share) @ near_x))


def _straight_grid(ink: Images) -> tuple[Array, Array]:
    """Where each point of the straightened grid, with a rim of one point, lies in each image."""
    at = np.arange(SIDE, dtype=np.float32) - (SIDE - 1) / 2
    columns, rows = ink.sum(axis=1), ink.sum(axis=2)
    mass = rows.sum(axis=1) + 1e-6
    mean_x, mean_y = columns @ at / mass, rows @ at / mass
    var_x, var_y = columns @ at**2 / mass - mean_x**2, rows @ at**2 / mass - mean_y**2 + 0.1
    covariance = ink @ at @ at / mass - mean_x * mean_y
    slant = (covariance / var_y).clip(-1, 1)
    width, height = np.sqrt(var_x - 2 * slant * covariance + slant**2 * var_y + 0.1), np.sqrt(var_y)
    # The shorter side is stretched only a little: a 1 must stay thinner than a 0.
    longer = np.maximum(width, height)
    width, height = width**0.3 * longer**0.7, height**0.3 * longer**0.7

    steps = (np.arange(GRID + 2, dtype=np.float32) - (GRID + 1) / 2) * (SPAN / GRID)
    down = height[:, None, None] * steps[:, None]
    across = width[:, None, None] * steps + slant[:, None, None] * down
    return across + (mean_x - at[0])[:, None, None], down + (mean_y - at[0])[:, None, None]


def _sample(ink: Images, x: Array, y: Array) -> Array:
    """Bilinear interpolation, with blank paper all around."""
    line = SIDE + 3
    padded = np.zeros((len(ink), line, line), np.float32)
    padded[:, 1:-2, 1:-2] = ink
    x, y = x.clip(-1, SIDE) + 1, y.clip(-1, SIDE) + 1
    left, top = np.floor(x), np.floor(y)
    corner = (left + top * line).astype(int) + np.arange(len(ink))[:, None, None] * line**2
    a, b, c, d = (padded.ravel()[offset:].take(corner) for offset in (0, 1, line, line + 1))
    upper, lower = a + (b - a) * (x - left), c + (d - c) * (x - left)
    return np.asarray(upper + (lower - upper) * (y - top))


def _planes(ink: Array) -> Array:
    """(m, PLANES, GRID²), none of it negative."""
    m = len(ink)
    dx, dy = ink[:, :, 2:] - ink[:, :, :-2], ink[:, 2:] - ink[:, :-2]
    gx = dx[:, :-2] + 4 * dx[:, 1:-1] + dx[:, 2:]  # Sobel's filter, with less smoothing
    gy = dy[:, :, :-2] + 4 * dy[:, :, 1:-1] + dy[:, :, 2:]
    steepness = gx * gx + gy * gy

    # Each edge is shared between the two directions nearest to its own.
    turn = (np.arctan2(gy, gx).reshape(m, -1) / np.float32(2 * np.pi) + 0.5) * DIRECTIONS
    first = np.floor(turn)
    strength = np.sqrt(steepness).reshape(m, -1)
    second_share = (turn - first) * strength
    planes = np.zeros((m, PLANES, GRID**2), np.float32)
    point = np.arange(m)[:, None] * (PLANES * GRID**2) + np.arange(GRID**2)
    start_of_plane = np.arange(DIRECTIONS + 2) % DIRECTIONS * GRID**2
    direction = first.astype(int)
    planes.ravel()[point + start_of_plane[direction]] = strength - second_share
    planes.ravel()[point + start_of_plane[direction + 1]] = second_share

    # The second derivative along the edge: negative at tips and outer curves, positive in hollows.
    centre = 2 * ink[:, 1:-1, 1:-1]
    xx = ink[:, 1:-1, 2:] + ink[:, 1:-1, :-2] - centre
    yy = ink[:, 2:, 1:-1] + ink[:, :-2, 1:-1] - centre
    xy = (dx[:, 2:] - dx[:, :-2]) / 4
    bend = BEND_GAIN * (xx * gy * gy + yy * gx * gx - 2 * xy * gx * gy) / (steepness + 0.01)
    planes[:, -2], planes[:, -1] = (
        np.maximum(bend, 0).reshape(m, -1),
        np.maximum(-bend, 0).reshape(m, -1),
    )
    return planes


def _pool(planes: Array) -> Matrix:
    return np.asarray(np.dot(planes.reshape(-1, GRID**2), POOLING)).reshape(len(planes), COUNT)


def _normalise(pooled: Matrix) -> Matrix:
    return np.asarray(LENGTH * np.sqrt(pooled / (pooled.sum(axis=1, keepdims=True) + 1e-12)))
