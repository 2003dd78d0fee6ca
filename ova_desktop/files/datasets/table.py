"""CSV, TSV and space-separated text, as programs and spreadsheets save it."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from ...core.errors import InputError
from ...core.watch import Watch
from .. import disk
from .columns import pixels_and_labels, unwanted
from .interpret import MIN_SIDE
from .numbers import Layout, cells, number_or_none, parse
from .raw import Lines, Raw, numbered_lines, unpacked_size

MAX_PREAMBLE = 100  # lines of titles and headers
FEWEST = MIN_SIDE**2  # values in a row


def read(path: Path, watch: Watch) -> Raw:
    with numbered_lines(path, watch) as lines:
        layout, names, rows = _table(lines)
        if unpacked_size(path) > disk.MAX_SAMPLES * layout.width * 2:
            _refuse_if_too_long(path, watch)
        values, places = parse(rows, layout)
    return pixels_and_labels(values, names, layout, places)


def _refuse_if_too_long(path: Path, watch: Watch) -> None:
    """Counting rows is far quicker than parsing them, and needs no memory."""
    with numbered_lines(path, watch.quiet()) as lines:
        for count, _ in enumerate(_table(lines)[2], 1):
            disk.check_samples(count)


def _table(lines: Lines) -> tuple[Layout, list[str], Lines]:
    """The layout, the columns' names in lower case if there is a header, and the rows."""
    filled = ((place, line.rstrip("\n")) for place, line in lines if line.strip(' \t\n,;"'))
    header, (place, first) = _preamble(filled)
    separator = _separator(first)
    found = cells(first, separator)
    names = _names(header, separator, len(found), place)
    ignored = unwanted(names)
    used = [column for column, cell in enumerate(found) if cell]
    blank = [c for c in range(len(found)) if not used[0] <= c <= used[-1] and c not in ignored]

    def is_row(line: str) -> bool:  # a row can start with # too: a spreadsheet's #N/A
        comment = line.startswith("#") and len(cells(line, separator)) < len(found) / 2
        return line != header and not comment

    rows = chain([(place, first)], (numbered for numbered in filled if is_row(numbered[1])))
    return Layout(separator, len(found), tuple(blank), ignored), names, rows


def _separator(line: str) -> str | None:
    for separator in "\t;|":
        if line.count(separator) >= FEWEST - 1:
            return separator
    commas_are_decimal = len(re.findall(r"\d +-?\d", line)) >= FEWEST - 1
    return "," if "," in line and not commas_are_decimal else None


def _preamble(lines: Iterator[tuple[int, str]]) -> tuple[str, tuple[int, str]]:
    """The last line before the numbers, which may be their header, and the first line of them."""
    header = ""
    for count, (place, line) in enumerate(lines):
        found = [cell for cell in cells(line, _separator(line)) if cell]
        values = [number_or_none(cell) for cell in found]
        numeric = [value for value in values if value is not None and np.isfinite(value)]
        if len(found) >= FEWEST:
            # pandas numbers its columns when they have no names. Names differ, and pixels repeat.
            numbering = len(numeric) > 1 and np.mean(np.diff(np.array(numeric) / 2) == 0.5) > 0.9
            if not numbering and (
                len(numeric) > len(found) / 2 or len(set(found)) < len(found) / 4
            ):
                return header, (place, line)
        elif len(numeric) > max(1, len(found) / 2) and values[0] is not None:
            raise InputError(f"line {place} has only {len(found)} values, too few for an image")
        if count == MAX_PREAMBLE:
            break
        header = line
    raise InputError("it has no rows of pixel values")


def _names(header: str, separator: str | None, width: int, place: int) -> list[str]:
    names = [name.lower() for name in cells(header.lstrip("# "), separator)]
    if sum(map(bool, names)) < max(FEWEST, width / 2):  # a title
        return []
    if len(names) == width - 1:  # R gives its index column no place in the header
        return ["", *names]
    if len(names) != width:
        raise InputError(f"line {place} has {width} values but the header has {len(names)} names")
    return names
