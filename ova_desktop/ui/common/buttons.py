"""The window's buttons, painted alike on every system."""

from enum import Enum, auto

from PyQt6.QtCore import QPointF, QRectF, QSize, Qt
from PyQt6.QtGui import QAction, QColor, QFocusEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QMenu, QSizePolicy, QToolButton

from .theme import Theme, mix
from .widgets import describe, line_height, paint_box


class Look(Enum):
    PLAIN = auto()
    TAB = auto()
    QUIET = auto()  # only its text
    LEFT = auto()  # the two halves of a switch
    RIGHT = auto()


class Button(QToolButton):
    """Shows a command, or opens a menu."""

    def __init__(self, command: QAction | None, name: str = "", look: Look = Look.PLAIN) -> None:
        super().__init__()
        self._look, self._lit, self._by_keyboard = look, False, False
        if command is not None:
            self.setDefaultAction(command)
            self.setAccessibleName(command.text().replace("&", ""))
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # or Tab would skip it on macOS
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        if look in (Look.LEFT, Look.RIGHT):
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    @classmethod
    def for_menu(cls, text: str, tip: str, menu: QMenu, look: Look = Look.PLAIN) -> "Button":
        button = cls(None, look=look)
        button.setText(text)
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        describe(button, text, tip)
        return button

    def set_lit(self, lit: bool) -> None:
        """Make it stand out as a checked one does."""
        self._lit = lit
        self.update()

    def sizeHint(self) -> QSize:
        line = line_height(self)
        padding = 1.3 if self._look in (Look.PLAIN, Look.LEFT, Look.RIGHT) else 0.8
        room = (padding + 0.7 * (self.menu() is not None)) * line
        return QSize(round(self.fontMetrics().horizontalAdvance(self.text()) + room), line + 12)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def focusInEvent(self, event: QFocusEvent) -> None:
        tabs = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self._by_keyboard = event.reason() in tabs
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, rect, line = Theme.of(self), QRectF(self.rect()), line_height(self)
        lit = self.isEnabled() and (self._lit or self.isChecked())
        warmth = 0.14 if self.isDown() else 0.06 * (self.underMouse() and self.isEnabled())
        with QPainter(self) as painter:
            if self._look in (Look.TAB, Look.QUIET):
                ink = theme.blue if lit else theme.ink if warmth else theme.muted
                if lit and self._look is Look.TAB:
                    painter.fillRect(rect.adjusted(3, rect.height() - 2, -3, 0), QColor(theme.blue))
            else:
                fill = mix(theme.blue if lit else theme.paper, theme.ink, warmth)
                ink, edge = (
                    (theme.paper, fill) if lit else (theme.ink, mix(theme.line, theme.ink, 0.1))
                )
                beyond = -9 * (self._look is Look.RIGHT), 0, 9 * (self._look is Look.LEFT), 0
                paint_box(painter, rect.adjusted(*beyond), fill, edge)
            if not self.isEnabled():
                ink = mix(theme.paper, theme.ink, 0.35)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if self.hasFocus() and self._by_keyboard:
                painter.setPen(QPen(QColor(ink), 1, Qt.PenStyle.DotLine))
                painter.drawRoundedRect(rect.adjusted(2.5, 2.5, -2.5, -3.5), 3, 3)
            painter.setPen(QPen(QColor(ink), line / 11))
            if self.menu() is not None:
                rect.setRight(rect.right() - 0.7 * line)
                tip, arm = (
                    QPointF(rect.right() - 0.1 * line, rect.center().y() + line / 7),
                    line / 5,
                )
                painter.drawPolyline([tip + QPointF(-arm, -arm), tip, tip + QPointF(arm, -arm)])
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self.text())
