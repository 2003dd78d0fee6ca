"""MNIST's IDX files: one of images and one of labels, side by side."""

import math
import re
from pathlib import Path

import numpy as np

from ...core.arrays import Array
from ...core.errors import InputError
from ...core.watch import Watch
from ..archive import read_bytes
from ..disk import check_shape, reading
from .raw import Raw, unpacked

_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def starts(start: bytes) -> bool:
    return len(start) >= 4 and start[:2] == b"\0\0" and start[2] in _TYPES and 1 <= start[3] <= 4


def read(path: Path, watch: Watch) -> Raw:
    opened = _array(path, watch)
    is_labels = opened.ndim == 1
    partner = _partner(path, is_labels)
    if partner is None:
        if is_labels:
            raise InputError("it holds only labels, and the matching images file is not beside it")
        return Raw(opened, notes=("No matching labels file lies beside it.",))
    with reading(partner):
        other = _array(partner, watch if is_labels else watch.quiet())
    return Raw(other, opened) if is_labels else Raw(opened, other)


def _partner(path: Path, is_labels: bool) -> Path | None:
    """The file whose name differs only in images and labels, idx3 and idx1, punctuation and .gz."""

    def key(name: str) -> str:
        return re.sub(r"\.gz$|idx\d|[-._]", "", name.lower())

    mine, theirs = ("label", "image") if is_labels else ("image", "label")
    if mine not in key(path.name):
        return None
    wanted = key(path.name).replace(mine, theirs)
    return min(
        (p for p in path.parent.iterdir() if key(p.name) == wanted and p.is_file()), default=None
    )


def _array(path: Path, watch: Watch) -> Array:
    with unpacked(path) as stream:
        start = stream.read(4)
        if not starts(start):
            raise InputError("it is not an MNIST IDX file")
        dtype = np.dtype(_TYPES[start[2]])
        shape = np.frombuffer(stream.read(4 * start[3]), ">u4", start[3]).tolist()
        check_shape(shape, dtype.itemsize)
        return (
            read_bytes(stream, math.prod(shape) * dtype.itemsize, watch).view(dtype).reshape(shape)
        )
