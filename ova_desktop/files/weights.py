"""Find a student's all_theta in a .mat, .npz, .npy or text file."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..core.arrays import Array, Matrix
from ..core.checking.layout import SHAPES, Weights, arrange
from ..core.errors import InputError
from ..core.watch import UNWATCHED
from . import bundled
from .datasets import mat, npz, octave_text
from .datasets.formats import read_arrays
from .datasets.numbers import cells, number_or_none
from .datasets.raw import Raw
from .datasets.streams import count_lines, numbered_lines, start_of, unpacked_size
from .datasets.variables import SOLE, is_data_name
from .disk import AnyPath, reading

MAX_PLAIN = 2 * 1024**2  # bytes of text or .npy. Weights take a twentieth of that
_NOTHING = np.zeros((0, 0))
_BIAS = re.compile(r"intercepts?_?|b|bias(es)?", re.IGNORECASE)


def read_weights(path: AnyPath) -> Weights | None:
    """None if the file holds nothing like weights. Weights of another kind raise an InputError."""
    with reading(path):
        matrix = _matrix_in(Path(path))
        return arrange(matrix, bundled.course()) if matrix.size else None


def _matrix_in(path: Path) -> Matrix:
    if path.exists() and not path.is_file():
        return _NOTHING
    start = start_of(path)
    has_variables = npz.starts(start) or mat.starts(start) or octave_text.starts(start)
    if not has_variables and unpacked_size(path) > MAX_PLAIN:
        return _NOTHING
    if raw := read_arrays(path, UNWATCHED, pick):
        return raw.pixels
    table = _table(path)
    return pick([SOLE], lambda name: table).pixels


def pick(names: Iterable[str], fetch: Callable[[str], Array]) -> Raw:
    """The one variable that is all_theta, or scikit-learn's two that make it up."""
    found = {}
    for name in names:
        with suppress(InputError):  # a saved workspace holds all kinds of things
            if not is_data_name(name) and (value := fetch(name)).dtype.kind in "fiu":
                found[name] = value.squeeze()
    matrices = {
        name: value
        for name, value in found.items()
        if value.ndim == 2
        and value.size > 100
        and ("theta" in name.lower() or _looks_learned(value))
    }
    fitting = [name for name, value in matrices.items() if value.shape in SHAPES]
    fitting = [name for name in fitting if name.lower().replace("_", "") == "alltheta"] or fitting
    if len(fitting) > 1:
        raise InputError(
            f"both {fitting[0]} and {fitting[1]} could be the weights, so name one all_theta"
        )
    if not fitting:
        _refuse_other_weights(matrices)
        return Raw(_NOTHING)
    matrix = matrices[fitting[0]]
    for name, value in found.items():
        if max(matrix.shape) == 400 and value.shape == (10,) and _BIAS.fullmatch(name):
            matrix = np.c_[value, matrix if len(matrix) == 10 else matrix.T]
    return Raw(matrix)


def _looks_learned(matrix: Matrix) -> bool:
    """Weights scatter on both sides of 0. In pixels, the ink lies all on one side of the paper."""
    values = matrix[np.isfinite(matrix)].astype(float)
    if not values.size or np.ptp(values) == 0:
        return True
    away = values - np.median(values)
    low, high = sorted([-away.clip(max=0).sum(), away.clip(min=0).sum()])
    return bool(np.mean(values < 0) > 0.1 and low > 0.15 * high)


def _refuse_other_weights(matrices: dict[str, Matrix]) -> None:
    shapes = [sorted(matrix.shape) for matrix in matrices.values()]
    if any(
        small + 1 in other
        for small, large in shapes
        for other in shapes
        if large in (400, 401) and small != 10
    ):
        raise InputError(
            f"it holds a neural network’s weights ({' and '.join(matrices)}), from the next part "
            "of the exercise. One-vs-all’s all_theta is 10×401"
        )
    for name, (small, large) in zip(matrices, shapes, strict=True):
        side, shape = math.isqrt(large), "×".join(map(str, matrices[name].shape))
        if small == 10 and large - side**2 <= 1:
            raise InputError(
                f"its weights are {shape}, for {side}×{side} images, but the app’s are 20×20"
            )
        if "theta" in name.lower() or (large in (400, 401) and small < 20):
            raise InputError(f"its weights are {shape}, but all_theta must be 10×401 or 401×10")


def _table(path: Path) -> Matrix:
    """Rows of numbers, less any titles, a header, and a column that only counts the rows."""
    count_lines(path, UNWATCHED)
    rows = []
    with numbered_lines(path, UNWATCHED) as lines:
        for place, line in lines:
            text = line.strip(" \r\n[]")
            separator = next((each for each in "\t;|" if each in text.rstrip(";")), None)
            if separator is None and "," in text and not re.search(r"\d +-?\d", text):
                separator = ","
            found = cells(text.strip(",;\t"), separator)
            values = [value for value in map(number_or_none, found) if value is not None]
            if len(values) <= max(1, len(found) / 2) or _counts(np.array(values)):
                continue
            if len(values) < len(found):
                column = [number_or_none(cell) for cell in found].index(None)
                raise InputError(f"line {place} has no number in column {column + 1}")
            rows.append(values)
            if len(rows) * len(values) > MAX_PLAIN / 2:  # a gzip file may lie about its size
                return _NOTHING
    if len({len(row) for row in rows}) != 1:
        return _NOTHING
    table = np.array(rows, float)
    return table[:, 1:] if _counts(table[:, 0]) and table.shape not in SHAPES[:2] else table


def _counts(values: Array) -> bool:
    return bool((np.diff(values) == 1).all())
