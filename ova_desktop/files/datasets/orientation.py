"""Files do not say which way up their images are, so a bundled model reads some and tells."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...core.arrays import DIGITS, Images, Vector
from ...core.classifier import Classifier
from ...core.dataset import Dataset
from ..bundled import ORIENTATION_FILE
from ..text import counted

LOOKED_AT = 200
WEIGHT = 4.0  # in units of score: what a label that agrees counts for
CONVINCING = 4.0  # with a smaller lead in all, the other way round is possible


@dataclass(frozen=True)
class Orientation:
    by_column: bool
    labelling: int  # which of the possible ones fits
    doubt: str


@cache
def _judge() -> Classifier:
    """Like the default model, but trained to say no to every digit that is transposed."""
    return Classifier(np.array(DIGITS), np.load(ORIENTATION_FILE).astype(float), "strokes")


def _some(count: int) -> Vector:
    return np.random.default_rng(0).permutation(count)[:LOOKED_AT]


def orient(images: Images, labellings: list[Vector], usually_by_column: bool) -> Orientation:
    """The likelier way round. The format's usual one stands if they read as digits neither way."""
    rows = _some(len(images))
    ways = images[rows], images[rows].transpose(0, 2, 1)
    scores = [_judge().scores(way) for way in ways]
    digits = [z.argmax(axis=1) for z in scores]
    agreed = np.array([[np.sum(read == y[rows]) for y in labellings] or [0] for read in digits])
    evidence = np.max(scores, axis=2).sum(axis=1) + WEIGHT * agreed.max(axis=1)
    best, usual = int(np.argmax(evidence)), int(usually_by_column)
    is_few = len(rows) < CONVINCING  # too few to tell odd digits from other symbols
    are_digits = is_few or np.mean(scores[best].max(axis=1) > 0) >= 0.7
    is_clear = are_digits and abs(evidence[1] - evidence[0]) > max(CONVINCING, len(rows))
    way = best if is_clear or is_few else usual
    doubt = ""
    if not is_clear and (digits[0] != digits[1]).any():
        doubt = (
            "It is not clear whether the pixels run by row or by column. They were read by "
            f"{'column' if way else 'row'}"
        )
        doubt += f"; the other way, it is {digits[1 - way][0]}." if len(rows) == 1 else "."
    labelling = int(agreed[way].argmax()) if agreed[way].max() > 0.6 * len(rows) else 0
    return Orientation(bool(way), labelling, doubt)


def warning_about(data: Dataset) -> str:
    """A warning if the images do not read as the digits that they should be, or else ""."""
    inked, found = np.flatnonzero(~data.blank), []
    rows = inked[_some(len(inked))]
    scores = _judge().scores(data.images[rows])
    if data.labels is None:
        if np.sum(scores.max(axis=1) > 0) < 0.7 * len(rows):
            found += ["Many images do not look like digits: they may be on their side or inverted."]
    elif np.sum(scores.argmax(axis=1) == data.labels[rows]) < 0.6 * len(rows):
        found += [
            "Many images do not look like their labels: they may be on their side or inverted, "
            "or the labels may be wrong."
        ]
    if blanks := len(data) - len(inked):
        found += [
            f"It has {counted(blanks, 'blank image')}, the first being sample "
            f"{data.blank.argmax()}."
        ]
    return " ".join(found)
