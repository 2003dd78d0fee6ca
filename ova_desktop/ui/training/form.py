"""The controls that edit the plan."""

import math
from contextlib import suppress
from functools import partial

from PyQt6.QtCore import QSignalBlocker, Qt, pyqtSignal
from PyQt6.QtWidgets import QGridLayout, QLineEdit, QSlider, QWidget

from ...core.dataset import Source
from ...core.solvers import SOLVERS
from ...files.text import number
from ...workspace.training import TYPED_SETTINGS, TrainingControl
from ...workspace.workspace import Workspace
from ..common.widgets import GAP, STRETCH, Label, choice, choose, describe, row, switch

STEPS = 20  # of the slider, for each factor of ten


class NumberField(QLineEdit):
    """Shows one setting of the plan, and sends what is typed there.

    It is a plain field because Qt's spin boxes misread 0.1 or 0,1, depending on the locale.
    """

    def __init__(self, training: TrainingControl, setting: str, tip: str, digits: int) -> None:
        super().__init__()
        self._training, self._setting = training, setting
        describe(self, TYPED_SETTINGS[setting], tip)
        self.setMaxLength(24)
        self.setAcceptDrops(False)  # it would take a dropped file as text, and as a move
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * digits) + 14)
        self.textChanged.connect(partial(training.type_setting, setting))
        self.editingFinished.connect(self._finish)
        self.returnPressed.connect(training.train)

    def show_value(self, value: float) -> None:
        """Text that is mistyped, or already says this, is the user's and is left alone."""
        with suppress(ValueError):
            if number(self.text()) == value:
                return
        if self._setting not in self._training.mistyped:
            with QSignalBlocker(self):
                self.setText(f"{value:.12g}")

    def _finish(self) -> None:
        if self._training.check_typing() and "," in self.text():  # show that 1,000 is read as 1
            self.setText(f"{number(self.text()):.12g}")


class PlanForm(QWidget):
    dragged = pyqtSignal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        state, training = self._state, self._training = workspace.state, workspace.training
        self.lam = NumberField(
            training,
            "lam",
            "The penalty on large weights. Type 0.1, 0,1 or 1e-3; 0 turns it off.",
            7,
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
            [(solver.title, key) for key, solver in SOLVERS.items()],
        )
        self.iterations = NumberField(
            training, "iterations", "The most steps that the solver may take.", 5
        )
        self.rate = NumberField(training, "rate", "The size of gradient descent’s steps.", 5)
        self._rate_label = Label("Rate")
        self.letterforms = switch(
            "Generated letterforms",
            "Also train on generated samples of styles that the course’s digits lack, such as a "
            "crossed 7. They never count in an accuracy.",
        )
        self.mine = switch("My drawings", "Also train on the drawings that you have taught.")
        self._lay_out()

        self.slider.valueChanged.connect(self._slid)
        self.features.currentIndexChanged.connect(
            lambda: training.choose_features(self.features.currentData())
        )
        self.solver.currentIndexChanged.connect(
            lambda: training.choose_solver(self.solver.currentData())
        )
        self.letterforms.clicked.connect(lambda on: training.change_plan(letterforms=on))
        self.mine.clicked.connect(lambda on: training.change_plan(mine=on))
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

    def _count_drawings(self) -> None:
        count = len(self._state.samples[Source.MINE])
        self.mine.setText(f"My drawings ({count:,})")
        self.mine.setEnabled(count > 0)

    def _slid(self, position: int) -> None:
        self._training.change_settings(lam=float(f"{10 ** (position / STEPS):.2g}"))
        self.dragged.emit()
