"""Tell a table's pixels from its label and index columns: by name, or else by what they hold."""

import math
import re

import numpy as np

from ...core.arrays import SIDE, Matrix, Vector
from ...core.errors import InputError
from .interpret import MIN_SIDE
from .numbers import Layout
from .raw import Raw

_LABEL = re.compile(r"labels?|y|digits?|class(es)?|targets?")
_INDEX = re.compile(r"|unnamed: ?\d+(\.\d+)?|index|idx|(image_?)?id|row")
_PIXEL = re.compile(r"(pixel|px)[ _]?\d+(_\d+)?|\d+x\d+")


def _beyond_a_square(count: int) -> int:
    return count - math.isqrt(count) ** 2


def _named_pixels(names: list[str]) -> list[int]:
    """Columns named like pixel12 or 3x4, in the order of those numbers, if they make a square."""
    found = [column for column, name in enumerate(names) if _PIXEL.fullmatch(name)]
    found.sort(key=lambda column: [int(n) for n in re.findall(r"\d+", names[column])])
    return [] if _beyond_a_square(len(found)) else found


def unwanted(names: list[str]) -> tuple[int, ...]:
    """The columns that the header shows to be neither pixels nor labels, such as remarks."""
    pixels, labels = (
        set(_named_pixels(names)),
        {c for c, n in enumerate(names) if _LABEL.fullmatch(n)},
    )
    if pixels and labels:
        return tuple(c for c in range(len(names)) if c not in pixels and c not in labels)
    return tuple(column for column, name in enumerate(names) if _INDEX.fullmatch(name))


def pixels_and_labels(values: Matrix, names: list[str], layout: Layout, places: Vector) -> Raw:
    kept = [c for c in range(layout.width) if c not in layout.blank and c not in layout.ignored]
    named = [column for column in kept if names and _LABEL.fullmatch(names[column])]
    if len(named) > 1:
        raise InputError(f"it has two label columns, {names[named[0]]} and {names[named[1]]}")
    label, notes = named[0] if named else None, []
    kept = [column for column in kept if column != label]
    if _beyond_a_square(len(kept)) > 3 or len(kept) < MIN_SIDE**2:
        raise InputError(
            f"line {places[0]} has {len(kept) + len(named)} values, which is not a square image "
            "with or without a label"
        )

    def spare() -> int:
        return _beyond_a_square(len(kept))

    first = values[:, kept[0]]
    counts_rows = len(np.unique(first)) == len(first) and (first == first.round()).all()
    could_be_labels = label is None and spare() == 1 and not (first.max() > 10 and len(first) > 11)
    if spare() and counts_rows and not could_be_labels:
        kept.pop(0)
    # The course adds a column of ones, and never puts its labels first. On white paper that is
    # stored as 1, such a column is only a corner.
    ones = (values[:, kept[:2]] == 1).all(axis=0)
    surplus = label is not None or spare() > 1
    if spare() and ones[0] and (surplus or (len(kept) == SIDE**2 + 1 and not ones[1])):
        kept.pop(0)
        notes.append("The leading column of ones was left out.")
    if spare() and label is None:
        label = _label_column(values, kept)
        notes.append(f"The labels are taken from column {label + 1}.")
        kept.remove(label)
    if sorted(in_order := _named_pixels(names)) == kept:
        kept = in_order
    together = kept == list(range(kept[0], kept[-1] + 1))
    pixels = values[:, kept[0] : kept[-1] + 1] if together else values[:, kept]
    return Raw(
        pixels, None if label is None else values[:, label], places, places, notes=tuple(notes)
    )


def _label_column(values: Matrix, kept: list[int]) -> int:
    """The first or the last: the one that holds digits where a corner would hold blank paper."""
    paper = np.median(np.nan_to_num(values[:1000, kept[2:-2]]).astype(float))

    def digits_in(column: int) -> float:
        held = values[:, column]
        return float(np.mean(np.isin(held, range(11)) & (held != paper)))

    first, last = digits_in(kept[0]), digits_in(kept[-1])
    if min(first, last) > max(first, last) / 2:
        raise InputError(
            "both its first and its last column could be the labels, so add a header that names "
            "one of them label"
        )
    if first == last:  # no sign of either: the course puts labels last, and MNIST tables first
        return kept[-1] if len(kept) == SIDE**2 + 1 else kept[0]
    return kept[0] if first > last else kept[-1]
