"""Generate marks that are no digit: scribbles, pairs of digits, and digits on their side."""

import numpy as np
from numpy.random import Generator

from ..core.arrays import NO_DIGIT, Matrix
from .letterforms import curve, forms, write


def scribble(rng: Generator) -> list[Matrix]:
    """Curves or zigzags, with too many turns to be a digit by chance."""
    size = np.array([100 * rng.uniform(0.8, 1.6), 100])
    knots = [rng.random((rng.integers(4, 8), 2)) * size for _ in range(rng.integers(2, 4))]
    return [curve(each) if rng.random() < 0.6 else each for each in knots]


def pair(rng: Generator) -> list[Matrix]:
    """Two digits side by side, which must not pass for one."""
    left, right = _digit(rng), _digit(rng)
    gap = np.concatenate(left)[:, 0].max() - np.concatenate(right)[:, 0].min() + rng.uniform(0, 35)
    return left + [stroke + np.array([gap, rng.normal(0, 6)]) for stroke in right]


def on_its_side(rng: Generator) -> list[Matrix]:
    """Never a 0, which would still be one."""
    turn = rng.choice([-1, 1])
    return [stroke[:, ::-1] * (turn, -turn) for stroke in _digit(rng, besides=0)]


def _digit(rng: Generator, besides: int = NO_DIGIT) -> list[Matrix]:
    choices = [form for form in forms() if form.digit not in (NO_DIGIT, besides)]
    return write(choices[rng.integers(len(choices))], rng)
