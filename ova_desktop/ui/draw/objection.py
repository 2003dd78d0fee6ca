"""The bar that questions a label which goes against a confident answer."""

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from ...workspace.teaching import MyDrawings
from ..common.actions import action
from ..common.buttons import Button
from ..common.theme import Theme, mix
from ..common.widgets import Label, paint_box, row


class Objection(QWidget):
    def __init__(self, drawings: MyDrawings) -> None:
        super().__init__()
        self._drawings, self.text = drawings, Label(lines=2)
        undo = Button(action(self, "Undo that", drawings.take_back, tip="Take the label back."))
        keep = Button(action(self, "Keep", lambda: drawings.set_objection(""), tip="I meant it."))
        undo.set_lit(True)
        layout = row(self.text, undo, keep, gap=4)
        layout.setStretchFactor(self.text, 1)
        layout.setContentsMargins(8, 0, 4, 0)
        self.setLayout(layout)
        self.hide()
        drawings.objection_changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.text.setText(self._drawings.objection)
        self.setVisible(bool(self._drawings.objection))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = Theme.of(self)
        with QPainter(self) as painter:
            paint_box(
                painter, QRectF(self.rect()), mix(theme.paper, theme.orange, 0.15), theme.orange
            )
