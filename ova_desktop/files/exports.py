"""Files for other programs: weights, predictions, drawings and tables."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from ..core.arrays import DIGITS, NO_DIGIT, SIDE, Matrix
from ..core.classifier import Classifier
from ..core.cost import sigmoid
from ..core.dataset import Dataset
from ..core.errors import InputError
from .archive import UPRIGHT_MARK
from .disk import AnyPath, saving

PREDICTION_COLUMNS = ("file", "row", "digit", "confidence")
SAMPLE_COLUMNS = ("file", "row", "label", *(f"pixel{n}" for n in range(SIDE**2)))


def course_theta(model: Classifier) -> Matrix:
    """The course's `all_theta`: 10×401, pixels by column, and the digit 0 in the last row."""
    if model.features != "pixels":
        raise InputError(
            "Only a model on pixels has the course's weights. Train one on pixels first."
        )
    if len(model.classes) != len(DIGITS):
        raise InputError("The course's weights need a model that was trained on all ten digits.")
    theta = model.theta
    by_column = theta[:, 1:].reshape(-1, SIDE, SIDE).transpose(0, 2, 1).reshape(len(theta), -1)
    return np.roll(np.column_stack([theta[:, 0], by_column]), -1, axis=0)


def export_weights(model: Classifier, path: AnyPath) -> None:
    """Save `all_theta` as CSV if the name ends in .csv, and otherwise as .mat."""
    all_theta = course_theta(model)
    if Path(path).suffix.lower() == ".csv":
        save_table(all_theta.tolist(), path)
        return
    from scipy.io import savemat  # slow to import

    with saving(path) as file:
        savemat(file, {"all_theta": all_theta})


def export_dataset(data: Dataset, path: AnyPath) -> None:
    """Save labelled samples so that they open again: as CSV if the name ends in .csv, else .npz.

    Non-digits are left out.
    """
    if not len(data):
        raise InputError(f"{data.name} is empty, so there is nothing to export.")
    rows = np.flatnonzero(data.known_labels != NO_DIGIT)
    X, y = data.images[rows], data.known_labels[rows]
    if Path(path).suffix.lower() == ".csv":
        lines = (
            (*place_of(data, row), label, *image.astype(float).round(4).ravel().tolist())
            for row, label, image in zip(rows.tolist(), y, X, strict=True)
        )
        save_table(chain([SAMPLE_COLUMNS], lines), path)
        return
    with saving(path) as file:
        np.savez_compressed(file, allow_pickle=False, X=X, y=y, **{UPRIGHT_MARK: True})


def export_predictions(model: Classifier, data: Dataset, path: AnyPath) -> None:
    save_table([PREDICTION_COLUMNS, *prediction_rows(data, model, model.scores(data.images))], path)


def place_of(data: Dataset, row: int) -> tuple[str, int]:
    """The file that a sample came from, and its row there, counted from 0."""
    original, row = data.traced(row)
    return (original.files[row], 0) if original.files else (original.name, row)


def prediction_rows(
    data: Dataset, model: Classifier, scores: Matrix, first_row: int = 0
) -> Iterator[Sequence[object]]:
    """A row under `PREDICTION_COLUMNS` for each sample. A blank one gets no answer."""
    digits, confidences = model.winners(scores).tolist(), sigmoid(scores.max(axis=1))
    for row, is_blank in enumerate(data.blank):
        answer = ("", "") if is_blank else (digits[row], f"{confidences[row]:.4f}")
        file, at = place_of(data, row)
        yield file, 0 if data.files else first_row + at, *answer


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no text can be taken for a formula by a spreadsheet."""

    def inert(cell: object) -> object:
        risky = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
        return f"'{cell}" if risky else cell

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return text.getvalue()


def save_table(rows: Iterable[Sequence[object]], path: AnyPath) -> None:
    rows = iter(rows)
    with saving(path) as file:
        while text := csv_text(islice(rows, 20)):  # a few at a time, so that the window stays alive
            file.write(text.encode(errors="replace"))
