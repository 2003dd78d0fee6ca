"""What the current model makes of every sample: worked out in a worker, shown in the grid."""

from collections.abc import Iterable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ..core.arrays import Matrix, Vector
from ..core.cost import sigmoid
from ..core.dataset import Dataset
from ..core.features import FEATURES
from ..core.model import Model
from ..core.training import feature_table
from ..core.watch import UNWATCHED, Watch

_tables: WeakKeyDictionary[Dataset, dict[str, Matrix]] = WeakKeyDictionary()


def kept_features(data: Dataset, features: str, watch: Watch) -> Matrix:
    """`feature_table`, computed once for as long as the data set is open."""
    tables = _tables.setdefault(data, {})
    if features not in tables:
        tables[features] = feature_table(data, features, watch)
    return tables[features]


@dataclass(frozen=True, eq=False)
class Reading:
    data: Dataset
    model: Model
    held_out: bool  # whether the predictions come from folds that never saw these samples
    predicted: Vector
    confidence: Vector
    suspicion: Vector  # how far the best other digit's score is ahead of the label's
    features: Matrix
    half_squares: Vector  # |x|² / 2 for each row of `features`

    @classmethod
    def of(cls, data: Dataset, model: Model, watch: Watch) -> "Reading":
        X, classes = kept_features(data, model.settings.features, watch), model.fit.classes
        held_out = model.held_out_scores(data)
        scores = model.fit.scores(X) if held_out is None else held_out.astype(float)
        watch.check()
        suspicion = np.zeros(len(data))
        if data.labels is not None:
            own = classes == data.labels[:, None]
            suspicion = np.where(own, -np.inf, scores).max(axis=1) - (own * scores).sum(axis=1)
        return cls(
            data=data,
            model=model,
            held_out=held_out is not None,
            predicted=model.fit.winners(scores),
            confidence=sigmoid(scores.max(axis=1)),
            suspicion=suspicion,
            features=X,
            half_squares=np.einsum("ij,ij->i", X, X) / 2,
        )


def nearest(
    readings: Iterable[Reading], model: Model, image: Matrix, count: int
) -> list[tuple[Dataset, int]]:
    """The model's training samples whose features are closest to the image's, nearest first."""
    name = model.settings.features
    x = FEATURES[name].extract(np.asarray(image, np.float32)[None], UNWATCHED)[0]
    found = []
    for reading in readings:
        if reading.model.settings.features == name and model.learned_from(reading.data):
            distance = reading.half_squares - np.dot(reading.features, x)  # up to a constant
            closest = distance.argpartition(min(count, len(distance)) - 1)[:count]
            found += [(distance[row], reading.data, int(row)) for row in closest]
    return [(data, row) for _, data, row in sorted(found, key=lambda near: near[0])[:count]]
