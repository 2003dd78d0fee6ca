"""Resize square images the way the course's data set was made from MNIST."""

import numpy as np

from .arrays import SIDE, Array, Images, Matrix
from .parallel import blocks
from .watch import UNWATCHED, Watch


def _keys(x: Array) -> Array:
    """Keys' bicubic kernel with a = −0.5."""
    x = np.abs(x)
    near, far = (1.5 * x - 2.5) * x**2 + 1, ((2.5 - 0.5 * x) * x - 4) * x + 2
    return np.where(x <= 1, near, np.where(x < 2, far, 0))


def resize_matrix(side: int) -> Matrix:
    """The (20, side) matrix A for which A @ image @ A.T is antialiased bicubic, edges clamped."""
    stretch = max(side / SIDE, 1)
    centres = (np.arange(SIDE) + 0.5) * side / SIDE - 0.5
    reach = int(np.ceil(2 * stretch)) + 1
    taps = np.arange(-reach, side + reach)
    A = np.zeros((side, SIDE))
    np.add.at(A, taps.clip(0, side - 1), _keys((taps[:, None] - centres) / stretch))
    return (A / A.sum(axis=0)).T


def resize(images: Array, watch: Watch = UNWATCHED) -> Images:
    """(m, side, side) images as (m, 20, 20) float32. Like the course's, they are not clipped."""
    side = images.shape[1]
    if side == SIDE:
        return images.astype(np.float32)
    A = resize_matrix(side)
    transposed = A.T.copy()
    resized = np.empty((len(images), SIDE, SIDE), np.float32)
    for rows in blocks(len(images), max(1, 50_000 // side**2)):
        watch.report(rows.start / len(images))
        resized[rows] = A @ (images[rows].astype(float) @ transposed)
    return resized
