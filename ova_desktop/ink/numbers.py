"""Cut the strokes on the canvas into the digits of a number.

Strokes that cross, or lie one above the other, stay together as a clump. Of all the ways to cut
the row of clumps into runs, the best is found by dynamic programming: each run should read as a
digit, and be shaped and spaced like one.
"""

from functools import lru_cache

import numpy as np

from ..core.arrays import Array, Matrix
from ..core.classifier import Classifier
from .strokes import render_framed

# Lengths are in heights of the whole drawing, and costs in units of log-probability.
TANGLED = 0.25  # strokes that overlap sideways by more than this are never parted
LONGEST_RUN = 4  # clumps in one digit
CUT = 3.0  # the cost of each digit, so that a tie goes to fewer
SHORT, WIDE = 0.7, 1.1  # a digit should be taller than the one, and narrower than the other
TALL, TWIN = 0.78, 5.5  # and the cost of two clumps in one digit that are both this tall
WORST_READING = 8.0


def split(path: Array, judge: Classifier) -> list[Array]:
    """Each digit's part of `path`, from left to right. `judge` should know non-digits."""
    height = max(np.ptp(path[..., 1]), 1e-9)
    clumps = _clumps(path, height)
    if len(clumps) == 1:
        return [path]
    if np.ptp(path[..., 0]) > 1.5 * height:  # surely a number, and its line may wander
        height = max(1e-9, *(np.ptp(clump[..., 1]) for clump in clumps))
    spans = np.array([_span(clump) for clump in clumps]) / height
    is_tall = np.array([np.ptp(clump[..., 1]) > TALL * height for clump in clumps])
    best: list[tuple[float, list[Array]]] = [(0, [])]  # for the first 0, 1, 2, … clumps
    for end in range(1, len(clumps) + 1):
        options = []
        for start in range(max(0, end - LONGEST_RUN), end):
            run, (before, digits) = np.concatenate(clumps[start:end]), best[start]
            cost = CUT + _shape_cost(spans, start, end, np.ptp(run[..., 1]) / height)
            cost += TWIN * max(0, is_tall[start:end].sum() - 1)
            if start == end - 1 or cost < CUT + 3 * WORST_READING:
                options.append(
                    (before + cost + _reading_cost(run.tobytes(), judge), [*digits, run])
                )
        best.append(min(options, key=lambda option: option[0]))
    return best[-1][1] if len(best[-1][1]) > 1 else [path]


def _span(path: Array) -> tuple[float, float]:
    return path[..., 0].min(), path[..., 0].max()


def _clumps(path: Array, height: float) -> list[Array]:
    lifts = np.flatnonzero(np.abs(path[1:, 0] - path[:-1, 1]).max(axis=1) > 1e-6) + 1
    clumps: list[Array] = []
    for stroke in sorted(np.split(path, lifts), key=lambda stroke: _span(stroke)[0]):
        (left, right), reach = _span(stroke), _span(clumps[-1])[1] if clumps else -np.inf
        if right <= reach or reach - left > TANGLED * height:
            clumps[-1] = np.concatenate([clumps[-1], stroke])
        else:
            clumps.append(stroke)
    return clumps


def _shape_cost(spans: Matrix, start: int, end: int, height: float) -> float:
    """For being short or wide, for a gap inside, and for overlapping the digit before."""
    gaps = spans[1:, 0] - spans[:-1, 1]
    width, overlap = spans[end - 1, 1] - spans[start, 0], -gaps[start - 1] if start else 0
    inner_gap = gaps[start : end - 1].clip(min=0).sum()
    return float(
        40 * max(0, SHORT - height)
        + 10 * max(0, width - WIDE)
        + 30 * inner_gap
        + 40 * max(0, overlap)
    )


@lru_cache(maxsize=128)  # while the pen moves, only the runs with its stroke are new
def _reading_cost(run: bytes, judge: Classifier) -> float:
    image = render_framed(np.frombuffer(run).reshape(-1, 2, 2))[0]
    return min(float(np.logaddexp(0, -judge.answer(image).scores.max())), WORST_READING)
