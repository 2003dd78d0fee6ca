"""Measure, in the background, whichever curve of accuracies the plan lacks."""

from collections.abc import Iterator
from dataclasses import replace

from PyQt6.QtCore import QObject

from ..core.curves import LAMBDAS, Axis, Curve, CurveInputs
from ..core.errors import InputError
from ..core.one_vs_all import Diverged
from ..core.problem import Problem
from ..core.refits import Refits
from ..core.validation import learning_curve, sweep
from ..core.watch import Watch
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
        begun, sets, table = self.missing, self._state.training_sets, self._cache.table
        if begun is None or self._measuring == begun.inputs:
            return
        self._measuring, settings = begun.inputs, begun.inputs.settings

        def work(watch: Watch) -> Iterator[Curve]:
            problem, points = Problem.of(sets, settings.features, watch, table), list(begun.points)
            if begun.inputs.axis is Axis.SAMPLES:
                found, points = learning_curve(problem, settings, watch.quiet()), []
            else:
                left = [lam for lam in LAMBDAS if not points or lam < points[0].x]
                found = sweep(Refits(problem), settings, watch.quiet(), left) if left else iter(())
            try:
                for point in found:
                    points = sorted([*points, point], key=lambda point: point.x)
                    yield replace(begun, points=tuple(points))
            except Diverged:
                if not points:
                    raise
            yield replace(begun, points=tuple(points), complete=True)

        def give_up(error: InputError) -> None:
            self._state.add_curves(Curve(begun.inputs, complete=True, problem=str(error)))

        self._jobs.start(MEASURE, work, self._state.add_curves, give_up)
