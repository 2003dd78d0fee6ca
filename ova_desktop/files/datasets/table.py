"""CSV, TSV and space-separated text, as programs and spreadsheets save it."""

import math
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from ...core.arrays import Matrix, Vector
from ...core.errors import InputError
from ...core.watch import Watch
from .. import disk
from .interpret import MIN_SIDE
from .numbers import cells, number, parse
from .raw import Raw, numbered_lines, unpacked_size

MAX_PREAMBLE = 100  # lines of titles and headers

_LABEL = re.compile(r"labels?|y|digits?|class(es)?|targets?")
_INDEX = re.compile(r"|unnamed: ?\d+(\.\d+)?|index|idx|(image_?)?id|row")
_PADDING = " \t\r\n,;"  # what a spreadsheet leaves of empty cells around a table


def read(path: Path, watch: Watch) -> Raw:
    with numbered_lines(path, watch) as lines:
        filled = _filled(lines)
        header, first = _preamble(filled)
        separator = _separator(first[1])
        width = len(cells(first[1], separator))
        if unpacked_size(path) > disk.MAX_SAMPLES * width * 2:
            _refuse_if_too_long(path, watch)
        body = (line for line in filled if line[1] != header and not line[1].startswith("#"))
        values, places = parse(chain([first], body), separator, width)

    names = [name.lower() for name in cells(header.lstrip("# "), separator)] if header else []
    if len(names) == width - 1:  # pandas and R leave the index column without a name
        names.insert(0, "")
    elif len(names) != width and len(names) >= MIN_SIDE**2 and separator is not None:
        raise InputError(
            f"line {first[0]} has {width} values but the header has {len(names)} names"
        )
    return _columns(values, names if len(names) == width else [], places)


def _filled(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    for place, line in lines:
        line = line.strip(_PADDING)
        if line.strip(_PADDING + '"'):
            yield place, line.removeprefix('""').lstrip(_PADDING)


def _refuse_if_too_long(path: Path, watch: Watch) -> None:
    """Counting lines is far quicker than parsing them, and needs no memory."""
    with numbered_lines(path, watch.quiet()) as lines:
        for count, _ in enumerate(_filled(lines)):
            disk.check_samples(count - MAX_PREAMBLE)


def _separator(line: str) -> str | None:
    for separator in "\t;|":
        if line.count(separator) >= MIN_SIDE**2 - 1:
            return separator
    return (
        ","
        if line.count(",") >= max(1, len(line.split()) - 1) and not re.search(r"\d +-?\d", line)
        else None
    )


def _preamble(lines: Iterator[tuple[int, str]]) -> tuple[str, tuple[int, str]]:
    """The last line before the numbers, which may be their header, and the first line of them."""
    header = ""
    for count, (place, line) in enumerate(lines):
        values = [number(cell) for cell in cells(line, _separator(line))]
        numeric = [value for value in values if value is not None]
        # pandas numbers its columns when they have no names.
        numbering = len(numeric) >= MIN_SIDE**2 - 1 and np.mean(np.diff(numeric) == 1) > 0.9
        short = len(values) < MIN_SIDE**2
        if not (numbering or short or line.startswith("#")) and len(numeric) > len(values) / 2:
            return header, (place, line)
        if short and len(numeric) == len(values) > 1:
            raise InputError(f"line {place} has only {len(values)} values, too few for an image")
        if count == MAX_PREAMBLE:
            break
        header = line
    raise InputError("it has no rows of pixel values")


def _columns(values: Matrix, names: list[str], places: Vector) -> Raw:
    """Tell pixels from the label and from index columns: by name, or else by what they hold."""
    named = [column for column, name in enumerate(names) if _LABEL.fullmatch(name)]
    if len(named) > 1:
        raise InputError(f"it has two label columns, {names[named[0]]} and {names[named[1]]}")
    label = named[0] if named else None
    kept = [
        c
        for c in range(values.shape[1])
        if c != label and not (names and _INDEX.fullmatch(names[c]))
    ]

    def spare() -> int:
        return len(kept) - math.isqrt(len(kept)) ** 2

    if spare() > 3 or len(kept) < MIN_SIDE**2:
        raise InputError(
            f"line {places[0]} has {values.shape[1]} values, which is not a square image with or "
            "without a label"
        )
    first = values[:, kept[0]]
    label_needed = label is None and spare() == 1
    counts_rows = len(np.unique(first)) == len(first) and (first == first.round()).all()
    if spare() and counts_rows and (not label_needed or (first.max() > 10 and len(first) > 11)):
        kept.pop(0)
    if spare() and label is None:
        label = _label_column(values, kept)
        kept.remove(label)
    together = kept[-1] - kept[0] == len(kept) - 1
    pixels = values[:, kept[0] : kept[-1] + 1] if together else values[:, kept]
    return Raw(pixels, None if label is None else values[:, label], places, places)


def _label_column(values: Matrix, kept: list[int]) -> int:
    """The first or the last: the one that holds digits where a corner would hold blank paper."""
    paper = np.median(np.nan_to_num(values[:1000, kept[2:-2]]).astype(float))

    def digits_in(column: int) -> float:
        held = values[:, column]
        return float(np.mean(np.isin(held, range(11)) & (held != paper)))

    first, last = digits_in(kept[0]), digits_in(kept[-1])
    if len(kept) - math.isqrt(len(kept)) ** 2 > 1 and (values[:, kept[0]] == 1).all():
        return kept[-1]  # after the course's leading column of ones
    if min(first, last) > max(first, last) / 2:
        raise InputError(
            "both its first and its last column could be the labels, so add a header that names "
            "one of them label"
        )
    if first == last:  # no sign of either: the course puts labels last, and MNIST tables first
        return kept[-1] if len(kept) == 401 else kept[0]
    return kept[0] if first > last else kept[-1]
