"""The widget that shows a plot, with values on hover and points to choose by mouse or keyboard."""

from functools import partial

import numpy as np
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QSizePolicy, QWidget

from ...workspace.jobs import Lane, Task, Turn
from ...workspace.workspace import Workspace
from ..common.theme import Theme
from ..common.widgets import one_shot, paint_frame
from ..dialogs.saving import save_as
from .plot import Page, Plot, Rendered, render, save

DRAW = Task(Lane.CHARTS, Turn.QUEUE)
REACH = 30  # pixels from the pointer within which a point is picked
KINDS = {".png": "PNG picture", ".svg": "SVG drawing", ".csv": "The numbers as CSV"}
_ARROWS = {
    Qt.Key.Key_Left.value: (-1, 0),
    Qt.Key.Key_Right.value: (1, 0),
    Qt.Key.Key_Up.value: (0, -1),
    Qt.Key.Key_Down.value: (0, 1),
}


class Chart(QWidget):
    chosen = pyqtSignal(object, int)  # the plot as shown, and a point of it

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self.rendered: Rendered | None = None
        self.message = ""
        self._workspace, self._image = workspace, QImage()
        self._point: int | None = None
        self._is_drawing = False
        self._soon = one_shot(self, 30, self._request)
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(300, 190)

    def show_plot(self, plot: Plot | str) -> None:
        """Show a plot, or a message in its place."""
        if isinstance(plot, str):
            self.plot, self.rendered, self.message = None, None, plot
        else:
            self.plot, self.message = plot, ""
        self.setAccessibleDescription(self.message)
        self.update()

    @property
    def is_current(self) -> bool:
        shown = self.rendered
        return (shown.plot, shown.page) == (self.plot, self._page()) if shown else self.plot is None

    def ask_to_save(self) -> None:
        if self.plot is not None:
            name = self.accessibleName().lower().replace("λ", "lambda").replace(" ", "-")
            page = Page(640, 440, scale=2, font=12, theme=Theme.of(self))
            write = partial(save, self.plot, page)
            save_as(self, self._workspace.documents, "Save chart", name, KINDS, write)

    def _page(self) -> Page:
        font = self.fontInfo().pixelSize() * 0.9 * min(max(self.width() / 700, 1), 1.3)
        return Page(self.width(), self.height(), self.devicePixelRatioF(), font, Theme.of(self))

    def _request(self) -> None:
        plot, page = self.plot, self._page()
        if plot is not None and not self._is_drawing:
            self._is_drawing = True
            self._workspace.jobs.start(DRAW, lambda watch: [render(plot, page)], self._receive)

    def _receive(self, rendered: Rendered) -> None:
        self._is_drawing = False
        if self.plot is None:
            return
        height, width = rendered.rgba.shape[:2]
        self._image = QImage(
            rendered.rgba.tobytes(), width, height, QImage.Format.Format_RGBX8888
        ).copy()
        if self.rendered is None or len(self.rendered.points) != len(rendered.points):
            self._point = None
        self.rendered = rendered
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Only a chart that is being painted is drawn again, so hidden tabs cost nothing."""
        if not self.is_current and not self._soon.isActive():
            self._soon.start()
        theme = Theme.of(self)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            if self.rendered is None:
                painter.setPen(QColor(theme.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(30, 0, -30, 0), flags, self.message)
            else:
                painter.drawImage(self.rect(), self._image)
                if self._point is not None:
                    self._paint_value(painter, self.rendered, self._point, theme)
            if self.hasFocus():
                paint_frame(painter, QRectF(self.rect()), theme.blue, 1)

    def _paint_value(self, painter: QPainter, shown: Rendered, point: int, theme: Theme) -> None:
        at, text = QPointF(*shown.points[point]), shown.plot.describe(point)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.ink), 1.5))
        painter.drawEllipse(at, 8, 8)
        box = QRectF(self.fontMetrics().boundingRect(self.rect(), 0, text)).adjusted(0, 0, 14, 8)
        above = at.y() - 14 - box.height()
        left = min(max(at.x() - box.width() / 2, 2), self.width() - box.width() - 2)
        box.moveTo(left, above if above > 0 else at.y() + 14)
        painter.setBrush(QColor(theme.ink))
        painter.drawRoundedRect(box, 3, 3)
        painter.setPen(QColor(theme.paper))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _pick(self, point: int | None) -> None:
        if point != self._point:
            self._point = point
            if self.rendered and point is not None:
                self.setAccessibleDescription(self.rendered.plot.describe(point))
            self.update()

    def _choose(self) -> None:
        if self.rendered and self._point is not None:
            self.chosen.emit(self.rendered.plot, self._point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.rendered:
            away = np.hypot(
                *(self.rendered.points - (event.position().x(), event.position().y())).T
            )
            self._pick(
                int(away.argmin()) if away.min() < REACH * max(1, self.width() / 500) else None
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose()

    def leaveEvent(self, event: QEvent) -> None:
        self._pick(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.rendered and event.key() in _ARROWS:
            self._pick(
                0
                if self._point is None
                else _next(self.rendered, self._point, _ARROWS[event.key()])
            )
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose()
        else:
            super().keyPressEvent(event)


def _next(shown: Rendered, point: int, direction: tuple[int, int]) -> int:
    """The nearest point that lies in a direction."""
    offsets = shown.points - shown.points[point]
    ahead, aside = offsets @ direction, np.abs(offsets @ direction[::-1])
    distance = np.where(ahead > 0.5, ahead + aside * (0.3 if direction[0] else 30), np.inf)
    return int(distance.argmin()) if np.isfinite(distance.min()) else point
