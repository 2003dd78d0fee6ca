"""The dialog that shows what was read from a data set, and asks what it is for."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QDialog, QGridLayout, QPushButton, QWidget

from ...core.dataset import Dataset, Piece, gathered
from ...files.datasets import adjusted
from ...files.text import counted
from ...workspace.documents import Role
from ...workspace.shelves import Origin
from ..common.widgets import STRETCH, TOP, Label, Tile, column, describe, line_height, row, switch

ROWS, COLUMNS = 3, 12
MAX_REMARKS = 8
ROLES = {
    Role.TEST: ("Test on it", "Make these the test set, in place of any other."),
    Role.ADD: ("Add to training", "Train on these samples together with the present ones."),
    Role.TRAIN: ("Train on it", "Train on these samples alone, in place of the present ones."),
}
UNLABELLED = {
    Role.TEST: ("Classify it", "See what each sample is read as, in place of any test set.")
}


class ImportPreview(QDialog):
    chosen = pyqtSignal(Role, object)  # with the data sets by their origins

    def __init__(self, parent: QWidget, found: Mapping[Path, Dataset]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Open data set")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFont(parent.font())
        self._found, sets = found, list(found.values())
        parts = [part for data in sets for part in (data, data.test_part) if part]
        self._excerpt = _excerpt(sets)
        labels, side = self._excerpt.labels, round(2.9 * line_height(parent))
        self._width = COLUMNS * (side + 6)

        self.tiles = [Tile(side, f"Sample {n + 1}") for n in range(len(self._excerpt))]
        grid = QGridLayout()
        for place, tile in enumerate(self.tiles):
            caption = Label("" if labels is None else str(labels[place]), tone="muted")
            caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            grid.addLayout(column(tile, caption, gap=0), *divmod(place, COLUMNS))
        self.transpose = switch(
            "Transpose", "Swap rows and columns, if the digits lie on their side."
        )
        self.invert = switch("Invert", "Swap ink and paper, if the digits look like a negative.")
        self._warning = _remarks(parts, [[data.warning] for data in parts])
        self.verdict = self._paragraph(parent, self._warning, least=2)

        cancel, buttons = QPushButton("Cancel"), []
        cancel.clicked.connect(self.reject)
        for role, (text, tip) in (UNLABELLED if labels is None else ROLES).items():
            buttons.append(QPushButton(text))
            describe(buttons[-1], text, tip)
            buttons[-1].clicked.connect(partial(self._choose, role))

        name = sets[0].name if len(sets) == 1 else f"{len(sets)} data sets"
        count = counted(sum(map(len, sets)), "sample")
        count += f", {'without' if labels is None else 'with'} labels"
        layout = column(
            Label(name, scale=1.3, bold=True, lines=1),
            Label(f"{count}."),
            self._paragraph(parent, _remarks(sets, [data.notes for data in sets]), "muted"),
            self._paragraph(parent, _remarks(sets, [[data.skipped] for data in sets]), "orange"),
            row(grid, STRETCH),
            self.verdict,
            row(self.transpose, self.invert, STRETCH, gap=12),
            row(cancel, STRETCH, *buttons),
            gap=8,
        )
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        for label in self.findChildren(Label):
            label.follow_window_font()
        buttons[-1].setDefault(True)  # only once it is in the dialog
        buttons[-1].setFocus()
        self.setMinimumWidth(self._width + 32)
        for option in (self.transpose, self.invert):
            option.toggled.connect(self._refresh)
        self._refresh()

    def _paragraph(self, parent: QWidget, text: str, tone: str = "", least: int = 0) -> Label:
        """A label as tall as its text."""
        metrics = parent.fontMetrics()
        height = metrics.boundingRect(0, 0, self._width, 0, Qt.TextFlag.TextWordWrap, text).height()
        lines = max(-(-height // metrics.lineSpacing()), least, 1)
        label = Label(text, tone=tone, lines=lines, align=TOP)
        if not (text or least):
            label.hide()
        return label

    def _refresh(self) -> None:
        transpose, invert = self.transpose.isChecked(), self.invert.isChecked()
        data = adjusted(self._excerpt, transpose=transpose, invert=invert)
        for tile, image in zip(self.tiles, data.images, strict=True):
            tile.set_image(image)
        warning = data.warning if transpose or invert else self._warning
        self.verdict.setText(warning or "These read as upright digits.")
        self.verdict.set_tone("orange" if warning else "")

    def _choose(self, role: Role) -> None:
        way = self.transpose.isChecked(), self.invert.isChecked()
        self.chosen.emit(role, {Origin(path, *way): data for path, data in self._found.items()})
        self.accept()


def _excerpt(sets: list[Dataset]) -> Dataset:
    """Samples from all through the data sets."""
    starts = np.cumsum([0, *map(len, sets)])
    shown = np.unique(np.linspace(0, starts[-1] - 1, ROWS * COLUMNS).round().astype(int))
    pieces = []
    for start, data in zip(starts, sets, strict=False):
        rows = shown[(start <= shown) & (shown < start + len(data))] - start
        pieces.append(Piece(data, rows, None if data.labels is None else data.labels[rows]))
    return gathered(pieces, "")


def _remarks(sets: list[Dataset], said: Sequence[Sequence[str]]) -> str:
    """What was said of each data set, by name if there are several."""
    if len(sets) == 1:
        return " ".join(said[0]).strip()
    lines = [f"{d.name}: {' '.join(each)}" for d, each in zip(sets, said, strict=True) if any(each)]
    more = [f"And {len(lines) - MAX_REMARKS} more like these."] * (len(lines) > MAX_REMARKS)
    return "\n".join(lines[:MAX_REMARKS] + more)
