"""A 20×20 picture of what each classifier looks for: positive where ink counts for its digit.

On pixels that is simply its weights. Weights on stroke features make no readable picture, so those
classifiers show a pattern instead: the covariance of each pixel with the classifier's score, over
samples in which its digit counts for as much as all the others. The pattern is linear in θ.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import DIGITS, SIDE, Array, Images, Matrix, Vector
from .classifier import Classifier

MAX_SAMPLES = 5000
WEIGHT_REACH = 3.0  # the colour scale of weights ends at this many times a typical one
PATTERN_REACH = 2.4  # patterns share one scale, so they fade as a strong λ shrinks the weights


@dataclass(frozen=True, eq=False)
class Portraits:
    classes: Vector
    pictures: Images
    limits: Vector  # where each picture's colour scale ends
    are_weights: bool  # or else patterns

    def shades(self, index: int) -> Matrix:
        """One picture, from −1 to 1."""
        return (self.pictures[index] / self.limits[index]).clip(-1, 1)


@dataclass(frozen=True, eq=False)
class Portraitist:
    """What one set of samples says about one kind of features. It then draws any θ at once."""

    ink: Vector  # each pixel's share of all the ink
    covariances: Array | None  # (digits, pixels, features); None where the features are pixels

    @classmethod
    def of(cls, images: Images, labels: Vector, X: Matrix, features: str) -> "Portraitist":
        some = np.random.default_rng(0).permutation(len(X))[:MAX_SAMPLES]
        pixels, labels, X = images[some].reshape(len(some), -1), labels[some], X[some]
        ink = pixels.clip(min=0).sum(axis=0) + 1e-9
        if features == "pixels":
            return cls(ink / ink.sum(), None)
        # With a column of ones on each side, one product holds the sums and the count as well.
        pixels, X = (np.pad(each, ((0, 0), (1, 0)), constant_values=1) for each in (pixels, X))
        own = np.array([pixels[labels == digit].T.dot(X[labels == digit]) for digit in DIGITS])
        means = sum(sums / sums[:, :1, :1].clip(min=1) for sums in (own, own.sum(axis=0) - own))
        means = np.asarray(means) / 2
        return cls(ink / ink.sum(), means[:, 1:, 1:] - means[:, 1:, :1] * means[:, :1, 1:])

    def draw(self, classifier: Classifier) -> Portraits:
        classes, weights = classifier.classes, classifier.theta[:, 1:]
        if self.covariances is None:
            # A weak λ puts huge weights on the rim, where there is hardly any ink. Counting each
            # pixel by its ink keeps them from setting the scale, and bleaching all the rest.
            limits = (WEIGHT_REACH * np.abs(weights) @ self.ink).clip(min=1e-30)
            return Portraits(classes, weights.reshape(-1, SIDE, SIDE), limits, are_weights=True)
        rows = zip(classes, weights.astype(np.float32), strict=True)
        patterns = np.array([np.einsum("pf,f", self.covariances[k], row) for k, row in rows])
        limits = np.full(len(classes), PATTERN_REACH)
        return Portraits(classes, patterns.reshape(-1, SIDE, SIDE), limits, are_weights=False)
