"""The controls that edit the plan."""

import math
from dataclasses import replace

from PyQt6.QtCore import QSignalBlocker, Qt, pyqtSignal
from PyQt6.QtWidgets import QGridLayout, QLineEdit, QSlider, QWidget

from ...core.dataset import Source
from ...core.errors import InputError
from ...core.model import Settings
from ...files.text import number
from ..state import State
from ..widgets import GAP, STRETCH, Label, choice, choose, describe, row, switch

SOLVER_NAMES = {"newton": "Newton", "bfgs": "BFGS", "gradient-descent": "Gradient descent"}
STEPS = 20  # of the slider, for each factor of ten


class NumberField(QLineEdit):
    """A plain field, because Qt's spin boxes misread 0.1 or 0,1 depending on the locale."""

    def __init__(self, name: str, tip: str, digits: int) -> None:
        super().__init__()
        describe(self, name, tip)
        self.setMaxLength(24)
        self.setAcceptDrops(False)  # it would take a dropped file as text, and as a move
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * digits) + 14)

    def value(self) -> float:
        try:
            return number(self.text())
        except ValueError:
            typed = f"“{self.text()}” is not one" if self.text().strip() else "the field is empty"
            raise InputError(f"{self.accessibleName()} must be a number, and {typed}.") from None

    def show_value(self, value: float) -> None:
        """Leave the text alone if it already says this, as it does while the user types."""
        try:
            if self.value() == value:
                return
        except InputError:
            pass
        self.setText(f"{value:.12g}")


class PlanForm(QWidget):
    complained = pyqtSignal(str)  # what is wrong with the typed values, or ""
    dragged = pyqtSignal()
    submitted = pyqtSignal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.lam = NumberField(
            "Lambda", "The penalty on large weights. Type 0.1, 0,1 or 1e-3; 0 turns it off.", 7
        )
        self.lam.setObjectName("lambda")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-3 * STEPS, 3 * STEPS)
        self.slider.setPageStep(STEPS)
        describe(
            self.slider,
            "Lambda slider",
            "Weak λ fits the samples closely. Strong λ keeps the weights small and smooth.",
        )
        self.features = choice(
            "Features",
            "What the classifiers see: which way the strokes run in each zone, or the course’s "
            "400 raw pixels.",
            [("Strokes", "strokes"), ("Pixels", "pixels")],
        )
        self.solver = choice(
            "Solver",
            "Newton runs to the optimum. BFGS and gradient descent start from zeros and stop at "
            "the iteration limit, as in the course.",
            [(name, key) for key, name in SOLVER_NAMES.items()],
        )
        self.iterations = NumberField("Iterations", "The most steps that the solver may take.", 5)
        self.rate = NumberField("The learning rate", "The size of gradient descent’s steps.", 5)
        self._rate_label = Label("Rate")
        self.letterforms = switch(
            "Generated letterforms",
            "Also train on generated samples of styles that the course’s digits lack, such as a "
            "crossed 7. They never count in an accuracy.",
        )
        self.mine = switch("My drawings", "Also train on the drawings that you have taught.")
        self._lay_out()

        for field in (self.lam, self.iterations, self.rate):
            field.textEdited.connect(lambda: self.commit(complain=False))
            field.editingFinished.connect(self.commit)
            field.returnPressed.connect(self.submitted)
        self.slider.valueChanged.connect(self._slid)
        self.features.currentIndexChanged.connect(self._features_chosen)
        self.solver.currentIndexChanged.connect(self._solver_chosen)
        self.letterforms.toggled.connect(
            lambda on: state.set_plan(replace(state.plan, letterforms=on))
        )
        self.mine.toggled.connect(lambda on: state.set_plan(replace(state.plan, mine=on)))
        state.plan_changed.connect(self.show_plan)
        state.samples_changed.connect(self._count_drawings)
        self.show_plan()
        self._count_drawings()

    def _lay_out(self) -> None:
        weak, strong = (Label(word, tone="muted", scale=0.9) for word in ("weak", "strong"))
        rows = {
            "Lambda λ": row(self.lam, weak, self.slider, strong),
            "Features": row(self.features),
            "Solver": row(
                self.solver, Label("Iterations"), self.iterations, self._rate_label, self.rate
            ),
            "Also use": row(self.letterforms, self.mine, STRETCH, gap=14),
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(GAP)
        for line, (name, controls) in enumerate(rows.items()):
            grid.addWidget(Label(name), line, 0)
            grid.addLayout(controls, line, 1)
        grid.setColumnStretch(1, 1)

    def commit(self, *, complain: bool = True) -> bool:
        """Put the typed values in the plan, if they are valid. Half-typed ones get no complaint."""
        plan = self._state.plan
        try:
            steps = self.iterations.value()
            settings = replace(
                plan.settings,
                lam=self.lam.value(),
                iterations=int(steps) if steps.is_integer() else steps,  # type: ignore[arg-type]
                rate=self.rate.value(),
            )
        except InputError as error:
            if complain:
                self.complained.emit(str(error))
            return False
        self.complained.emit("")
        self._state.set_plan(replace(plan, settings=settings))
        if complain and "," in self.lam.text():  # show how it was read: 1,000 is 1
            self.lam.setText(f"{settings.lam:.12g}")
        return True

    def show_plan(self) -> None:
        plan = self._state.plan
        settings = plan.settings
        self.lam.show_value(settings.lam)
        self.iterations.show_value(settings.limit)
        self.rate.show_value(settings.rate)
        with (
            QSignalBlocker(self.slider),
            QSignalBlocker(self.features),
            QSignalBlocker(self.solver),
        ):
            self.slider.setValue(round(STEPS * math.log10(max(settings.lam, 1e-9))))
            choose(self.features, settings.features)
            choose(self.solver, settings.solver)
        self.letterforms.setChecked(plan.letterforms)
        self.mine.setChecked(plan.mine)
        for widget in (self._rate_label, self.rate):
            widget.setVisible(settings.solver == "gradient-descent")
        self.complained.emit("")

    def _count_drawings(self) -> None:
        count = len(self._state.samples[Source.MINE])
        self.mine.setText(f"My drawings ({count:,})")
        self.mine.setEnabled(count > 0)

    def _slid(self, position: int) -> None:
        self._state.set_lambda(float(f"{10 ** (position / STEPS):.2g}"))
        self.dragged.emit()

    def _features_chosen(self) -> None:
        """Pixels mean the course's exercise, so they start without the letterforms."""
        plan, features = self._state.plan, self.features.currentData()
        settings = replace(plan.settings, features=features)
        self._state.set_plan(replace(plan, settings=settings, letterforms=features == "strokes"))

    def _solver_chosen(self) -> None:
        plan = self._state.plan
        settings = Settings(
            lam=plan.settings.lam, features=plan.settings.features, solver=self.solver.currentData()
        )
        self._state.set_plan(replace(plan, settings=settings))
