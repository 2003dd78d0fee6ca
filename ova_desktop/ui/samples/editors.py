"""The buttons that correct the selected sample."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from ...core.arrays import DIGITS
from ...core.dataset import Source
from ...workspace.workspace import Workspace
from ..common.actions import action, menu_of
from ..common.buttons import Button
from ..common.widgets import STRETCH, row
from ..common.words import article
from .grid import SampleGrid


class Editors(QWidget):
    """A drawing is changed in My drawings itself. Any other sample gets a correction."""

    def __init__(self, workspace: Workspace, grid: SampleGrid) -> None:
        super().__init__()
        self._workspace, self._grid = workspace, grid
        new = partial(action, self)
        labels = [new(f"This is {article(n)}", partial(self._relabel, n)) for n in DIGITS]
        self._buttons = (
            Button.for_menu("Relabel", "Or type the digit.", menu_of(self, labels)),
            Button(new("Delete", self._remove, tip="Remove from My drawings, with undo.")),
            Button(new("Leave out", self._remove, tip="Do not use it. Your file is not changed.")),
            Button(new("Restore", self._restore, tip="Make it what it is in its file.")),
        )
        self.setLayout(row(*self._buttons[:3], STRETCH, self._buttons[3], gap=4))
        grid.digit_typed.connect(self._relabel)
        grid.delete_typed.connect(self._remove)

    def refresh(self) -> None:
        sample = self._grid.selected
        self.setVisible(sample is not None)
        if sample:
            is_drawing = sample.data.source is Source.MINE
            can_leave = not (is_drawing or sample.is_left_out)
            shown = sample.label is not None, is_drawing, can_leave, sample.correction is not None
            for button, visible in zip(self._buttons, shown, strict=True):
                button.setVisible(visible)

    def _relabel(self, digit: int) -> None:
        sample = self._grid.selected
        if sample and sample.data is self._workspace.state.mine:
            self._workspace.drawings.relabel([sample.row], digit)
        elif sample:
            self._workspace.library.relabel(sample.data, sample.row, digit)

    def _remove(self) -> None:
        sample = self._grid.selected
        if sample and sample.data is self._workspace.state.mine:
            self._workspace.drawings.delete([sample.row])
        elif sample:
            self._workspace.library.leave_out(sample.data, sample.row)

    def _restore(self) -> None:
        if sample := self._grid.selected:
            self._workspace.library.restore(sample.data, sample.row)
