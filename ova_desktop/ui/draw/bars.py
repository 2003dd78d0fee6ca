"""Ten probability bars. Choosing one asks for that digit's evidence."""

from PyQt6.QtCore import QRectF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from ...core.arrays import DIGITS
from ...core.classifier import Answer
from ..common.theme import Theme
from ..common.widgets import describe, paint_frame, scaled


class Bars(QWidget):
    chosen = pyqtSignal(int)

    def __init__(self) -> None:
        super().__init__()
        self.probabilities: dict[int, float] = {}
        self._best: int | None = None
        self._explained: int | None = None
        describe(
            self,
            "Probability of each digit",
            "Each digit has its own yes-or-no classifier. Click a bar, or use the arrow keys, to "
            "see which ink counts for and against that digit.",
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(5 * self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return QSize(300, 6 * self.fontMetrics().height())

    def set_answer(self, answer: Answer | None, explained: int | None) -> None:
        self.probabilities = (
            dict(zip(answer.classes.tolist(), answer.probabilities.tolist(), strict=True))
            if answer
            else {}
        )
        self._best, self._explained = answer.digit if answer else None, explained
        self.setAccessibleDescription(
            ", ".join(f"{k}: {p:.0%}" for k, p in self.probabilities.items())
        )
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(int(event.position().x() / self.width() * len(DIGITS)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        digits = list(self.probabilities)
        if step and self._explained is not None:
            self.chosen.emit(digits[(digits.index(self._explained) + step) % len(digits)])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line, centre = (
            Theme.of(self),
            self.fontMetrics().height(),
            Qt.AlignmentFlag.AlignCenter,
        )
        width, tall = self.width() / len(DIGITS), self.height() - 2 * line - 6
        small, bold = scaled(self.font(), 0.85), scaled(self.font(), 1, bold=True)
        with QPainter(self) as painter:
            for digit in DIGITS:
                x, p = round(digit * width), self.probabilities.get(digit)
                track = QRectF(x + 6, line + 2, round(width) - 12, tall)
                painter.fillRect(track, QColor(theme.paper))
                if p is not None:
                    colour = QColor(theme.blue if digit == self._best else theme.muted)
                    painter.fillRect(track.adjusted(0, tall * (1 - p), 0, 0), colour)
                    painter.setFont(small)
                    painter.setPen(QColor(theme.ink if p >= 0.005 else theme.muted))
                    painter.drawText(QRectF(x - 4, 2, width + 8, line), centre, f"{p:.0%}")
                painter.setFont(bold if digit == self._best else self.font())
                painter.setPen(QColor(theme.ink))
                painter.drawText(QRectF(x, track.bottom() + 2, width, line), centre, str(digit))
                if digit == self._explained:
                    painter.fillRect(
                        QRectF(track.x(), self.height() - 2, track.width(), 2), QColor(theme.ink)
                    )
            if self.hasFocus():
                paint_frame(painter, QRectF(self.rect()), theme.blue, 1)
