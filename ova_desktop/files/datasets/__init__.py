"""Read a data set. One module per format gives `Raw` arrays; `interpret` makes digits of them."""

from dataclasses import replace
from pathlib import Path

from ...core.dataset import Dataset
from ...core.errors import InputError
from ...core.watch import UNWATCHED, Watch
from ..disk import AnyPath, check_bytes, reading
from ..pictures import is_picture
from .interpret import interpret
from .orientation import warning_about
from .raw import Raw, is_gzip, unpacked


def read_dataset(path: AnyPath, watch: Watch = UNWATCHED) -> Dataset:
    """Upright 20×20 digits from any supported file."""
    path = Path(path)
    with reading(path):
        raw = _read_raw(path, watch.part(0, 0.85))
        return interpret(raw, path.name or path.resolve().name, watch.part(0.85, 1))


def adjusted(data: Dataset, *, transpose: bool, invert: bool) -> Dataset:
    """`data` with rows and columns swapped, or ink and paper."""
    if not (transpose or invert):
        return data
    images = data.images.transpose(0, 2, 1).copy() if transpose else data.images
    images = 1 - images if invert else images
    return replace(data, images=images, warning=warning_about(images, data.labels))


def _read_raw(path: Path, watch: Watch) -> Raw:
    """Choose the reader by the file's first bytes, since names such as .mat say little."""
    from . import folder, idx, mat, npz, octave_text, table  # not needed to start the window

    if path.is_dir():
        return folder.read(path, watch)
    check_bytes(path.stat().st_size)
    if not path.is_file():
        raise InputError("it is a pipe or a device, not a file")
    if is_picture(path):
        raise InputError("it is one picture, not a data set")
    with unpacked(path) as stream:
        start = stream.read(1024)
    if not start:
        raise InputError("the file is empty")
    if npz.starts(start):
        return npz.read(path, watch)
    if idx.starts(start):
        return idx.read(path, watch)
    if mat.starts(start):
        if is_gzip(path):
            raise InputError("it is a gzipped .mat file, so unpack it first")
        return mat.read(path, watch)
    if octave_text.starts(start):
        return octave_text.read(path, watch)
    if start.startswith(b"Octave-1-"):
        raise InputError("it is in Octave's binary format, so save it again with save -v7")
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError("it is UTF-16 text, so save it again as CSV in UTF-8")
    if b"\0" in start:
        raise InputError("it is not a .mat, CSV, MNIST or .npz data set")
    return table.read(path, watch)
