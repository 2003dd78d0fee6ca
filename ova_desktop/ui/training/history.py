"""The runs so far. Choosing one makes its model current again."""

import html

from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from ...core.dataset import Source
from ...core.solvers import SOLVERS
from ...workspace.state import Entry
from ...workspace.workspace import Workspace
from .results import summary

COLUMNS = ("#", "Features", "λ", "Solver", "Training", "Held-out", "Time", "Samples")


class History(QTreeWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._training = workspace.state, workspace.training
        self._entries: list[Entry] = []
        self.setAccessibleName("Run history")
        self.setHeaderLabels(COLUMNS)
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.header().setMinimumSectionSize(20)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.itemSelectionChanged.connect(self._restore)
        self._state.model_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        with QSignalBlocker(self):
            if self._entries != self._state.history[::-1]:
                self._entries = self._state.history[::-1]
                self.clear()
                self.addTopLevelItems([_item(entry) for entry in self._entries])
            self.setCurrentItem(self.topLevelItem(self._entries.index(self._state.current)))

    def _restore(self) -> None:
        for item in self.selectedItems():
            self._training.restore(self._entries[self.indexOfTopLevelItem(item)])


def _item(entry: Entry) -> QTreeWidgetItem:
    model, settings = entry.model, entry.model.settings
    item = QTreeWidgetItem(
        [
            str(entry.number),
            settings.features,
            f"{settings.lam:g}",
            SOLVERS[settings.solver].title.replace("Gradient descent", "Descent"),
            f"{model.training_accuracy:.2%}",
            f"{model.evaluation.accuracy:.2%}" if model.evaluation else "–",
            f"{model.fit.seconds:.2f} s",
            f"{sum(s.size for s in model.record.trained_on if s.source is not Source.GENERATED):,}",
        ]
    )
    rate = f" at rate {settings.rate:g}" if settings.solver == "gradient-descent" else ""
    tip = f"{summary(model)}. Up to {settings.limit:,} iterations{rate}. Click to use this model."
    for index in range(len(COLUMNS)):
        item.setText(index, item.text(index) + "   ")  # Qt leaves no gap between columns
        item.setData(index, Qt.ItemDataRole.ToolTipRole, f"<p>{html.escape(tip)}</p>")
    return item
