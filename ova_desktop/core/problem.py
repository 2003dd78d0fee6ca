"""Several data sets as one training problem: a matrix, its labels and its samples' weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .arrays import NO_DIGIT, Matrix, Vector
from .dataset import Dataset, Fingerprint, Source
from .errors import InputError
from .features import feature_table
from .one_vs_all import Fit, classes_in, one_vs_all, scores
from .parallel import one_blas_thread
from .record import Record
from .settings import Settings
from .watch import Watch

GENERATED_WEIGHT = 0.25  # enough to learn their shapes, too little to outvote real handwriting
TAUGHT_WEIGHT = 100.0  # what one of the user's drawings counts for, while they are few
TAUGHT_TOTAL = 3000.0  # and what all of them together count for at most, once they are many
LONE_WEIGHT = 20.0  # for a label that no similar sample shares: just enough to be obeyed
SIMILAR = 10


def sample_weight(data: Dataset) -> float:
    if data.source is Source.MINE:
        return float(np.clip(TAUGHT_TOTAL / len(data), 1, TAUGHT_WEIGHT))
    return GENERATED_WEIGHT if data.source is Source.GENERATED else 1.0


@dataclass(frozen=True, eq=False)
class Problem:
    X: Matrix
    y: Vector
    weights: Vector
    real: int  # how many rows a person wrote. They come first, and the generated ones after
    identities: Vector  # equal for copies of one image
    seen: Matrix  # the signatures of the different real images
    trained_on: tuple[Fingerprint, ...]

    @classmethod
    def of(
        cls,
        parts: Sequence[Dataset],
        features: str,
        watch: Watch,
        table: Callable[[Dataset, str, Watch], Matrix] = feature_table,
    ) -> "Problem":
        """`table` lets a caller supply features that it has already computed."""
        for part in parts:
            if not isinstance(part, Dataset):
                raise InputError(
                    f"Training needs a Dataset, not {type(part).__name__}. "
                    "Use load_dataset(path) or Dataset(images, labels)."
                )
        parts = sorted(filter(len, parts), key=lambda part: list(Source).index(part.source))
        if all(part.source is Source.GENERATED for part in parts):
            raise InputError("There are no handwritten samples to train on.")
        sizes = [len(part) for part in parts]
        y = np.concatenate([part.known_labels for part in parts])
        tables = [table(part, features, watch.quiet()) for part in parts]
        X = tables[0] if len(tables) == 1 else np.concatenate(tables)
        weights = np.repeat([sample_weight(part) for part in parts], sizes)
        weights[_lone(X, y, np.flatnonzero(weights > LONE_WEIGHT))] = LONE_WEIGHT
        real = [part for part in parts if part.source is not Source.GENERATED]
        identities = np.concatenate([part.identities for part in parts])
        seen = np.concatenate([part.signatures for part in real])
        return cls(
            X=X,
            y=y,
            weights=weights,
            real=len(seen),
            identities=identities,
            seen=seen[np.unique(identities[: len(seen)], return_index=True)[1]],
            trained_on=tuple(part.fingerprint for part in parts),
        )

    def classes(self, rows: Vector | slice = slice(None)) -> Vector:
        return classes_in(self.y[rows][self.y[rows] != NO_DIGIT])

    def fit(self, settings: Settings, watch: Watch, rows: Vector | slice = slice(None)) -> Fit:
        X, y, weights = self.X[rows], self.y[rows], self.weights[rows]
        return one_vs_all(X, y, self.classes(rows), weights, settings, watch)

    def scores(self, fit: Fit, rows: Vector | slice) -> Matrix:
        with one_blas_thread():  # or BLAS's threads would spin on, and slow the next fit
            return scores(fit.theta, self.X[rows])

    def accuracy(self, fit: Fit, rows: Vector | slice) -> float:
        return float(np.mean(fit.classes[self.scores(fit, rows).argmax(axis=1)] == self.y[rows]))

    def record(self, fit: Fit, settings: Settings) -> Record:
        fit = replace(fit, paths=())  # fifty models' worth would be a burden
        accuracy = self.accuracy(fit, slice(self.real))
        return Record(fit, settings, self.trained_on, accuracy, self.seen)


def _lone(X: Matrix, y: Vector, rows: Vector) -> Vector:
    """Those of `rows` whose label is not that of any of the samples most like them."""
    if not len(rows):
        return rows
    with one_blas_thread():
        distances = np.einsum("ij,ij->i", X, X) / 2 - X[rows].dot(X.T)  # up to a constant a row
    distances[np.arange(len(rows)), rows] = np.inf
    count = min(SIMILAR, len(X) - 1)
    nearest = distances.argpartition(count - 1, axis=1)[:, :count]
    return rows[(y[nearest] != y[rows, None]).all(axis=1)]
