"""The kinds of array that the mathematics passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .errors import InputError

Array: TypeAlias = NDArray[Any]
Vector: TypeAlias = Array  # one dimension
Matrix: TypeAlias = Array  # two dimensions
Images: TypeAlias = Array  # (m, SIDE, SIDE), upright, paper 0 and ink near 1

SIDE = 20
DIGITS = tuple(range(10))


def as_array(value: ArrayLike, name: str, dtype: DTypeLike | None = None) -> Array:
    """A caller's `value` as an array. `name` is what an error calls it."""
    try:
        return np.asarray(value, dtype)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be an array of numbers, with rows of one length.") from None
