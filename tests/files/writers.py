"""Write samples in each format, as the programs that users have would."""

import gzip
import struct

import h5py
import numpy as np
from PIL import Image
from scipy.io import savemat


def text(path, rows, separator=",", above=(), newline="\n", encoding="utf-8", comma=False):
    lines = [separator.join(f"{value:.9g}" for value in row) for row in rows]
    lines = [line.replace(".", ",") for line in lines] if comma else lines
    content = (newline.join([*above, *lines]) + newline).encode(encoding)
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)
    return path


def mat5(path, variables):
    savemat(path, variables)
    return path


def mat7(path, variables):
    savemat(path, variables, do_compression=True)
    return path


def mat73(path, variables):
    with h5py.File(path, "w", userblock_size=512) as file:
        for name, value in variables.items():
            file.create_dataset(name, data=value.T).attrs["MATLAB_class"] = np.bytes_("double")
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    return path


def hdf5(path, variables):
    with h5py.File(path, "w") as file:
        file.update(variables)
    return path


def npy(path, array):
    np.save(path, array)
    return path


def octave(path, variables):
    lines = [
        "# Created by Octave",
        "# name: note",
        "# type: string",
        "# elements: 1",
        "# length: 2",
        "hi",
        "",
    ]
    for name, value in variables.items():
        if value.dtype == np.uint8:
            lines += [f"# name: {name}", "# type: uint8 matrix", f"# ndims: {value.ndim}"]
            lines += [" " + " ".join(map(str, value.shape)), *(f"  {v}" for v in value.ravel("F"))]
        else:
            lines += [
                f"# name: {name}",
                "# type: matrix",
                f"# rows: {len(value)}",
                f"# columns: {value.shape[1]}",
            ]
            lines += [" " + " ".join(f"{v:.17g}" for v in row) for row in value]
        lines += ["", ""]
    path.write_text("\n".join(lines))
    return path


def npz(path, variables):
    with path.open("wb") as file:
        np.savez_compressed(file, **variables)
    return path


def idx(path, array):
    content = (
        struct.pack(f">4B{array.ndim}I", 0, 0, 8, array.ndim, *array.shape)
        + array.astype("u1").tobytes()
    )
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)
    return path


def folder(path, images, labels):
    for index, (image, label) in enumerate(zip(images, labels, strict=True)):
        (path / str(label)).mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(path / str(label) / f"{index:03}.png")
    return path
