"""The charts of the current model, one at a time, and the tabs that choose between them."""

from functools import partial

from PyQt6.QtWidgets import QStackedWidget, QWidget

from ...core.curves import LAMBDAS, Axis
from ...core.dataset import Source
from ...workspace.shelves import Shelf
from ...workspace.workspace import Workspace
from ..charts.accuracy import AccuracyPlot
from ..charts.confusion import ConfusionPlot
from ..charts.cost import CostPlot
from ..charts.plot import Marker
from ..charts.view import Chart
from ..common.actions import LINE, action, menu_of
from ..common.buttons import Button, Look
from ..common.stage import fill_window
from ..common.widgets import STRETCH, column, row
from ..common.words import curve_summary, run_summary, summary
from .history import History


class Views(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._state, self._training = workspace.state, workspace.training
        self.by_lambda = Chart(workspace, "Accuracy by λ", "Click to use this λ", on_slider=True)
        self.cost = Chart(workspace, "Cost by iteration")
        self.confusion = Chart(workspace, "Confusion matrix", "Click to see them")
        self.test = Chart(workspace, "Confusion on the test set", "Click to see them")
        self.learning = Chart(workspace, "Learning curve")
        self.history = History(workspace)
        pages: dict[str, tuple[QWidget, str, str]] = {
            "lambda": (self.by_lambda, "By λ", "Training and held-out accuracy at each λ."),
            "cost": (self.cost, "Cost", "How each classifier’s cost fell as it was trained."),
            "confusion": (self.confusion, "Confusion", "Which digits are taken for which."),
            "test": (self.test, "Test", "Which of the test set’s digits are taken for which."),
            "learning": (self.learning, "Learning curve", "Whether more samples would help."),
            "history": (self.history, "History", "Every model so far."),
        }
        self._pages, self.stack = {key: page[0] for key, page in pages.items()}, QStackedWidget()
        self.tabs = {
            key: action(self, text, partial(self.choose, key), tip=tip, checkable=True)
            for key, (_, text, tip) in pages.items()
        }
        for page in self._pages.values():
            self.stack.addWidget(page)
        self.fill = action(self, "The chart", lambda: fill_window(self.stack))
        self.menu = menu_of(self, [self.tabs["learning"], self.tabs["history"], LINE])
        self._more = Button.for_menu(
            "More", "Other views, copying and saving.", self.menu, Look.TAB
        )
        buttons = [
            Button(self.tabs[key], look=Look.TAB) for key in ("lambda", "cost", "confusion", "test")
        ]
        self._test_tab, self._has_test = buttons[-1], False
        layout = column(row(*buttons, self._more, STRETCH, gap=0), self.stack, gap=4)
        layout.setStretchFactor(self.stack, 1)
        self.setLayout(layout)

        self.by_lambda.chosen.connect(self._train_at)
        self.confusion.chosen.connect(self._show_cell)
        for change in (
            self._state.model_changed,
            self._state.curves_changed,
            self._training.changed,
        ):
            change.connect(self._refresh)
        self.test.chosen.connect(
            lambda plot, point: self._state.cell_chosen.emit((Shelf.TEST,), *plot.cell(point))
        )
        for change in (self._state.samples_changed, workspace.scoring.changed):
            change.connect(self._show_test)
        workspace.replay.changed.connect(self._show_cost)
        self.choose("lambda")
        self._refresh()

    def choose(self, key: str) -> None:
        self.stack.setCurrentWidget(self._pages[key])
        self.current = key
        for each, tab in self.tabs.items():
            tab.setChecked(each == key)
        self._more.set_lit(key in ("learning", "history"))
        self._workspace.curves.want_learning_curve(key == "learning")
        self._show_test()

    def _show_test(self) -> None:
        test, had_test = self._state.test, self._has_test
        self._has_test = len(test) > 0 and test.labels is not None
        self._test_tab.setVisible(self._has_test or self.current == "test")
        found = self._workspace.scoring.latest(test)
        if found and found.trial:
            about = f"{summary(found.model)}. Tested on {test.name}, {found.trial.exposure}"
            self.test.show_plot(ConfusionPlot(found.trial), about)
        else:
            self.test.show_message("Measuring…" if self._has_test else "No test set is open.")
        if had_test and not self._has_test and self.current == "test":
            self.choose("confusion")

    def _refresh(self) -> None:
        state, model, training = self._state, self._state.model, self._training
        self._show_cost()
        if training.is_passing:
            self.confusion.fade()
        elif model.evaluation:
            self.confusion.show_plot(ConfusionPlot(model.evaluation), summary(model))
        else:
            self.confusion.show_message(self._wait_or_train(training.is_training))
        for axis, chart in ((Axis.LAMBDA, self.by_lambda), (Axis.SAMPLES, self.learning)):
            curve = state.curve(axis)
            if curve.points:
                chart.show_plot(AccuracyPlot(curve), curve_summary(curve.inputs))
            else:
                is_coming = training.busy or not state.outdated()
                chart.show_message(curve.problem or self._wait_or_train(is_coming))
        shares = [model.training_accuracy, model.evaluation.accuracy if model.evaluation else None]
        lam = state.plan.settings.lam
        is_on_chart = LAMBDAS[0] <= lam <= LAMBDAS[-1] and not state.outdated()
        dots = tuple(100 * share for share in shares if share and is_on_chart)
        self.by_lambda.set_marker(Marker(max(lam, 1e-9), dots))

    def _show_cost(self) -> None:
        """A replay, or a run that has just diverged, comes forward with its own curves."""
        state, film = self._state, self._workspace.replay.film
        run = film.fit if film else self._training.failed_run
        self.cost.set_marker(Marker(state.frame.iteration) if state.frame else None)
        if run:
            if self.cost.plot != CostPlot(run):
                self.choose("cost")
            self.cost.show_plot(
                CostPlot(run), run_summary(state.plan.settings, state.planned_samples)
            )
        elif self._training.is_passing:
            self.cost.fade()
        elif state.model.fit:
            self.cost.show_plot(CostPlot(state.model.fit), summary(state.model))
        else:
            self.cost.show_message("Weights do not record how they were trained.")

    def _wait_or_train(self, is_coming: bool) -> str:
        if self._state.model.record is None and not is_coming:
            return "This needs to know what the weights were trained on."
        return "Measuring…" if is_coming else "Press Train to measure it."

    def _train_at(self, plot: AccuracyPlot, point: int) -> None:
        self._training.change_settings(lam=plot.at(point).x)
        self._training.apply()

    def _show_cell(self, plot: ConfusionPlot, point: int) -> None:
        state = self._state
        real = [part for part in state.model.trained_on if part.source is not Source.GENERATED]
        shelves = (Shelf.DATA, Shelf.MINE)[: len(real)]
        if real == [state.samples[shelf].fingerprint for shelf in shelves]:
            state.cell_chosen.emit(shelves, *plot.cell(point))
        else:
            state.noticed.emit("Those samples are no longer open. Press Train to use these.")
