"""From data sets to a model."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from .arrays import Matrix, Vector
from .dataset import Dataset, Source, Stamp
from .errors import InputError
from .features import FEATURES
from .model import Model, Settings
from .one_vs_all import Fit, Kept, fit_checked
from .parallel import blocks, one_blas_thread
from .watch import Watch

GENERATED_WEIGHT = 0.25  # enough to learn their shapes, too little to outvote real handwriting
TAUGHT_WEIGHT = 100.0  # what one of the user's drawings counts for, while they are few
TAUGHT_TOTAL = 3000.0  # and what all of them together count for at most, once they are many
BLOCK = 1024  # rows between two looks at the cancel flag


def sample_weight(data: Dataset) -> float:
    if data.source is Source.MINE:
        return float(np.clip(TAUGHT_TOTAL / len(data), 1, TAUGHT_WEIGHT))
    return GENERATED_WEIGHT if data.source is Source.GENERATED else 1.0


def feature_table(data: Dataset, features: str, watch: Watch) -> Matrix:
    return FEATURES[features].extract(data.images, watch)


@dataclass(frozen=True, eq=False)
class Problem:
    """The samples of several data sets as one matrix."""

    X: Matrix
    y: Vector
    weights: Vector
    real: Vector  # true for the rows that a person wrote
    identities: Vector  # equal for copies of one image
    stamps: tuple[Stamp, ...]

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
        pieces = (each[rows] for each in tables for rows in blocks(len(each), BLOCK))
        return cls(
            X=tables[0] if len(tables) == 1 else _stacked(pieces, len(y), watch),
            y=y,
            weights=np.repeat([sample_weight(part) for part in parts], sizes),
            real=np.repeat([part.source is not Source.GENERATED for part in parts], sizes),
            identities=np.concatenate([part.identities for part in parts]),
            stamps=tuple(part.stamp for part in parts),
        )

    def fit(
        self,
        settings: Settings,
        watch: Watch,
        start: Matrix | None = None,
        rows: Vector | None = None,
        kept: Kept | None = None,
    ) -> Fit:
        """Fit on the row numbers in `rows`, or on all."""
        if rows is None:
            return fit_checked(self.X, self.y, self.weights, settings, start, watch, kept)
        X = _stacked((self.X[rows[block]] for block in blocks(len(rows), BLOCK)), len(rows), watch)
        return fit_checked(X, self.y[rows], self.weights[rows], settings, start, watch, kept)

    def scores(self, fit: Fit, rows: Vector, watch: Watch) -> Matrix:
        scores = np.empty((len(rows), len(fit.classes)))
        with one_blas_thread():  # or BLAS's threads would spin on, and slow the next fit
            for block in blocks(len(rows), BLOCK):
                watch.check()
                scores[block] = fit.scores(self.X[rows[block]])
        return scores

    def accuracy(self, fit: Fit, rows: Vector, watch: Watch) -> float:
        return float(np.mean(fit.winners(self.scores(fit, rows, watch)) == self.y[rows]))


def _stacked(pieces: Iterator[Matrix], rows: int, watch: Watch) -> Matrix:
    """np.concatenate, which can be cancelled: filling fresh memory is slow for a large set."""
    first = next(pieces)
    stack, filled = np.empty((rows, first.shape[1]), first.dtype), 0
    for piece in chain([first], pieces):
        watch.check()
        stack[filled : filled + len(piece)] = piece
        filled += len(piece)
    return stack


def train(problem: Problem, settings: Settings, watch: Watch, near: Model | None = None) -> Model:
    """Fit on every row. A model `near` the result saves time, and does not change the result."""
    alike = (
        near is not None
        and near.settings.features == settings.features
        and near.fit.converged.all()
        and np.array_equal(near.fit.classes, np.unique(problem.y))
    )
    fit = problem.fit(settings, watch, near.fit.theta if near and alike else None)
    accuracy = problem.accuracy(fit, np.flatnonzero(problem.real), watch)
    return Model(fit, settings, problem.stamps, accuracy)
