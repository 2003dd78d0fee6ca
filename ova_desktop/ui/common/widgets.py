"""Small pieces that the panels share. Text is always plain, since some of it is the user's."""

from collections.abc import Iterable

from PyQt6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPalette, QPen
from PyQt6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QVBoxLayout,
    QWidget,
)

from ...core.arrays import Matrix
from .theme import Theme, rgb, tinted

GAP = 6
TOP = Qt.AlignmentFlag.AlignTop
CENTRED = Qt.AlignmentFlag.AlignHCenter | TOP
STRETCH = None  # in a row or a column: take up the spare room here


class Label(QLabel):
    """Plain text. `tone` names a colour of the theme, and `scale` enlarges the window's type.

    With `lines`, it wraps and is always that tall, so that new text never moves its neighbours.
    """

    def __init__(
        self,
        text: str = "",
        *,
        tone: str = "",
        scale: float = 1,
        bold: bool = False,
        lines: int = 0,
        align: Qt.AlignmentFlag | None = None,
    ) -> None:
        super().__init__(text)
        self._tone, self._scale, self._bold, self._lines = "", scale, bold, lines
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(lines > 0)
        if lines:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if align is not None:
            self.setAlignment(align)
        if tone:
            self.set_tone(tone)
        self.setFont(scaled(self.font(), scale, bold=bold))

    def set_type(self, scale: float, *, bold: bool) -> None:
        if (scale, bold) != (self._scale, self._bold):
            self._scale, self._bold = scale, bold
            self.follow_window_font()

    def follow_window_font(self) -> None:
        self.setFont(scaled(self.window().font(), self._scale, bold=self._bold))

    def show_text(self, text: str) -> None:
        """It takes up no room while there is nothing to say."""
        self.setText(text)
        self.setVisible(bool(text))

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        if self._lines:
            return QSize(1, self._lines * (self.fontMetrics().lineSpacing() + 1))
        return super().sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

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
        self.badge = ""
        self.setFixedSize(side, side)
        self.setAccessibleName(name)

    def set_image(self, image: Matrix | None) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_tile(painter, self.rect(), self.image, theme := Theme.of(self))
            if self.badge:
                paint_badge(painter, self.rect(), self.badge, theme.muted, theme)


def paint_tile(
    painter: QPainter, rect: QRect, image: Matrix | None, theme: Theme, *, lifted: bool = False
) -> None:
    """A lifted image is a little smaller and higher, to make room for a badge."""
    inset = rect.width() // 10 * lifted
    painter.fillRect(rect, QColor(theme.paper))
    if image is not None:
        painter.drawImage(
            rect.adjusted(inset, -inset // 2, -inset, -5 * inset // 2),
            tinted(rgb(theme.ink), image),
        )
    paint_frame(painter, QRectF(rect), theme.line, 1)


def paint_frame(painter: QPainter, rect: QRectF, colour: str, width: float) -> None:
    """A line just inside `rect`."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colour), width, join=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect.adjusted(width / 2, width / 2, -width / 2, -width / 2))
    painter.restore()


def paint_box(painter: QPainter, rect: QRectF, fill: str, edge: str, width: float = 1) -> None:
    """A rounded box, with its edge just inside `rect`."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), width))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(rect.adjusted(width / 2, width / 2, -width / 2, -width / 2), 5, 5)


def paint_badge(painter: QPainter, tile: QRect, text: str, colour: str, theme: Theme) -> None:
    """A few characters in a tile's lower right corner."""
    font = painter.font()
    font.setPixelSize(max(9, round(tile.width() * 0.26)))
    font.setBold(True)
    painter.setFont(font)
    width = min(painter.fontMetrics().horizontalAdvance(text) + 3, tile.width())
    badge = QRect(0, 0, width, font.pixelSize() + 2)
    badge.moveBottomRight(tile.bottomRight())
    painter.fillRect(badge, QColor(colour))
    painter.setPen(QColor(theme.paper))
    painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)


def paint_marked_box(
    painter: QPainter, box: QRectF, within: QRectF, text: str, colour: str, theme: Theme, width: int
) -> None:
    """A frame around a digit, with its answer on a tab above it."""
    metrics = painter.fontMetrics()
    tab = QRectF(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height())
    tab.moveTo(box.left(), max(box.top() - tab.height(), within.top()))
    paint_frame(painter, box, colour, width)
    painter.fillRect(tab, QColor(colour))
    painter.setPen(QColor(theme.paper))
    painter.drawText(tab, Qt.AlignmentFlag.AlignCenter, text)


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


class _CheckBox(QCheckBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        """In a dark palette, Qt's own outline is darker still and cannot be seen."""
        super().paintEvent(event)
        option = QStyleOptionButton()
        self.initStyleOption(option)
        box = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self)
        with QPainter(self) as painter:
            paint_frame(painter, QRectF(box), Theme.of(self).muted, 1)


def switch(text: str, tip: str, *, on: bool = False) -> QCheckBox:
    widget = _CheckBox(text)
    describe(widget, text, tip)
    widget.setChecked(on)
    return widget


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


def boxed(layout: QLayout) -> QWidget:
    """A layout as one widget, which can be hidden."""
    box = QWidget()
    box.setLayout(layout)
    return box


def keep_room(widget: QWidget) -> None:
    """Hiding the widget will move nothing else."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def line_height(widget: QWidget) -> int:
    """The unit for sizes that should grow with the text."""
    return round(widget.fontInfo().pixelSize() * 7 / 6)


def fit_to_screen(window: QWidget) -> None:
    """Shrink a window so that it, and its title bar, fit beside the task bar or the dock."""
    frame = QSize(8, 44)  # the real one is not known until the window is shown
    window.resize(window.size().boundedTo(window.screen().availableSize() - frame))
