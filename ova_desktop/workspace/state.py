"""What the application knows, each fact once. Panels read it, and listen for its changes."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np
from PyQt6.QtCore import QObject, pyqtSignal

from ..core.classifier import Classifier
from ..core.curves import Axis, Curve, CurveInputs
from ..core.dataset import Dataset, Fingerprint, Source, gathered
from ..core.replay import Frame
from ..core.settings import Settings
from ..files.corrections import Correction
from ..files.model import Model
from .shelves import COURSE, Arrangement, Choice, Shelf

MAX_HISTORY = 50


@dataclass(frozen=True)
class Plan:
    """What Train would do: the settings, and which samples join the data set."""

    settings: Settings = field(default_factory=Settings)
    letterforms: bool = True
    mine: bool = True


@dataclass(frozen=True, eq=False)
class Entry:
    """A line of the history."""

    model: Model
    made: int = field(default_factory=time.time_ns)  # which also names its file
    dragged: bool = False  # made by moving the λ slider

    def holds(self, model: Model) -> bool:
        """Whether this is that model, though one of them may have been through a file."""
        is_alike = (self.model.settings, self.model.name) == (model.settings, model.name)
        return is_alike and np.array_equal(self.model.theta, model.theta)


class Outdated(Enum):
    """Why the current model is not what the plan would give."""

    SAMPLES = auto()
    SETTINGS = auto()


class State(QObject):
    samples_changed = pyqtSignal()
    model_changed = pyqtSignal()  # the current or the pinned one, or the history
    plan_changed = pyqtSignal()
    curves_changed = pyqtSignal()
    inspected_changed = pyqtSignal()
    frame_changed = pyqtSignal()

    data_opened = pyqtSignal(Shelf)  # the user chose a data set, and will want to see it
    cell_chosen = pyqtSignal(tuple, int, int)  # shelves, a true and a predicted digit, for the grid
    noticed = pyqtSignal(str)  # for the status bar
    failed = pyqtSignal(str)  # for a message box

    def __init__(self, parent: QObject, model: Model) -> None:
        super().__init__(parent)
        self.samples = {shelf: gathered([], "") for shelf in Shelf}
        self.course_digits = self.data  # empty for a moment, like the generated samples
        self.choice, self.arrangement = Choice(), Arrangement()
        self.current = Entry(model)
        self.pinned: Entry | None = None  # the model to compare with
        self.history = [self.current]
        self.plan = self.plan_of(model)
        self.curves: dict[CurveInputs, Curve] = {}
        self.inspected: int | None = None  # the digit whose classifier the user is looking into
        self.frame: Frame | None = None  # of a replay, which then answers in the model's place
        # The checksum of My drawings when the current model was trained or chosen.
        self.drawings_seen = 0

    @property
    def model(self) -> Model:
        return self.current.model

    @property
    def answering(self) -> Classifier:
        return self.frame.classifier if self.frame else self.model

    @property
    def rival(self) -> Model | None:
        """The pinned model, unless it is the current one."""
        return None if not self.pinned or self.pinned.holds(self.model) else self.pinned.model

    @property
    def data(self) -> Dataset:
        return self.samples[Shelf.DATA]

    @property
    def mine(self) -> Dataset:
        return self.samples[Shelf.MINE]

    @property
    def test(self) -> Dataset:
        return self.samples[Shelf.TEST]

    def correction_of(self, original: Dataset, row: int) -> Correction | None:
        return self.arrangement.corrections.get(original, {}).get(row)

    @property
    def has_samples(self) -> bool:
        """False for a moment after start-up, while the bundled samples are unpacked."""
        return len(self.course_digits) > 0

    @property
    def training_sets(self) -> list[Dataset]:
        used = {
            Shelf.DATA: True,
            Shelf.MINE: self.plan.mine,
            Shelf.GENERATED: self.plan.letterforms,
        }
        return [self.samples[shelf] for shelf in used if used[shelf] and len(self.samples[shelf])]

    @property
    def planned_samples(self) -> tuple[Fingerprint, ...]:
        if not self.has_samples:
            return self.model.trained_on
        return tuple(data.fingerprint for data in self.training_sets)

    # Whether a figure is current is decided by these two.

    def outdated(self, model: Model | None = None) -> Outdated | None:
        model = model or self.model
        if model.record is None or model.trained_on != self.planned_samples:
            return Outdated.SAMPLES
        return Outdated.SETTINGS if model.settings != self.plan.settings else None

    def curve(self, axis: Axis) -> Curve:
        """As much as has been measured of the curve for the plan as it stands."""
        inputs = CurveInputs(axis, self.plan.settings, self.planned_samples)
        return self.curves.get(inputs) or Curve(inputs)

    def add_curves(self, *curves: Curve) -> None:
        for curve in curves:
            self.curves.pop(curve.inputs, None)
            self.curves[curve.inputs] = curve
        self.curves_changed.emit()

    def set_samples(self, sets: Mapping[Shelf, Dataset]) -> None:
        self.samples |= sets
        self.samples_changed.emit()

    def set_plan(self, plan: Plan) -> None:
        self.plan = plan
        self.plan_changed.emit()

    def plan_of(self, model: Model) -> Plan:
        sources = {part.source for part in model.trained_on}
        mine = Source.MINE in sources or (not len(self.mine) and COURSE in self.choice.train)
        return Plan(
            model.settings or Settings(features="pixels"), Source.GENERATED in sources, mine
        )

    def inspect(self, digit: int | None) -> None:
        self.inspected = digit if digit in self.model.classes.tolist() else None
        self.inspected_changed.emit()

    # The models

    def add(self, model: Model, *, dragged: bool = False) -> Entry:
        """A new line of history. The models that are only passed in a drag share one."""
        last = self.history[-1]
        ours, theirs = model.settings, last.model.settings
        alike = ours and theirs and replace(theirs, lam=ours.lam) == ours
        alike = alike and last.model.trained_on == model.trained_on
        entry = Entry(model, max(time.time_ns(), last.made + 1), dragged)
        is_passing = last is self.current and last.dragged and last.model.evaluation is None
        stays_pinned = last is self.pinned and ours != theirs
        if dragged and is_passing and alike and not stays_pinned:
            self._swap(last, replace(entry, made=last.made))
        else:
            self.history = [*self.history, entry][-MAX_HISTORY:]
        return self.history[-1]

    def add_earlier(self, stored: list[Entry]) -> None:
        """Put the history of earlier sessions before this one's."""
        for entry in stored:
            if entry.holds(self.history[0].model):
                self._swap(self.history[0], replace(self.history[0], made=entry.made))
        new = {entry.made: entry for entry in (*stored, *self.history)}
        self.history = [new[made] for made in sorted(new)][-MAX_HISTORY:]
        self.model_changed.emit()

    def make_current(self, entry: Entry, drawings_seen: int) -> None:
        self.current, self.drawings_seen = entry, drawings_seen
        if self.inspected is not None and self.inspected not in entry.model.classes:
            self.inspect(None)
        self.model_changed.emit()

    def pin(self, entry: Entry | None) -> None:
        self.pinned = entry
        self.model_changed.emit()

    def add_evaluation(self, evaluated: Model) -> None:
        """Put a cross-validated model in the place of the same model without its evaluation."""
        for entry in self.history:
            if entry.model.fit is evaluated.fit:
                self._swap(entry, replace(entry, model=evaluated))
                self.model_changed.emit()

    def _swap(self, old: Entry, new: Entry) -> None:
        self.history = [new if entry is old else entry for entry in self.history]
        self.current = new if self.current is old else self.current
        self.pinned = new if self.pinned is old else self.pinned
