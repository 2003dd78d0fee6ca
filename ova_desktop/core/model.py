"""A trained digit reader, and its answer to one image."""

from dataclasses import dataclass

import numpy as np

from .arrays import SIDE, Images, Matrix, Vector, as_array
from .cost import sigmoid
from .dataset import Dataset, Source, Stamp, checked_images
from .errors import InputError, within_memory
from .evaluation import Evaluation
from .features import FEATURES
from .one_vs_all import Fit
from .parallel import blocks
from .solvers import SolverOptions
from .watch import UNWATCHED, Watch

CLOSE = 2.5  # a smaller lead over the runner-up's score is "not sure"


@dataclass(frozen=True, kw_only=True)
class Settings(SolverOptions):
    """Everything that decides a model, apart from its samples."""

    features: str = "strokes"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.features not in FEATURES:
            raise InputError(f"Features must be {' or '.join(FEATURES)}, not {self.features!r}.")


@dataclass(frozen=True, eq=False)
class Answer:
    """Each classifier's score for one image. The probabilities need not sum to 1."""

    classes: Vector
    scores: Vector

    @property
    def digit(self) -> int:
        return int(self.classes[self.scores.argmax()])

    @property
    def probabilities(self) -> Vector:
        return sigmoid(self.scores)

    @property
    def doubt(self) -> str:
        """Why the model is not sure, or "" if it is."""
        second, best = self.scores.argsort()[-2:]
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
class Model:
    fit: Fit
    settings: Settings
    trained_on: tuple[Stamp, ...]
    training_accuracy: float  # on the real samples that it was trained on
    evaluation: Evaluation | None = None  # held-out results for those samples, once known

    def scores(self, images: Images, watch: Watch = UNWATCHED) -> Matrix:
        """z for each of (m, 20, 20) images and each of `fit.classes`."""
        images, extract = checked_images(images), FEATURES[self.settings.features].extract
        scores = np.empty((len(images), len(self.fit.classes)))
        for rows in blocks(len(images), 10_000):
            scores[rows] = self.fit.scores(extract(images[rows], watch.quiet()))
        return scores

    @within_memory()
    def predict(self, images: Images) -> Vector:
        return self.fit.winners(self.scores(images))

    def answer(self, image: Matrix) -> Answer:
        return Answer(self.fit.classes, self.scores(_as_batch(image))[0])

    def explain(self, image: Matrix, digit: int) -> Explanation:
        """Which ink counts for and against `digit`."""
        if digit not in self.fit.classes:
            raise InputError(f"This model was not trained on the digit {digit}.")
        theta = self.fit.theta[self.fit.classes == digit][0]
        (image,) = _as_batch(image)
        cells = FEATURES[self.settings.features].contributions(image, theta[1:])
        return Explanation(cells, float(theta[0]))

    def learned_from(self, data: Dataset) -> bool:
        return data.stamp in self.trained_on

    def held_out_scores(self, data: Dataset) -> Matrix | None:
        """Scores for `data` from the folds that did not see it, if it was cross-validated."""
        start = 0
        for stamp in self.trained_on:
            if self.evaluation is not None and stamp.source is not Source.GENERATED:
                if stamp == data.stamp:
                    return self.evaluation.scores[start : start + stamp.size]
                start += stamp.size
        return None


def _as_batch(image: Matrix) -> Images:
    image = as_array(image, "The image", np.float32)
    if image.shape != (SIDE, SIDE):
        raise InputError(f"The image must be shaped ({SIDE}, {SIDE}), not {image.shape}.")
    return checked_images(image[None])
