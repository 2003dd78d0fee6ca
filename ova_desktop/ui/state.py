"""What the window knows. Panels read it and listen to it, and never call each other."""

from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QUndoStack

from ..core.dataset import Dataset, Source
from ..core.model import Model, Settings
from ..core.validation import CurvePoint
from ..files.drawings import as_dataset
from .readings import Reading

MAX_RUNS = 50
MAX_UNDO = 500


@dataclass(frozen=True)
class Plan:
    """What Train would do: the settings, and which samples join the data set."""

    settings: Settings = field(default_factory=Settings)
    letterforms: bool = True
    mine: bool = True


@dataclass(frozen=True)
class Origin:
    """Where a data set came from, so that it can be opened again."""

    path: Path
    transpose: bool = False
    invert: bool = False


@dataclass(frozen=True, eq=False)
class Run:
    """A line of the history."""

    number: int
    model: Model
    kind: str  # "trained", "dragged", "ready-made" or "opened"


@dataclass(frozen=True)
class Curve:
    """Accuracies by λ or by number of samples, valid only for the recipe that made them."""

    recipe: object
    points: tuple[CurvePoint, ...]
    complete: bool


class State(QObject):
    samples_changed = pyqtSignal()
    model_changed = pyqtSignal()  # also when the model's evaluation arrives
    plan_changed = pyqtSignal()
    readings_changed = pyqtSignal()
    curves_changed = pyqtSignal()

    picture_offered = pyqtSignal(object)  # a 20×20 image, for the canvas
    data_opened = pyqtSignal()  # the user chose a data set, and will want to see it
    cell_chosen = pyqtSignal(int, int)  # a true and a predicted digit, for the sample grid
    noticed = pyqtSignal(str)  # for the status bar
    failed = pyqtSignal(str)  # for a message box

    def __init__(self, parent: QObject, model: Model, kind: str) -> None:
        super().__init__(parent)
        self.samples = {source: replace(as_dataset([]), source=source) for source in Source}
        self.origin: Origin | None = None  # None for the bundled digits
        self.plan = Plan()
        self._numbers = count(1)
        self.run = Run(next(self._numbers), model, kind)
        self.history = [self.run]
        self.readings: dict[Source, Reading] = {}
        self.curves: dict[str, Curve] = {}
        self.undo = QUndoStack(self)
        self.undo.setUndoLimit(MAX_UNDO)

    @property
    def model(self) -> Model:
        return self.run.model

    @property
    def data(self) -> Dataset:
        return self.samples[Source.DATA]

    @property
    def has_samples(self) -> bool:
        """False for a moment after start-up, while the bundled samples are unpacked."""
        return len(self.samples[Source.GENERATED]) > 0

    @property
    def training_sets(self) -> list[Dataset]:
        left_out = {Source.MINE: not self.plan.mine, Source.GENERATED: not self.plan.letterforms}
        return [
            data for data in self.samples.values() if len(data) and not left_out.get(data.source)
        ]

    @property
    def model_has_these_samples(self) -> bool:
        parts = self.training_sets
        return len(parts) == len(self.model.trained_on) and all(map(self.model.learned_from, parts))

    def recipe(self, curve: str) -> object:
        """Everything that a curve depends on. A sweep sets its own λ."""
        settings = replace(self.plan.settings, lam=1) if curve == "sweep" else self.plan.settings
        return settings, [data.stamp for data in self.training_sets]

    def curve(self, name: str) -> Curve | None:
        """The curve, unless the samples or the settings have changed since it was made."""
        curve = self.curves.get(name)
        return curve if curve and curve.recipe == self.recipe(name) else None

    def set_curve(self, name: str, curve: Curve) -> None:
        self.curves[name] = curve
        self.curves_changed.emit()

    def set_samples(self, data: Dataset) -> None:
        self.samples[data.source] = data
        self.readings.pop(data.source, None)
        self.samples_changed.emit()

    def fill_samples(self, sets: list[Dataset]) -> None:
        """Put the bundled samples wherever nothing else has been opened yet."""
        self.samples |= {data.source: data for data in sets if not len(self.samples[data.source])}
        self.samples_changed.emit()

    def set_data(self, data: Dataset, origin: Origin | None) -> None:
        self.origin = origin
        self.set_samples(data)

    def set_readings(self, readings: list[Reading]) -> None:
        self.readings = {
            r.data.source: r for r in readings if r.data is self.samples[r.data.source]
        }
        self.readings_changed.emit()

    def set_plan(self, plan: Plan) -> None:
        if plan != self.plan:
            self.plan = plan
            self.plan_changed.emit()

    def set_lambda(self, lam: float) -> None:
        self.set_plan(replace(self.plan, settings=replace(self.plan.settings, lam=lam)))

    def add_run(self, model: Model, kind: str) -> Run:
        """Make `model` current. The models passed while dragging λ share one line of history."""
        last = self.history[-1]
        alike = replace(last.model.settings, lam=model.settings.lam) == model.settings
        alike = alike and last.model.trained_on == model.trained_on
        if kind == last.kind == "dragged" and self.run is last and alike:
            number = self.history.pop().number
        else:
            number = next(self._numbers)
        self.run = Run(number, model, kind)
        self.history = [*self.history, self.run][-MAX_RUNS:]
        self.model_changed.emit()
        return self.run

    def complete_run(self, evaluated: Model) -> None:
        """Attach an evaluation to the run that it belongs to, whether or not that is current."""
        for index, run in enumerate(self.history):
            if run.model.fit is evaluated.fit:
                self.history[index] = replace(run, model=evaluated)
                if run is self.run:
                    self.run = self.history[index]
                self.model_changed.emit()

    def restore_run(self, run: Run) -> None:
        self.run = run
        self.set_plan(self.plan_of(run.model))
        self.model_changed.emit()

    def plan_of(self, model: Model) -> Plan:
        sources = {stamp.source for stamp in model.trained_on}
        mine = Source.MINE in sources or not len(self.samples[Source.MINE])
        return Plan(model.settings, Source.GENERATED in sources, mine)
