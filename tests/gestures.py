"""Real mouse events for the canvas, shared by the tests, the benchmarks and the screenshots."""

import time

import numpy as np
from PyQt6.QtCore import QEvent, QPointF, Qt
from PyQt6.QtGui import QMouseEvent, QPointingDevice
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QAbstractButton, QApplication, QToolButton

from ova_desktop.ui.charts.view import Chart
from ova_desktop.workspace.jobs import Lane
from ova_desktop.workspace.shelves import Origin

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
_KNOTS = [
    (5.8, 5),
    (9.8, 2.8),
    (13.2, 5.2),
    (11.6, 8.4),
    (9, 9.5),
    (12.4, 10.6),
    (14, 14),
    (10.4, 17.2),
    (5.4, 15.4),
]
THREE = [
    np.column_stack(
        [
            np.polyval(np.polyfit(range(5), axis, 4), np.linspace(0, 4, 16))
            for axis in zip(*half, strict=True)
        ]
    )
    for half in (_KNOTS[:5], _KNOTS[4:])
]
ZERO = [[(10 + 4.5 * np.sin(t), 10 - 7 * np.cos(t)) for t in np.linspace(0, 2 * np.pi, 30)]]


def send(widget, kind, at, button=LEFT, device=None):
    changed, held = (NONE if kind == MOVE else button), (NONE if kind == RELEASE else button)
    device = device or QPointingDevice.primaryPointingDevice()
    event = QMouseEvent(
        kind, at, widget.mapToGlobal(at), changed, held, Qt.KeyboardModifier.NoModifier, device
    )
    QApplication.sendEvent(widget, event)


def click(window, text):
    """Press the button, the card or the menu entry with this text, as a user could."""
    for button in window.findChildren(QAbstractButton):
        if button.isVisible() and text in (button.text(), button.accessibleName()):
            QTest.mouseClick(button, LEFT)
            return
    owners = [each for each in window.findChildren(QToolButton) if each.isVisible() and each.menu()]
    menus = [each.menu() for each in (*owners, *window.menuBar().actions())]
    entries = [entry for menu in menus for entry in menu.actions() if entry.isEnabled()]
    next(e for e in entries if e.text().replace("&", "").split("\t")[0] == text).trigger()


def type_into(field, text, key=Qt.Key.Key_Return):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, key)


def slide(slider, kind, lam):
    send(slider, kind, QPointF(slider.x_of(20 * np.log10(lam)), 8))


def click_point(chart, point):
    settle(chart.window())
    QTest.mouseClick(chart, LEFT, pos=QPointF(*chart.rendered.points[point]).toPoint())


def click_tile(grid, place):
    index = grid.table.index(*divmod(place, grid.table.columns))
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(index).center())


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


def settle(subject, *, curves=False):
    """Wait until a workspace or a window has no job, and every chart in view is drawn.

    Curves are measured in the background for a long time, so they are awaited only if asked for.
    """
    workspace = getattr(subject, "workspace", subject)
    lanes = [lane for lane in Lane if curves or lane is not Lane.CURVES]

    def is_settled():
        charts = [chart for chart in subject.findChildren(Chart) if chart.isVisible()]
        return (
            workspace.state.has_samples
            and not (workspace.jobs.busy(*lanes) or workspace.training.busy)
            and not (curves and workspace.curves.missing)
            and all(chart.is_current for chart in charts)
        )

    QApplication.processEvents()
    return run_until(is_settled)


def open_as(workspace, role, *paths):
    """Open data sets, and answer their preview without a window."""

    def use(found):
        workspace.documents.use(role, {Origin(path): data for path, data in found.items()})

    workspace.documents.previewed.connect(use)
    workspace.documents.open_several(paths)
    settle(workspace)
    workspace.documents.previewed.disconnect(use)
