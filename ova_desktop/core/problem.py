"""Several data sets as one training problem: a matrix, its labels and its samples' weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Matrix, Vector
from .dataset import Dataset, Fingerprint, Source
from .errors import InputError
from .features import FEATURES
from .one_vs_all import Fit, one_vs_all, scores
from .parallel import one_blas_thread
from .record import Record
from .settings import Settings
from .watch import Watch

GENERATED_WEIGHT = 0.25  # enough to learn their shapes, too little to outvote real handwriting
TAUGHT_WEIGHT = 100.0  # what one of the user's drawings counts for, while they are few
TAUGHT_TOTAL = 3000.0  # and what all of them together count for at most, once they are many


def sample_weight(data: Dataset) -> float:
    if data.source is Source.MINE:
        return float(np.clip(TAUGHT_TOTAL / len(data), 1, TAUGHT_WEIGHT))
    return GENERATED_WEIGHT if data.source is Source.GENERATED else 1.0


def feature_table(data: Dataset, features: str, watch: Watch) -> Matrix:
    return FEATURES[features].extract(data.images, watch)


@dataclass(frozen=True, eq=False)
class Problem:
    X: Matrix
    y: Vector
    weights: Vector
    real: int  # how many rows a person wrote. They come first, and the generated ones after
    identities: Vector  # equal for copies of one image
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
        return cls(
            X=tables[0] if len(tables) == 1 else np.concatenate(tables),
            y=y,
            weights=np.repeat([sample_weight(part) for part in parts], sizes),
            real=sum(len(part) for part in parts if part.source is not Source.GENERATED),
            identities=np.concatenate([part.identities for part in parts]),
            trained_on=tuple(part.fingerprint for part in parts),
        )

    def fit(self, settings: Settings, watch: Watch, rows: Vector | slice = slice(None)) -> Fit:
        return one_vs_all(self.X[rows], self.y[rows], self.weights[rows], settings, watch)

    def scores(self, fit: Fit, rows: Vector | slice) -> Matrix:
        with one_blas_thread():  # or BLAS's threads would spin on, and slow the next fit
            return scores(fit.theta, self.X[rows])

    def accuracy(self, fit: Fit, rows: Vector | slice) -> float:
        return float(np.mean(fit.classes[self.scores(fit, rows).argmax(axis=1)] == self.y[rows]))

    def record(self, fit: Fit, settings: Settings) -> Record:
        return Record(fit, settings, self.trained_on, self.accuracy(fit, slice(self.real)))
