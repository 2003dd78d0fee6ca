"""Measure, in the background, whichever curve of accuracies the plan lacks."""

from functools import partial

from PyQt6.QtCore import QObject

from ..core.curves import Axis, Curve, CurveInputs
from ..core.errors import InputError
from .feature_cache import FeatureCache
from .jobs import Jobs, Lane, Task, Turn, one_shot
from .state import State
from .training import TrainingControl

MEASURE = Task(Lane.CURVES, Turn.INTERRUPT)
DELAY = 300  # milliseconds of quiet before it begins


class CurveMeasurer(QObject):
    """It gives way to any job that the user asks for, and goes on afterwards."""

    def __init__(
        self, state: State, jobs: Jobs, cache: FeatureCache, training: TrainingControl
    ) -> None:
        super().__init__(state)
        self._state, self._jobs, self._cache, self._training = state, jobs, cache, training
        self._axes = [Axis.LAMBDA]
        self._measuring: CurveInputs | None = None
        self._soon = one_shot(self, DELAY, self._start)
        for change in (training.changed, state.model_changed, state.curves_changed):
            change.connect(self._review)

    @property
    def missing(self) -> Curve | None:
        """The curve to measure next. A plan that has not been trained gets none."""
        state = self._state
        if self._training.busy or not state.has_samples or state.outdated():
            return None
        return next((curve for curve in map(state.curve, self._axes) if not curve.complete), None)

    def want_learning_curve(self, wanted: bool) -> None:
        self._axes = [Axis.SAMPLES, Axis.LAMBDA] if wanted else [Axis.LAMBDA]
        self._review()

    def _review(self) -> None:
        wanted = missing.inputs if (missing := self.missing) else None
        if wanted != self._measuring:
            self._measuring = None
            self._jobs.cancel(Lane.CURVES)
            if not self._soon.isActive():
                self._soon.start()

    def _start(self) -> None:
        begun = self.missing
        if begun is None or self._measuring == begun.inputs:
            return
        from .fitting import Prepared  # not needed to start the window

        self._measuring = begun.inputs
        prepared = Prepared(self._state.training_sets, begun.inputs.settings.features, self._cache)

        def give_up(error: InputError) -> None:
            self._state.add_curves(Curve(begun.inputs, complete=True, problem=str(error)))

        self._jobs.start(MEASURE, partial(prepared.measure, begun), self._state.add_curves, give_up)
