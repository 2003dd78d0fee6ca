"""Find the samples in an array, and their labels in another, whichever way they are laid out."""

import math

import numpy as np

from ...core.arrays import DIGITS, Array, Matrix
from ...core.errors import InputError

MIN_SIDE = 4


def is_one_image(matrix: Matrix) -> bool:
    """Whether a matrix is a picture, and not as many samples as each has pixels."""
    side = len(matrix)
    if matrix.shape != (side, side) or side < MIN_SIDE:
        return False
    return side < 8**2 or side - math.isqrt(side) ** 2 > 1 or np.ptp(matrix[0].astype(float)) == 0


def samples_in(pixels: Array, labels: Array | None = None) -> Array:
    """(m, side, side), or (m, side²) if the file has each image as one row of numbers."""
    shape = "×".join(map(str, pixels.shape))
    if pixels.size == 0:
        raise InputError("it has no samples")
    is_alone = pixels.ndim == 2 and (labels is None or labels.size == 1)
    if pixels.ndim == 1 or (is_alone and is_one_image(pixels)):
        pixels = pixels[None]
    if pixels.ndim == 4:  # the colours come before or after a square, and MATLAB's samples last
        for square, colours in ((1, 3), (2, 1), (0, 2)):
            if pixels.shape[square] == pixels.shape[square + 1] > 4 >= pixels.shape[colours]:
                shades = np.moveaxis(pixels, colours, 0)
                pixels = shades[:3].mean(axis=0, dtype=np.float32) if len(shades) > 2 else shades[0]
                break
    if pixels.ndim == 3 and pixels.shape[0] == pixels.shape[1] != pixels.shape[2] > 0:
        is_columns = pixels.shape[2] == 1 and labels is not None and labels.size > 1
        pixels = pixels if is_columns else pixels.transpose(2, 0, 1)
    if pixels.ndim == 3 and pixels.shape[1] == pixels.shape[2] >= MIN_SIDE:
        return pixels
    if pixels.ndim == 3 and 1 in pixels.shape[1:]:
        pixels = pixels.reshape(len(pixels), -1)
    if pixels.ndim == 2:
        for rows in (pixels, pixels.T):  # a sample per row, or else per column
            side = math.isqrt(rows.shape[1])
            spare = rows.shape[1] - side**2
            fits = labels is None or len(rows) in (*labels.shape, labels.size)
            if side >= MIN_SIDE and fits and spare <= int((rows[:, 0] == 1).all()):
                return rows[:, spare:]  # less the course's column of ones
        if labels is not None and len(pixels) not in labels.shape:
            raise InputError(
                f"it has {len(pixels):,} images but {max(labels.shape, default=1):,} labels"
            )
    raise InputError(f"its pixels are shaped {shape}, not as square images")


def labels_in(labels: Array, count: int) -> Array:
    """(count,), or (count, 10) if they are one-hot."""
    if labels.size == count:
        return labels.ravel()
    labels = labels.squeeze() if labels.ndim > 2 else np.atleast_2d(labels)
    if labels.ndim == 2 and count in labels.shape and (count == 1 or 1 not in labels.shape):
        for hot in (labels, labels.T):
            if hot.shape == (count, len(DIGITS)) and is_one_hot(hot):
                return hot
        if count > 1:
            raise InputError(
                "its labels are a matrix, but not one with ten columns and a single 1 a row"
            )
    raise InputError(f"it has {count:,} images but {labels.size:,} labels")


def is_one_hot(rows: Matrix) -> bool:
    """Whether each row has a single 1 among 0s, or among −1s."""
    return bool(((rows == 1).sum(axis=1) == 1).all() and np.isin(rows, (-1, 0, 1)).all())
