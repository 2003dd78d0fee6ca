"""Decide which of the marks in one reading of a picture are its writing."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Array
from .clutter import around, at_edge, is_clutter, is_linework, is_mesh, is_patch_of_paper, is_rim
from .grouping import joined, separated
from .judge import SURE, Judge
from .marks import Mark, total_weight, usual
from .paper import MIN_CONTRAST, Ink

BOLD = 150  # a contrast, of 255, that no shadow or ruled line has


@dataclass(frozen=True, eq=False)
class Reading:
    """One guess at what the ink of a picture is."""

    ink: Ink
    ruling: Array  # the lines that were taken out of the ink
    is_tight: bool = False  # whether it supposes that the picture is cropped to the writing

    @property
    def shape(self) -> tuple[int, ...]:
        return self.ruling.shape


def without_clutter(marks: list[Mark], reading: Reading, judge: Judge) -> list[Mark]:
    """The marks that could be pieces of writing."""
    shape = reading.shape
    if not reading.is_tight:
        marks = [m for m in marks if not is_clutter(m, reading.ink.picture, reading.ruling)]
        edges = [m for m in marks if m.contrast < BOLD and is_linework(m, shape)]
        marks = [m for m in marks if m not in edges or judge.evidence(m) > SURE]
    elif 0.7 < shape[0] / shape[1] < 2:  # in a strip, a stroke along the edge may well be a 1
        marks = [m for m in marks if not is_rim(m, shape)]
    strokes = [m for m in marks if m.size >= 6 and m.length > 1.8 * m.pen]
    if not strokes:
        return []
    inner = [m for m in strokes if not at_edge(m, shape)] or strokes
    contrast = min(usual(strokes, lambda m: m.contrast), usual(inner, lambda m: m.contrast))
    return [m for m in marks if m.contrast > 0.35 * contrast]


def digits_in(pieces: list[Mark], reading: Reading, judge: Judge) -> list[Mark]:
    """The marks that are evidently writing, and the others that are like them."""
    smallest = max(6, max(reading.shape) / 150)
    marks = [m for m in joined(pieces, judge) if smallest <= m.height < reading.ink.tallest]
    judge.answers(marks)  # far faster together than one by one
    marks = [m for m in marks if _is_penned(m, judge)]
    marks = [part for m in marks for part in separated(m, judge, in_company=len(marks) > 1)]
    others = np.maximum(reading.ink.amount, reading.ruling)  # all the ink that is not theirs
    for left, top, right, bottom in (m.box for m in marks):
        inside = np.s_[max(0, top - 3) : bottom + 3, max(0, left - 3) : right + 3]
        others[inside] = reading.ruling[inside]
    evident = [m for m in marks if _is_evident(m, reading, others, judge)]
    if not evident:
        return []
    sure = [m for m in evident if judge.score(m) > 0 and not m.is_straight]
    hand = _Hand.of(sure if total_weight(sure) > 0.2 * total_weight(evident) else evident)
    return [m for m in marks if [m] == evident or hand.wrote(m, reading, judge)]


def _is_penned(mark: Mark, judge: Judge) -> bool:
    """Whether it is neither a dash, a mesh nor a blot, such as a full stop or a punched hole."""
    is_dash = mark.is_straight and mark.width > 2 * mark.height
    is_blot = mark.slimness < (5.5 if judge.score(mark) > 0 and not judge.is_one(mark) else 9)
    return not (is_dash or is_blot or is_mesh(mark))


def _is_evident(mark: Mark, reading: Reading, others: Array, judge: Judge) -> bool:
    """Whether it is writing even if nothing else in the picture is."""
    height, width = reading.shape
    is_digit = judge.score(mark) > 0 and not mark.is_straight
    if reading.is_tight:
        spans = mark.height > 0.8 * height or mark.width > 0.8 * width
        return spans and (height > 2 * width or is_digit)
    if mark.contrast > BOLD:
        return True
    is_dust = mark.wholeness < 0.35 or mark.size < max(12, 700 / mark.contrast)
    on_lines = np.mean(reading.ruling[mark.y, mark.x] > 0.25 * mark.ink)
    if is_dust or (on_lines > 0.75 and mark.contrast < BOLD / 2):
        return False
    if is_patch_of_paper(mark, reading.ink.picture):
        return False
    is_plain_digit = is_digit and mark.wholeness > 0.8 and not judge.is_one(mark)
    if at_edge(mark, reading.shape):
        is_pen_stroke = (
            mark.wholeness > 0.6 and mark.pen < mark.size / 8 and mark.contrast > BOLD / 2
        )
        if mark.is_straight or not (is_plain_digit or is_pen_stroke):
            return False
    lines_nearby = np.percentile(around(mark, others), 96)
    if is_plain_digit and judge.score(mark) > SURE:
        return bool(mark.contrast > np.clip(2 * lines_nearby, 1.3 * MIN_CONTRAST, 3 * MIN_CONTRAST))
    return bool(mark.contrast > max(2 * MIN_CONTRAST, lines_nearby))


@dataclass(frozen=True)
class _Hand:
    """What the writing in a picture is usually like."""

    height: float
    contrast: float
    pen: float

    @classmethod
    def of(cls, marks: list[Mark]) -> "_Hand":
        return cls(
            usual(marks, lambda m: m.height),
            usual(marks, lambda m: m.contrast),
            usual(marks, lambda m: m.pen),
        )

    def wrote(self, mark: Mark, reading: Reading, judge: Judge) -> bool:
        """The less a mark is a digit by its own shape, the more it must be like the others."""
        size, shade = mark.height / self.height, mark.contrast / self.contrast
        if at_edge(mark, reading.shape):
            is_alike = 0.7 < size < (1.3 if mark.is_straight else 2) and shade > 0.6
            is_credible = reading.is_tight or judge.score(mark) > 0
            return is_alike and is_credible and 0.4 < mark.pen / self.pen < 2
        if judge.evidence(mark) > SURE and mark.wholeness > 0.6:
            return size > 0.3 and shade > 0.35
        return 0.5 < size < 2.5 and shade > 0.55 and mark.pen < 3 * self.pen
