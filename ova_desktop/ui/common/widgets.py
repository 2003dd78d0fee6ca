"""Small pieces that the panels share. Text is always plain, since some of it is the user's."""

from collections.abc import Callable, Iterable

from PyQt6.QtCore import QEvent, QRect, QRectF, QSize, Qt, QTimer
from PyQt6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPalette, QPen
from PyQt6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ...core.arrays import Matrix
from .theme import Theme, rgb, tinted

GAP = 6
STRETCH = None  # in a row or a column: take up the spare room here


class Label(QLabel):
    """Plain text. `tone` names a colour of the theme, and `scale` enlarges the type."""

    def __init__(
        self,
        text: str = "",
        *,
        tone: str = "",
        scale: float = 1,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__(text)
        self._tone = tone
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        if wrap:  # a long file name must not widen the window
            self.setMinimumWidth(1)
        if scale != 1 or bold:
            self.setFont(scaled(self.font(), scale, bold=bold))
        self.set_tone(tone)

    def set_tone(self, tone: str) -> None:
        self._tone = tone
        role, palette = QPalette.ColorRole.WindowText, QPalette()
        if tone:
            palette.setColor(role, QColor(getattr(Theme.of(self), tone)))
        if not tone or self.palette().color(role) != palette.color(role):
            self.setPalette(palette)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._tone:
            self.set_tone(self._tone)
        super().changeEvent(event)


class Tile(QWidget):
    """One 20×20 image, with crisp cells."""

    def __init__(self, side: int, name: str) -> None:
        super().__init__()
        self.image: Matrix | None = None
        self.setFixedSize(side, side)
        self.setAccessibleName(name)

    def set_image(self, image: Matrix | None) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_tile(painter, self.rect(), self.image, Theme.of(self))


def paint_tile(painter: QPainter, rect: QRect, image: Matrix | None, theme: Theme) -> None:
    painter.fillRect(rect, QColor(theme.paper))
    if image is not None:
        painter.drawImage(rect, tinted(rgb(theme.ink), image))
    paint_frame(painter, QRectF(rect), theme.line, 1)


def paint_frame(painter: QPainter, rect: QRectF, colour: str, width: float) -> None:
    """A line just inside `rect`."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colour), width, join=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect.adjusted(width / 2, width / 2, -width / 2, -width / 2))
    painter.restore()


def screen_zoom() -> float:
    """How much to enlarge type and the window on a large screen that the system does not scale."""
    return min(max(QApplication.primaryScreen().availableGeometry().height() / 900, 1), 1.6)


def scaled(font: QFont, scale: float, *, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    return font


def describe(widget: QWidget, name: str, tip: str) -> None:
    """Name a control for screen readers, and explain it for everyone."""
    if widget.focusPolicy() == Qt.FocusPolicy.TabFocus:  # which Tab skips on macOS, by default
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(f"<p>{tip}</p>")  # as a paragraph, it wraps


def switch(text: str, tip: str, *, on: bool = False) -> QCheckBox:
    widget = QCheckBox(text)
    describe(widget, text, tip)
    widget.setChecked(on)
    return widget


def choice(name: str, tip: str, options: Iterable[tuple[str, object]]) -> QComboBox:
    widget = QComboBox()
    describe(widget, name, tip)
    for text, value in options:
        widget.addItem(text, value)
    widget.setMaxVisibleItems(12)
    widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return widget


def choose(widget: QComboBox, value: object) -> None:
    widget.setCurrentIndex(widget.findData(value))


def row(*items: QWidget | QLayout | None, gap: int = GAP) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap)


def column(*items: QWidget | QLayout | None, gap: int = GAP) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap)


def _filled(layout: QBoxLayout, items: Iterable[QWidget | QLayout | None], gap: int) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(0, 0, 0, 0)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def heading(text: str) -> Label:
    label = Label(text, scale=1.3, bold=True)
    label.setMinimumHeight(26)
    return label


def one_shot(parent: QWidget, milliseconds: int, run: Callable[[], object]) -> QTimer:
    """A timer that calls `run` once, that long after it was last started."""
    timer = QTimer(parent)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(run)
    return timer


def fit_to_screen(window: QWidget) -> None:
    """Shrink a window so that it, and its title bar, fit beside the task bar or the dock."""
    frame = QSize(8, 44)  # the real one is not known until the window is shown
    window.resize(window.size().boundedTo(window.screen().availableSize() - frame))
