"""The Training panel."""

from PyQt6.QtWidgets import QApplication, QWidget

from ...files import bundled
from ..state import State
from ..trainer import Trainer
from ..widgets import STRETCH, Label, button, column, heading, row, small_button, switch
from .form import PlanForm
from .results import Results
from .views import Views


class TrainingPanel(QWidget):
    def __init__(self, state: State, trainer: Trainer) -> None:
        super().__init__()
        self._state, self._trainer = state, trainer
        self._resume: QWidget | None = None  # the button to give the focus back to after a job
        self.default = small_button(
            "Default",
            "Use the ready-trained model that reads handwriting best: stroke features, with "
            "letterforms.",
            lambda: self._ready_made(classic=False),
        )
        self.classic = small_button(
            "Classic",
            "Use the course’s model, ready-trained: 400 pixels, 5,000 digits, λ = 0.1.",
            lambda: self._ready_made(classic=True),
        )
        self.form = PlanForm(state)
        self.train_button = button("Train", "Train a new model with these settings.", self.train)
        self.sweep_button = button(
            "Find best λ", "Cross-validate 13 values of λ and mark the best.", self.sweep
        )
        self.cancel_button = button("Cancel", "Stop, and keep the current model.", trainer.cancel)
        self.train_button.setObjectName("train")
        self.train_button.setDefault(True)
        self.cancel_button.setObjectName("cancel")
        self.live = switch(
            "Retrain as I drag", "Let the weights, the bars and the accuracy follow the λ slider."
        )
        self.results, self.views = Results(state, trainer), Views(state, trainer)
        save = small_button(
            "Save chart…", "Save it as PNG or SVG, or its numbers as CSV.", self.views.save_chart
        )
        layout = column(
            row(
                heading("Training"),
                STRETCH,
                Label("Ready-made: ", tone="muted"),
                self.default,
                self.classic,
                gap=3,
            ),
            self.form,
            row(self.train_button, self.sweep_button, self.cancel_button, STRETCH, self.live),
            row(self.results, column(STRETCH, save)),
            self.views,
            gap=8,
        )
        layout.setStretchFactor(self.views, 1)
        self.setLayout(layout)

        self.form.complained.connect(self.results.complain)
        self.form.submitted.connect(self.train)
        self.form.dragged.connect(self._dragged)
        trainer.changed.connect(self._enable)
        state.samples_changed.connect(self._enable)
        self._enable()

    def train(self) -> None:
        if self.form.commit():
            self._trainer.train()

    def sweep(self) -> None:
        if self.form.commit():
            self.views.setCurrentWidget(self.views.sweep)
            self._trainer.sweep()

    def _ready_made(self, *, classic: bool) -> None:
        self._trainer.adopt_ready_made(bundled.CLASSIC_MODEL if classic else bundled.DEFAULT_MODEL)
        self.form.show_plan()

    def _dragged(self) -> None:
        if self.live.isChecked():
            self._trainer.train(dragged=True)

    def _enable(self) -> None:
        """Qt would move the focus anywhere when its button is disabled, so it is handed over."""
        busy, focused = self._trainer.busy, QApplication.focusWidget()
        starters = (self.train_button, self.sweep_button)
        if busy:
            self.cancel_button.setEnabled(True)
            if focused in starters:
                self._resume = focused
                self.cancel_button.setFocus()
        for starter in starters:
            starter.setEnabled(not busy and self._state.data.labels is not None)
        if not busy:
            if focused is self.cancel_button:
                (self._resume or self.train_button).setFocus()
            self.cancel_button.setEnabled(False)
