"""A look inside one classifier: its sum for the drawing, its scores, its weights and its cost."""

from PyQt6.QtCore import QEvent
from PyQt6.QtWidgets import QBoxLayout

from ...core.cost import sigmoid
from ...workspace.workspace import Workspace
from ..charts.cost import CostPlot
from ..charts.plot import Marker
from ..charts.portraits import PortraitsPlot, StrokeWeightsPlot
from ..charts.scores import ScoresPlot
from ..charts.view import Chart
from ..common.actions import action, native
from ..common.buttons import Button
from ..common.panel import Panel
from ..common.widgets import CENTRED, TOP, Label, column, row
from ..common.words import question, signed, summary
from ..training.fields import LambdaSlider
from ..training.verdict import Verdict


class InsidePanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Inside a classifier")
        state = self._state = workspace.state
        self._workspace, self._sketch = workspace, workspace.sketch
        self.close_action = action(
            self,
            "Close",
            lambda: state.inspect(None),
            tip=f"Back to Training. Or press {native('Esc')}.",
        )
        self.raw = action(
            self,
            "Weights",
            self._refresh,
            tip="The weights behind the pattern: in each zone, the strokes most for and against.",
            checkable=True,
        )
        self.sum, self.parts = Label(bold=True, lines=1), Label(tone="muted", lines=2, align=TOP)
        self.scores, self.weights, self.cost = (Chart(workspace, "") for _ in range(3))
        self._weights_title, self._cost_title = (Label(lines=1, align=CENTRED) for _ in range(2))
        self._raw = Button(self.raw)
        lower = row(
            column(self._weights_title, self.weights, gap=0),
            column(self._cost_title, self.cost, gap=0),
        )
        self._charts = column(self.scores, lower)
        for layout in (lower, self._charts):
            layout.setStretch(0, 1)
            layout.setStretch(1, 1)
        whole = self.lay_out(
            [self._raw, Button(self.close_action)],
            column(self.sum, self.parts, gap=1),
            self._charts,
            column(LambdaSlider(workspace), Verdict(workspace, lines=2, names_lambda=True), gap=0),
        )
        whole.setStretchFactor(self._charts, 1)
        self._sketch.changed.connect(self._show_sum)
        for change in (
            state.inspected_changed,
            state.model_changed,
            workspace.scoring.changed,
            workspace.training.changed,
        ):
            change.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QEvent) -> None:
        is_wide = self.width() > 1.6 * self.height()
        self._charts.setDirection(
            QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom
        )
        self._charts.setStretch(0, 4 if is_wide else 5)
        self._charts.setStretch(1, 6)

    def _refresh(self) -> None:
        state, scoring, model = self._state, self._workspace.scoring, self._state.model
        digit = state.inspected
        if digit is None:
            return
        asked = f"“{question(digit)}”"
        self.heading.setText(f"Inside {asked}")
        for chart, name in (
            (self.scores, "Scores"),
            (self.weights, "Picture"),
            (self.cost, "Cost"),
        ):
            chart.setAccessibleName(f"{name} of {asked}")

        predictions = scoring.latest(state.data)
        if predictions and predictions.scores_for(digit) is not None:
            self.scores.show_plot(ScoresPlot(predictions, digit), summary(predictions.model))
        else:
            self.scores.show_message("Its scores appear here when labelled samples are open.")

        on_strokes, portraits = model.features == "strokes", scoring.portraits(model)
        self._raw.setVisible(on_strokes)
        if on_strokes and self.raw.isChecked():
            self._weights_title.setText("Its strongest weights")
            self.weights.show_plot(StrokeWeightsPlot(model, digit), summary(model))
        elif portraits:
            self._weights_title.setText("Its pattern" if on_strokes else "Its weights θ")
            self.weights.show_plot(PortraitsPlot(model, portraits, digit), summary(model))

        fit = model.fit
        self._cost_title.setText(
            f"Its cost J: {fit.costs[fit.classes == digit].item():.3g}" if fit else ""
        )
        if fit is None:
            self.cost.show_message("Model > Check gives its cost.")
        elif self._workspace.training.is_passing:
            self.cost.fade()
        else:
            self.cost.show_plot(CostPlot(fit, digit), summary(model))
        self._show_sum()

    def _show_sum(self) -> None:
        explained = self._sketch.explained
        if explained is None or explained[0] != self._state.inspected:
            self.sum.setText("z = θ₀ + x·θ")
            self.parts.setText("Draw a digit, or click a sample, to see its numbers in this sum.")
            self.scores.set_marker(None)
            return
        cells, intercept = explained[1].contributions, explained[1].intercept
        # Rounded first, so that the figures on show add up.
        plus, minus, start = (
            round(x, 1) for x in (cells.clip(min=0).sum(), cells.clip(max=0).sum(), intercept)
        )
        z, ink = intercept + cells.sum(), plus + minus
        h = float(sigmoid(z))
        terms = f"{signed(start)} {'+' if ink >= 0 else '−'} {abs(ink):.1f}"
        self.sum.setText(f"z = θ₀ + x·θ = {terms} = {signed(start + ink)}")
        self.parts.setText(
            f"x·θ is blue ink {plus:.1f} − orange ink {abs(minus):.1f}.\n"
            f"sigmoid(z) = {h:.0%}, so it says {'yes' if z > 0 else 'no'}."
        )
        self.scores.set_marker(Marker(z, (h,), "the drawing"))
