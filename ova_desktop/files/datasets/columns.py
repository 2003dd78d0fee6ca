"""Tell a table's pixels from its label and index columns: by name, or else by what they hold."""

import math
import re
from collections import defaultdict

import numpy as np

from ...core.arrays import DIGITS, SIDE, Array, Matrix, Vector
from ...core.errors import InputError
from ..exports import SAMPLE_COLUMNS
from ..text import listed
from .numbers import Layout
from .raw import Raw
from .shapes import MIN_SIDE, is_one_hot, is_one_image

_LABEL = re.compile(r"labels?|y|digits?|class(es)?|targets?")
_INDEX = re.compile(r"|unnamed: ?\d+(\.\d+)?|index|idx|(image_?)?id|row")


def _beyond_a_square(count: int) -> int:
    return count - math.isqrt(count) ** 2


def _families(names: list[str]) -> list[list[int]]:
    """Columns whose names differ only in numbers, in the order of those. The largest is first."""
    found = defaultdict(list)
    for column, name in enumerate(names):
        if numbers := [int(n) for n in re.findall(r"\d{1,9}", name)]:
            found[re.sub(r"\d+", "#", name)].append((numbers, column))
    return sorted(([c for _, c in sorted(each)] for each in found.values()), key=len, reverse=True)


def _named_pixels(names: list[str]) -> list[int]:
    """Columns named like pixel12, p12 or 3x4, if they make a square."""
    found = next(iter(_families(names)), [])
    return [] if _beyond_a_square(len(found)) or 2 * len(found) < len(names) else found


def unwanted(names: list[str], text: set[int]) -> tuple[int, ...]:
    """The columns that are neither pixels nor labels, by their names or since they hold `text`."""
    pixels, labels = _named_pixels(names), {c for c, n in enumerate(names) if _LABEL.fullmatch(n)}
    if pixels and labels:
        return tuple(sorted(set(range(len(names))) - {*pixels, *labels}))
    index = {column for column, name in enumerate(names) if _INDEX.fullmatch(name)}
    return tuple(sorted(index | (text - {*pixels, *labels} if len(text) <= 10 else set())))


def has_label_columns(array: Array) -> bool:
    """Whether a matrix is too wide for its images by a label, and a digit starts or ends a row."""
    if array.ndim != 2 or array.shape[1] < 8**2 or _beyond_a_square(array.shape[1]) != 1:
        return False
    return not is_one_image(array) and any(
        np.isin(array[:, c], range(11)).all() and np.ptp(array[:, c]) for c in (0, -1)
    )


def pixels_and_labels(
    values: Matrix, names: list[str], layout: Layout, lines: Vector | None
) -> Raw:
    kept = sorted(set(range(layout.width)) - {*layout.blank, *layout.ignored})
    named = [column for column in kept if names and _LABEL.fullmatch(names[column])]
    if len(named) > 1:
        raise InputError(f"it has two label columns, {names[named[0]]} and {names[named[1]]}")
    if tuple(names) == SAMPLE_COLUMNS:
        return Raw(values[:, 3:], values[:, 2], lines, lines, upright=True, is_ours=True)
    unused = [names[c] if names else str(c + 1) for c in layout.ignored if not names or names[c]]
    notes = [f"Columns not used: {listed(unused)}."] if unused else []
    if not named and len(kept) == len(values) and is_one_image(values[:, kept]):
        return Raw(values[:, kept], notes=(*notes, "It is read as one image."))

    labels = named or _one_hot_columns(values, kept)
    kept = sorted(set(kept) - set(labels))
    if _beyond_a_square(len(kept)) > 3 or len(kept) < MIN_SIDE**2:
        raise InputError(
            f"{'a row' if lines is None else f'line {lines[0]}'} has {len(kept) + len(named)} "
            "values, which is not a square image with or without a label"
        )
    if _starts_with_index(values, kept, bool(labels)):
        kept.pop(0)
    if _starts_with_ones(values, kept, bool(labels)):
        kept.pop(0)
        notes.append("The leading column of ones was left out.")
    if _beyond_a_square(len(kept)) and not labels:
        labels = [_label_column(values, kept)]
        kept.remove(labels[0])
        name = f", {names[labels[0]][:30]}" if names else ""
        notes.append(f"The labels are taken from column {labels[0] + 1}{name}.")
    elif len(labels) > 1:
        notes.append(f"The labels are one-hot, in columns {labels[0] + 1} to {labels[-1] + 1}.")
    if spare := _beyond_a_square(len(kept)):
        raise InputError(
            f"it has {spare} more columns than a square image and its label, so remove them, or "
            "add a header that names the pixels pixel0, pixel1 and so on"
        )
    if sorted(in_order := _named_pixels(names)) == kept:
        kept = in_order
    together = kept == list(range(kept[0], kept[-1] + 1))
    pixels = values[:, kept[0] : kept[-1] + 1] if together else values[:, kept]
    return Raw(pixels, values[:, labels] if labels else None, lines, lines, notes=tuple(notes))


def _starts_with_index(values: Matrix, kept: list[int], has_labels: bool) -> bool:
    first, spare = values[:, kept[0]], _beyond_a_square(len(kept))
    counts_rows = len(np.unique(first)) == len(first) and (first == first.round()).all()
    could_be_labels = not has_labels and spare == 1 and not (first.max() > 10 and len(first) > 11)
    return bool(spare and counts_rows and not could_be_labels)


def _starts_with_ones(values: Matrix, kept: list[int], has_labels: bool) -> bool:
    """The course adds a column of ones, and never puts its labels first. On white paper that is
    stored as 1, such a column is only a corner."""
    ones, spare = (values[:, kept[:2]] == 1).all(axis=0), _beyond_a_square(len(kept))
    is_the_courses = len(kept) == SIDE**2 + 1 and not ones[1]
    return bool(spare and ones[0] and (has_labels or spare > 1 or is_the_courses))


def _one_hot_columns(values: Matrix, kept: list[int]) -> list[int]:
    """The last or the first ten, if the others make a square."""
    count = len(DIGITS)
    if len(kept) < 8**2 + count or _beyond_a_square(len(kept) - count):
        return []
    return next((c for c in (kept[-count:], kept[:count]) if is_one_hot(values[:, c])), [])


def _label_column(values: Matrix, kept: list[int]) -> int:
    """The first or the last: the one that holds digits where a corner would hold blank paper."""
    shades, counts = np.unique(values[:100, kept[1:-1]], return_counts=True)
    paper = shades[counts.argmax()]

    def digits_in(column: int) -> float:
        held = values[:, column]
        return float(np.mean(np.isin(held, range(11)) & (held != paper)))

    first, last = digits_in(kept[0]), digits_in(kept[-1])
    if min(first, last) > max(first, last) / 2:
        raise InputError(
            "both its first and its last column could be the labels, so add a header that names "
            "one of them label"
        )
    if first == last:  # no sign of either. The course and UCI put labels last, and MNIST first
        return kept[-1] if len(kept) - 1 in (SIDE**2, 8**2) else kept[0]
    return kept[0] if first > last else kept[-1]
