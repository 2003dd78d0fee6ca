"""What the application knows, each fact once. Panels read it, and listen for its changes."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal

from ..core.dataset import Dataset, Fingerprint, Source
from ..core.settings import Settings
from ..core.validation import CurvePoint
from ..files.drawings import as_dataset
from ..files.model import Model

MAX_HISTORY = 50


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
class Entry:
    """A line of the history."""

    number: int
    model: Model
    dragged: bool = False  # made by moving the λ slider


class Axis(Enum):
    """What a curve of accuracies runs along."""

    LAMBDA = auto()
    SAMPLES = auto()


@dataclass(frozen=True)
class CurveInputs:
    """Everything that decides a curve's points."""

    axis: Axis
    settings: Settings
    samples: tuple[Fingerprint, ...]


@dataclass(frozen=True)
class Curve:
    inputs: CurveInputs
    points: tuple[CurvePoint, ...]
    complete: bool


class Outdated(Enum):
    """Why the current model is not what the plan would give."""

    SAMPLES = auto()
    SETTINGS = auto()


class State(QObject):
    samples_changed = pyqtSignal()
    model_changed = pyqtSignal()  # also when the model's evaluation arrives
    plan_changed = pyqtSignal()
    curves_changed = pyqtSignal()

    picture_offered = pyqtSignal(object)  # a 20×20 image, for the canvas
    data_opened = pyqtSignal()  # the user chose a data set, and will want to see it
    cell_chosen = pyqtSignal(int, int)  # a true and a predicted digit, for the sample grid
    noticed = pyqtSignal(str)  # for the status bar
    failed = pyqtSignal(str)  # for a message box

    def __init__(self, parent: QObject, model: Model) -> None:
        super().__init__(parent)
        self.samples = {source: replace(as_dataset([]), source=source) for source in Source}
        self.origin: Origin | None = None  # the data set that the user chose, even if it is away
        self._numbers = count(1)
        self.current = Entry(next(self._numbers), model)
        self.history = [self.current]
        self.plan = self.plan_of(model)
        self.curves: dict[Axis, Curve] = {}
        # The checksum of My drawings when the current model was trained or chosen.
        self.drawings_seen = 0

    @property
    def model(self) -> Model:
        return self.current.model

    @property
    def data(self) -> Dataset:
        return self.samples[Source.DATA]

    @property
    def mine(self) -> Dataset:
        return self.samples[Source.MINE]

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

    # Whether a figure is current is decided by these two.

    @property
    def outdated(self) -> Outdated | None:
        planned = tuple(data.fingerprint for data in self.training_sets)
        if self.has_samples and planned != self.model.record.trained_on:
            return Outdated.SAMPLES
        return Outdated.SETTINGS if self.model.settings != self.plan.settings else None

    def curve(self, axis: Axis) -> Curve | None:
        """The curve, unless the samples or the settings have changed since it was made."""
        curve = self.curves.get(axis)
        return curve if curve and curve.inputs == self.curve_inputs(axis) else None

    def curve_inputs(self, axis: Axis) -> CurveInputs:
        settings = replace(self.plan.settings, lam=1) if axis is Axis.LAMBDA else self.plan.settings
        return CurveInputs(axis, settings, tuple(data.fingerprint for data in self.training_sets))

    def set_curve(self, curve: Curve) -> None:
        self.curves[curve.inputs.axis] = curve
        self.curves_changed.emit()

    def set_samples(self, *sets: Dataset) -> None:
        self.samples |= {data.source: data for data in sets}
        self.samples_changed.emit()

    def set_plan(self, plan: Plan) -> None:
        self.plan = plan
        self.plan_changed.emit()

    def plan_of(self, model: Model) -> Plan:
        sources = {fingerprint.source for fingerprint in model.record.trained_on}
        mine = Source.MINE in sources or not len(self.mine)
        return Plan(model.settings, Source.GENERATED in sources, mine)

    def add(self, model: Model, *, dragged: bool = False) -> Entry:
        """A new line of history. The models that are passed while dragging λ share one."""
        last = self.history[-1]
        alike = replace(last.model.settings, lam=model.settings.lam) == model.settings
        alike = alike and last.model.record.trained_on == model.record.trained_on
        if dragged and last.dragged and self.current is last and alike:
            number = self.history.pop().number
        else:
            number = next(self._numbers)
        self.history = [*self.history, Entry(number, model, dragged)][-MAX_HISTORY:]
        return self.history[-1]

    def make_current(self, entry: Entry, drawings_seen: int) -> None:
        self.current, self.drawings_seen = entry, drawings_seen
        self.model_changed.emit()

    def add_evaluation(self, evaluated: Model) -> None:
        """Put a cross-validated model in the place of the same model without its evaluation."""
        for index, entry in enumerate(self.history):
            if entry.model.fit is evaluated.fit:
                self.history[index] = replace(entry, model=evaluated)
                if entry is self.current:
                    self.current = self.history[index]
                self.model_changed.emit()
