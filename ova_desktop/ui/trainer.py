"""Start the jobs that train, evaluate and apply models, and put their results in the state."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal

from ..core import validation
from ..core.dataset import Dataset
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


class Job(StrEnum):
    """What the trainer can be doing, as the status bar words it."""

    TRAINING = "Training"
    SWEEP = "Trying 13 values of λ"
    LEARNING = "Training on more and more samples"


def bundled_samples() -> list[Dataset]:
    return [bundled.load_digits(), bundled.load_letterforms()]


class Trainer(QObject):
    """The user sees and can cancel two workers: `worker` trains, and `loader` reads data sets."""

    changed = pyqtSignal()  # either of them began or ended a job
    refused = pyqtSignal(str)  # why a job failed; "" when a new one starts

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state = state
        self.worker, self.loader, self._reader = Worker(self), Worker(self), Worker(self)
        self._after_loading: Callable[[], None] | None = None
        self.worker.changed.connect(self.changed)
        self.loader.changed.connect(self._loader_changed)
        state.model_changed.connect(self._read_samples)
        state.samples_changed.connect(self._read_samples)
        state.samples_changed.connect(self._drop_curve_job)

    @property
    def busy(self) -> bool:
        return self.worker.busy or self.loader.busy

    @property
    def is_training(self) -> bool:
        return self.worker.title == Job.TRAINING

    def train(self, *, dragged: bool = False) -> None:
        """Fit the plan, hand the model over at once, and then cross-validate it."""
        if self.loader.busy:  # it may be about to replace the samples
            self._after_loading = self.train
            return
        state, settings, problem_of = self.state, self.state.plan.settings, self._problem()

        def job(watch: Watch) -> Iterator[Model]:
            near = state.model if dragged else None
            return validation.train_and_validate(problem_of(watch), settings, watch, near)

        def take(model: Model) -> None:
            if model.evaluation is None:
                state.add_run(model, "dragged" if dragged else "trained")
            else:
                state.complete_run(model)

        self.refused.emit("")
        patient = dragged and self.is_training
        self.worker.start(job, take, self.refused.emit, title=Job.TRAINING, patient=patient)

    def sweep(self) -> None:
        self._trace("sweep", Job.SWEEP, validation.sweep)

    def learning_curve(self) -> None:
        self._trace("learning", Job.LEARNING, validation.learning_curve)

    def cancel(self) -> None:
        if self.busy:
            self._after_loading = None
            self.worker.cancel()
            self.loader.cancel()
            self.state.noticed.emit("Cancelled.")

    def _loader_changed(self) -> None:
        if not self.loader.busy and self._after_loading:
            waiting, self._after_loading = self._after_loading, None
            waiting()
        self.changed.emit()

    def _drop_curve_job(self) -> None:
        """A curve for samples that have changed would never be shown."""
        if self.worker.title in (Job.SWEEP, Job.LEARNING):
            self.worker.cancel()

    def adopt(self, model: Model, kind: str) -> None:
        """Make a finished model current, with its settings."""
        self.restore(self.state.add_run(model, kind))

    def adopt_ready_made(self, path: Path) -> None:
        model = read_model(path)
        known = [
            r
            for r in self.state.history
            if r.kind == "ready-made" and r.model.settings == model.settings
        ]
        self.restore(known[0] if known else self.state.add_run(model, "ready-made"))

    def restore(self, run: Run) -> None:
        self._after_loading = None
        if self.is_training:  # its model would arrive later and undo this choice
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
        if self.loader.busy:
            self._after_loading = partial(self._trace, name, title, points)
            return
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
