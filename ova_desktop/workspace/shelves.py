"""Which data sets are open, in which role, and the samples that this puts on each shelf."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import numpy as np

from ..core.dataset import Dataset, Piece, Source, gathered
from ..files.corrections import Correction, by_row


class Shelf(StrEnum):
    """A role for samples, whatever their `Source`."""

    DATA = "data"
    MINE = "mine"
    GENERATED = "generated"
    TEST = "test"
    CORRECTED = "corrected"  # all that were relabelled or left out, to be looked over


@dataclass(frozen=True)
class Origin:
    """Where a data set came from, so that it can be opened again."""

    path: Path | None  # None for the course's digits
    transpose: bool = False
    invert: bool = False


COURSE = Origin(None)


@dataclass(frozen=True)
class Choice:
    """The data sets that the user chose, even those that are away at the moment."""

    train: tuple[Origin, ...] = (COURSE,)
    test: tuple[Origin, ...] = ()  # with none, the training files' own test parts serve
    corrected: bool = True  # whether the training samples are used with the user's corrections


@dataclass(frozen=True, eq=False)
class Arrangement:
    shelves: dict[Shelf, Dataset] = field(default_factory=dict)
    files: dict[Dataset, str] = field(default_factory=dict)  # of each data set as it was read
    corrections: dict[Dataset, dict[int, Correction]] = field(default_factory=dict)  # by its row
    trained: tuple[Dataset, ...] = ()  # those of them that are for training

    @property
    def training_corrections(self) -> int:
        return sum(len(self.corrections[data]) for data in self.trained)


def arrange(
    choice: Choice,
    opened: Mapping[Origin, Dataset],
    generated: Dataset,
    stored: Sequence[Correction],
    earlier: Arrangement,
) -> Arrangement:
    """A shelf that has not changed since `earlier` stays the same object, with its features."""
    train, test = ([opened[o] for o in role if o in opened] for role in (choice.train, choice.test))
    test = [data.test_part or data for data in test] or [
        *(data.test_part for data in train if data.test_part),
        *(data for data in train if data.labels is None),
    ]
    train = [data for data in train if data.labels is not None] or [opened[COURSE]]

    files = {generated: generated.name}
    for origin, data in opened.items():
        files[data] = str(origin.path or data.name)
        files |= {data.test_part: f"{origin.path} (test part)"} if data.test_part else {}
    fixes = {data: by_row(files[data], data, stored) for data in (*train, generated, *test)}

    def shelf(which: Shelf, sets: list[Dataset], source: Source = Source.DATA) -> Dataset:
        used = [fixes[data] if choice.corrected or which is Shelf.TEST else {} for data in sets]
        if len(sets) == 1 and not used[0] and which is not Shelf.TEST:
            return sets[0]
        pieces, before = list(map(_corrected, sets, used)), earlier.shelves.get(which)
        if before and len(before.pieces) == len(pieces) and all(map(_same, before.pieces, pieces)):
            return before
        return gathered(pieces, _name(sets) + ", corrected" * any(used), source)

    changed = [_corrected(data, rows, only_those=True) for data, rows in fixes.items() if rows]
    shelves = {
        Shelf.DATA: shelf(Shelf.DATA, train),
        Shelf.GENERATED: shelf(Shelf.GENERATED, [generated], Source.GENERATED),
        Shelf.TEST: shelf(Shelf.TEST, test),
        Shelf.CORRECTED: gathered(
            changed, "corrected samples", generated.source if fixes[generated] else Source.DATA
        ),
    }
    for data in shelves.values():
        _ = data.fingerprint, data.identities, data.blank  # slow, so worked out on this thread
    return Arrangement(shelves, files, fixes, (*train, generated))


def _corrected(data: Dataset, fixes: dict[int, Correction], *, only_those: bool = False) -> Piece:
    labels, is_kept = None if data.labels is None else data.labels.copy(), np.ones(len(data), bool)
    for row, fix in fixes.items():
        if fix.label is None:
            is_kept[row] = False
        elif labels is not None:
            labels[row] = fix.label
    rows = np.array(sorted(fixes)) if only_those else np.flatnonzero(is_kept)
    return Piece(data, rows, None if labels is None else labels[rows])


def _same(one: Piece, other: Piece) -> bool:
    return (
        one.data is other.data
        and np.array_equal(one.rows, other.rows)
        and (one.labels is None or bool((one.labels == other.labels).all()))
    )


def _name(sets: list[Dataset]) -> str:
    if len(sets) > 2:
        return f"{sets[0].name} + {len(sets) - 1} more"
    return " + ".join(data.name for data in sets)
