"""The settings that are folded away: the solver, its limits, and the extra samples."""

from PyQt6.QtWidgets import QComboBox, QWidget

from ...core.solvers import SOLVERS
from ...workspace.workspace import Workspace
from ..common.widgets import STRETCH, Label, boxed, column, describe, row, switch
from .fields import NumberField


class Options(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._training = workspace.state, workspace.training
        self.solver = QComboBox()
        describe(
            self.solver,
            "Solver",
            "Newton runs to the optimum. The others start from zeros and stop at the iteration "
            "limit, as in the course.",
        )
        for key, solver in SOLVERS.items():
            self.solver.addItem(solver.title, key)
        self.iterations = NumberField(workspace, "iterations", "The most steps that it may take.")
        self.rate = NumberField(workspace, "rate", "The size of gradient descent’s steps.")
        self._rate_row = boxed(row(Label("Learning rate"), self.rate, STRETCH))
        self.letterforms = switch(
            "Also train on computer-drawn digits",
            "They add styles that the course’s digits lack, such as a crossed 7, and marks that "
            "are no digit at all. They never count in an accuracy.",
        )
        self.mine = switch("Also train on My drawings", "The drawings that you have taught.")
        self.corrected = switch(
            "Use my corrections", "The samples that you relabelled or left out. Off, they are kept."
        )
        limits = row(self.solver, STRETCH, Label("Iterations"), self.iterations)
        samples = self.letterforms, self.mine, self.corrected
        self.setLayout(column(limits, self._rate_row, *samples, gap=3))

        self.solver.activated.connect(self._choose_solver)
        self.letterforms.clicked.connect(lambda on: self._include(letterforms=on))
        self.mine.clicked.connect(lambda on: self._include(mine=on))
        self.corrected.clicked.connect(workspace.library.use_corrections)
        for change in (self._state.plan_changed, self._state.samples_changed):
            change.connect(self._show)
        self._show()

    def _choose_solver(self) -> None:
        self._training.choose_solver(self.solver.currentData())
        self._training.apply()

    def _include(self, **changes: bool) -> None:
        self._training.change_plan(**changes)
        self._training.apply()

    def _show(self) -> None:
        plan, count = self._state.plan, len(self._state.mine)
        self.solver.setCurrentIndex(self.solver.findData(plan.settings.solver))
        self._rate_row.setVisible(plan.settings.solver == "gradient-descent")
        self.letterforms.setChecked(plan.letterforms)
        self.mine.setChecked(plan.mine)
        self.mine.setText(f"Also train on My drawings ({count:,})")
        self.mine.setVisible(count > 0)
        count = self._state.arrangement.training_corrections
        self.corrected.setChecked(self._state.choice.corrected)
        self.corrected.setText(f"Use my corrections ({count:,})")
        self.corrected.setVisible(count > 0)
