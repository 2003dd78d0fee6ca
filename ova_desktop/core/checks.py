"""Make sound arrays of what a caller passes, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .arrays import SIDE, Array, Images, Matrix, Vector
from .errors import InputError

MAX_VALUE = 1e100  # squares and their sums must stay finite


def as_array(value: ArrayLike, name: str, dtype: DTypeLike | None = None) -> Array:
    """`name` is what an error calls the value."""
    try:
        return np.asarray(value, dtype)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be an array of numbers, with rows of one length.") from None


def checked_images(images: ArrayLike) -> Images:
    """Finite float32, shaped (m, 20, 20)."""
    images = as_array(images, "Images", np.float32)
    if images.ndim != 3 or images.shape[1:] != (SIDE, SIDE):
        raise InputError(f"Images must be shaped (m, {SIDE}, {SIDE}), not {images.shape}.")
    finite = np.isfinite(images.sum(axis=(1, 2)))
    if not finite.all():
        raise InputError(f"Image {finite.argmin()} has a pixel that is NaN or infinite.")
    return images


def checked_image(image: ArrayLike) -> Matrix:
    image = as_array(image, "The image", np.float32)
    if image.shape != (SIDE, SIDE):
        raise InputError(f"The image must be shaped ({SIDE}, {SIDE}), not {image.shape}.")
    return checked_images(image[None])[0]


def checked_matrix(X: ArrayLike) -> Matrix:
    matrix = as_array(X, "X", np.float32 if getattr(X, "dtype", None) == np.float32 else float)
    if matrix.ndim != 2 or matrix.size == 0:
        raise InputError(f"X must have one row per sample, but its shape is {matrix.shape}.")
    if not -MAX_VALUE < float(matrix.min()) <= float(matrix.max()) < MAX_VALUE:
        row = np.argmin(np.abs(matrix).max(axis=1).astype(float) < MAX_VALUE)
        raise InputError(f"Row {row} of X holds a NaN, an infinity or a huge value.")
    return matrix


def checked_labels(y: ArrayLike, count: int) -> Vector:
    labels = as_array(y, "y")
    if labels.shape not in ((count,), (count, 1)):
        raise InputError(
            f"X has {count} rows, so y needs {count} labels, not shape {labels.shape}."
        )
    if labels.dtype.kind == "O":  # as pandas gives; a missing value shows once the type is known
        labels = np.array(labels.tolist()) if len(set(map(type, labels.flat))) == 1 else labels
    if labels.dtype.kind == "O" or (labels.dtype.kind == "f" and not np.isfinite(labels).all()):
        raise InputError("y must hold labels of one type, none of them missing, NaN or infinite.")
    return labels.ravel()


def checked_weights(weights: ArrayLike | None, count: int) -> Vector:
    vector = np.ones(count) if weights is None else as_array(weights, "The weights", float)
    if vector.shape != (count,) or not (np.isfinite(vector) & (vector > 0)).all():
        raise InputError(f"The sample weights must be {count} finite numbers above 0.")
    return vector
