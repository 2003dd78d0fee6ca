import numpy as np
import pytest
from PIL import Image
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtGui import QImage
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QWidget

from ova_desktop import Source

from ..gestures import FOUR, LEFT, MOVE, ONE, PRESS, RIGHT, SEVEN, ZERO, click, draw, settle, touch

CTRL = Qt.KeyboardModifier.ControlModifier


def answer(window):
    return window.findChild(QWidget, "prediction").text()


@pytest.mark.parametrize(("strokes", "digit"), [(ONE, "1"), (SEVEN, "7"), (FOUR, "4"), (ZERO, "0")])
def test_a_digit_of_any_size_and_place_is_read(window, strokes, digit):
    for size, corner in ((1, 0), (0.3, 0), (0.4, 11)):
        assert answer(window) == ""
        draw(window.draw.canvas, [np.array(stroke) * size + corner for stroke in strokes])
        assert answer(window) == digit
        QTest.mouseClick(window.findChild(QWidget, "clear"), LEFT)


def test_the_answer_follows_the_pen_before_it_lifts(window):
    touch(window.draw.canvas, PRESS, (10, 3))
    touch(window.draw.canvas, MOVE, (10, 17))
    assert answer(window) == "1"
    assert window.draw.bars.probabilities[1] > 0.9


def test_undo_and_redo_go_by_stroke_and_cover_clear_and_eraser(window):
    canvas = window.draw.canvas
    draw(canvas, FOUR)
    whole = canvas.drawing
    QTest.keyClick(canvas, Qt.Key.Key_Z, CTRL)
    assert len(canvas.drawing.path) == len(FOUR[0])
    QTest.keyClick(canvas, Qt.Key.Key_Y, CTRL)
    assert canvas.drawing is whole
    for wipe in (
        lambda: QTest.keyClick(canvas, Qt.Key.Key_Delete),
        lambda: draw(canvas, [FOUR[0] + FOUR[1]], RIGHT),
    ):
        wipe()
        assert answer(window) == ""
        QTest.keyClick(canvas, Qt.Key.Key_Z, CTRL)
        assert answer(window) == "4"
    click(window, window.draw.eraser)
    draw(canvas, FOUR)
    assert answer(window) == ""


def test_without_centring_the_pixel_model_misreads_a_corner(window):
    window.training.classic.trigger()
    draw(window.draw.canvas, [np.array(ZERO[0]) * 0.4])
    assert answer(window) == "0"
    window.draw.centred.click()
    assert answer(window) != "0"
    assert not window.draw.preview.image[10:, 10:].any()


def test_a_clicked_bar_shows_that_digits_evidence_on_the_ink(window):
    panel = window.draw
    draw(panel.canvas, SEVEN)
    before = panel.canvas.grab().toImage()
    QTest.mouseClick(panel.bars, LEFT, pos=QPoint(panel.bars.width() * 45 // 100, 20))
    assert "for 4" in panel.ink_for.text()
    assert panel.canvas.grab().toImage() != before
    QTest.keyClick(panel.bars, Qt.Key.Key_Left)
    assert "for 3" in panel.ink_for.text()
    assert answer(window) == "7"


def test_a_scribble_is_not_sure_and_a_digit_has_neighbours(window, qtbot):
    draw(
        window.draw.canvas,
        [[(3, 3), (17, 3), (3, 10), (17, 10)], [(2, 2), (18, 18)], [(3, 17), (6, 4)]],
    )
    assert window.draw.doubt.text() == "Not sure"
    window.draw.clear.trigger()
    draw(window.draw.canvas, ZERO)
    assert window.draw.doubt.text() == ""
    qtbot.waitUntil(
        lambda: all(label.text().startswith("0") for label in window.draw.neighbours.labels)
    )


def test_a_pasted_or_opened_picture_is_read_and_a_blank_one_changes_nothing(
    window, few, tmp_path, message
):
    for name, image in (
        ("three.png", few.images[12]),
        ("five.png", few.images[21]),
        ("blank.png", np.zeros((9, 9))),
    ):
        Image.fromarray((255 - 255 * image.clip(0, 1)).astype("u1")).resize((99, 99)).save(
            tmp_path / name
        )
    QApplication.clipboard().setImage(QImage(str(tmp_path / "three.png")))
    QTest.keyClick(window.draw.canvas, Qt.Key.Key_V, CTRL)
    settle(window)
    QApplication.clipboard().clear()
    assert answer(window) == "3"
    window.workspace.documents.open(tmp_path / "five.png")
    settle(window)
    window.workspace.documents.open(tmp_path / "blank.png")
    assert "blank.png: the picture looks blank" in message(window)
    assert answer(window) == "5"


def test_teaching_saves_retrains_and_can_be_corrected_and_undone(window, open_window):
    canvas, mine = (
        window.draw.canvas,
        lambda w=window: w.workspace.state.samples[Source.MINE].labels.tolist(),
    )
    draw(canvas, SEVEN)
    QTest.keyClick(canvas, "2")
    click(window, window.draw.teach_actions[1])
    settle(window)
    assert (mine(), answer(window)) == ([1], "1")
    assert mine(open_window()) == [1]
    window.workspace.undo.undo()
    window.workspace.undo.undo()
    settle(window)
    assert (mine(), answer(window)) == ([], "7")
