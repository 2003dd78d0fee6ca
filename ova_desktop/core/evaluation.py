"""Predictions for labelled samples, and the figures that follow from them."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .arrays import Matrix, Vector

UNKNOWN = -1e30  # the score of a class that a model never saw


def effective_size(identities: Vector) -> float:
    """How many independent samples a set is worth, when some are copies (Kish's formula)."""
    counts = np.unique(identities, return_counts=True)[1]
    return float(counts.sum() ** 2 / np.square(counts).sum())


@dataclass(frozen=True, eq=False)
class Results:
    """One row of scores for each sample."""

    classes: Vector
    labels: Vector
    scores: Matrix
    effective_size: float = field(kw_only=True)

    @cached_property
    def predictions(self) -> Vector:
        return self.classes[self.scores.argmax(axis=1)]

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predictions == self.labels))

    @property
    def margin(self) -> float:
        """The accuracy's uncertainty: how far its 95% Wilson interval reaches from it."""
        m, p, z = self.effective_size, self.accuracy, 1.96
        centre = (p + z**2 / (2 * m)) / (1 + z**2 / m)
        half = z * np.sqrt(p * (1 - p) / m + z**2 / (4 * m**2)) / (1 + z**2 / m)
        return float(half + abs(centre - p))

    @cached_property
    def confusion(self) -> Matrix:
        """Counts, with a row for each true class and a column for each predicted one."""
        k = len(self.classes)
        cells = np.searchsorted(self.classes, self.labels) * k + self.scores.argmax(axis=1)
        return np.bincount(cells, minlength=k * k).reshape(k, k)

    @property
    def precision(self) -> Vector:
        """Of the samples called each class, the share that are. NaN if none was."""
        return self._share_right(axis=0)

    @property
    def recall(self) -> Vector:
        """Of each class's samples, the share that were found. NaN if it has none."""
        return self._share_right(axis=1)

    def _share_right(self, axis: int) -> Vector:
        with np.errstate(invalid="ignore"):
            return np.asarray(self.confusion.diagonal() / self.confusion.sum(axis=axis))


@dataclass(frozen=True, eq=False)
class Evaluation(Results):
    """Cross-validation: each real sample is scored by a model that never saw it."""

    folds: Vector  # the fold in which each sample was held out

    @property
    def fold_count(self) -> int:
        return int(self.folds.max()) + 1


@dataclass(frozen=True, eq=False)
class Trial(Results):
    """One model, tried on a data set."""

    seen: Vector | None  # whether it was trained on each sample. None if that is not known

    @property
    def is_training_accuracy(self) -> bool:
        return self.seen is not None and bool(self.seen.all())

    @property
    def exposure(self) -> str:
        """How many of the samples the model has seen, in words."""
        if self.seen is None:
            return "which the model may have seen in training"
        if self.is_training_accuracy:
            return "all of them seen in training, so it is no fair test"
        if not self.seen.any():
            return "none of them seen in training"
        right = (self.predictions == self.labels)[~self.seen]
        return (
            f"{self.seen.sum():,} of them seen in training "
            f"({right.mean():.2%} on the other {len(right):,})"
        )

    def __str__(self) -> str:
        count = f"{len(self.labels):,} sample{'s' * (len(self.labels) != 1)}"
        return f"{self.accuracy:.2%} on {count}, {self.exposure}"
