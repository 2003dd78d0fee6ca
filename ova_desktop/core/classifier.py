"""A digit reader: weights and the features that they apply to, however they were found."""

from dataclasses import dataclass

import numpy as np

from .arrays import Images, Matrix, Vector, is_blank
from .checks import checked_image, checked_images
from .cost import sigmoid
from .errors import InputError, within_memory
from .features import FEATURES
from .one_vs_all import scores
from .parallel import blocks
from .watch import UNWATCHED

CLOSE = 2.0  # a smaller lead over the runner-up's score is "not sure"


@dataclass(frozen=True, eq=False)
class Answer:
    """Each classifier's score for one image. The probabilities need not sum to 1."""

    classes: Vector
    scores: Vector
    is_blank: bool = False  # the image is, so that the scores are only the intercepts

    @property
    def digit(self) -> int:
        return int(self.classes[self.scores.argmax()])

    @property
    def probabilities(self) -> Vector:
        return sigmoid(self.scores)

    @property
    def confidence(self) -> float:
        return float(self.probabilities.max())

    @property
    def doubt(self) -> str:
        """Why the model is not sure, or "" if it is."""
        second, best = self.scores.argsort()[-2:]
        if self.is_blank:
            return "it is blank"
        if self.scores[best] < 0:
            return "every classifier says no"
        if self.scores[best] - self.scores[second] < CLOSE:
            return f"it could be {self.classes[second]}"
        return ""


@dataclass(frozen=True, eq=False)
class Explanation:
    """`contributions.sum() + intercept` is the digit's score."""

    contributions: Matrix  # (20, 20): positive where the ink counts for the digit
    intercept: float


@dataclass(frozen=True, eq=False)
class Classifier:
    classes: Vector  # the digits that it knows, in order
    theta: Matrix  # a row for each of them, intercept first
    features: str  # a key of FEATURES

    @within_memory()
    def scores(self, images: Images) -> Matrix:
        """z for each of (m, 20, 20) images and each of `classes`."""
        images, extract = checked_images(images), FEATURES[self.features].extract
        z = np.empty((len(images), len(self.classes)))
        for rows in blocks(len(images), 10_000):  # so that few features are in memory at once
            z[rows] = scores(self.theta, extract(images[rows], UNWATCHED))
        return z

    def winners(self, scores: Matrix) -> Vector:
        return self.classes[scores.argmax(axis=1)]

    def predict(self, images: Images) -> Vector:
        return self.winners(self.scores(images))

    def answer(self, image: Matrix) -> Answer:
        return self.answers(checked_image(image)[None])[0]

    def answers(self, images: Images) -> list[Answer]:
        rows = zip(self.scores(images), is_blank(np.asarray(images)).tolist(), strict=True)
        return [Answer(self.classes, *row) for row in rows]

    def explain(self, image: Matrix, digit: int) -> Explanation:
        """Which ink counts for and against `digit`."""
        if digit not in self.classes:
            raise InputError(f"This model was not trained on the digit {digit}.")
        theta = self.theta[self.classes == digit][0]
        cells = FEATURES[self.features].contributions(checked_image(image), theta[1:])
        return Explanation(cells, float(theta[0]))
