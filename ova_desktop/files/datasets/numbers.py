"""Parse lines of numbers quickly, and name the line that is wrong."""

import csv
from collections.abc import Iterable
from itertools import islice

import numpy as np

from ...core.arrays import Matrix, Vector
from ...core.errors import InputError
from ..disk import check_bytes, check_samples

CHUNK = 100_000  # numbers at a time; numpy holds the interpreter lock while it parses them


def cells(line: str, separator: str | None) -> list[str]:
    """`separator` None stands for any run of spaces."""
    if separator is None:
        return [cell.strip('"') for cell in line.split()]
    split = next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator)
    return [cell.strip().strip('"') for cell in split]


def number(cell: str) -> float | None:
    try:
        return None if "_" in cell else float(cell.replace(",", "."))
    except ValueError:
        return None


def parse(
    lines: Iterable[tuple[int, str]], separator: str | None, width: int
) -> tuple[Matrix, Vector]:
    """A float32 matrix of `width` columns, and each row's line number."""
    lines = iter(lines)
    chunks: list[Matrix] = [np.empty((0, width), np.float32)]
    places: list[int] = []
    while chunk := list(islice(lines, CHUNK // width + 1)):
        places += [place for place, _ in chunk]
        check_samples(len(places))
        check_bytes(len(places) * width * 4)
        texts = [line if separator == "," else line.replace(",", ".") for _, line in chunk]
        try:
            rows = np.loadtxt(texts, np.float32, None, separator, ndmin=2, quotechar='"')
        except ValueError:
            rows = None
        if rows is None or rows.shape != (len(chunk), width):
            rows = np.array([_row(*numbered, separator, width) for numbered in chunk], np.float32)
        chunks.append(rows)
    return np.concatenate(chunks), np.array(places, int)


def _row(place: int, line: str, separator: str | None, width: int) -> list[float]:
    """The slow way, which knows quoted decimal commas and can say what is wrong."""
    values = []
    for column, cell in enumerate(cells(line, separator), 1):
        value = number(cell)
        if value is None:
            what = f"has “{cell[:20]}”, which is not a number," if cell else "has no value"
            raise InputError(f"line {place} {what} in column {column}")
        values.append(value)
    if len(values) != width:
        raise InputError(f"line {place} has {len(values)} values where {width} were expected")
    return values
