"""Make upright 20×20 digits, with labels from 0 to 9, out of the numbers in a file."""

import math
from dataclasses import replace

import numpy as np

from ...core.arrays import SIDE, Array, Vector
from ...core.dataset import Dataset
from ...core.errors import InputError
from ...core.resize import resize
from ...core.watch import Watch
from ..disk import check_samples
from ..text import counted
from .orientation import Orientation, orient, warning_about
from .raw import Raw
from .shades import paper_and_ink
from .shapes import labels_in, samples_in


def interpret(raw: Raw, name: str, watch: Watch) -> Dataset:
    if raw.test is None:
        return _digits(raw, name, watch)[0]
    data, way = _digits(raw, name, watch.part(0, 0.8))
    try:
        test, _ = _digits(raw.test, f"{name} (test part)", watch.part(0.8, 1), way)
    except InputError as error:
        raise InputError(f"in its test part, {error}") from None
    apart = f"Its test part, of {counted(len(test), 'sample')}, is kept apart."
    others = [f"In the test part: {note}" for note in test.notes if note not in data.notes]
    return replace(data, test_part=test, notes=(apart, *data.notes, *others))


def _digits(
    raw: Raw, name: str, watch: Watch, way: Orientation | None = None
) -> tuple[Dataset, Orientation]:
    """`way` is given for a test part, which lies as its training part does."""
    samples, notes = samples_in(raw.pixels, raw.labels), list(raw.notes)
    check_samples(len(samples))
    if raw.lines is not None and len(raw.lines) != len(samples):  # a line is not a sample
        raw = replace(raw, lines=None)
    side = math.isqrt(samples[0].size)
    squares = samples.reshape(len(samples), side, side)
    may_shift = way is not None and way.labelling > 0
    labellings = [] if raw.labels is None else _labellings(raw, raw.labels, len(samples), may_shift)
    paper, ink, remarks = paper_and_ink(raw, squares, watch)
    images = resize(squares, watch)
    images -= paper.astype(np.float32)[:, None, None]
    images /= (ink - paper).astype(np.float32)[:, None, None]
    if side != SIDE:
        notes.append(f"Resized from {side}×{side} to {SIDE}×{SIDE}.")
    notes += remarks

    if raw.upright:
        way = Orientation(False, 0, "")
    # The course's 400 pixels run down the columns; other data sets run along the rows.
    way = way or orient(images, labellings, samples.shape[1:] == (SIDE**2,))
    if way.by_column:
        images = images.transpose(0, 2, 1).copy()
        notes.append("Turned upright, since the pixels were stored by column.")
    if np.mean(images[:, [0, -1]].max(axis=2) > 0.5) > 0.5:
        notes.append(
            "The digits fill their squares, while the course’s and the canvas’s have a margin: "
            "a pixel model of one kind will misread the other."
        )
    choice = min(way.labelling, len(labellings) - 1)
    labels = labellings[choice] if labellings else None
    if choice > 0:
        notes.append("The labels are shifted by one place, so that they fit the images.")
    data = Dataset(images, labels, name, notes=tuple(notes), files=raw.files, skipped=raw.skipped)
    return replace(data, warning=f"{warning_about(data)} {way.doubt}".strip()), way


def _labellings(raw: Raw, labels: Array, count: int, may_shift: bool) -> list[Vector]:
    """What the labels can mean. Usually one-hot columns start at 0, and the label 10 means 0."""
    labels = labels_in(labels, count)
    if labels.ndim == 2:
        return [labels.argmax(axis=1), (labels.argmax(axis=1) + 1) % 10]
    known = np.isin(labels, range(11))
    if not known.all():
        row = int(known.argmin())
        raise InputError(
            f"{raw.label_place(row)} has the label {labels[row]:g}, which is not a digit"
        )
    if (labels == 0).any() and (labels == 10).any():
        place = raw.label_place(int(np.argmax(labels == 10)))
        raise InputError(f"{place} has the label 10, which can stand for 0 only if no label is 0")
    digits = labels.astype(int)
    may_shift = (may_shift and digits.min() > 0) or (digits.max() == 10 and count > 4)
    return [digits % 10, digits - 1] if may_shift else [digits % 10]
