"""Fill the shelves from the chosen data sets and the user's corrections. It runs in a job."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..core.dataset import Dataset, Piece, Source, gathered
from ..files.corrections import Correction, by_row
from .shelves import COURSE, Arrangement, Choice, Origin, Shelf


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
