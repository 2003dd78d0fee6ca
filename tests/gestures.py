"""Real mouse events for the canvas, shared by the tests, the benchmarks and the screenshots."""

import time

import numpy as np
from PyQt6.QtCore import QEvent, QPointF, Qt
from PyQt6.QtGui import QMouseEvent, QPointingDevice
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QToolButton

from ova_desktop.ui.charts.view import Chart
from ova_desktop.workspace.jobs import Lane

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
PRESS, MOVE, RELEASE = (
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseMove,
    QEvent.Type.MouseButtonRelease,
)

# Strokes in cells.
ONE = [[(10, 3), (10, 17)]]
SEVEN = [[(5, 4), (15, 4), (9, 17)]]
FOUR = [[(8, 3), (4, 12), (16, 12)], [(12, 5), (12, 18)]]
ZERO = [[(10 + 4.5 * np.sin(t), 10 - 7 * np.cos(t)) for t in np.linspace(0, 2 * np.pi, 30)]]


def send(widget, kind, at, button=LEFT, device=None):
    changed, held = (NONE if kind == MOVE else button), (NONE if kind == RELEASE else button)
    device = device or QPointingDevice.primaryPointingDevice()
    event = QMouseEvent(
        kind, at, widget.mapToGlobal(at), changed, held, Qt.KeyboardModifier.NoModifier, device
    )
    QApplication.sendEvent(widget, event)


def click(window, command):
    """Press the button that shows a command."""
    (shown,) = (
        each for each in window.findChildren(QToolButton) if each.defaultAction() is command
    )
    assert shown.isVisible()
    QTest.mouseClick(shown, LEFT)


def place_of(canvas, cell):
    square = canvas.square()
    return square.topLeft() + QPointF(*cell) * (square.width() / 20)


def touch(canvas, kind, cell, button=LEFT, device=None):
    send(canvas, kind, place_of(canvas, cell), button, device)


def draw(canvas, strokes, button=LEFT):
    for stroke in strokes:
        touch(canvas, PRESS, stroke[0], button)
        for cell in stroke[1:]:
            touch(canvas, MOVE, cell, button)
        touch(canvas, RELEASE, stroke[-1], button)


def run_until(done, seconds=120):
    """Turn the event loop until `done()`. Returns the longest that one turn took."""
    start = last = time.perf_counter()
    longest = 0.0
    while not done():
        assert last - start < seconds, "the window never got there"
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.001)
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
    return longest


def is_idle(workspace):
    return not (workspace.jobs.busy(*Lane) or workspace.training.busy)


def settle(subject):
    """Wait until a workspace or a window has no job, and every chart in view is drawn."""
    workspace = getattr(subject, "workspace", subject)

    def drawn():
        return all(chart.is_current for chart in subject.findChildren(Chart) if chart.isVisible())

    return run_until(lambda: is_idle(workspace) and drawn())
