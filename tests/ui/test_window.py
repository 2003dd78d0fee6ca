import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PyQt6.QtCore import QMimeData, QPointF, Qt, QUrl
from PyQt6.QtGui import QColor, QDropEvent, QPalette
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QWidget

from ova_desktop import Source, export_dataset, load_dataset, load_model
from ova_desktop.ui.menus import shortcut_list
from ova_desktop.ui.preview import ImportPreview
from ova_desktop.ui.state import Origin, Plan

from ..gestures import LEFT, SEVEN, draw, settle
from ..soak import soak

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def data_file(some, tmp_path):
    export_dataset(some, tmp_path / "some & more.npz")
    return tmp_path / "some & more.npz"


def preview(window):
    settle(window)
    return window.findChild(ImportPreview)


def test_a_dropped_data_set_is_previewed_and_can_be_turned(window, data_file, some):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(data_file))])
    window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    window.samples.source.setCurrentText("My drawings")
    dialog = preview(window)
    assert len(window.state.data) == 5000
    dialog.transpose.click()
    assert "on their side" in dialog.verdict.text()
    QTest.keyClick(dialog.transpose, Qt.Key.Key_Return)
    settle(window)
    assert (window.state.data.images == some.images.transpose(0, 2, 1)).all()
    assert len(window.samples.grid.table.matches) == 500


def test_a_bad_file_changes_nothing(window, tmp_path, message):
    before = window.state.data, window.state.model
    (tmp_path / "bad.csv").write_text("1,2,3")
    window.documents.open(tmp_path / "bad.csv")
    assert message(window).startswith("bad.csv: line 1")
    assert (window.state.data, window.state.model) == before


def test_the_app_reopens_as_it_was_left_and_reset_keeps_my_drawings(window, open_window, data_file):
    window.documents.open(data_file)
    preview(window).accept()
    settle(window)
    window.training.form.features.setCurrentText("Pixels")
    window.training.train()
    draw(window.draw.canvas, SEVEN)
    window.draw.teach(7)
    settle(window)
    window.state.set_lambda(3)
    window.training.views.setCurrentIndex(2)
    window.draw.centred.click()
    window.close()

    again = open_window()
    assert (again.state.data.name, again.documents.recent) == (data_file.name, [data_file])
    assert (again.state.model.fit.theta == window.state.model.fit.theta).all()
    assert again.state.model_has_these_samples
    assert again.state.plan == window.state.plan
    assert (again.training.views.currentIndex(), again.draw.centred.isChecked()) == (2, False)

    again.reset()
    settle(again)
    assert (len(again.state.data), len(again.state.samples[Source.MINE])) == (5000, 1)
    assert (again.state.plan.settings, again.draw.centred.isChecked()) == (Plan().settings, True)


def test_training_waits_for_the_data_set_that_is_being_restored(window, data_file):
    window.documents.restore(Origin(data_file))
    window.training.train()
    settle(window)
    assert window.state.model.trained_on[0].name == data_file.name


def test_a_data_set_that_has_gone_is_reported_once(window, open_window, data_file, message):
    window.documents.restore(Origin(data_file))
    window.close()
    data_file.unlink()
    again = open_window()
    assert "no such file" in message(again)
    again.close()
    assert open_window().session.origin is None


def test_closing_an_idle_window_keeps_another_windows_work(open_window, data_file):
    busy, idle = open_window(), open_window()
    busy.documents.restore(Origin(data_file))
    busy.training.classic.click()
    settle(busy)
    busy.close()
    idle.close()
    again = open_window()
    assert (again.state.data.name, again.state.plan) == (data_file.name, busy.state.plan)
    assert again.state.model.settings.features == "pixels"


def test_a_save_that_fails_while_closing_keeps_the_window_open(
    window, monkeypatch, tmp_path, message
):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "no/m.npz"), ""))
    window.documents.save_model()
    assert not window.close()
    assert "could not be saved" in message(window)


def test_version_1_settings_still_apply(open_window, tmp_path):
    (tmp_path / "home").mkdir()
    shutil.copy(FIXTURES / "settings-v1.json", tmp_path / "home" / "settings.json")
    window = open_window()
    assert (window.state.plan.settings.lam, window.state.plan.settings.solver) == (3, "bfgs")
    assert (window.training.views.currentIndex(), window.training.live.isChecked()) == (2, True)


@pytest.mark.parametrize("name", ["settings.json", "current-model.npz", "drawings.sqlite"])
def test_a_damaged_stored_file_is_reported_and_kept(open_window, tmp_path, message, name):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / name).write_bytes(b"precious" * 99)
    window = open_window()
    assert name in message(window)
    window.training.classic.click()
    window.close()
    assert b"precious" * 99 in [path.read_bytes() for path in (tmp_path / "home").iterdir()]


def test_what_is_saved_and_exported_opens_again(small_window, save_as):
    window, files = small_window, small_window.documents
    draw(window.draw.canvas, SEVEN)
    window.draw.teach(7)
    settle(window)
    saved = save_as(window, files.save_model, "model").with_suffix(".npz")
    assert load_model(saved).trained_on == window.state.model.trained_on
    assert load_dataset(save_as(window, files.export_drawings, "mine.npz")).labels.tolist() == [7]
    assert len(save_as(window, files.export_predictions, "out.csv").read_text().splitlines()) == 501
    assert len(save_as(window, files.export_weights, "theta.csv").read_text().splitlines()) == 10
    window.training.default.click()
    files.open(saved)
    settle(window)
    assert window.state.model.settings.features == "pixels"


def test_every_control_is_named_explained_and_plain_text(window):
    for panel in (window.draw, window.samples, window.training):
        for widget in panel.findChildren(QWidget):
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                assert widget.accessibleName(), widget
            if widget.isVisible() and isinstance(widget, QAbstractButton):
                assert widget.toolTip(), widget
            if isinstance(widget, QLabel):
                assert widget.textFormat() == Qt.TextFormat.PlainText
    assert "Train" in shortcut_list(window)


def test_a_dark_palette_reaches_the_canvas_labels_and_charts(window):
    usual = QApplication.palette()
    QApplication.setPalette(QPalette(QColor("#333"), QColor("#222")))
    try:
        QApplication.processEvents()
        settle(window)
        for widget in (window.draw.canvas, window.training.views.cost):
            assert widget.grab().toImage().pixelColor(30, 30).lightness() < 100
        assert window.samples.count.palette().windowText().color().lightness() > 140
    finally:
        QApplication.setPalette(usual)


def test_an_unexpected_exception_shows_a_message_and_the_app_lives_on(tmp_path):
    code = """
import pathlib, sys
from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication, QMessageBox
from ova_desktop.ui import create_window
from tests.gestures import run_until
app = QApplication([])
window = create_window(pathlib.Path(sys.argv[1]))
window.show()
for cause in (lambda: QTimer.singleShot(0, lambda: 1 / 0),
              lambda: window.trainer.worker.start(lambda watch: [[][0]], print)):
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
