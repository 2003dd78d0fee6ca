"""The widget that shows a plot, with values on hover and points to choose by mouse or keyboard."""

import re

import numpy as np
from PyQt6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QApplication, QSizePolicy, QStackedWidget, QWidget

from ...workspace.jobs import Lane, Task, Turn, one_shot
from ...workspace.workspace import Workspace
from ..common.actions import action
from ..common.stage import fill_window
from ..common.theme import Theme
from ..common.widgets import line_height, paint_frame
from ..dialogs.saving import save_as
from .plot import Export, Marker, Page, Plot, Rendered, render

DRAW = Task(Lane.CHARTS, Turn.QUEUE)
REACH = 30  # pixels from the pointer within which a point is picked
KINDS = {".png": "PNG picture", ".svg": "SVG drawing", ".csv": "The numbers as CSV"}
_ARROWS = {
    Qt.Key.Key_Left.value: (-1, 0),
    Qt.Key.Key_Right.value: (1, 0),
    Qt.Key.Key_Up.value: (0, -1),
    Qt.Key.Key_Down.value: (0, 1),
}


def axis_margins(widget: QWidget) -> tuple[int, int]:
    """The room left and right of the λ axis, which the chart and the slider share."""
    return 3 * line_height(widget), round(1.2 * line_height(widget))


class Chart(QWidget):
    chosen = pyqtSignal(object, int)  # the plot as shown, and a point of it

    def __init__(
        self, workspace: Workspace, name: str, hint: str = "", *, on_slider: bool = False
    ) -> None:
        """`hint` says what a click on a point does."""
        super().__init__()
        self.plot: Plot | None = None
        self.marker: Marker | None = None
        self.rendered: Rendered | None = None
        self.message = ""
        self._workspace, self._hint, self._on_slider = workspace, hint, on_slider
        self._image, self._subject = QImage(), ""
        self._is_drawing = self._is_stale = False
        self._point: int | None = None
        self._soon = one_shot(self, 30, self._request)
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(action(self, "Fill the window, or go back", self.fill_window))
        self.addAction(action(self, "Copy", self.copy))
        self.addAction(action(self, "Save…", self.ask_to_save))

    def show_plot(self, plot: Plot, subject: str) -> None:
        """`subject` names the model that it is of, for an export."""
        self._subject = subject
        if plot != self.plot or self._is_stale:
            self.plot, self._is_stale = plot, False
            self.update()

    def show_message(self, message: str) -> None:
        self.plot, self.rendered, self.message = None, None, message
        self.setAccessibleDescription(message)
        self.update()

    def fade(self) -> None:
        """The plot is an earlier model's, until the next one is shown."""
        self._is_stale = True
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 70)

    def set_marker(self, marker: Marker | None) -> None:
        if marker != self.marker:
            self.marker = marker
            self.update()

    @property
    def is_current(self) -> bool:
        shown = self.rendered
        return (shown.plot, shown.page) == (self.plot, self._page()) if shown else self.plot is None

    def fill_window(self) -> None:
        """A chart that is one page of several brings its frame, so that it stays that page."""
        parent = self.parentWidget()
        fill_window(parent if isinstance(parent, QStackedWidget) else self)

    def copy(self) -> None:
        if export := self._export():
            copy_chart(self._workspace, export)

    def ask_to_save(self) -> None:
        if export := self._export():
            save_chart(self, self._workspace, export)

    def _export(self) -> Export | None:
        state = self._workspace.state
        if self.plot is None:
            state.noticed.emit("There is no chart here yet.")
            return None
        return Export(self.plot, self.accessibleName(), self._subject, self.marker)

    def _page(self) -> Page:
        growth = min(max(min(self.width() / 700, self.height() / 350), 1), 1.3)
        room = max(8, min(self.height() / 10, self.width() / 14))  # large text must leave a chart
        font, scale = (
            min(self.fontInfo().pixelSize() * 0.9 * growth, room),
            self.devicePixelRatioF(),
        )
        margins = axis_margins(self) if self._on_slider else None
        return Page(self.width(), self.height(), scale, font, Theme.of(self), margins)

    def _request(self) -> None:
        plot, page = self.plot, self._page()
        if plot is not None and not self._is_drawing:
            self._is_drawing = True
            self._workspace.jobs.start(DRAW, lambda watch: [render(plot, page)], self._receive)

    def _receive(self, rendered: Rendered) -> None:
        self._is_drawing = False
        if self.plot is None:
            return
        self._image = _as_image(rendered)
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
                painter.setOpacity(0.3 if self._is_stale else 1)
                painter.drawImage(self.rect(), self._image)
                if self.marker:
                    self._paint_marker(painter, self.rendered, self.marker, theme)
                if self._point is not None:
                    self._paint_value(painter, self.rendered, self._point, theme)
            if self.hasFocus() and self.window().testAttribute(
                Qt.WidgetAttribute.WA_KeyboardFocusChange
            ):
                paint_frame(painter, QRectF(self.rect()), theme.blue, 1)

    def _paint_marker(
        self, painter: QPainter, shown: Rendered, marker: Marker, theme: Theme
    ) -> None:
        places = shown.place(np.array([(marker.x, y) for y in (*marker.ys, 0)]))
        (left, right), (top, bottom) = shown.corners.T
        x = min(max(places[0, 0], left), right)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.ink))
        painter.setBrush(QColor(theme.ink))
        painter.drawLine(QLineF(x, top, x, self.height() if self._on_slider else bottom))
        for y in places[:-1, 1]:
            if top <= y <= bottom:
                painter.drawEllipse(QPointF(x, y), 3, 3)
        if marker.text:
            box = QRectF(self.fontMetrics().boundingRect(marker.text)).adjusted(0, 0, 8, 2)
            box.moveCenter(QPointF(x, top + (bottom - top) / 4))
            box.moveRight(min(box.right(), self.width()))
            painter.drawRoundedRect(box, 3, 3)
            painter.setPen(QColor(theme.paper))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, marker.text)

    def _paint_value(self, painter: QPainter, shown: Rendered, point: int, theme: Theme) -> None:
        at, text = (
            QPointF(*shown.points[point]),
            f"{shown.plot.describe(point)}\n{self._hint}".strip(),
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.ink), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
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


def copy_chart(workspace: Workspace, export: Export) -> None:
    def put(rendered: Rendered) -> None:
        QApplication.clipboard().setImage(_as_image(rendered))
        workspace.state.noticed.emit(f"Copied: {export.name}.")

    workspace.jobs.start(DRAW, lambda watch: [export.picture()], put)


def save_chart(parent: QWidget, workspace: Workspace, export: Export) -> None:
    words = f"{export.name} {' '.join(export.model.split(', ')[:2])}".replace("λ", "lambda")
    name = "-".join(re.findall(r"[\w.]+", words.lower()))
    save_as(parent, workspace.documents, "Save chart", f"{name}.png", KINDS, export.save)


def _as_image(rendered: Rendered) -> QImage:
    height, width = rendered.rgba.shape[:2]
    return QImage(rendered.rgba.tobytes(), width, height, QImage.Format.Format_RGBX8888).copy()


def _next(shown: Rendered, point: int, direction: tuple[int, int]) -> int:
    """The nearest point that lies in a direction."""
    offsets = shown.points - shown.points[point]
    ahead, aside = offsets @ direction, np.abs(offsets @ direction[::-1])
    distance = np.where(ahead > 0.5, ahead + aside * (0.3 if direction[0] else 30), np.inf)
    return int(distance.argmin()) if np.isfinite(distance.min()) else point
