"""The habits of Windows, macOS and Linux, and of small screens."""

import re

import matplotlib
import pytest
from PyQt6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PyQt6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence, QWheelEvent
from PyQt6.QtWidgets import QApplication, QWidget

from ova_desktop.ui import launch
from ova_desktop.ui.charts.plot import Page, render
from ova_desktop.ui.charts.portraits import PortraitsPlot
from ova_desktop.ui.common import actions
from ova_desktop.ui.common.theme import Theme
from ova_desktop.ui.dialogs.help import shortcut_list

from ..gestures import LEFT, NONE, SEVEN, draw

COPY, MOVE = Qt.DropAction.CopyAction, Qt.DropAction.MoveAction
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.mark.parametrize(("offered", "accepted"), [(COPY | MOVE, True), (MOVE, False)])
def test_a_file_dropped_with_shift_is_only_ever_copied(window, tmp_path, offered, accepted):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(tmp_path / "digits.csv"))])
    for handle, event in (
        (window.dragEnterEvent, QDragEnterEvent(QPoint(), offered, mime, LEFT, SHIFT)),
        (window.dragMoveEvent, QDragMoveEvent(QPoint(), offered, mime, LEFT, SHIFT)),
        (window.dropEvent, QDropEvent(QPointF(), offered, mime, LEFT, SHIFT)),
    ):
        assert event.proposedAction() == MOVE
        handle(event)
        assert event.isAccepted() is accepted
        assert not accepted or event.dropAction() == COPY
    assert [child for child in window.findChildren(QWidget) if child.acceptDrops()] == []


def test_a_users_matplotlibrc_does_not_reach_the_charts(window):
    model = window.workspace.state.model
    plot = PortraitsPlot(model, window.workspace.scoring.portraits(model))
    page = Page(400, 300, 1, 11, Theme.of(window))
    plain = render(plot, page).rgba
    theirs = {"image.origin": "lower", "text.usetex": True, "font.family": "serif"}
    with matplotlib.rc_context(theirs):
        assert (render(plot, page).rgba == plain).all()
        assert matplotlib.rcParams["image.origin"] == "lower"


def test_the_window_and_its_title_bar_open_within_the_screen(open_window):
    for _ in range(2):  # the second time, with a size stored from a larger screen
        window = open_window(size=None)
        screen = window.screen().availableSize()
        assert (window.width() <= screen.width(), window.height() + 30 <= screen.height()) == (
            True,
            True,
        )
        window.resize(3000, 2000)
        window.close()


def test_tab_reaches_every_control_under_the_rules_of_macos(window):
    """There it skips a control unless a click would focus it too."""
    draw(window.findChild(QWidget, "canvas"), SEVEN)
    policies = {widget: widget.focusPolicy() for widget in window.findChildren(QWidget)}
    tab_only = [w for w, policy in policies.items() if policy == Qt.FocusPolicy.TabFocus]
    assert [widget for widget in tab_only if widget.isVisible()] == []
    assert policies[window.findChild(QWidget, "clear")] == Qt.FocusPolicy.StrongFocus


def test_shortcuts_are_shown_as_the_system_writes_them(open_window, monkeypatch):
    class MacKeys(QKeySequence):
        def toString(self, form=None):
            is_native = form == QKeySequence.SequenceFormat.NativeText
            return super().toString().replace("Ctrl+", "⌘" if is_native else "Ctrl+")

    monkeypatch.setattr(actions, "QKeySequence", MacKeys)
    window = open_window()
    texts = [shortcut_list(window), *(each.toolTip() for each in window.findChildren(QWidget))]
    assert "⌘T" in texts[0]
    assert [text for text in texts if re.search("Ctrl", text)] == []


def test_a_trackpads_small_turns_add_up_to_one_step_of_zoom(window):
    grid = window.home.samples.grid
    before = grid.zoom_step
    for turn in range(1, 16):
        event = QWheelEvent(
            QPointF(9, 9),
            QPointF(9, 9),
            QPoint(),
            QPoint(0, 8),
            NONE,
            Qt.KeyboardModifier.ControlModifier,
            Qt.ScrollPhase.ScrollUpdate,
            False,
        )
        QApplication.sendEvent(grid.viewport(), event)
        assert grid.zoom_step == before + (turn == 15)


def test_each_system_gets_its_own_advice_when_qt_cannot_start():
    words = {"linux": "apt install", "win32": "Visual C++", "darwin": "macOS"}
    for system, word in words.items():
        text = launch.advice("no such library", system)
        assert [each for each in words.values() if each in text] == [word]
        assert text.endswith("no such library")
