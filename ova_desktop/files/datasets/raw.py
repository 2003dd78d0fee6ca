"""What a format's reader hands over, and the pieces that several readers need."""

import gzip
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeAlias, cast

import numpy as np

from ...core.arrays import Array, Vector
from ...core.errors import InputError
from ...core.watch import Watch
from ..disk import check_bytes, check_samples

MAX_LINE = 64 * 1024**2

Lines: TypeAlias = Iterator[tuple[int, str]]  # each with its number

_PIXEL_NAMES = ("x", "images", "data")
_LABEL_NAMES = ("y", "labels", "label", "target")
_SPLITS = ("train", "val", "valid", "test")


@dataclass(frozen=True)
class Raw:
    """Numbers as the file has them: any image size, range, order and form of labels."""

    pixels: Array
    labels: Array | None = None
    lines: Vector | None = None  # each sample's line in a text file
    label_lines: Vector | None = None  # and its label's
    upright: bool = False  # known to be, so that nothing needs guessing
    notes: tuple[str, ...] = ()
    files: tuple[str, ...] = ()

    def place(self, row: int) -> str:
        return f"sample {row + 1}" if self.lines is None else f"line {self.lines[row]}"

    def label_place(self, row: int) -> str:
        lines = self.label_lines  # a row of labels is one line
        return f"sample {row + 1}" if lines is None else f"line {lines[min(row, len(lines) - 1)]}"


Picker: TypeAlias = Callable[[Iterable[str], Callable[[str], Array]], Raw]  # (names, fetch)


def is_data_name(name: str) -> bool:
    """Whether a variable is named as images or labels are."""
    stem = re.sub("|".join([*_SPLITS[::-1], "_"]), "", name.lower())
    return stem in (*_PIXEL_NAMES, *_LABEL_NAMES)


def from_variables(names: Iterable[str], fetch: Callable[[str], Array]) -> Raw:
    """X and y in any letter case, or x_train, y_train, x_test and so on, joined."""
    names = list(names)

    def find(stems: Iterable[str], split: str = "") -> str | None:
        for stem in stems:
            found = [n for n in names if n.lower().replace("_", "") in (stem + split, split + stem)]
            if len(found) > 1:
                raise InputError(f"it has both {found[0]} and {found[1]}, so keep only one")
            if found:
                return found[0]
        return None

    def numbers(name: str) -> Array:
        array = fetch(name)
        if array.dtype.kind not in "biuf":
            raise InputError(f"{name} is not a matrix of real numbers")
        return array

    if whole := find(_PIXEL_NAMES):
        label = find(_LABEL_NAMES)
        unused = ", ".join(name[:30] for name in names if name not in (whole, label))[:200]
        notes = (f"Variables not used: {unused}.",) if unused else ()
        return Raw(numbers(whole), numbers(label) if label else None, notes=notes)
    splits = [(x, find(_LABEL_NAMES, s)) for s in _SPLITS if (x := find(_PIXEL_NAMES, s))]
    if not splits:
        found = ", ".join(name[:30] for name in names[:6]) or "nothing"
        raise InputError(f"it has no variable X with the images, only {found}")
    labelled = [(x, y) for x, y in splits if y]
    used = [x for x, _ in labelled or splits]
    pixels, labels = [numbers(x) for x in used], [numbers(y) for _, y in labelled]
    labels = [
        y.ravel() if y.ndim == 2 and 1 in y.shape and len(x) > 1 else y
        for x, y in zip(pixels, labels, strict=False)
    ]
    if len({x.shape[1:] for x in pixels}) > 1 or any(
        len(x) != len(y) for x, y in zip(pixels, labels, strict=False)
    ):
        raise InputError(f"the shapes of {', '.join(used)} and their labels do not match")
    check_samples(sum(map(len, pixels)))
    note = f"The samples come from {' and '.join(used)}."
    return Raw(np.concatenate(pixels), np.concatenate(labels) if labels else None, notes=(note,))


def is_gzip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def unpacked(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if is_gzip(path) else path.open("rb")


def unpacked_size(path: Path) -> int:
    """For a gzip file this is what its last bytes claim, so it serves only as a hint."""
    if not is_gzip(path):
        return path.stat().st_size
    with path.open("rb") as file:
        file.seek(-4, io.SEEK_END)
        return int.from_bytes(file.read(4), "little")


@contextmanager
def numbered_lines(path: Path, watch: Watch) -> Iterator[Lines]:
    """The lines of a text file, gzipped or not, within the size limits."""
    size = max(unpacked_size(path), 1)

    def lines(text: io.TextIOWrapper) -> Lines:
        read = reported = 0
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise InputError(f"line {number} is longer than the limit of {MAX_LINE >> 20} MiB")
            read += len(line)
            if read > reported + 50_000:
                check_bytes(reported := read)
                watch.report(min(read / size, 1))
            yield number, line

    with io.TextIOWrapper(unpacked(path), "utf-8-sig", errors="replace") as text:
        yield lines(text)
