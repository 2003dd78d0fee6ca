"""The child process of `mat`: unpack one .mat file into plain arrays in a folder."""

import os
import struct
import sys
import zlib
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from ...core.arrays import Array
from ...core.errors import InputError
from ..disk import NO_MEMORY, check_bytes, check_shape
from .mat import HDF5, REFUSED
from .raw import Raw
from .variables import Picker, is_data_name

_COMPRESSED = 15  # the type in a variable's tag
_ITEM_SIZES = {"double": 8, "single": 4, "sparse": 8, "logical": 1} | {
    f"{sign}int{bits}": bits // 8 for sign in ("", "u") for bits in (8, 16, 32, 64)
}


def read_version_5(path: Path, pick: Picker) -> Raw:
    from scipy.io import loadmat, whosmat
    from scipy.sparse import issparse

    listed = {name: (shape, kind) for name, shape, kind in whosmat(path, appendmat=False)}
    structs = [
        name for name, (shape, kind) in listed.items() if (shape, kind) == ((1, 1), "struct")
    ]
    fields: dict[str, Any] = {}
    if structs and not any(map(is_data_name, listed)):
        check_bytes(_unpacked_size(path))
        loaded = loadmat(path, appendmat=False, variable_names=structs)
        for name in structs:
            fields |= _fields(name, loaded[name])
            del listed[name]

    def fetch(name: str) -> Array:
        if name in fields:
            return np.asarray(fields[name])
        shape, kind = listed[name]
        if kind not in _ITEM_SIZES:
            raise InputError(f"{name} is not a matrix of real numbers")
        check_shape(shape, _ITEM_SIZES[kind])
        value = loadmat(path, appendmat=False, variable_names=[name])[name]
        return np.asarray(value.toarray() if issparse(value) else value)

    return pick([*listed, *fields], fetch)


def _fields(name: str, value: Any) -> dict[str, Any]:
    """A struct's fields, under names such as training.images."""
    if not (isinstance(value, np.ndarray) and value.dtype.names and value.size == 1):
        return {name: value}
    inner = (_fields(f"{name}.{key}", value[key].item()) for key in value.dtype.names)
    return {key: each for found in inner for key, each in found.items()}


def _unpacked_size(path: Path) -> int:
    """From each variable's tag, since a struct's header does not give its fields' sizes."""
    total = 0
    with path.open("rb") as file:
        tag = "<2I" if file.read(128).endswith(b"IM") else ">2I"
        while start := file.read(1024):
            kind, size = struct.unpack(tag, start[:8])
            file.seek(8 + size - len(start), os.SEEK_CUR)
            if kind == _COMPRESSED:
                _, size = struct.unpack(tag, zlib.decompressobj().decompress(start[8:], 8))
            total += size
    return total


def read_hdf5(path: Path, pick: Picker) -> Raw:
    import h5py

    with h5py.File(path, "r") as file:
        # This follows no link into another file, which a data set has no business reading.
        names: list[str] = []
        file.visit(names.append)

        def fetch(name: str) -> Array:
            node = file[name]
            if node.is_virtual or node.external or node.shape is None:
                raise InputError(f"{name} is not a matrix of real numbers")
            check_shape(node.shape, node.dtype.itemsize)
            value = np.asarray(node[()])
            return value.T if "MATLAB_class" in node.attrs else value  # MATLAB reverses the axes

        arrays = (name for name in names if isinstance(file[name], h5py.Dataset))
        return pick((name for name in arrays if not name.startswith("#")), fetch)


def main(path: Path, folder: Path, pick: Picker) -> int:
    with path.open("rb") as file:
        start = file.read(516)
    try:
        read = read_hdf5 if HDF5 in (start[:4], start[512:]) else read_version_5
        raw = read(path, pick)
    except (InputError, MemoryError) as error:
        cause = str(error) if isinstance(error, InputError) else NO_MEMORY
        (folder / "cause").write_text(cause, "utf-8")
        return REFUSED
    _save(raw, folder)
    return 0


def _save(raw: Raw, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    np.save(folder / "pixels.npy", raw.pixels)
    if raw.labels is not None:
        np.save(folder / "labels.npy", raw.labels)
    (folder / "notes").write_text("\n".join(raw.notes), "utf-8")
    if raw.test:
        _save(raw.test, folder / "test")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), resolve_name(sys.argv[3])))
