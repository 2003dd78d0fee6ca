"""The dialog that shows a data set before it replaces the current one."""

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from ...core.dataset import Dataset
from ...files.datasets import adjusted
from ..common.widgets import STRETCH, TOP, Label, Tile, column, row, switch

ROWS, COLUMNS = 3, 10


class ImportPreview(QDialog):
    def __init__(self, parent: QWidget, data: Dataset) -> None:
        super().__init__(parent)
        self.setWindowTitle("Open data set")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        shown = np.unique(np.linspace(0, len(data) - 1, ROWS * COLUMNS).round().astype(int))
        labels = None if data.labels is None else data.labels[shown]
        self._excerpt = Dataset(data.images[shown], labels, warning=data.warning)

        self.tiles = [Tile(40, f"Sample {index}") for index in shown]
        grid = QGridLayout()
        for place, tile in enumerate(self.tiles):
            caption = Label("" if labels is None else str(labels[place]), tone="muted")
            caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            grid.addLayout(column(tile, caption, gap=0), *divmod(place, COLUMNS))
        self.transpose = switch(
            "Transpose", "Swap rows and columns, if the digits lie on their side."
        )
        self.invert = switch("Invert", "Swap ink and paper, if the digits look like a negative.")
        self.verdict = Label(lines=2)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        use = buttons.addButton("Use this data set", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        count = f"{len(data):,} sample{'s' * (len(data) != 1)}"
        facts = [f"{count}, {'without' if labels is None else 'with'} labels.", *data.notes]
        layout = column(
            Label(data.name, scale=1.3, bold=True, lines=1),
            Label(" ".join(facts), tone="muted", lines=4, align=TOP),
            row(grid, STRETCH),
            self.verdict,
            row(self.transpose, self.invert, STRETCH, buttons),
            gap=10,
        )
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        use.setDefault(True)  # only once it is in the dialog
        use.setFocus()
        self.setMinimumWidth(500)
        for option in (self.transpose, self.invert):
            option.toggled.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        data = adjusted(
            self._excerpt, transpose=self.transpose.isChecked(), invert=self.invert.isChecked()
        )
        for tile, image in zip(self.tiles, data.images, strict=True):
            tile.set_image(image)
        self.verdict.setText(data.warning or "These read as upright digits.")
        self.verdict.set_tone("orange" if data.warning else "")
