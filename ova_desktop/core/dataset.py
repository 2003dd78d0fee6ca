"""A set of 20×20 images, with their labels and where they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from random import Random
from zlib import crc32

import numpy as np

from .arrays import DIGITS, NO_DIGIT, SIDE, Images, Matrix, Vector, is_blank
from .checks import as_array, checked_images
from .errors import InputError
from .parallel import blocks
from .seen import signatures


class Source(StrEnum):
    DATA = "data"  # the bundled digits, or the user's data set
    MINE = "mine"  # drawings that the user taught
    GENERATED = "generated"  # drawn by the computer: they train, but never count in an accuracy


@dataclass(frozen=True)
class Fingerprint:
    """What a model remembers of a data set that it was trained on."""

    name: str = field(compare=False)  # a renamed file holds the same samples
    source: Source
    size: int
    checksum: int


@dataclass(frozen=True, eq=False)
class Dataset:
    """`images` is (m, 20, 20), upright, ink near 1. `labels` is (m,) digits, or None if unknown."""

    images: Images
    labels: Vector | None = None
    name: str = "data set"
    source: Source = Source.DATA
    notes: tuple[str, ...] = ()  # what the reader decided about the file
    files: tuple[str, ...] = ()  # each sample's own file, for a folder of pictures
    warning: str = ""  # why the images may not be the upright digits that they should be
    skipped: str = ""  # the pictures of a folder that are not among the samples, and why
    test_part: "Dataset | None" = None  # the samples that the file keeps apart, to test on
    pieces: tuple["Piece", ...] = field(default=(), repr=False)  # what it was `gathered` from

    def __post_init__(self) -> None:
        object.__setattr__(self, "images", checked_images(self.images))
        if self.labels is not None:
            labels = as_array(self.labels, "Labels")
            if labels.shape != (len(self),):
                raise InputError(f"There are {len(self)} images but {labels.size} labels.")
            allowed = (*DIGITS, NO_DIGIT) if self.source is Source.GENERATED else DIGITS
            if not np.isin(labels, allowed).all():
                raise InputError("Labels must be the digits 0 to 9.")
            object.__setattr__(self, "labels", labels.astype(np.int64))

    def __len__(self) -> int:
        return len(self.images)

    @property
    def known_labels(self) -> Vector:
        if self.labels is None:
            raise InputError(
                f"{self.name} has no labels, so it can be classified but not trained on."
            )
        return self.labels

    @cached_property
    def blank(self) -> Vector:
        return is_blank(self.images)

    @cached_property
    def signatures(self) -> Matrix:
        return signatures(self.images)

    def traced(self, row: int) -> tuple["Dataset", int]:
        """The data set that a sample first came from, and its row there."""
        for piece in self.pieces:
            if row < len(piece.rows):
                return piece.data, int(piece.rows[row])
            row -= len(piece.rows)
        return self, row

    def row_of(self, original: "Dataset", row: int) -> int | None:
        """The reverse of `traced`."""
        start = 0
        for piece in self.pieces:
            if piece.data is original and row in piece.rows:
                return start + int(np.argmax(piece.rows == row))
            start += len(piece.rows)
        return row if original is self else None

    @cached_property
    def identities(self) -> Vector:
        """A 64-bit hash of each image, by which its copies are known."""
        mixers = np.frombuffer(Random(0).randbytes(4 * SIDE**2), np.uint64) | np.uint64(1)
        words = (block.reshape(len(block), -1).view(np.uint16) for block in self._coarse())
        return np.concatenate([np.zeros(0, np.uint64), *(each @ mixers for each in words)])

    @cached_property
    def fingerprint(self) -> Fingerprint:
        checksum = 0 if self.labels is None else crc32(self.labels.astype(np.uint8).tobytes())
        for block in self._coarse():
            checksum = crc32(block.tobytes(), checksum)
        return Fingerprint(self.name, self.source, len(self), checksum)

    def _coarse(self) -> Iterator[Images]:
        """The images in sixteenths, a block at a time, so that rounding cannot change a hash."""
        for rows in blocks(len(self), 500):
            yield np.rint(self.images[rows] * 16).astype(np.int8, order="C")


@dataclass(frozen=True, eq=False)
class Piece:
    """Some rows of a data set, in order, with the labels that they are to have."""

    data: Dataset
    rows: Vector
    labels: Vector | None

    @property
    def images(self) -> Images:
        return self.data.images if len(self.rows) == len(self.data) else self.data.images[self.rows]


def gathered(pieces: Sequence[Piece], name: str, source: Source = Source.DATA) -> Dataset:
    """One data set out of several pieces. It has labels only if they all do."""
    images = [piece.images for piece in pieces] or [np.zeros((0, SIDE, SIDE), np.float32)]
    labels = [piece.labels for piece in pieces if piece.labels is not None]
    return Dataset(
        images[0] if len(images) == 1 else np.concatenate(images),
        np.concatenate([np.zeros(0, int), *labels]) if len(labels) == len(pieces) else None,
        name,
        source,
        pieces=tuple(pieces),
    )
