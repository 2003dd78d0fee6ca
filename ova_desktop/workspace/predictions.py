"""What the current and the pinned model make of the samples, and their classifiers' portraits."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PyQt6.QtCore import QObject, pyqtSignal

from ..core.arrays import NO_DIGIT, Matrix, Vector
from ..core.classifier import Classifier
from ..core.cost import sigmoid
from ..core.dataset import Dataset, Source
from ..core.evaluation import Trial
from ..core.features import FEATURES
from ..core.one_vs_all import scores
from ..core.parallel import one_blas_thread
from ..core.portraits import Portraits
from ..core.watch import UNWATCHED, Watch
from ..files.model import Model
from .feature_cache import FeatureCache
from .jobs import Jobs, Lane, Task, Turn
from .shelves import Shelf
from .state import State
from .training import TrainingControl

SCORE = Task(Lane.SCORING, Turn.FOLLOW)


@dataclass(frozen=True, eq=False)
class Predictions:
    """One model's verdict on each sample of one data set."""

    model: Model
    data: Dataset
    held_out: bool  # whether they come from folds that never saw these samples
    seen: Vector | None  # or else whether the model was trained on each, if that is known
    trial: Trial | None  # and its results, if they have labels
    scores: Matrix
    digits: Vector
    confidence: Vector
    suspicion: Vector  # how far the best other digit's score is ahead of the label's
    features: Matrix
    half_squares: Vector  # |x|² / 2 for each row of `features`

    @classmethod
    def of(cls, model: Model, data: Dataset, X: Matrix, *, is_test: bool) -> "Predictions":
        held_out = model.record.held_out_scores(data) if model.record and not is_test else None
        z = scores(model.theta, X) if held_out is None else held_out.astype(float)
        suspicion, trial = np.zeros(len(data)), None
        if data.source is Source.GENERATED or held_out is not None:
            seen: Vector | None = np.full(len(data), model.learned_from(data))
        elif data.labels is None:
            seen = model.has_seen(data)
        else:
            trial = model.test(data, z)
            seen = trial.seen
        if data.labels is not None:
            own = model.classes == data.labels[:, None]
            suspicion = np.where(own, -np.inf, z).max(axis=1) - (own * z).sum(axis=1)
        return cls(
            model=model,
            data=data,
            held_out=held_out is not None,
            seen=seen,
            trial=trial,
            scores=z,
            digits=model.winners(z),
            confidence=sigmoid(z.max(axis=1)),
            suspicion=suspicion,
            features=X,
            half_squares=np.einsum("ij,ij->i", X, X) / 2,
        )

    @cached_property
    def mistaken(self) -> Vector:
        """A non-digit is read right when every classifier says no."""
        labels = self.digits if self.data.labels is None else self.data.labels
        return np.where(labels == NO_DIGIT, self.confidence > 0.5, self.digits != labels)

    def kind(self, rows: int | slice = slice(None)) -> str:
        """Whether they are a fair test, in words."""
        if self.held_out:
            return "held out"
        if self.seen is None:
            return "perhaps seen in training"
        if not np.any(self.seen[rows]):
            return "new to the model"
        return "seen in training" if np.all(self.seen[rows]) else "partly seen in training"

    def scores_for(self, digit: int) -> Vector | None:
        """One classifier's scores, if the model has it and there are labels to judge it by."""
        if self.data.labels is None or digit not in self.model.classes:
            return None
        return self.scores[:, self.model.classes.tolist().index(digit)]


class Scoring(QObject):
    """Keeps predictions for every open data set up to date with the models."""

    changed = pyqtSignal()

    def __init__(
        self, state: State, jobs: Jobs, cache: FeatureCache, training: TrainingControl
    ) -> None:
        super().__init__(state)
        self._state, self._jobs, self._cache, self._training = state, jobs, cache, training
        self._current: list[Predictions] = []
        self._rival: list[Predictions] = []
        self._asked: object = None
        for change in (state.model_changed, state.samples_changed, training.changed):
            change.connect(self._score)

    def latest(self, data: Dataset) -> Predictions | None:
        """For a moment after the model changes, these are still the earlier model's."""
        return next((each for each in self._current if each.data is data), None)

    def rival(self, data: Dataset) -> Predictions | None:
        return next((each for each in self._rival if each.data is data), None)

    def portraits(self, model: Model, stage: Classifier | None = None) -> Portraits | None:
        """A model's, or those of a `stage` in its training."""
        subject = stage or model
        portraitist = self._cache.portraitists.get(self._sitters(model), {}).get(subject.features)
        return portraitist.draw(subject) if portraitist else None

    def nearest(self, image: Matrix, count: int) -> list[tuple[Dataset, int]]:
        """The model's training samples whose features are closest to the image's, nearest first."""
        model = self._state.model
        x = FEATURES[model.features].extract(np.asarray(image, np.float32)[None], UNWATCHED)[0]
        found = []
        for each in self._current:
            is_trained_on = model.learned_from(each.data) and each.data is not self._state.test
            if each.model.features == model.features and is_trained_on:
                distance = each.half_squares - np.einsum("ij,j", each.features, x)  # plus |x|²/2
                closest = distance.argpartition(min(count, len(distance)) - 1)[:count]
                found += [(distance[row], each.data, int(row)) for row in closest]
        return [(data, row) for _, data, row in sorted(found, key=lambda near: near[0])[:count]]

    def _sitters(self, model: Model) -> Dataset:
        """The samples for a model's portraits: its own, if they are open."""
        state = self._state
        return state.data if model.learned_from(state.data) else state.course_digits

    def _score(self) -> None:
        state, cache = self._state, self._cache
        models = [model for model in (state.model, state.rival) if model]
        sets = {shelf: data for shelf, data in state.samples.items() if len(data)}
        if not state.has_samples or self._asked == (models, sets):
            return
        # Held-out scores are a moment away, and without them the grid's marks would jump about.
        is_early = (
            self._training.is_training and self._training.is_quick and not state.model.evaluation
        )
        only_test = is_early and state.inspected is None and bool(self.portraits(state.model))
        if only_test:
            sets = {Shelf.TEST: state.test}
            if not len(state.test) or self._asked == (models, sets):
                return
        self._asked, sitters = (models, sets), list(map(self._sitters, models))

        def work(watch: Watch) -> Iterator[list[list[Predictions]]]:
            found, quiet = [], watch.quiet()

            def predict(model: Model, shelf: Shelf) -> Predictions:
                X = cache.table(sets[shelf], model.features, quiet)
                return Predictions.of(model, sets[shelf], X, is_test=shelf is Shelf.TEST)

            with one_blas_thread():
                for model, samples in zip(models, sitters, strict=True):
                    cache.prepare_portraitist(samples, model.features, quiet)
                    found.append([predict(model, shelf) for shelf in sets])
            yield found

        def take(found: list[list[Predictions]]) -> None:
            def kept(old: list[Predictions]) -> list[Predictions]:
                return [each for each in old if only_test and each.data not in sets.values()]

            self._current = found[0] + kept(self._current)
            self._rival = (found[1] if len(found) > 1 else []) + kept(self._rival)
            self.changed.emit()

        self._jobs.start(SCORE, work, take)
