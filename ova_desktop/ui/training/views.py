"""The tabs that look into the model."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QTabWidget

from ...core.dataset import Source
from ..charts.confusion import ConfusionPlot
from ..charts.lines import AccuracyPlot, CostPlot
from ..charts.view import Chart
from ..charts.weights import WeightsPlot
from ..state import State
from ..trainer import Trainer
from ..widgets import button, column, describe, row
from .history import History


class Views(QTabWidget):
    def __init__(self, state: State, trainer: Trainer) -> None:
        super().__init__()
        self._state, self._trainer = state, trainer
        self.cost, self.sweep, self.weights, self.confusion, self.learning = (
            Chart(state, name)
            for name in (
                "Cost by iteration",
                "Accuracy by λ",
                "Weights",
                "Confusion matrix",
                "Learning curve",
            )
        )
        self.history = History(state, trainer)
        self.measure = button(
            "Measure the learning curve",
            "Cross-validate on more and more of the samples.",
            trainer.learning_curve,
        )
        self.learning.setLayout(column(None, row(None, self.measure, None)))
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
            state.plan_changed,
            state.samples_changed,
            state.curves_changed,
            trainer.changed,
        ):
            change.connect(self._refresh)
        self._refresh()

    def save_chart(self) -> None:
        shown = self.currentWidget()
        if isinstance(shown, Chart) and shown.plot:
            shown.ask_to_save()
        else:
            self._state.noticed.emit("This tab has no chart to save.")

    def measure_learning(self) -> None:
        self.setCurrentWidget(self.learning)
        self._trainer.learning_curve()

    def _refresh(self) -> None:
        state, model, trainer = self._state, self._state.model, self._trainer
        self.cost.show_plot(CostPlot(model.fit))
        self.weights.show_plot(WeightsPlot(model.fit, model.settings.features))
        if model.evaluation:
            self.confusion.show_plot(ConfusionPlot(model.evaluation))
        elif trainer.is_training:
            self.confusion.show_plot("Cross-validating…")
        else:
            self.confusion.show_plot(
                "This model was not cross-validated. Press Train to measure it."
            )

        for name, chart, invitation in (
            (
                "sweep",
                self.sweep,
                "Press Find best λ to compare 13 values on samples that the model has not seen.",
            ),
            (
                "learning",
                self.learning,
                "Would more samples help? The learning curve shows accuracy by their number.",
            ),
        ):
            if curve := state.curve(name):
                same = model.settings == state.plan.settings and state.model_has_these_samples
                current = model.settings.lam if same and name == "sweep" else None
                chart.show_plot(
                    AccuracyPlot(curve.points, name == "sweep", curve.complete, current)
                )
            else:
                changed = "The samples or settings have changed. " if name in state.curves else ""
                chart.show_plot(changed + invitation)
        curve = state.curve("learning")
        self.measure.setVisible(not trainer.busy and not (curve and curve.complete))
        self.measure.setEnabled(state.data.labels is not None)

    def _train_at(self, plot: AccuracyPlot, point: int) -> None:
        self._state.set_lambda(plot.at(point).x)
        self._trainer.train()

    def _show_cell(self, plot: ConfusionPlot, point: int) -> None:
        state = self._state
        stamps = [stamp for stamp in state.model.trained_on if stamp.source is not Source.GENERATED]
        if all(stamp.same_samples(state.samples[stamp.source].stamp) for stamp in stamps):
            state.cell_chosen.emit(*plot.cell(point))
        else:
            state.noticed.emit(
                "Those samples are no longer open. Press Train to use the ones that are."
            )
