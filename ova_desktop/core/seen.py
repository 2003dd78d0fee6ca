"""Know a training sample again, even after a file has rounded its pixels."""

from random import Random

import numpy as np

from .arrays import SIDE, Images, Matrix, Vector
from .parallel import blocks

LENGTH = 8
TOLERANCE = 0.006  # rounding to bytes moves a number by 0.001. Two like digits differ by 0.05

# Saved models hold signatures, so these directions may never change.
_BYTES = np.frombuffer(Random(1).randbytes(SIDE**2 * LENGTH), np.uint8).reshape(LENGTH, -1)
_DIRECTIONS = np.where(_BYTES < 128, -1 / SIDE, 1 / SIDE).astype(np.float32)


def signatures(images: Images) -> Matrix:
    """Each image's position along a few fixed, random directions."""
    found = np.empty((len(images), LENGTH), np.float16)
    for rows in blocks(len(images), 500):
        pixels = images[rows].clip(0, 1).reshape(-1, SIDE**2)
        found[rows] = np.einsum("ij,kj->ik", pixels, _DIRECTIONS)
    return found


def among(wanted: Matrix, known: Matrix) -> Vector:
    """Whether each of the `wanted` signatures is one of the `known`."""
    from scipy.spatial import KDTree  # slow to import

    distances, _ = KDTree(known).query(wanted, p=np.inf, distance_upper_bound=TOLERANCE)
    return np.isfinite(distances)
