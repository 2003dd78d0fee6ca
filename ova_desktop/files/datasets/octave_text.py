"""The text format that Octave's plain `save` writes."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby, islice
from pathlib import Path

import numpy as np

from ...core.arrays import Array, Vector
from ...core.errors import InputError
from ...core.watch import Watch
from ..disk import check_shape
from .numbers import Layout, parse
from .raw import Raw
from .streams import Lines, count_lines, numbered_lines
from .variables import Picker

MAX_LINES = 5_000_000  # a matrix of integers has a line for each

_FIELD = re.compile(r"[#%] *(\w+): *(.*)")
_NUMERIC = re.compile(r"(global )?((float |u?int\d+ |bool )?(matrix|scalar)|bool|(double_)?range)")


def starts(start: bytes) -> bool:
    return re.search(rb"[#%] name: \S+\s+[#%] type: ", start) is not None


def read(path: Path, watch: Watch, pick: Picker) -> Raw:
    count_lines(path, watch, MAX_LINES)
    # The first pass only lists the variables, so that unused ones are never parsed.
    with numbered_lines(path, watch.part(0, 0.1)) as lines:
        names = list(dict.fromkeys(fields["name"] for fields, _ in _variables(lines)))
    places: dict[int, Vector | None] = {}  # each array's lines, by its id

    def fetch(name: str) -> Array:
        with numbered_lines(path, watch.quiet() if places else watch.part(0.1, 1)) as lines:
            array, at = next(
                _array(*found) for found in _variables(lines) if found[0]["name"] == name
            )
        places[id(array)] = at
        return array

    raw = pick(names, fetch)
    return replace(raw, lines=places.get(id(raw.pixels)), label_lines=places.get(id(raw.labels)))


def _variables(lines: Lines) -> Iterator[tuple[dict[str, str], Lines]]:
    """Each variable's header fields and its lines of values."""
    filled = ((place, line.strip()) for place, line in lines if not line.isspace())
    fields: dict[str, str] = {}
    for is_header, group in groupby(filled, lambda numbered: numbered[1][0] in "#%"):
        if not is_header:
            if "name" in fields:
                yield fields, group
            continue
        fields = {}
        for _, line in group:
            if field := _FIELD.fullmatch(line):
                fields = {} if field[1] == "name" else fields
                fields[field[1]] = field[2]


def _array(fields: dict[str, str], lines: Lines) -> tuple[Array, Vector | None]:
    name, kind = fields["name"], fields.get("type", "")
    if not _NUMERIC.fullmatch(kind):
        raise InputError(f"{name} is not a matrix of real numbers")
    if kind.endswith("range"):
        base, limit, step = (float(word) for word in next(lines)[1].split()[:3])
        check_shape([count := int((limit - base) / step) + 1], 8)
        return base + step * np.arange(count), None
    if "ndims" in fields:  # the sizes, then one number a line, by column
        shape = [int(word) for word in next(lines)[1].split()]
        check_shape(shape, 4)
        parts = iter(lambda: list(islice(lines, shape[0])), [])
        joined = ((part[0][0], " ".join(line for _, line in part)) for part in parts)
        flat = [
            parse(chain([line], islice(joined, 999)), Layout(None, shape[0]), 1000)[0]
            for line in joined
        ]
        if sum(part.size for part in flat) != math.prod(shape):
            raise InputError(f"{name} does not have the {math.prod(shape)} values that it declares")
        return np.concatenate(flat).reshape(shape[::-1]).T, None
    rows, columns = int(fields.get("rows", 1)), int(fields.get("columns", 1))
    check_shape([rows, columns], 4)
    values, places = parse(lines, Layout(None, columns), rows)
    if len(values) != rows:
        raise InputError(
            f"{name} ends at line {places[-1]} with {len(values)} rows instead of {rows}"
        )
    return values, places
