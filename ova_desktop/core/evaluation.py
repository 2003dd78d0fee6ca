"""Held-out predictions, and the figures that follow from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class Evaluation:
    """One row for each real sample, scored by a model that never saw it."""

    classes: Vector
    labels: Vector
    scores: Matrix
    folds: Vector  # the fold in which each sample was held out

    @cached_property
    def predictions(self) -> Vector:
        return self.classes[self.scores.argmax(axis=1)]

    @property
    def fold_count(self) -> int:
        return int(self.folds.max()) + 1

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predictions == self.labels))

    @property
    def margin(self) -> float:
        """The accuracy's uncertainty: how far its 95% Wilson interval reaches from it."""
        m, p, z = len(self.labels), self.accuracy, 1.96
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
