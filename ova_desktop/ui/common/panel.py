"""The frame that the panels share."""

from PyQt6.QtCore import QEvent, QPointF, QRectF
from PyQt6.QtGui import QColor, QEnterEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QBoxLayout, QLayout, QWidget

from .actions import action
from .buttons import Button, Look
from .stage import fill_window
from .theme import Theme
from .widgets import STRETCH, Label, column, keep_room, line_height, paint_box, row

MARGINS = 12, 8, 12, 8


class _FillButton(Button):
    def paintEvent(self, event: QPaintEvent) -> None:
        """Two corners, moving apart."""
        theme, middle, reach = Theme.of(self), QRectF(self.rect()).center(), line_height(self) / 3
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.ink if self.underMouse() else theme.muted), 1.4))
            for x, y in ((reach, -reach), (-reach, reach)):
                corner = middle + QPointF(x, y)
                painter.drawPolyline([middle + QPointF(0, y), corner, middle + QPointF(x, 0)])
                painter.drawLine(corner, middle + QPointF(x, y) / 4)


class Panel(QWidget):
    """A titled box. While the pointer is on it, a button by the title lets it fill the window."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = Label(title, scale=1.3, bold=True)
        self.fill = action(
            self, title, lambda: fill_window(self), tip="Fill the window, or go back.", short="M"
        )
        self._fill_button = _FillButton(self.fill, look=Look.QUIET)
        self._fill_button.setAccessibleName(f"Fill the window with {title}")
        keep_room(self._fill_button)
        self._fill_button.hide()

    def lay_out(self, tools: list[QWidget], *parts: QWidget | QLayout) -> QBoxLayout:
        layout = column(row(self.heading, self._fill_button, STRETCH, *tools, gap=4), *parts)
        layout.setContentsMargins(*MARGINS)
        self.setLayout(layout)
        return layout

    def enterEvent(self, event: QEnterEvent) -> None:
        self._fill_button.show()

    def leaveEvent(self, event: QEvent) -> None:
        self._fill_button.hide()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.heading.geometry().contains(event.pos()):
            self.fill.trigger()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = Theme.of(self)
        with QPainter(self) as painter:
            paint_box(painter, QRectF(self.rect()), theme.paper, theme.line)
