"""MNIST's IDX files, each of which is one array."""

import math
from pathlib import Path

import numpy as np

from ...core.arrays import Array
from ...core.watch import Watch
from ..archive import read_bytes
from ..disk import check_shape
from .streams import unpacked

_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def starts(start: bytes) -> bool:
    return len(start) >= 4 and start[:2] == b"\0\0" and start[2] in _TYPES and 1 <= start[3] <= 4


def read(path: Path, watch: Watch) -> Array:
    with unpacked(path) as stream:
        start = stream.read(4)
        dtype = np.dtype(_TYPES[start[2]])
        shape = np.frombuffer(stream.read(4 * start[3]), ">u4", start[3]).tolist()
        check_shape(shape, dtype.itemsize)
        return (
            read_bytes(stream, math.prod(shape) * dtype.itemsize, watch).view(dtype).reshape(shape)
        )
