"""The labels that the user corrected and the samples that they left out, in a file of our own.

A correction knows its sample by its image, and its data set by both path and content. So it
survives rows being added to the user's file, or the file being moved.
"""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from operator import index
from pathlib import Path

import numpy as np

from ..core.arrays import DIGITS, Vector
from ..core.dataset import Dataset
from ..core.errors import InputError
from .disk import FileError, make_folder, reading, save_json

VERSION = 1


@dataclass(frozen=True)
class Correction:
    file: str
    checksum: int  # of the data set as the file had it
    image: int  # the sample's identity,
    was: int | None  # its label in the file,
    copy: int  # and how many just like it come before it
    label: int | None  # None leaves it out

    @classmethod
    def of(cls, file: str, data: Dataset, row: int, label: int | None) -> "Correction":
        image, was = (
            int(data.identities[row]),
            None if data.labels is None else int(data.labels[row]),
        )
        copy = int(np.searchsorted(_copies(data, image, was), row))
        return cls(file, data.fingerprint.checksum, image, was, copy, label)

    def is_about(self, other: "Correction") -> bool:
        """Whether the two are for the same sample."""
        is_same_set = self.file == other.file or self.checksum == other.checksum
        return is_same_set and (self.image, self.was, self.copy) == (
            other.image,
            other.was,
            other.copy,
        )


def _copies(data: Dataset, image: int, label: int | None) -> Vector:
    rows = np.flatnonzero(data.identities == np.uint64(image))
    return rows if data.labels is None else rows[data.labels[rows] == label]


def by_row(file: str, data: Dataset, corrections: Sequence[Correction]) -> dict[int, Correction]:
    """Those of the corrections that are about this data set."""
    found = {}
    for each in corrections:
        if each.file == file or each.checksum == data.fingerprint.checksum:
            for row in _copies(data, each.image, each.was)[each.copy : each.copy + 1]:
                found[int(row)] = each
    return found


def read_corrections(path: Path) -> list[Correction]:
    if not os.path.lexists(path):
        return []
    try:
        with reading(path):
            stored = json.loads(path.read_bytes())
            if stored["version"] > VERSION:
                raise InputError("it was saved by a newer OvA Desktop")
            found = [Correction(**each) for each in stored["corrections"]]
            for each in found:
                is_placed = 0 <= index(each.image) < 2**64 and index(each.copy) >= 0
                if not is_placed or each.label not in (None, *DIGITS):
                    raise ValueError(each)
            return found
    except FileError as error:
        raise InputError(
            f"{error} It holds your corrected labels, and has been left untouched in {path.parent}."
        ) from None


def replace_corrections(
    path: Path, about: Correction, new: Sequence[Correction]
) -> tuple[list[Correction], list[Correction]]:
    """Put `new` in place of any corrections to the same sample as `about`.

    Returns all that are then stored, and those that were taken out. The file is read again first,
    since another window may have added to it.
    """
    stored = read_corrections(path)
    kept = [each for each in stored if not each.is_about(about)]
    return _saved([*kept, *new], path), list(filter(about.is_about, stored))


def readdress(path: Path, moved: Mapping[Correction, Correction]) -> list[Correction]:
    """Note the new path or content of a data set. Returns all that are then stored."""
    return _saved([moved.get(each, each) for each in read_corrections(path)], path)


def _saved(corrections: list[Correction], path: Path) -> list[Correction]:
    make_folder(path.parent)
    save_json({"version": VERSION, "corrections": list(map(asdict, corrections))}, path)
    return corrections
