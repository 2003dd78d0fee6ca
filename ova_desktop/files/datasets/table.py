"""CSV, TSV and space-separated text, as programs and spreadsheets save it."""

import re
from itertools import chain, islice
from pathlib import Path

import numpy as np

from ...core.arrays import DIGITS
from ...core.errors import InputError
from ...core.watch import Watch
from .. import disk
from .columns import pixels_and_labels, unwanted
from .numbers import Layout, cells, number_or_none, parse
from .raw import Raw
from .streams import MAX_LINE, Lines, count_lines, numbered_lines

MAX_PREAMBLE = 100  # lines of titles and headers
MAX_COLUMNS = 70_000  # an image of 256×256, and more
FEWEST = 8  # values in a row
LOOKED_AT = 20  # rows, to tell a column of text from a number that was mistyped


def read(path: Path, watch: Watch) -> Raw:
    most = count_lines(path, watch)
    with numbered_lines(path, watch) as lines:
        layout, names, rows = _table(lines)
        if most > disk.MAX_SAMPLES or most * layout.width > disk.MAX_VALUES:
            most = _count_rows(path, watch)
        values, places = parse(rows, layout, most)
    return pixels_and_labels(values, names, layout, places)


def read_labels(path: Path, watch: Watch) -> Raw | None:
    """A column or a row of numbers, or ten columns. None for a wider table."""
    count_lines(path, watch)
    rows: list[list[float]] = []
    places = []
    with numbered_lines(path, watch) as lines:
        for count, (place, line) in enumerate(_filled(lines)):
            found = re.sub(r'[,;|"]', " ", line).split()
            values = [value for value in map(number_or_none, found) if value is not None]
            if len(values) > len(DIGITS) + 1 and rows:
                return None
            if len(values) == len(found):
                rows.append(values)
                places.append(place)
                disk.check_samples(len(rows))
            elif rows:
                raise InputError(f"line {place} has “{line.strip()[:20]}”, which is not a label")
            elif count == MAX_PREAMBLE or len(found) > MAX_PREAMBLE:
                return None
    # pandas writes ",0" above its index and the labels.
    start = int(len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1)
    if len({len(row) for row in rows[start:]}) != 1:
        return None
    table = np.array(rows[start:])
    has_index = table.shape[1] in (2, len(DIGITS) + 1) and len(set(table[:, 0])) == len(table) > 1
    return Raw(table[:, 1:] if has_index else table, lines=np.array(places[start:]))


def _count_rows(path: Path, watch: Watch) -> int:
    """Far quicker than parsing them, so a table that is too large is refused at once."""
    with numbered_lines(path, watch.quiet()) as lines:
        layout, _, rows = _table(lines)
        for count, _ in enumerate(rows, 1):
            disk.check_shape([count, layout.width], 4)
    return count


def _filled(lines: Lines) -> Lines:
    return ((place, line.rstrip("\n")) for place, line in lines if line.lstrip(' \t\n,;"`'))


def _table(lines: Lines) -> tuple[Layout, list[str], Lines]:
    """The layout, the columns' names in lower case if there is a header, and the rows."""
    filled = _filled(lines)
    header, (place, first) = _preamble(filled)
    separator = _separator(first)
    found = cells(first, separator)
    names = _names(header, separator, len(found), place)

    def is_row(line: str) -> bool:  # a row can start with # too: a spreadsheet's #N/A
        comment = line.startswith("#") and line.count(separator or " ") < len(found) / 2
        return line != header and not comment

    rest = (numbered for numbered in filled if is_row(numbered[1]))
    early = [(place, first), *islice(rest, LOOKED_AT)]
    text = {column for column, cell in enumerate(found) if cell and number_or_none(cell) is None}
    for row in (cells(line, separator) for _, line in early if text):
        text = {c for c in text if c < len(row) and number_or_none(row[c]) is None}
    ignored = unwanted(names, text)
    used = [column for column, cell in enumerate(found) if cell]
    blank = [c for c in range(len(found)) if not used[0] <= c <= used[-1] and c not in ignored]
    return Layout(separator, len(found), tuple(blank), ignored), names, chain(early, rest)


def _separator(line: str) -> str | None:
    for separator in "\t;|":
        if line.count(separator) >= FEWEST - 1:
            return separator
    commas_are_decimal = len(re.findall(r"\d +-?\d", line)) >= max(FEWEST - 1, line.count(",") - 1)
    return "," if "," in line and not commas_are_decimal else None


def _preamble(lines: Lines) -> tuple[str, tuple[int, str]]:
    """The last line before the numbers, which may be their header, and the first line of them."""
    header, size = "", 0
    for count, (place, line) in enumerate(lines):
        found = cells(line, _separator(line))
        if len(found) > MAX_COLUMNS:
            raise InputError(f"line {place} has more than the limit of {MAX_COLUMNS:,} values")
        found = [cell for cell in found if cell]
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
        header, size = line, size + len(line)
        if count == MAX_PREAMBLE or size > MAX_LINE:
            break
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
