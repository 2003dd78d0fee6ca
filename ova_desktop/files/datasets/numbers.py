"""Parse lines of numbers quickly, and name the line that is wrong."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.arrays import Matrix, Vector
from ...core.errors import InputError
from ..text import number
from .streams import Lines

CHUNK = 200_000  # characters at a time; numpy holds the interpreter lock while it parses them


@dataclass(frozen=True)
class Layout:
    """How a line is split. Blank and ignored columns are read as 0."""

    separator: str | None  # None stands for any run of spaces
    width: int
    blank: tuple[int, ...] = ()  # empty in the first row, and so they must be in every row
    ignored: tuple[int, ...] = ()  # they may hold anything


def cells(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return [cell.strip('"') for cell in line.split()]
    split = next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator)
    return [cell.strip().strip('"') for cell in split]


def number_or_none(cell: str) -> float | None:
    try:
        return number(cell)
    except ValueError:
        return None


def parse(lines: Lines, layout: Layout, most: int) -> tuple[Matrix, Vector]:
    """A float32 matrix of up to `most` rows, and each row's line number."""
    separator, width = layout.separator, layout.width
    converters: Any = dict.fromkeys(layout.blank, _nothing) | dict.fromkeys(
        layout.ignored, _anything
    )
    values = np.empty((most, width), np.float32)
    places: list[int] = []
    for chunk in _chunks(lines):
        places += [place for place, _ in chunk]
        if len(places) > most:
            raise InputError(f"line {places[most]} comes after the {most:,} rows that it declares")
        texts = [line if separator == "," else line.replace(",", ".") for _, line in chunk]
        try:
            rows = np.loadtxt(
                texts, np.float32, None, separator, converters, ndmin=2, quotechar='"'
            )
        except ValueError:
            rows = None
        if rows is None or rows.shape != (len(chunk), width):
            with np.errstate(over="ignore"):  # an infinity is reported later, with its line
                rows = np.array([_row(*line, layout, places[0]) for line in chunk], np.float32)
        values[len(places) - len(rows) : len(places)] = rows
    return values[: len(places)], np.array(places, int)


def _chunks(lines: Lines) -> Iterator[list[tuple[int, str]]]:
    chunk, size = [], 0
    for place, line in lines:
        chunk.append((place, line))
        size += len(line)
        if size > CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _nothing(cell: str) -> float:
    if cell.strip():
        raise ValueError(cell)
    return 0


def _anything(cell: str) -> float:
    return 0


def _row(place: int, line: str, layout: Layout, first_place: int) -> list[float]:
    """The slow way, which knows quoted decimal commas and can say what is wrong."""
    found, spare = cells(line, layout.separator), {*layout.blank, *layout.ignored}
    if any(found[layout.width :]) or not spare.issuperset(range(len(found), layout.width)):
        raise InputError(f"line {place} has {len(found)} values where {layout.width} were expected")
    values = [0.0] * layout.width
    for column, cell in enumerate(found[: layout.width]):
        if column in layout.blank and cell:
            raise InputError(f"line {first_place} has no value in column {column + 1}")
        if column not in spare:
            if (value := number_or_none(cell)) is None:
                what = f"has “{cell[:20]}”, which is not a number," if cell else "has no value"
                raise InputError(f"line {place} {what} in column {column + 1}")
            values[column] = value
    return values
