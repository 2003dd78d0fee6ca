"""The Training panel."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from ...workspace.state import Axis
from ...workspace.workspace import Workspace
from ..common.actions import action, button
from ..common.remembered import Remembered
from ..common.widgets import STRETCH, Label, column, heading, row, switch
from .form import PlanForm
from .results import Results
from .views import Views


class TrainingPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._training = workspace.state, workspace.training
        new, training = partial(action, self), workspace.training
        self.default = new(
            "Use the &default model",
            partial(training.adopt, workspace.default_model),
            tip="The model that reads handwriting best: stroke features, with letterforms.",
            short="Default",
        )
        self.classic = new(
            "Use the classic &pixel model",
            partial(training.adopt, workspace.classic_model),
            tip="The course’s model, ready-trained: 400 pixels, 5,000 digits, λ = 0.1.",
            short="Classic",
        )
        self.train = new("&Train", training.train, "Ctrl+T", tip="Train with these settings.")
        self.sweep = new("Find &best λ", self._sweep, "Ctrl+B", tip="Cross-validate 13 values.")
        self.cancel = new("&Cancel", training.cancel, "Esc", tip="Stop, and keep the model.")
        self.live = switch(
            "Retrain as I drag", "Let the weights, the bars and the accuracy follow the λ slider."
        )
        self.form, self.results, self.views = (
            PlanForm(workspace),
            Results(workspace),
            Views(workspace),
        )
        self.remembered: Remembered = {
            "live": (self.live.isChecked, self.live.setChecked),
            "tab": (self.views.currentIndex, self.views.setCurrentIndex),
        }
        ready_made = Label("Ready-made: ", tone="muted"), button(self.default), button(self.classic)
        jobs = button(self.train, "train"), button(self.sweep), button(self.cancel, "cancel")
        layout = column(
            row(heading("Training"), STRETCH, *ready_made, gap=3),
            self.form,
            row(*jobs, STRETCH, self.live),
            row(self.results, column(STRETCH, button(self.views.save))),
            self.views,
            gap=8,
        )
        layout.setStretchFactor(self.views, 1)
        self.setLayout(layout)

        self.form.dragged.connect(self._dragged)
        training.changed.connect(self._enable)
        self._enable()

    def _sweep(self) -> None:
        self.views.setCurrentWidget(self.views.sweep)
        self._training.measure(Axis.LAMBDA)

    def _dragged(self) -> None:
        if self.live.isChecked():
            self._training.follow_slider()

    def _enable(self) -> None:
        self.cancel.setEnabled(self._training.busy)
        for starter in (self.train, self.sweep):
            starter.setEnabled(self._state.data.labels is not None)
