"""The feature sets: the numbers x that the classifiers see for an image."""

from collections.abc import Callable
from dataclasses import dataclass

from . import stroke_features
from .arrays import SIDE, Images, Matrix, Vector
from .dataset import Dataset
from .watch import Watch


@dataclass(frozen=True)
class FeatureSet:
    count: int
    extract: Callable[[Images, Watch], Matrix]
    contributions: Callable[[Matrix, Vector], Matrix]  # (image, weights) → each cell's part of x·θ


FEATURES = {
    "strokes": FeatureSet(
        stroke_features.COUNT, stroke_features.extract, stroke_features.contributions
    ),
    "pixels": FeatureSet(
        SIDE**2,
        lambda images, watch: images.reshape(len(images), SIDE**2),
        lambda image, weights: image * weights.reshape(SIDE, SIDE),
    ),
}


def feature_table(data: Dataset, features: str, watch: Watch) -> Matrix:
    return FEATURES[features].extract(data.images, watch)
