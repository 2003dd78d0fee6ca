"""The models so far. Choosing one makes it current again."""

import html

from PyQt6.QtCore import QEvent, QSignalBlocker, Qt
from PyQt6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from ...workspace.state import Entry
from ...workspace.workspace import Workspace
from ..common.words import sample_names, solver_name, summary

COLUMNS = ("Features", "λ", "Training", "Held-out", "Solver", "Time", "Samples")


class History(QTreeWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._training = workspace.state, workspace.training
        self._entries: list[Entry] = []
        self.setAccessibleName("History of models")
        self.setHeaderLabels(COLUMNS)
        for place, tip in ((2, "On samples that it has all seen."), (3, "On samples not seen.")):
            self.headerItem().setToolTip(place, tip)
        self.setRootIsDecorated(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumHeight(1)
        self.header().setMinimumSectionSize(20)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.itemSelectionChanged.connect(self._restore)
        self._state.model_changed.connect(self._refresh)

    def showEvent(self, event: QEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        state = self._state
        if not self.isVisible():
            return
        with QSignalBlocker(self):
            if self._entries != state.history[::-1]:
                self._entries = state.history[::-1]
                self.clear()
                self.addTopLevelItems([_item(entry) for entry in self._entries])
            for index, entry in enumerate(self._entries):
                is_pinned = state.pinned is not None and state.pinned.holds(entry.model)
                self.topLevelItem(index).setText(
                    0, entry.model.features + " (pinned)" * is_pinned + "  "
                )
                if entry is state.current:
                    self.setCurrentItem(self.topLevelItem(index))

    def _restore(self) -> None:
        for item in self.selectedItems():
            self._training.restore(self._entries[self.indexOfTopLevelItem(item)])


def _item(entry: Entry) -> QTreeWidgetItem:
    model, record = entry.model, entry.model.record
    texts = [model.features, "?", "", "", "your own", "", model.name]
    if record:
        texts = [
            model.features,
            f"{record.settings.lam:g}",
            f"{record.training_accuracy:.2%}",
            f"{record.evaluation.accuracy:.2%}" if record.evaluation else "–",
            solver_name(record.settings),
            f"{record.fit.seconds:.2f} s",
            sample_names(record.trained_on),
        ]
    item = QTreeWidgetItem([f"{text}  " for text in texts])  # Qt leaves no gap between columns
    tip = f"<p>{html.escape(summary(model))}. Click to use this model.</p>"
    for index in range(len(COLUMNS)):
        item.setData(index, Qt.ItemDataRole.ToolTipRole, tip)
    return item
