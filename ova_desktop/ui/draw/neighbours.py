"""The training samples that are most like the drawing."""

import html

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QWidget

from ...core.arrays import NO_DIGIT
from ...workspace.jobs import one_shot
from ...workspace.workspace import Workspace
from ..common.widgets import Label, Tile, line_height, row

COUNT = 6
PAUSE = 80  # milliseconds without a change before the search, so that it never slows a stroke


class Neighbours(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._sketch, self._scoring = workspace.sketch, workspace.scoring
        self.tiles = [Tile(32, f"Nearest training sample {n + 1}") for n in range(COUNT)]
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        self.setLayout(
            row(Label("Similar\nsamples ", tone="muted", align=right), *self.tiles, gap=2)
        )
        self.setMinimumWidth(1)
        self.hide()
        timer = self.search_soon = one_shot(self, PAUSE, self._search)
        for change in (self._sketch.changed, self._scoring.changed):
            change.connect(timer.start)

    def _search(self) -> None:
        sketch, chosen, side = self._sketch, self._sketch.chosen, round(2.3 * line_height(self))
        room = self.parentWidget().width() - 17 * line_height(self)  # the rest is for text
        count = min(COUNT, room // (side + 2))
        found = self._scoring.nearest(chosen.image, count) if chosen and count > 1 else []
        self.setVisible(bool(found) and sketch.sample is None)
        for index, tile in enumerate(self.tiles):
            tile.setVisible(index < len(found))
        for tile, (data, at) in zip(self.tiles, found, strict=False):
            tile.badge = "×" if data.known_labels[at] == NO_DIGIT else str(data.known_labels[at])
            tile.setFixedSize(side, side)
            tile.set_image(data.images[at])
            tile.setToolTip(f"<p>Label {tile.badge}: sample {at} of {html.escape(data.name)}</p>")
