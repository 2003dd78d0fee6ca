"""Find every digit in a picture.

No one way of telling ink from paper suits every picture. So a few readings are tried, and the one
is kept in which a classifier recognises the most writing.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..core.arrays import Array
from ..core.classifier import Classifier
from ..core.cost import sigmoid
from .judge import Judge
from .marks import Mark, find_marks, total_weight
from .paper import Ink, possible_inks, two_tones
from .reading_order import lines_of
from .ruling import find_ruling, without_ruling
from .writing import Reading, digits_in, without_clutter

LEAD = 1.03  # how many times better a reading must be than an earlier, plainer one


def find_digits(rgb: Array, classifier: Classifier) -> list[list[Mark]]:
    """The lines of digits in (h, w, 3) bytes, in reading order. A blank picture has none."""
    judge = Judge(classifier)
    for grey in _greys(rgb):
        if digits := _best_digits(grey, judge):
            lines = lines_of(np.array([digit.box for digit in digits]))
            return [[digits[index] for index in line] for line in lines]
    return []


def _greys(rgb: Array) -> Iterator[Array]:
    """The brightness; and then one colour, if the ink may differ from the paper only in hue."""
    red, green, blue = np.moveaxis(rgb, 2, 0)
    grey = ((red.astype(np.uint16) + green + blue) // 3).astype(np.uint8)
    yield grey
    spreads = rgb[::3, ::3].std(axis=(0, 1))
    if spreads.max() > 2 * grey[::3, ::3].std():
        yield np.ascontiguousarray(rgb[..., spreads.argmax()])


def _best_digits(grey: Array, judge: Judge) -> list[Mark]:
    best: list[Mark] = []
    to_beat = 0.0
    for readings in _readings(grey):
        for reading in readings:
            marks = find_marks(reading.ink)
            if total_weight(marks) <= to_beat:
                break
            pieces = without_clutter(marks, reading, judge)
            if total_weight(pieces) > to_beat:
                digits = digits_in(pieces, reading, judge)
                if (merit := _merit(digits, judge)) > to_beat:
                    best, to_beat = digits, LEAD * merit
                pieces = digits
            if judge.is_exhausted:
                return best
            if _is_most_of(pieces, marks):
                break  # no lines are left to take out, and the digits' own strokes would go next
    return best


def _is_most_of(kept: list[Mark], marks: list[Mark]) -> bool:
    """Whether little ink was left out, and nothing as large as a table."""
    if total_weight(kept) < 0.9 * total_weight(marks):
        return False
    return max(mark.size for mark in marks) < 2 * max(mark.size for mark in kept)


def _readings(grey: Array) -> Iterator[Iterator[Reading]]:
    """For each ink that the picture may have, the ways to read it."""
    for ink in possible_inks(grey):
        yield _with_fewer_lines(ink)
    for ink in two_tones(grey):
        yield iter([Reading(ink, np.zeros_like(grey), is_tight=True)])


def _with_fewer_lines(ink: Ink) -> Iterator[Reading]:
    """The ink without the lines that cross the picture, and then without ever shorter ones."""
    height, width = ink.amount.shape
    for length in (np.inf, max(height, width) / 4, max(height, width) / 10):
        if length >= 50:
            ruling = find_ruling(ink.amount, min(length, 0.9 * width), min(length, 0.9 * height))
            rest = without_ruling(ink.amount, ruling)
            yield Reading(replace(ink, amount=rest, tallest=min(length, ink.tallest)), ruling)


def _merit(digits: list[Mark], judge: Judge) -> float:
    """How much writing they hold. A mark counts for less if it is no digit, or a mere line."""
    return sum(
        digit.weight
        * (0.3 + 0.7 * float(sigmoid(np.array(judge.score(digit)))))
        / (2 if digit.is_straight else 1)
        for digit in digits
    )
