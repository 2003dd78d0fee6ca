"""The tabs that look into the model."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QTabWidget

from ...core.dataset import Source
from ...workspace.state import Axis
from ...workspace.workspace import Workspace
from ..charts.confusion import ConfusionPlot
from ..charts.lines import AccuracyPlot, CostPlot
from ..charts.view import Chart
from ..charts.weights import WeightsPlot
from ..common.actions import action, button
from ..common.widgets import column, describe, row
from .history import History


class Views(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        state, training = self._state, self._training = workspace.state, workspace.training
        self.cost, self.sweep, self.weights, self.confusion, self.learning = (
            Chart(workspace, name)
            for name in (
                "Cost by iteration",
                "Accuracy by λ",
                "Weights",
                "Confusion matrix",
                "Learning curve",
            )
        )
        self.history = History(workspace)
        self.measure = action(
            self,
            "Measure the &learning curve",
            self._measure_learning,
            tip="Cross-validate on more and more of the samples.",
        )
        self.save = action(
            self,
            "Save &chart…",
            self._save_chart,
            "Ctrl+Shift+S",
            tip="Save it as PNG or SVG, or its numbers as CSV.",
        )
        self._measure_button = button(self.measure)
        self.learning.setLayout(column(None, row(None, self._measure_button, None)))
        self.learning.layout().setContentsMargins(0, 0, 0, 40)
        tabs = (
            (self.cost, "Cost", "How each digit’s cost fell while it was trained."),
            (self.sweep, "Best λ", "Training and held-out accuracy at 13 values of λ."),
            (self.weights, "Weights", "What counts for and against each digit."),
            (self.confusion, "Confusion", "Which digits are taken for which."),
            (self.learning, "Learning", "Whether more samples would help."),
            (self.history, "History", "Every run so far. Click one to use its model again."),
        )
        for widget, name, tip in tabs:
            self.setTabToolTip(self.addTab(widget, name), tip)
        describe(self, "Views of the model", "")
        self.setToolTip("")
        describe(self.tabBar() or self, "Views of the model", "Look into the current model.")
        self.setUsesScrollButtons(False)  # the panel is never narrower than its tabs
        self.setElideMode(Qt.TextElideMode.ElideNone)

        self.sweep.chosen.connect(self._train_at)
        self.confusion.chosen.connect(self._show_cell)
        for change in (
            state.model_changed,
            state.curves_changed,
            training.changed,
        ):
            change.connect(self._refresh)
        self._refresh()

    def _save_chart(self) -> None:
        shown = self.currentWidget()
        if isinstance(shown, Chart) and shown.plot:
            shown.ask_to_save()
        else:
            self._state.noticed.emit("This tab has no chart to save.")

    def _measure_learning(self) -> None:
        self.setCurrentWidget(self.learning)
        self._training.measure(Axis.SAMPLES)

    def _refresh(self) -> None:
        state, model, training = self._state, self._state.model, self._training
        self.cost.show_plot(CostPlot(model.fit))
        self.weights.show_plot(WeightsPlot(model.fit, model.features))
        if model.evaluation:
            self.confusion.show_plot(ConfusionPlot(model.evaluation))
        elif training.is_training:
            self.confusion.show_plot("Cross-validating…")
        else:
            self.confusion.show_plot(
                "This model was not cross-validated. Press Train to measure it."
            )

        for name, chart, invitation in (
            (
                Axis.LAMBDA,
                self.sweep,
                "Press Find best λ to compare 13 values on samples that the model has not seen.",
            ),
            (
                Axis.SAMPLES,
                self.learning,
                "Would more samples help? The learning curve shows accuracy by their number.",
            ),
        ):
            if curve := state.curve(name):
                same = state.outdated is None
                current = model.settings.lam if same and name is Axis.LAMBDA else None
                chart.show_plot(
                    AccuracyPlot(curve.points, name is Axis.LAMBDA, curve.complete, current)
                )
            else:
                changed = "The samples or settings have changed. " if name in state.curves else ""
                chart.show_plot(changed + invitation)
        curve = state.curve(Axis.SAMPLES)
        self._measure_button.setVisible(not training.busy and not (curve and curve.complete))
        self.measure.setEnabled(state.data.labels is not None)

    def _train_at(self, plot: AccuracyPlot, point: int) -> None:
        self._training.change_settings(lam=plot.at(point).x)
        self._training.train()

    def _show_cell(self, plot: ConfusionPlot, point: int) -> None:
        state = self._state
        fingerprints = [
            fingerprint
            for fingerprint in state.model.record.trained_on
            if fingerprint.source is not Source.GENERATED
        ]
        if all(
            fingerprint == state.samples[fingerprint.source].fingerprint
            for fingerprint in fingerprints
        ):
            state.cell_chosen.emit(*plot.cell(point))
        else:
            state.noticed.emit(
                "Those samples are no longer open. Press Train to use the ones that are."
            )
