"""Choose a file's reader by its first bytes, since names such as .mat say little."""

from dataclasses import replace
from pathlib import Path

from ...core.arrays import DIGITS
from ...core.errors import InputError
from ...core.watch import Watch
from ..archive import read_npy
from ..disk import check_bytes, reading
from ..pictures import is_picture
from . import folder, idx, mat, npz, octave_text, pair, table
from .columns import has_label_columns, pixels_and_labels
from .foreign import refuse_foreign
from .numbers import Layout
from .raw import Raw
from .streams import is_gzip, start_of, unpacked, unpacked_size
from .variables import SOLE, Picker, from_variables, only_variable


def read_raw(path: Path, watch: Watch) -> Raw:
    if path.is_dir():
        return folder.read(path, watch)
    if is_picture(path) and path.exists():
        raise InputError("it is one picture, not a data set")
    partner = pair.partner_of(path)
    if pair.name_of(path).says_labels and (labels := _labels(path, watch)):
        if partner is None:
            raise InputError("it holds only labels, and the matching images file is not beside it")
        with reading(partner):
            return _paired(_images(partner, watch), labels, f"The images come from {partner.name}.")
    raw = _images(path, watch)
    if partner and raw.labels is None and pair.name_of(partner).says_labels:
        with reading(partner):
            labels = _labels(partner, watch)
        if labels:
            return _paired(raw, labels, f"The labels come from {partner.name}.")
        return replace(raw, notes=(*raw.notes, f"{partner.name} is not a list of digits."))
    return raw


def read_arrays(path: Path, watch: Watch, pick: Picker) -> Raw | None:
    """What `pick` chooses among a file's arrays. None if it is plain text."""
    check_bytes(path.stat().st_size)
    if not path.is_file():
        raise InputError("it is a pipe or a device, not a file")
    start = start_of(path)
    if not start:
        raise InputError("the file is empty")
    if npz.starts(start):
        return npz.read(path, watch, pick)
    if mat.starts(start):
        if is_gzip(path):
            raise InputError("it is a gzipped .mat file, so unpack it first")
        return mat.read(path, watch, pick)
    if octave_text.starts(start):
        return octave_text.read(path, watch, pick)
    if idx.starts(start):
        return pick([SOLE], lambda name: idx.read(path, watch))
    if start.startswith(b"\x93NUMPY"):
        with unpacked(path) as stream:
            array = read_npy(stream, unpacked_size(path), SOLE, watch, of_samples=True)
        return pick([SOLE], lambda name: array)
    refuse_foreign(start)
    if b"\0" in start:
        raise InputError("it is not a .mat, CSV, MNIST, HDF5, .npy or .npz file")
    return None


def _images(path: Path, watch: Watch) -> Raw:
    raw = read_arrays(path, watch, from_variables)
    if raw is None:
        return table.read(path, watch)
    if raw.labels is None and has_label_columns(raw.pixels):
        whole = pixels_and_labels(raw.pixels, [], Layout(None, raw.pixels.shape[1]), None)
        return replace(raw, pixels=whole.pixels, labels=whole.labels, notes=raw.notes + whole.notes)
    return raw


def _labels(path: Path, watch: Watch) -> Raw | None:
    """The file's array, if that is all it holds and it is shaped as labels are."""
    raw = read_arrays(path, watch.quiet(), only_variable) or table.read_labels(path, watch.quiet())
    shape = raw.pixels.squeeze().shape if raw else (0, 0)
    return raw if len(shape) < 2 or (len(shape) == 2 and len(DIGITS) in shape) else None


def _paired(images: Raw, labels: Raw, note: str) -> Raw:
    y, lines = labels.pixels, labels.lines
    if lines is not None and len(y) == len(images.pixels) + 1 and (y[0] == range(y.shape[1])).all():
        y, lines, note = y[1:], lines[1:], f"{note} The labels’ first line is taken as a header."
    return replace(images, labels=y, label_lines=lines, notes=(*images.notes, note))
