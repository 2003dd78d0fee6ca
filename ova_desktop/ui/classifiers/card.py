"""One classifier's card: its question, what it looks for, and its answer to the drawing."""

from dataclasses import dataclass

from PyQt6.QtCore import QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PyQt6.QtWidgets import QAbstractButton, QSizePolicy

from ..common.theme import Theme, mix
from ..common.widgets import describe, line_height, paint_box, scaled
from ..common.words import question

_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class Face:
    """What one model has to show on a card."""

    portrait: QImage | None
    percent: int | None  # its probability for the drawing
    colour: str  # the name of a theme's colour: it marks the winner, and whether that is sure


class Card(QAbstractButton):
    def __init__(self, digit: int) -> None:
        super().__init__()
        self.faces: tuple[Face, ...] = ()  # the current model's, after the pinned one's if any
        self._question = question(digit)
        describe(self, self._question, "Click to look inside this classifier.")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_faces(self, faces: tuple[Face, ...]) -> None:
        if faces != self.faces:
            self.faces, percent = faces, faces[-1].percent
            self.setAccessibleDescription("" if percent is None else f"{percent}%")
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 70)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, ours = Theme.of(self), self.faces[-1]
        lines = min(self.width(), 1.1 * self.height()) / line_height(self)  # how many would fit
        growth = lines / 9 if lines > 9 else min(1, lines / 6)
        line, wins = line_height(self) * growth, ours.colour != "muted"
        by_keyboard = self.hasFocus() and self.window().testAttribute(
            Qt.WidgetAttribute.WA_KeyboardFocusChange
        )
        edge = theme.muted if self.underMouse() or by_keyboard else theme.line
        edge = getattr(theme, ours.colour) if wins else edge
        with QPainter(self) as painter:
            fill = mix(theme.paper, theme.blue, 0.14) if self.isChecked() else theme.paper
            paint_box(painter, QRectF(self.rect()), fill, edge, 2 if wins or by_keyboard else 1)
            painter.setFont(scaled(self.font(), growth, bold=wins))
            painter.setPen(QColor(theme.ink))
            painter.drawText(QRectF(0, 3, self.width(), 1.3 * line), _CENTRE, self._question)
            painter.setFont(scaled(self.font(), 0.9 * growth))
            body = QRectF(self.rect()).adjusted(6, 1.3 * line + 4, -6, -6)
            if len(self.faces) == 1:
                _paint_alone(painter, body, ours, line, theme)
            else:
                for n, face in enumerate(self.faces):
                    half = body.adjusted(
                        n * (body.width() / 2 + 1), 0, (n - 1) * (body.width() / 2 + 1), 0
                    )
                    _paint_beside(painter, half, face, line, theme)


def _paint_alone(painter: QPainter, body: QRectF, face: Face, line: float, theme: Theme) -> None:
    """The portrait, and to its right the probability as a figure above a bar."""
    gauge = 2.1 * line
    side = int(min(body.height(), body.width() - gauge))
    left = body.center().x() - (side + gauge) / 2
    picture = QRectF(int(left), int(body.center().y() - side / 2), side, side)
    _paint_portrait(painter, picture, face, theme)
    column = QRectF(picture.right() + 2, picture.top(), gauge, side)
    track = column.adjusted(gauge / 2 - line / 3, 1.1 * line, line / 3 - gauge / 2, 0)
    painter.fillRect(track, QColor(theme.wash))
    if face.percent is not None:
        colour = QColor(getattr(theme, face.colour))
        painter.fillRect(track.adjusted(0, track.height() * (1 - face.percent / 100), 0, 0), colour)
        painter.setPen(colour)
        painter.drawText(
            QRectF(column.x() - 4, column.y(), gauge + 8, line), _CENTRE, f"{face.percent}%"
        )


def _paint_beside(painter: QPainter, half: QRectF, face: Face, line: float, theme: Theme) -> None:
    side = int(min(half.width(), half.height() - line))
    picture = QRectF(
        int(half.center().x() - side / 2), int(half.center().y() - (side + line) / 2), side, side
    )
    _paint_portrait(painter, picture, face, theme)
    if face.percent is not None:
        painter.setPen(QColor(getattr(theme, face.colour)))
        painter.drawText(
            QRectF(half.x(), picture.bottom() + 1, half.width(), line), _CENTRE, f"{face.percent}%"
        )


def _paint_portrait(painter: QPainter, square: QRectF, face: Face, theme: Theme) -> None:
    painter.fillRect(square, QColor(theme.paper))
    if face.portrait is not None:
        painter.drawImage(square, face.portrait)
