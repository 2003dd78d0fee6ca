"""What a model makes of every sample in a data set, for the grid and the nearest samples."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PyQt6.QtCore import QObject, pyqtSignal

from ..core.arrays import Matrix, Vector
from ..core.cost import sigmoid
from ..core.dataset import Dataset
from ..core.features import FEATURES
from ..core.one_vs_all import scores
from ..core.parallel import one_blas_thread
from ..core.watch import UNWATCHED, Watch
from ..files.model import Model
from .feature_cache import FeatureCache
from .jobs import Jobs, Lane, Task, Turn
from .state import State

SCORE = Task(Lane.SCORING, Turn.FOLLOW)


@dataclass(frozen=True, eq=False)
class Predictions:
    """One model's verdict on each sample of one data set."""

    model: Model
    data: Dataset
    held_out: bool  # whether they come from folds that never saw these samples
    digits: Vector
    confidence: Vector
    suspicion: Vector  # how far the best other digit's score is ahead of the label's
    features: Matrix
    half_squares: Vector  # |x|² / 2 for each row of `features`

    @classmethod
    def of(cls, model: Model, data: Dataset, X: Matrix) -> "Predictions":
        held_out = model.record.held_out_scores(data)
        z = scores(model.theta, X) if held_out is None else held_out.astype(float)
        suspicion = np.zeros(len(data))
        if data.labels is not None:
            own = model.classes == data.labels[:, None]
            suspicion = np.where(own, -np.inf, z).max(axis=1) - (own * z).sum(axis=1)
        return cls(
            model=model,
            data=data,
            held_out=held_out is not None,
            digits=model.winners(z),
            confidence=sigmoid(z.max(axis=1)),
            suspicion=suspicion,
            features=X,
            half_squares=np.einsum("ij,ij->i", X, X) / 2,
        )


class Scoring(QObject):
    """Keeps predictions for every open data set up to date with the current model."""

    changed = pyqtSignal()

    def __init__(self, state: State, jobs: Jobs, cache: FeatureCache) -> None:
        super().__init__(state)
        self._state, self._jobs, self._cache = state, jobs, cache
        self._latest: list[Predictions] = []
        state.model_changed.connect(self._score)
        state.samples_changed.connect(self._score)

    def latest(self, data: Dataset) -> Predictions | None:
        """For a moment after the model changes, these are still the earlier model's."""
        return next((each for each in self._latest if each.data is data), None)

    def nearest(self, image: Matrix, count: int) -> list[tuple[Dataset, int]]:
        """The model's training samples whose features are closest to the image's, nearest first."""
        model = self._state.model
        name = model.features
        x = FEATURES[name].extract(np.asarray(image, np.float32)[None], UNWATCHED)[0]
        found = []
        for each in self._latest:
            if each.model.features == name and model.record.learned_from(each.data):
                distance = each.half_squares - np.dot(each.features, x)  # up to a constant
                closest = distance.argpartition(min(count, len(distance)) - 1)[:count]
                found += [(distance[row], each.data, int(row)) for row in closest]
        return [(data, row) for _, data, row in sorted(found, key=lambda near: near[0])[:count]]

    def _score(self) -> None:
        model, table = self._state.model, self._cache.table
        sets = [data for data in self._state.samples.values() if len(data)]

        def work(watch: Watch) -> Iterator[list[Predictions]]:
            tables = {data: table(data, model.features, watch.quiet()) for data in sets}
            with one_blas_thread():
                found = [Predictions.of(model, data, X) for data, X in tables.items()]
            yield found

        if self._state.has_samples:
            self._jobs.start(SCORE, work, self._take)

    def _take(self, found: list[Predictions]) -> None:
        self._latest = found
        self.changed.emit()
