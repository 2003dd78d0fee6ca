import builtins
import io
import json
import os
import sqlite3
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PyQt6.QtCore import QMimeData, QPointF, Qt, QUrl
from PyQt6.QtGui import QColor, QDropEvent, QPalette
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QMessageBox, QWidget

from ova_desktop import load_dataset, load_model
from ova_desktop.files import bundled
from ova_desktop.ui.dialogs.help import shortcut_list
from ova_desktop.ui.dialogs.preview import ImportPreview
from ova_desktop.workspace.query import Order, Query
from ova_desktop.workspace.shelves import Shelf
from ova_desktop.workspace.state import Outdated, Plan

from ..gestures import LEFT, SEVEN, click, draw, settle
from ..soak import soak

FIXTURES = Path(__file__).parents[1] / "fixtures"


def preview(window):
    settle(window)
    return window.findChild(ImportPreview)


def test_a_dropped_data_set_is_previewed_and_can_be_turned(window, data_file, some):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(data_file))])
    window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    click(window, "My drawings")
    dialog = preview(window)
    assert len(window.workspace.state.data) == 5000
    dialog.transpose.click()
    assert "on their side" in dialog.verdict.text()
    QTest.keyClick(dialog.transpose, Qt.Key.Key_Return)
    settle(window)
    assert (window.workspace.state.data.images == some.images.transpose(0, 2, 1)).all()
    assert len(window.home.samples.grid.table.matches) == 500


def test_a_bad_file_changes_nothing(window, tmp_path, message):
    before = window.workspace.state.data, window.workspace.state.model
    (tmp_path / "bad.csv").write_text("1,2,3")
    window.workspace.documents.open(tmp_path / "bad.csv")
    assert message(window).startswith("bad.csv: line 1")
    assert (window.workspace.state.data, window.workspace.state.model) == before


def test_the_app_reopens_as_it_was_left_and_reset_keeps_my_drawings(window, open_window, data_file):
    window.workspace.documents.open(data_file)
    click(preview(window), "Train on it")
    settle(window)
    click(window, "Course: pixels")
    draw(window.home.draw.canvas, SEVEN)
    window.home.draw.answer.teach(7)
    settle(window)
    window.workspace.training.change_settings(lam=3)
    click(window, "Confusion")
    window.home.draw.centred.trigger()
    window.close()

    again = open_window()
    assert (again.workspace.state.data.name, again.workspace.documents.recent) == (
        data_file.name,
        (data_file,),
    )
    assert (again.workspace.state.model.theta == window.workspace.state.model.theta).all()
    assert again.workspace.state.outdated() is Outdated.SETTINGS
    assert again.workspace.state.plan == window.workspace.state.plan
    assert (again.home.training.views.current, again.workspace.sketch.centred) == (
        "confusion",
        False,
    )

    again.reset()
    settle(again)
    assert (len(again.workspace.state.data), len(again.workspace.state.samples[Shelf.MINE])) == (
        5000,
        1,
    )
    assert (again.workspace.state.plan.settings, again.home.draw.centred.isChecked()) == (
        Plan().settings,
        True,
    )


def test_a_save_that_fails_while_closing_keeps_the_window_open(
    window, monkeypatch, tmp_path, message
):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "no/m.npz"), ""))
    window.files.save_model()
    assert not window.close()
    assert "could not be saved" in message(window)


def test_version_1_settings_still_apply(open_window, tmp_path):
    stored = json.loads((FIXTURES / "settings-v1.json").read_text())
    stored["layout"] |= {
        "tab": 3,
        "columns": 5,
        "centred": False,
        "source": "All handwritten",
        "order": "Least confident first",
        "label": "Label 4",
        "predicted": "Any prediction",
        "mistakes": True,
    }
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.json").write_text(json.dumps(stored))
    for _ in range(2):  # as it is migrated, and as it is then stored
        window = open_window()
        home, query = window.home, window.home.samples.filters.query
        assert (home.training.lam.text(), home.training.options.solver.currentText()) == (
            "3",
            "BFGS",
        )
        assert (home.training.views.current, home.samples.grid.zoom_step) == ("confusion", 4)
        assert query == Query(
            (Shelf.DATA, Shelf.MINE), 4, None, True, False, Order.UNSURE, query.seed
        )
        assert not window.workspace.sketch.centred
        window.close()


def test_what_is_saved_and_exported_opens_again(small_window, save_as):
    window, files = small_window, small_window.files
    draw(window.home.draw.canvas, SEVEN)
    window.home.draw.answer.teach(7)
    settle(window)
    saved = save_as(window, files.save_model, "model").with_suffix(".npz")
    assert load_model(saved).trained_on == window.workspace.state.model.trained_on
    assert load_dataset(save_as(window, files.export_drawings, "mine.npz")).labels.tolist() == [7]
    out = save_as(window, lambda: click(window, "Export predictions…"), "out.csv")
    assert len(out.read_text().splitlines()) == 501
    assert len(save_as(window, files.export_weights, "theta.csv").read_text().splitlines()) == 10
    click(window, "The default set-up")
    window.workspace.documents.open(saved)
    settle(window)
    assert window.workspace.state.model.features == "pixels"


def test_every_control_is_named_explained_and_plain_text(window):
    for panel in (window.home.draw, window.home.samples, window.home.training, window.home.strip):
        for widget in panel.findChildren(QWidget):
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                assert widget.accessibleName(), widget
            if widget.isVisible() and isinstance(widget, QAbstractButton):
                assert widget.toolTip().startswith("<p>"), widget.text()
            if isinstance(widget, QLabel):
                assert widget.textFormat() == Qt.TextFormat.PlainText
    assert "Train" in shortcut_list(window)


def test_a_dark_palette_reaches_the_canvas_labels_and_charts(window):
    usual = QApplication.palette()
    QApplication.setPalette(QPalette(QColor("#333"), QColor("#222")))
    try:
        QApplication.processEvents()
        settle(window)
        for widget in (window.home.draw.canvas, window.home.training.views.by_lambda):
            assert widget.grab().toImage().pixelColor(33, 33).lightness() < 100
        assert window.home.samples.caption.palette().windowText().color().lightness() > 140
    finally:
        QApplication.setPalette(usual)


def test_an_unexpected_exception_shows_a_message_and_the_app_lives_on(tmp_path):
    code = """
import pathlib, sys
from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication, QMessageBox
from ova_desktop.ui import create_window
from tests.gestures import run_until
from ova_desktop.workspace.training import TRAIN
from ova_desktop.ui.dialogs.messages import show_exception
sys.excepthook = show_exception
app = QApplication([])
window = create_window(pathlib.Path(sys.argv[1]))
window.show()
for cause in (lambda: QTimer.singleShot(0, lambda: 1 / 0),
              lambda: window.workspace.jobs.start(TRAIN, lambda watch: [[][0]])):
    cause()
    run_until(lambda: window.findChild(QMessageBox), 20)
    print(window.findChild(QMessageBox).text())
    window.findChild(QMessageBox).accept()
    run_until(lambda: not window.findChild(QMessageBox), 20)
window.close()
"""
    done = subprocess.run(
        [sys.executable, "-c", code, tmp_path],
        cwd=FIXTURES.parents[1],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "ZeroDivisionError" in done.stdout, "IndexError" in done.stdout) == (
        0,
        True,
        True,
    )


def test_a_short_soak_leaves_nothing_behind(qtbot, tmp_path):
    counts = list(soak(tmp_path, actions=150, rounds=3))
    assert [count.threads for count in counts] == [0, 0, 0]
    assert [count.widgets for count in counts] == [0, 0, 0]
    assert counts[-1].models <= counts[0].models


def test_once_it_is_open_the_windows_thread_touches_no_disk(
    open_window, data_file, save_as, monkeypatch
):
    def note(real):
        def noted(path, *args, **options):
            if threading.current_thread() is threading.main_thread():
                touched.append(str(path))
            return real(path, *args, **options)

        return noted

    window, touched = open_window(), []
    for module, name in ((os, "stat"), (io, "open"), (builtins, "open"), (sqlite3, "connect")):
        monkeypatch.setattr(module, name, note(getattr(module, name)))
    draw(window.home.draw.canvas, SEVEN)
    window.home.draw.answer.teach(7)
    window.home.draw.undo.trigger()
    window.workspace.drawings.refresh()
    saved = save_as(window, window.files.save_model, "model").with_suffix(".npz")
    click(window, "Course: pixels")
    for path in (saved, data_file):
        window.workspace.documents.open(path)
        settle(window)
    click(preview(window), "Train on it")
    window.reset()
    settle(window)
    assert window.close()
    monkeypatch.undo()
    ours = (str(data_file.parent), str(bundled.FOLDER))
    assert [path for path in touched if path.startswith(ours)] == []
    assert saved.exists()


@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_a_file_is_replaced_under_an_added_suffix_only_if_the_user_agrees(
    window, save_as, tmp_path, monkeypatch, answer
):
    (tmp_path / "model.npz").write_text("precious")
    monkeypatch.setattr(QMessageBox, "exec", lambda box: QMessageBox.StandardButton[answer])
    save_as(window, window.files.save_model, "model")
    assert ((tmp_path / "model.npz").read_bytes() == b"precious") is (answer == "No")
