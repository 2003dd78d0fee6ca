"""The controls for λ and the other typed settings. Each only shows and edits the plan."""

import math
from contextlib import suppress

from PyQt6.QtCore import QLineF, QPointF, QRectF, QSignalBlocker, QSize, Qt
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QLineEdit, QSizePolicy, QSlider

from ...files.text import number
from ...workspace.training import TYPED_SETTINGS
from ...workspace.workspace import Workspace
from ..charts.view import axis_margins
from ..common.theme import Theme
from ..common.widgets import describe, line_height, paint_frame, scaled

STEPS = 20  # of the slider, for each factor of ten
DECADES = 3  # on each side of 1


class NumberField(QLineEdit):
    """A plain field, because Qt's spin boxes misread 0.1 or 0,1, depending on the locale."""

    def __init__(self, workspace: Workspace, setting: str, tip: str) -> None:
        super().__init__()
        self._state, self._training, self._setting = workspace.state, workspace.training, setting
        self._typed = False
        describe(self, TYPED_SETTINGS[setting], tip)
        self.setMaxLength(24)
        self.setAcceptDrops(False)  # it would take a dropped file as text, and as a move
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._show()
        self.textChanged.connect(self._type)
        self.editingFinished.connect(self._finish)
        self._state.plan_changed.connect(self._show)

    def sizeHint(self) -> QSize:
        return QSize(round(4.2 * line_height(self)), line_height(self) + 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        """An outline that shows in a dark palette too, and marks a mistake."""
        super().paintEvent(event)
        theme, is_wrong = Theme.of(self), self._setting in self._training.mistyped
        colour = theme.orange if is_wrong else theme.blue if self.hasFocus() else theme.muted
        with QPainter(self) as painter:
            paint_frame(painter, QRectF(self.rect()), colour, 1)

    def _type(self, text: str) -> None:
        self._typed = True
        self._training.type_setting(self._setting, text)

    def _show(self) -> None:
        """Text that is mistyped, or already says this, is the user's and is left alone."""
        settings = self._state.plan.settings
        value = (
            settings.limit if self._setting == "iterations" else getattr(settings, self._setting)
        )
        with suppress(ValueError):
            if number(self.text()) == value:
                return
        if self._setting not in self._training.mistyped:
            with QSignalBlocker(self):
                self.setText(f"{value:.12g}")

    def _finish(self) -> None:
        if self._typed and self._training.check_typing():
            self.setText(f"{number(self.text()):.12g}")  # which shows that 1,000 is read as 1
            self._typed = False
            self._training.apply()


class LambdaSlider(QSlider):
    """The x axis of the chart above it, with that axis's labels."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._state, self._training = workspace.state, workspace.training
        self._grip = 0.0  # from the pointer to the middle of the handle
        self.setRange(-DECADES * STEPS, DECADES * STEPS)
        self.setPageStep(STEPS)
        describe(
            self,
            "Lambda slider",
            "λ is the price of large weights. A weak λ lets the model follow every sample, and a "
            "strong one keeps it simple. Drag, and the model retrains.",
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._show()
        self.valueChanged.connect(self._slid)
        self.sliderReleased.connect(self._training.end_drag)
        self._state.plan_changed.connect(self._show)

    def sizeHint(self) -> QSize:
        return QSize(12 * line_height(self), round(2.5 * line_height(self)))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def x_of(self, position: float) -> float:
        left, right = axis_margins(self)
        return left + (self.width() - left - right) * (position / self.maximum() + 1) / 2

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            away = self.x_of(self.value()) - event.position().x()
            self._grip = away if abs(away) < line_height(self) else 0
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            middle, step = self.x_of(0), self.x_of(1) - self.x_of(0)
            self.setValue(round((event.position().x() + self._grip - middle) / step))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line = Theme.of(self), line_height(self)
        y, radius = 0.65 * line, 0.55 * line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.line), line / 3, cap=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QLineF(self.x_of(self.minimum()), y, self.x_of(self.maximum()), y))
            painter.setPen(QColor(theme.ink))
            painter.drawText(QRectF(0, 0, 2 * line, 2 * y), Qt.AlignmentFlag.AlignCenter, "λ")
            painter.setPen(QColor(theme.muted))
            painter.setFont(scaled(self.font(), 0.9))
            for power in range(-DECADES, DECADES + 1):
                place = QRectF(self.x_of(power * STEPS) - 3 * line, 2 * y, 6 * line, 1.2 * line)
                if power % 2 or self.width() > 20 * line:
                    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, f"{10.0**power:g}")
            painter.setPen(QPen(QColor(theme.ink if self.hasFocus() else theme.paper), 1.5))
            painter.setBrush(QColor(theme.blue))
            painter.drawEllipse(QPointF(self.x_of(self.value()), y), radius, radius)

    def _show(self) -> None:
        with QSignalBlocker(self):
            self.setValue(round(STEPS * math.log10(max(self._state.plan.settings.lam, 1e-9))))

    def _slid(self, position: int) -> None:
        self._training.slide(float(f"{10 ** (position / STEPS):.2g}"), held=self.isSliderDown())
