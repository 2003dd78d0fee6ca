"""The training samples that are most like the drawing."""

import html

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QWidget

from ...core.arrays import Matrix
from ...core.dataset import Source
from ...workspace.workspace import Workspace
from ..common.widgets import Label, Tile, column, one_shot, row, screen_zoom

COUNT = 6
PAUSE = 60  # milliseconds without a change before the search, so that it never slows a stroke
_MARKS = {Source.DATA: "", Source.MINE: " mine", Source.GENERATED: " gen."}


class Neighbours(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._scoring = workspace.state, workspace.scoring
        self._image: Matrix | None = None
        side = 20 * round(2 * screen_zoom())
        self.tiles = [Tile(side, f"Nearest training sample {n + 1}") for n in range(COUNT)]
        self.labels = [Label(" ", tone="muted", scale=0.85) for _ in self.tiles]
        self._title = Label(tone="muted", wrap=True)
        self._title.setAlignment(Qt.AlignmentFlag.AlignTop)
        for label in self.labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setFixedWidth(side)
        cells = [column(*pair, gap=0) for pair in zip(self.tiles, self.labels, strict=True)]
        self.setLayout(row(self._title, *cells, gap=4))
        self._timer = one_shot(self, PAUSE, self._search)
        self._scoring.changed.connect(self._timer.start)
        self._search()

    def set_image(self, image: Matrix | None) -> None:
        self._image = image
        self._timer.start()

    def _search(self) -> None:
        state = self._state
        found = [] if self._image is None else self._scoring.nearest(self._image, COUNT)
        at_hand = not state.has_samples or any(
            map(state.model.record.learned_from, state.samples.values())
        )
        self._title.setText(
            "Nearest training samples" if at_hand else "The model’s samples are not open"
        )
        for index, (tile, label) in enumerate(zip(self.tiles, self.labels, strict=True)):
            data, at = found[index] if index < len(found) else (None, 0)
            tile.set_image(data.images[at] if data else None)
            tile.setToolTip(f"<p>Sample {at} of {html.escape(data.name)}</p>" if data else "")
            label.setText(f"{data.known_labels[at]}{_MARKS[data.source]}" if data else " ")
