"""The child process of `mat`: unpack one .mat file into plain arrays in a folder."""

import sys
from pathlib import Path
from pkgutil import resolve_name

import numpy as np

from ...core.arrays import Array
from ...core.errors import InputError
from ..disk import check_shape
from .mat import HDF5, REFUSED
from .raw import Picker, Raw

_ITEM_SIZES = {"double": 8, "single": 4, "sparse": 8, "logical": 1} | {
    f"{sign}int{bits}": bits // 8 for sign in ("", "u") for bits in (8, 16, 32, 64)
}


def read_version_5(path: Path, pick: Picker) -> Raw:
    from scipy.io import loadmat, whosmat
    from scipy.sparse import issparse

    listed = {name: (shape, kind) for name, shape, kind in whosmat(path, appendmat=False)}

    def fetch(name: str) -> Array:
        shape, kind = listed[name]
        if kind not in _ITEM_SIZES:
            raise InputError(f"{name} is not a matrix of real numbers")
        check_shape(shape, _ITEM_SIZES[kind])
        value = loadmat(path, appendmat=False, variable_names=[name])[name]
        return np.asarray(value.toarray() if issparse(value) else value)

    return pick(listed, fetch)


def read_hdf5(path: Path, pick: Picker) -> Raw:
    import h5py

    with h5py.File(path, "r") as file:

        def fetch(name: str) -> Array:
            # HDF5 can point into other files, which a data set has no business reading.
            node = file[name] if isinstance(file.get(name, getlink=True), h5py.HardLink) else None
            if not isinstance(node, h5py.Dataset) or node.is_virtual or node.external:
                raise InputError(f"{name} is not a matrix of real numbers")
            check_shape(node.shape, node.dtype.itemsize)
            value = np.asarray(node[()])
            return value.T if "MATLAB_class" in node.attrs else value  # MATLAB reverses the axes

        return pick((name for name in file if not name.startswith("#")), fetch)


def main(path: Path, folder: Path, pick: Picker) -> int:
    with path.open("rb") as file:
        start = file.read(516)
    try:
        read = read_hdf5 if HDF5 in (start[:4], start[512:]) else read_version_5
        raw = read(path, pick)
    except InputError as error:
        (folder / "cause").write_text(str(error), "utf-8")
        return REFUSED
    np.save(folder / "pixels.npy", raw.pixels)
    if raw.labels is not None:
        np.save(folder / "labels.npy", raw.labels)
    (folder / "notes").write_text("\n".join(raw.notes), "utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), resolve_name(sys.argv[3])))
