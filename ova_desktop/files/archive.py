"""Read arrays from an .npz archive without trusting its headers, and never unpickle."""

import math
from typing import IO
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy

from ..core.arrays import Array
from ..core.errors import InputError
from ..core.parallel import blocks
from ..core.watch import UNWATCHED, Watch
from .disk import check_bytes, check_shape

UPRIGHT_MARK = "ova_desktop_upright"  # in our own exports, where nothing needs guessing


class Archive(ZipFile):
    @property
    def names(self) -> list[str]:
        return [name.removesuffix(".npy") for name in self.namelist() if name.endswith(".npy")]

    def array(self, name: str, watch: Watch = UNWATCHED, *, of_samples: bool = False) -> Array:
        check_bytes(sum(member.file_size for member in self.infolist()))
        with self.open(f"{name}.npy") as stream:
            length = self.getinfo(f"{name}.npy").file_size
            return read_npy(stream, length, name, watch, of_samples=of_samples)


def read_npy(stream: IO[bytes], length: int, name: str, watch: Watch, *, of_samples: bool) -> Array:
    """The array in a stream of `length` bytes."""
    old = npy.read_magic(stream) == (1, 0)
    read_header = npy.read_array_header_1_0 if old else npy.read_array_header_2_0
    shape, by_column, dtype = read_header(stream)
    if dtype.hasobject:
        raise InputError(f"{name} holds Python objects, not numbers")
    if of_samples:
        check_shape(shape, dtype.itemsize)
    size = math.prod(shape) * dtype.itemsize
    check_bytes(size)
    if size != length - stream.tell():
        raise EOFError
    return (
        read_bytes(stream, size, watch).view(dtype).reshape(shape, order="F" if by_column else "C")
    )


def read_bytes(stream: IO[bytes], size: int, watch: Watch) -> Array:
    """The rest of a stream, which must be `size` bytes long."""
    content = np.empty(size, np.uint8)
    for part in blocks(size, 1 << 20):
        watch.report(part.start / size)
        wanted = len(content[part])
        chunk = stream.read(wanted)
        if len(chunk) < wanted:
            raise EOFError
        content[part] = np.frombuffer(chunk, np.uint8)
    if stream.read(1):  # reading past the end is also what checks a gzip file's checksum
        raise InputError("it holds more data than its header declares")
    return content
