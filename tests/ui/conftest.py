import threading

import pytest
from PyQt6.QtCore import QEvent
from PyQt6.QtWidgets import QApplication, QFileDialog, QMessageBox

from ova_desktop.ui import create_window
from ova_desktop.workspace.shelves import Shelf

from ..fonts import use_bundled_font
from ..gestures import click, settle


@pytest.fixture(scope="session", autouse=True)
def _font(qapp):
    use_bundled_font(qapp)


@pytest.fixture
def open_window(qtbot, tmp_path):
    """Opens windows that share one throwaway home, and fails a test that leaks one or a thread."""
    threads, windows = set(threading.enumerate()), []

    def open_one(size=(1280, 720)):
        window = create_window(tmp_path / "home")
        windows.append(window)
        if size:
            window.resize(*size)
        window.show()
        window.activateWindow()
        settle(window)
        return window

    yield open_one
    for window in windows:
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert set(threading.enumerate()) <= threads
    assert QApplication.topLevelWidgets() == []


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def small_window(window, some):
    """On 500 samples and their pixels, so that any job is quick."""
    window.workspace.state.set_samples({Shelf.DATA: some})
    click(window, "Course: pixels")
    settle(window)
    return window


@pytest.fixture
def message(qtbot):
    """Waits for a window's message box, closes it and returns its text."""

    def read(window):
        qtbot.waitUntil(lambda: any(box.isVisible() for box in window.findChildren(QMessageBox)))
        box = next(box for box in window.findChildren(QMessageBox) if box.isVisible())
        text = box.text()
        box.accept()
        return text

    return read


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    """Runs an action, answers its save dialog with a name, and waits for the file."""

    def run(window, action, name):
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *args: (str(tmp_path / name), "")
        )
        action()
        settle(window)
        return tmp_path / name

    return run
