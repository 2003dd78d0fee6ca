"""Start the jobs that train, evaluate and apply models, and put their results in the state."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal

from ..core import training, validation
from ..core.dataset import Dataset
from ..core.errors import InputError
from ..core.model import Model, Settings
from ..core.parallel import one_blas_thread
from ..core.training import Problem
from ..core.validation import CurvePoint
from ..core.watch import Watch
from ..files import bundled
from ..files.model_file import read_model
from .readings import Reading, kept_features
from .state import Curve, Run, State
from .worker import Worker

TRAINING = "Training"
FIT_SHARE = 0.3  # of the progress bar; cross-validation takes the rest


def bundled_samples() -> list[Dataset]:
    return [bundled.load_digits(), bundled.load_letterforms()]


class Trainer(QObject):
    """`worker` runs the jobs that the user sees and can cancel."""

    refused = pyqtSignal(str)  # why a job failed; "" when a new one starts

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state = state
        self.worker, self._reader = Worker(self), Worker(self)
        self._owes_training = False
        self.worker.changed.connect(self._pay_training)
        state.model_changed.connect(self._read_samples)
        state.samples_changed.connect(self._read_samples)

    def train(self, *, dragged: bool = False) -> None:
        """Fit the plan, hand the model over at once, and then cross-validate it."""
        state, settings, problem_of = self.state, self.state.plan.settings, self._problem()

        def job(watch: Watch) -> Iterator[Model]:
            problem, near = problem_of(watch), state.model if dragged else None
            model = training.train(problem, settings, watch.part(0, FIT_SHARE), near)
            yield model
            held_out = validation.cross_validate(
                problem, settings, watch.part(FIT_SHARE, 1), model.fit
            )
            yield replace(model, evaluation=held_out)

        def take(model: Model) -> None:
            if model.evaluation is None:
                state.add_run(model, "dragged" if dragged else "trained")
            else:
                state.complete_run(model)

        self._owes_training = False
        self.refused.emit("")
        patient = dragged and self.worker.title == TRAINING
        self.worker.start(job, take, self.refused.emit, title=TRAINING, patient=patient)

    def train_when_free(self) -> None:
        """Train without interrupting a sweep or a file that is loading."""
        self._owes_training = True
        self._pay_training()

    def _pay_training(self) -> None:
        if self._owes_training and self.worker.title in ("", TRAINING):
            self.train()

    def sweep(self) -> None:
        self._trace("sweep", "Trying 13 values of λ", validation.sweep)

    def learning_curve(self) -> None:
        self._trace("learning", "Training on more and more samples", validation.learning_curve)

    def cancel(self) -> None:
        if self.worker.busy:
            self._owes_training = False
            self.worker.cancel()
            self.state.noticed.emit("Cancelled.")

    def adopt(self, model: Model, kind: str) -> None:
        """Make a finished model current, with its settings."""
        self.restore(self.state.add_run(model, kind))

    def adopt_ready_made(self, path: Path) -> None:
        try:
            model = read_model(path)
        except InputError as error:
            self.state.failed.emit(str(error))
            return
        known = [
            r
            for r in self.state.history
            if r.kind == "ready-made" and r.model.settings == model.settings
        ]
        self.restore(known[0] if known else self.state.add_run(model, "ready-made"))

    def restore(self, run: Run) -> None:
        self._owes_training = False
        if self.worker.title == TRAINING:  # its model would arrive later and undo this choice
            self.worker.cancel()
        self.refused.emit("")
        self.state.restore_run(run)

    def _read_samples(self) -> None:
        model, sets = self.state.model, list(self.state.samples.values())
        if not self.state.has_samples:
            return

        def job(watch: Watch) -> Iterator[list[Reading]]:
            with one_blas_thread():
                readings = [Reading.of(data, model, watch.quiet()) for data in sets if len(data)]
            yield readings

        self._reader.start(job, self.state.set_readings, patient=True)

    def _problem(self) -> Callable[[Watch], Problem]:
        if not self.state.has_samples:
            self.state.fill_samples(bundled_samples())
        parts, features = self.state.training_sets, self.state.plan.settings.features
        return lambda watch: Problem.of(parts, features, watch, kept_features)

    def _trace(
        self,
        name: str,
        title: str,
        points: Callable[[Problem, Settings, Watch], Iterator[CurvePoint]],
    ) -> None:
        problem_of = self._problem()
        settings, recipe = self.state.plan.settings, self.state.recipe(name)

        def job(watch: Watch) -> Iterator[Curve]:
            found: tuple[CurvePoint, ...] = ()
            for point in points(problem_of(watch), settings, watch):
                found = tuple(sorted((*found, point), key=lambda point: point.x))
                yield Curve(recipe, found, complete=False)
            yield Curve(recipe, found, complete=True)

        self.refused.emit("")
        self.worker.start(
            job, lambda curve: self.state.set_curve(name, curve), self.refused.emit, title=title
        )
