"""The drawing surface. It keeps strokes in grid coordinates, whatever the screen's scale."""

import numpy as np
from PyQt6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import (
    QColor,
    QImage,
    QPainter,
    QPaintEvent,
    QPen,
)
from PyQt6.QtWidgets import QSizePolicy, QWidget

from ...core.arrays import SIDE, Array
from ...ink.drawing import ERASER, Drawing, Point
from ...ink.strokes import PEN
from ...workspace.sketch import Digit, Sketch
from ..common.theme import Theme, rgb, tinted
from ..common.widgets import describe, paint_frame, paint_marked_box, scaled
from .pointer import Pointer

GRID = QRectF(0, 0, SIDE, SIDE)
CLICK = 0.3  # cells that the pointer may slip in a click
SHOWN_PEN = 0.6 * PEN  # thinner than the model's, so that a number's small digits stay legible


class Canvas(QWidget):
    def __init__(self, sketch: Sketch) -> None:
        super().__init__()
        self.erasing, self.shows_evidence = False, True
        self._sketch = sketch
        self.drawing = sketch.drawing  # as it is painted
        self._before: Drawing | None = None  # the drawing when the current stroke began
        self._last: Point = (0, 0)
        self._rubbing = False
        self._boxes: list[QRectF] = []  # of the digits, when the current stroke began
        self._ink: QImage | None = None  # the drawing as painted so far
        self.setObjectName("canvas")
        describe(
            self,
            "Drawing canvas",
            "Draw a digit. Drag with the right button to erase.",
        )
        self.setToolTip("")  # it would pop up over the drawing
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 160)
        sketch.changed.connect(self._follow_sketch)
        pointer = Pointer(self)
        pointer.began.connect(self._begin_stroke)
        pointer.moved.connect(self._continue_stroke)
        pointer.ended.connect(self._end_stroke)
        pointer.abandoned.connect(self._abandon_stroke)

    # Input

    def _begin_stroke(self, at: QPointF, erases: bool) -> None:
        self._end_stroke()
        if GRID.contains(self._cell_at(at)):
            self._before, self._last = self.drawing, self._point(at)
            self._rubbing = erases or self.erasing
            self._boxes = [_box(digit) for digit in self._sketch.digits]
            self._extend(self._last)

    def _continue_stroke(self, at: QPointF) -> None:
        if self._before is not None and self._point(at) != self._last:
            self._extend(self._point(at))

    def _abandon_stroke(self) -> None:
        if self._before is not None:
            self._sketch.show(self._before)

    def _extend(self, to: Point) -> None:
        line, self._last = (self._last, to), to
        if self._rubbing:
            self.drawing = self.drawing.erased_along(*line)
            reach = ERASER + PEN
            self._repaint_ink(np.min(line, axis=0) - reach, np.max(line, axis=0) + reach)
        else:
            self.drawing = self.drawing.with_line(*line)
            if self._ink is not None:
                with self._ink_painter(self._ink) as painter:
                    _paint_path(painter, np.array([line]))
        self._sketch.show(self.drawing)

    def _end_stroke(self) -> None:
        if self._before is not None and (digit := self._clicked_digit(self._before)) is not None:
            self._abandon_stroke()
            self._sketch.choose(self._sketch.digits[digit])
        before, self._before = self._before, None
        if before is not None:
            self._sketch.record("erase" if self._rubbing else "stroke", before)
            self.update()

    def _clicked_digit(self, before: Drawing) -> int | None:
        """In a number, a click on a digit chooses it, and leaves no dot."""
        new = self.drawing.path[len(before.path) :]
        if self._rubbing or len(self._boxes) < 2 or np.ptp(new, axis=(0, 1)).max() > CLICK:
            return None
        return next((n for n, box in enumerate(self._boxes) if box.contains(*self._last)), None)

    def _follow_sketch(self) -> None:
        if self._sketch.drawing is not self.drawing:  # replaced, not drawn on
            self.drawing, self._before, self._ink = self._sketch.drawing, None, None
        self.update()

    # Geometry

    def square(self) -> QRectF:
        side = min(self.width(), self.height())
        return QRectF((self.width() - side) // 2, (self.height() - side) // 2, side, side)

    def _cell_at(self, position: QPointF) -> QPointF:
        return (position - self.square().topLeft()) * (SIDE / self.square().width())

    def _point(self, at: QPointF) -> Point:
        """A stroke that leaves the grid runs along its edge, so no ink is out of sight."""
        cell = self._cell_at(at)
        return min(max(cell.x(), 0), SIDE), min(max(cell.y(), 0), SIDE)

    # Painting

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._ink = None

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, square = Theme.of(self), self.square()
        cell = square.width() / SIDE
        with QPainter(self) as painter:
            painter.fillRect(square, QColor(theme.paper))
            rule = QColor(theme.line)
            rule.setAlphaF(0.4)
            for at in np.rint(np.arange(1, SIDE) * cell):
                painter.fillRect(QRectF(square.x() + at, square.y(), 1, square.height()), rule)
                painter.fillRect(QRectF(square.x(), square.y() + at, square.width(), 1), rule)
            if self.drawing.is_blank:
                painter.setPen(QColor(theme.muted))
                painter.setFont(scaled(self.font(), 1.6))
                painter.drawText(square, Qt.AlignmentFlag.AlignCenter, "Draw a digit here")
            else:
                painter.drawImage(square, self._tinted_ink(theme))
                if len(self._sketch.digits) > 1:
                    self._mark_digits(painter, theme)
            if self._before is not None and self._rubbing:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(theme.muted))
                radius = (ERASER - SHOWN_PEN / 2) * cell
                painter.drawEllipse(square.topLeft() + QPointF(*self._last) * cell, radius, radius)
            paint_frame(painter, square, theme.blue if self.hasFocus() else theme.line, 1)

    def _mark_digits(self, painter: QPainter, theme: Theme) -> None:
        square, cell = self.square(), self.square().width() / SIDE
        for digit in self._sketch.digits:
            box = _box(digit)
            box = QRectF(square.topLeft() + box.topLeft() * cell, box.size() * cell) & square
            is_chosen = digit is self._sketch.chosen
            colour = theme.orange if digit.doubt else theme.blue if is_chosen else theme.muted
            text = f"{digit.answer.digit}{'?' * bool(digit.doubt)}"
            paint_marked_box(painter, box, square, text, colour, theme, 2 if is_chosen else 1)

    def _tinted_ink(self, theme: Theme) -> QImage:
        side = round(self.square().width() * self.devicePixelRatioF())
        if self._ink is None or self._ink.width() != side:
            self._ink = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
            self._repaint_ink(np.zeros(2), np.full(2, SIDE))
        chosen = self._sketch.chosen
        if not (self.shows_evidence and chosen and self._sketch.explained):
            return self._ink
        cells, framing = self._sketch.explained[1].contributions, chosen.framing
        shades = 1.3 * np.sign(cells) * np.sqrt(np.abs(cells) / max(np.abs(cells).max(), 1e-9))
        left, top = -np.array(framing.offset) / framing.zoom
        image = self._ink.copy()
        with self._ink_painter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.setRenderHint(
                QPainter.RenderHint.SmoothPixmapTransform, self.drawing.picture is None
            )
            view = QRectF(left, top, SIDE / framing.zoom, SIDE / framing.zoom)
            painter.setClipRect(_box(chosen))
            painter.drawImage(view, theme.shaded(shades))
        return image

    def _repaint_ink(self, low: Array, high: Array) -> None:
        """Paint afresh the part of the drawing between two corners."""
        if self._ink is None:
            return
        path, area = self.drawing.path, QRectF(QPointF(*low), QPointF(*high))
        touches = ((path.max(axis=1) > low - PEN) & (path.min(axis=1) < high + PEN)).all(axis=1)
        with self._ink_painter(self._ink) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setClipRect(area)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(GRID.adjusted(-1, -1, 1, 1), Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            if self.drawing.picture is not None:
                painter.drawImage(GRID, tinted(rgb(painter.pen().color()), self.drawing.picture))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _paint_path(painter, path[touches])

    def _ink_painter(self, image: QImage) -> QPainter:
        """A painter that measures in cells and holds the pen."""
        painter = QPainter(image)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(image.width() / SIDE, image.height() / SIDE)
        painter.setPen(QPen(QColor(Theme.of(self).muted), SHOWN_PEN, cap=Qt.PenCapStyle.RoundCap))
        return painter


def _box(digit: Digit) -> QRectF:
    """Around a digit's ink, in cells."""
    if digit.drawing.picture is not None:
        return GRID
    path = digit.drawing.path
    low, high = path.min(axis=(0, 1)) - PEN / 2, path.max(axis=(0, 1)) + PEN / 2
    return QRectF(QPointF(*low), QPointF(*high))


def _paint_path(painter: QPainter, path: Array) -> None:
    for x0, y0, x1, y1 in path.reshape(-1, 4).tolist():
        painter.drawLine(QLineF(x0, y0, x1 + 1e-3, y1))  # a line of no length would not show
