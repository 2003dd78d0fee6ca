"""The kinds of array that the mathematics passes around."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Vector: TypeAlias = Array  # one dimension
Matrix: TypeAlias = Array  # two dimensions
Images: TypeAlias = Array  # (m, SIDE, SIDE), upright, paper 0 and ink near 1

SIDE = 20
DIGITS = tuple(range(10))
NO_DIGIT = -1  # the label of a generated sample to which all ten classifiers should say no


def is_blank(images: Images) -> Vector:
    """Whether an image, or each of several, is all of one shade."""
    return images.max(axis=(-2, -1)) - images.min(axis=(-2, -1)) < 0.02
