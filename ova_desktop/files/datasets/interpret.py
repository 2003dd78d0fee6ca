"""Make upright 20×20 digits, with labels from 0 to 9, out of the numbers in a file."""

import math

import numpy as np

from ...core.arrays import DIGITS, SIDE, Array, Vector
from ...core.dataset import Dataset
from ...core.errors import InputError
from ...core.resize import resize
from ...core.watch import Watch
from ..disk import check_samples
from .orientation import has_light_paper, likeliest, warning_about
from .raw import Raw

MIN_SIDE = 4


def interpret(raw: Raw, name: str, watch: Watch) -> Dataset:
    squares, is_flat = _squares(raw)
    check_samples(len(squares))
    labellings = [] if raw.labels is None else _labellings(raw, raw.labels, len(squares))
    low, high = _range(raw, squares, watch)
    images = resize(squares, watch)
    notes = list(raw.notes)
    if squares.shape[1] != SIDE:
        notes.append(f"Resized from {squares.shape[1]}×{squares.shape[1]} to {SIDE}×{SIDE}.")
    if (low, high) != (0, 1):
        images -= low
        images /= high - low
        notes.append(f"The file’s pixels run from {low} to {high}.")

    labels = labellings[0] if labellings else None
    if not raw.upright:
        if has_light_paper(images):
            np.subtract(1, images, out=images)
            notes.append("Inverted, since the ink was darker than the paper.")
        # The course's 400 pixels run down the columns; other data sets run along the rows.
        by_column, labels = likeliest(images, labellings, is_flat and squares.shape[1] == SIDE)
        if by_column:
            images = images.transpose(0, 2, 1).copy()
            notes.append("Turned upright, since the pixels were stored by column.")
    return Dataset(
        images,
        labels,
        name,
        notes=tuple(notes),
        files=raw.files,
        warning=warning_about(images, labels),
    )


def _squares(raw: Raw) -> tuple[Array, bool]:
    """(m, side, side), and whether the file had each image as one row of numbers."""
    pixels, labels = raw.pixels, raw.labels
    if pixels.size == 0:
        raise InputError("it has no samples")
    if pixels.ndim == 4 and 1 in pixels.shape[1:]:  # one colour channel
        pixels = pixels.squeeze(pixels.shape.index(1, 1))
    if pixels.ndim == 3 and pixels.shape[0] == pixels.shape[1] != pixels.shape[2]:
        pixels = pixels.transpose(2, 0, 1)  # MATLAB users stack images along the last axis
    if pixels.ndim == 3 and pixels.shape[1] == pixels.shape[2] >= MIN_SIDE:
        return pixels, False
    if pixels.ndim == 2:
        for rows in (pixels, pixels.T):  # a sample per row, or else per column
            side = math.isqrt(rows.shape[1])
            spare = rows.shape[1] - side**2
            counted = labels is None or len(rows) in (*labels.shape, labels.size)
            if (
                side >= MIN_SIDE
                and counted
                and (spare == 0 or (spare == 1 and (rows[:, 0] == 1).all()))
            ):
                return rows[:, spare:].reshape(len(rows), side, side), True
            if raw.lines is not None and labels is None:
                break
        if labels is not None and len(pixels) not in labels.shape:
            raise InputError(
                f"it has {len(pixels):,} images but {max(labels.shape, default=1):,} labels"
            )
    raise InputError(
        f"its pixels are shaped {'×'.join(map(str, pixels.shape))}, not as square images"
    )


def _labellings(raw: Raw, labels: Array, count: int) -> list[Vector]:
    """What the labels can mean. One-hot columns start at 1 in the course, and at 0 elsewhere."""
    if labels.size != count and labels.ndim == 2 and count in labels.shape:
        for hot in (labels, labels.T):
            if hot.shape == (count, len(DIGITS)):
                sound = ((hot == 1).sum(axis=1) == 1) & ((hot == 0).sum(axis=1) == len(DIGITS) - 1)
                if sound.all():
                    return [(hot.argmax(axis=1) + 1) % 10, hot.argmax(axis=1)]
        raise InputError(
            "its labels are a matrix, but not one with ten columns and a single 1 a row"
        )
    if labels.size != count:
        raise InputError(f"it has {count:,} images but {labels.size:,} labels")
    labels = labels.ravel()
    known = np.isin(labels, range(11))
    if not known.all():
        row = int(known.argmin())
        raise InputError(
            f"{raw.label_place(row)} has the label {labels[row]:g}, which is not a digit"
        )
    if (labels == 0).any() and (labels == 10).any():
        place = raw.label_place(int(np.argmax(labels == 10)))
        raise InputError(f"{place} has the label 10, which can stand for 0 only if no label is 0")
    return [labels.astype(int) % 10]


def _range(raw: Raw, squares: Array, watch: Watch) -> tuple[int, int]:
    """The values that stand for paper and for full ink. Resized data overshoots both a little."""
    lows = squares.min(axis=(1, 2)).astype(float)
    watch.check()
    highs = squares.max(axis=(1, 2)).astype(float)
    finite = np.isfinite(lows) & np.isfinite(highs)
    if not finite.all():
        raise InputError(f"{raw.place(int(finite.argmin()))} has a pixel that is NaN or infinite")
    # Most samples decide, so that one stray value is reported instead of dimming all the others.
    inked = highs > lows
    usual_low, usual_high = (
        np.median(ends[inked]) if inked.any() else ends[0] for ends in (lows, highs)
    )
    if usual_high <= 1.5:
        low, high = (-1, 1) if usual_low < -0.5 else (0, 1)
    else:
        whole_numbers = (highs == highs.round()).all()
        low, high = 0, next((top for top in (16, 100) if whole_numbers and highs.max() <= top), 255)
    slack = 0.4 * (high - low)
    stray = (lows < low - slack) | (highs > high + slack) | (highs.max() < high / 4 and high > 16)
    if stray.any():
        row = int(stray.argmax())
        raise InputError(
            f"{raw.place(row)} has pixels from {lows[row]:g} to {highs[row]:g}, but they must all "
            "run from 0 to 1, from 0 to 255 or from −1 to 1"
        )
    return low, high
