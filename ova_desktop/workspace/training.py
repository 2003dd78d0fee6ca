"""Editing the plan, and the jobs that carry it out: training, and the two curves."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from PyQt6.QtCore import QObject, pyqtSignal

from ..core import validation
from ..core.errors import InputError
from ..core.problem import Problem
from ..core.refits import Refits
from ..core.settings import Settings
from ..core.validation import LAMBDAS, CurvePoint
from ..core.watch import Watch
from ..files.model import Model
from ..files.text import number
from .feature_cache import FeatureCache
from .jobs import Jobs, Lane, Task, Turn
from .state import Axis, Curve, Entry, State

TRAIN = Task(Lane.TRAINING, Turn.INTERRUPT)
FOLLOW_SLIDER = Task(Lane.TRAINING, Turn.FOLLOW)
MEASURE_CURVE = Task(Lane.TRAINING, Turn.INTERRUPT)
CANCELLABLE = (Lane.DATA_SETS, Lane.TRAINING)  # the lanes of the jobs that the user sees

TYPED_SETTINGS = {"lam": "Lambda", "iterations": "Iterations", "rate": "The learning rate"}
_TITLES = {
    Axis.LAMBDA: f"Trying {len(LAMBDAS)} values of λ",
    Axis.SAMPLES: "Training on more and more samples",
}


class TrainingControl(QObject):
    changed = pyqtSignal()  # `busy`, `is_training` or `problem` may have

    def __init__(self, state: State, jobs: Jobs, cache: FeatureCache) -> None:
        super().__init__(state)
        self._state, self._jobs, self._cache = state, jobs, cache
        self.problem = ""  # why the last request was refused, or failed
        self.mistyped: dict[str, str] = {}  # the settings whose text is unusable, and why
        self._waiting: Callable[[], object] | None = None  # until the samples have been read
        jobs.changed.connect(self._resume)
        state.samples_changed.connect(self._samples_changed)

    @property
    def busy(self) -> bool:
        return self._jobs.busy(*CANCELLABLE) or self._waiting is not None

    @property
    def is_training(self) -> bool:
        return self._jobs.has(TRAIN, FOLLOW_SLIDER)

    # The plan

    def change_settings(self, **changes: Any) -> None:
        plan = self._state.plan
        settings = replace(plan.settings, **changes)
        for name in changes:
            self.mistyped.pop(name, None)
        self.change_plan(settings=settings)

    def change_plan(self, **changes: Any) -> None:
        self._state.set_plan(replace(self._state.plan, **changes))
        self._complain("")

    def type_setting(self, name: str, text: str) -> None:
        """Take what is typed so far. Unusable text gets its complaint from `check_typing`."""
        try:
            value = number(text)
            whole = name == "iterations" and value.is_integer()
            self.change_settings(**{name: int(value) if whole else value})
        except InputError as error:
            self.mistyped[name] = str(error)
        except ValueError:
            typed = f"“{text}” is not one" if text.strip() else "the field is empty"
            self.mistyped[name] = f"{TYPED_SETTINGS[name]} must be a number, and {typed}."

    def check_typing(self) -> bool:
        self._complain(next(iter(self.mistyped.values()), ""))
        return not self.mistyped

    def choose_features(self, features: str) -> None:
        """Pixels mean the course's exercise, so they start without the letterforms."""
        settings = replace(self._state.plan.settings, features=features)
        self.change_plan(settings=settings, letterforms=features == "strokes")

    def choose_solver(self, solver: str) -> None:
        self.change_settings(solver=solver, iterations=None, rate=Settings().rate)

    # Jobs

    def train(self) -> None:
        """Fit the plan, hand the model over at once, and then cross-validate it."""
        if self.check_typing():
            self._when_ready(partial(self._fit, TRAIN))

    def follow_slider(self) -> None:
        self._when_ready(partial(self._fit, FOLLOW_SLIDER))

    def measure(self, axis: Axis) -> None:
        if self.check_typing():
            self._when_ready(partial(self._measure, axis))

    def learn_drawings(self) -> bool:
        """Retrain after a change to My drawings, if the plan uses them.

        False if that would put a data set that is only being browsed in the place of the one
        that the model knows.
        """
        state = self._state
        if not state.plan.mine:
            return True
        if not self._is_ready:
            self._waiting = self._waiting or self.learn_drawings
        elif state.model.record.learned_from(state.data) or self.is_training:
            self._fit(TRAIN)
        else:
            return False
        return True

    def cancel(self) -> None:
        if self.busy:
            self._waiting = None
            self._jobs.cancel(*CANCELLABLE)
            self._state.noticed.emit("Cancelled.")
            self.changed.emit()

    def adopt(self, model: Model) -> None:
        """Make a finished model current, with its settings."""
        known = [entry for entry in self._state.history if entry.model is model]
        self.restore(known[0] if known else self._state.add(model))

    def restore(self, entry: Entry) -> None:
        state, self._waiting = self._state, None
        if self.is_training:  # its model would arrive later and undo this choice
            self._jobs.cancel(Lane.TRAINING)
        self.mistyped.clear()
        state.set_plan(state.plan_of(entry.model))
        state.make_current(entry, state.mine.fingerprint.checksum)
        self._complain("")

    @property
    def _is_ready(self) -> bool:
        """A data set that is being read is about to replace the samples."""
        return self._state.has_samples and not self._jobs.busy(Lane.DATA_SETS)

    def _when_ready(self, start: Callable[[], object]) -> None:
        self._waiting = start
        self._resume()

    def _resume(self) -> None:
        if self._waiting and self._is_ready:
            start, self._waiting = self._waiting, None
            start()
        self.changed.emit()

    def _samples_changed(self) -> None:
        if self._jobs.has(MEASURE_CURVE):  # its curve would never be shown
            self._jobs.cancel(Lane.TRAINING)
        self._complain("")

    def _complain(self, problem: str) -> None:
        self.problem = problem
        self.changed.emit()

    def _planned_problem(self) -> Callable[[Watch], Problem]:
        parts, features = self._state.training_sets, self._state.plan.settings.features
        return partial(Problem.of, parts, features, table=self._cache.table)

    def _fit(self, task: Task) -> None:
        state, problem, dragged = self._state, self._planned_problem(), task is FOLLOW_SLIDER
        settings, drawings = state.plan.settings, state.mine.fingerprint.checksum

        def work(watch: Watch) -> Iterator[Model]:
            refits = Refits(problem(watch))
            record = refits.problem.record(refits.fit(settings, watch.part(0, 0.25)), settings)
            yield Model.of(record)
            held_out = validation.cross_validate(refits, settings, watch.part(0.25, 1))
            yield Model.of(replace(record, evaluation=held_out))

        def take(model: Model) -> None:
            if model.evaluation is None:
                state.make_current(state.add(model, dragged=dragged), drawings)
            else:
                state.add_evaluation(model)

        self._jobs.start(task, work, take, self._complain, "Training")

    def _measure(self, axis: Axis) -> None:
        problem, inputs = self._planned_problem(), self._state.curve_inputs(axis)

        def work(watch: Watch) -> Iterator[Curve]:
            points: tuple[CurvePoint, ...] = ()
            if axis is Axis.LAMBDA:
                found = validation.sweep(Refits(problem(watch)), inputs.settings, watch)
            else:
                found = validation.learning_curve(problem(watch), inputs.settings, watch)
            for point in found:
                points = tuple(sorted((*points, point), key=lambda point: point.x))
                yield Curve(inputs, points, complete=False)
            yield Curve(inputs, points, complete=True)

        self._jobs.start(MEASURE_CURVE, work, self._state.set_curve, self._complain, _TITLES[axis])
