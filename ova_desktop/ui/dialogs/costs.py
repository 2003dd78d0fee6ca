"""Two dialogs that set costs side by side: a student's beside the optimum's, and each solver's."""

from collections.abc import Iterator

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QDialog, QGridLayout, QLayout, QLineEdit, QWidget

from ...core.arrays import DIGITS, Vector
from ...core.checking.weights import Judgement, judge
from ...core.errors import InputError
from ...core.problem import Problem
from ...core.record import Record
from ...core.settings import Settings
from ...core.solvers import SOLVERS
from ...core.watch import Watch
from ...files.bundled import load_digits
from ...files.model import Model
from ...files.text import number
from ...workspace.jobs import Lane, Task, Turn
from ...workspace.state import Entry
from ...workspace.workspace import Workspace
from ..common.actions import action
from ..common.buttons import Button
from ..common.widgets import STRETCH, Label, column, describe, line_height, row

CHECK = Task(Lane.CHECKING, Turn.INTERRUPT)
WHY = (
    "All of these are right. The cost has one lowest point, and Newton’s method goes all the way "
    "to it. The course’s solvers stop after a set number of steps, each at its own distance from "
    "that point, and so each has its own training accuracy. Octave’s fmincg is a kind of conjugate "
    "gradients, and gives about 95%. Compare your costs with the column for your solver."
)


class _CostDialog(QDialog):
    """A table with a column for each set of weights, filled in as jobs finish."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, title: str, columns: list[str]
    ) -> None:
        super().__init__(parent)
        self._workspace = workspace
        for other in parent.findChildren(_CostDialog):  # they share one lane
            if other is not self:
                other.close()
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFont(parent.font())
        self._table, right = (
            QGridLayout(),
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom,
        )
        self._table.setVerticalSpacing(2)
        self._table.setHorizontalSpacing(18)
        self.cells = [[Label("…", bold=n == 0, align=right) for n in range(11)] for _ in columns]
        for line, name in enumerate(["Training accuracy", *(f"Cost for {k}" for k in DIGITS)], 1):
            self._table.addWidget(Label(name, tone="muted"), line, 0)
        for place, (name, cells) in enumerate(zip(columns, self.cells, strict=True), 1):
            for line, label in enumerate([Label(name, tone="muted", align=right), *cells]):
                self._table.addWidget(label, line, place)
        self.finished.connect(lambda: workspace.jobs.cancel(Lane.CHECKING))

    def lay_out(self, above: list[QWidget], *buttons: QWidget | QLayout) -> None:
        close = Button(action(self, "Close", self.close, tip="Back to the window."))
        layout = column(*above, self._table, row(*buttons, STRETCH, close), gap=10)
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        self.setMinimumWidth(36 * line_height(self))
        for label in self.findChildren(Label):
            label.follow_window_font()

    def fill(self, place: int, accuracy: float, costs: Vector) -> None:
        texts = [
            f"{accuracy:.2%}",
            *(f"{cost:.6f}" if cost < 1e4 else f"{cost:.3g}" for cost in costs),
        ]
        for label, text in zip(self.cells[place], texts, strict=True):
            label.setText(text)


class CheckDialog(_CostDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, model: Model) -> None:
        super().__init__(parent, workspace, "Check the weights", ["These weights", "The optimum"])
        self._model, self.verdict, self.lam = (
            model,
            Label("Checking…", bold=True, lines=4),
            QLineEdit(),
        )
        describe(self.lam, "The λ that you trained with", "Type it, and press Enter.")
        self.lam.setAcceptDrops(False)
        self.lam.setFixedWidth(5 * line_height(self))
        self.lam.editingFinished.connect(self._retype)
        about = f"{model.name or 'The current model'}, on the course’s 5,000 digits. {model.layout}"
        compare = action(self, "Compare with ours", self._compare, tip="Pin the course’s model.")
        above: list[QWidget] = [self.verdict, Label(about, tone="muted", lines=3)]
        self.lay_out(above, row(Label("Your λ"), self.lam), Button(compare))
        self._judge(None)

    def _judge(self, lam: float | None) -> None:
        theta = self._model.theta

        def work(watch: Watch) -> Iterator[Judgement]:
            yield judge(theta, load_digits(), lam, watch)

        self._workspace.jobs.start(CHECK, work, self._show, self._complain)

    def _show(self, judgement: Judgement) -> None:
        self.fill(0, judgement.accuracy, judgement.costs)
        self.fill(1, judgement.best_accuracy, judgement.best_costs)
        self.lam.setText(f"{judgement.lam:g}")
        self.verdict.setText(judgement.verdict)
        self.verdict.set_tone("blue" if judgement.ok else "orange")

    def _complain(self, error: Exception) -> None:
        self.verdict.setText(str(error) if isinstance(error, InputError) else "λ must be a number.")
        self.verdict.set_tone("orange")

    def _retype(self) -> None:
        if self.lam.isModified() and self.isVisible():
            try:
                self._judge(number(self.lam.text()))
            except ValueError as error:
                self._complain(error)

    def _compare(self) -> None:
        self._workspace.state.pin(Entry(self._workspace.training.ready_made["pixels"]))
        self.close()


class SolversDialog(_CostDialog):
    """Each solver is really run, on the course's digits at λ = 0.1."""

    ORDER = ("gradient-descent", "bfgs", "cg", "newton")

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        names = [
            f"{SOLVERS[key].title},\n{SOLVERS[key].iterations} steps" for key in self.ORDER[:-1]
        ]
        super().__init__(
            parent, workspace, "Why the figures differ", [*names, "Newton,\nto the optimum"]
        )
        heading = Label("Why does my correct code not give 96.46%?", bold=True, scale=1.2)
        self.lay_out([heading, Label(WHY, lines=5)])

        def work(watch: Watch) -> Iterator[Record]:
            problem = Problem.of([load_digits()], "pixels", watch)
            for key in ("newton", "gradient-descent", "cg", "bfgs"):  # the quickest first
                settings = Settings(features="pixels", solver=key)
                yield problem.record(problem.fit(settings, watch), settings)

        workspace.jobs.start(CHECK, work, self._show)

    def _show(self, record: Record) -> None:
        place = self.ORDER.index(record.settings.solver)
        self.fill(place, record.training_accuracy, record.fit.costs)
