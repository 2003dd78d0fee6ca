"""Make the computer-drawn samples: many candidates, of which only the hardest are kept.

A sample that the model already reads with confidence adds almost nothing to the gradient. So a few
thousand well-chosen ones teach it nearly what all the candidates would, and retraining stays quick.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy import ndimage

from ..core.arrays import DIGITS, NO_DIGIT, SIDE, Matrix
from ..core.dataset import Dataset, Source
from ..core.features import feature_table
from ..core.one_vs_all import scores
from ..core.problem import Problem
from ..core.settings import Settings
from ..core.watch import UNWATCHED
from . import letterforms, non_digits

ILLEGIBLE = 3.5  # a candidate with a larger loss is more likely spoilt than hard


def candidates(digits: Dataset, per_digit: int = 6000, seed: int = 0) -> Dataset:
    """Letterforms, a quarter as many bent copies of real digits, and a thirtieth of non-digits."""
    rng, each = np.random.default_rng(seed), per_digit // 12
    rows = rng.integers(len(digits), size=10 * per_digit // 4)
    makers = (non_digits.scribble, non_digits.pair, non_digits.on_its_side)
    images: list[ArrayLike] = [
        *(letterforms.generate(digit, per_digit, rng) for digit in DIGITS),
        [_bent(image, rng) for image in digits.images[rows]],
        letterforms.generate(NO_DIGIT, each, rng),
        [letterforms.rendered(make(rng), rng) for make in makers for _ in range(each)],
    ]
    labels = [np.repeat(DIGITS, per_digit), digits.known_labels[rows], np.full(4 * each, NO_DIGIT)]
    as_stored = np.rint(np.concatenate(images, dtype=np.float32) * 255) / 255
    return Dataset(as_stored, np.concatenate(labels), source=Source.GENERATED)


def hardest(pool: Dataset, digits: Dataset, rounds: int = 14, per_round: int = 550) -> Dataset:
    """Begin with a few at random, and keep adding those on which the model so far does worst."""
    X, labels = feature_table(pool, "strokes", UNWATCHED), pool.known_labels
    chosen = np.random.default_rng(0).permutation(len(pool))[: 2 * per_round]

    def subset() -> Dataset:
        rows = chosen[np.argsort(labels[chosen], kind="stable")]
        return Dataset(pool.images[rows], labels[rows], source=Source.GENERATED)

    for _ in range(rounds):
        fit = Problem.of([digits, subset()], "strokes", UNWATCHED).fit(Settings(), UNWATCHED)
        z = scores(fit.theta, X)
        loss = (np.logaddexp(0, z) - (labels[:, None] == fit.classes) * z).sum(axis=1)
        loss[chosen] = loss[loss > ILLEGIBLE] = -np.inf
        chosen = np.r_[chosen, loss.argsort()[-per_round:]]
    return subset()


def _bent(image: Matrix, rng: Generator) -> Matrix:
    """The same digit, turned, widened and warped a little."""
    turn, width, middle = rng.normal(0, 0.12), np.exp(rng.normal(0, 0.15)), (SIDE - 1) / 2
    matrix = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) * (1, width)
    places = np.tensordot(matrix, np.indices(image.shape) - middle, 1) + middle
    places += ndimage.gaussian_filter(rng.normal(0, 7, places.shape), (0, 3, 3))
    return ndimage.map_coordinates(image, places, order=1).clip(0, 1)
