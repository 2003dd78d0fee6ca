import numpy as np
import pytest
from PIL import Image
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QWidget

from ova_desktop import load_model

from ..gestures import FOUR, LEFT, MOVE, ONE, PRESS, RIGHT, SEVEN, ZERO, click, draw, settle, touch

CTRL = Qt.KeyboardModifier.ControlModifier


def answer(window):
    return window.findChild(QWidget, "prediction").text()


@pytest.mark.parametrize(("strokes", "digit"), [(ONE, "1"), (SEVEN, "7"), (FOUR, "4"), (ZERO, "0")])
def test_a_digit_of_any_size_and_place_is_read(window, strokes, digit):
    for size, corner in ((1, 0), (0.3, 0), (0.4, 11)):
        assert answer(window) == ""
        draw(window.home.draw.canvas, [np.array(stroke) * size + corner for stroke in strokes])
        assert answer(window) == digit
        QTest.mouseClick(window.findChild(QWidget, "clear"), LEFT)


def test_the_answer_follows_the_pen_before_it_lifts(window):
    touch(window.home.draw.canvas, PRESS, (10, 3))
    touch(window.home.draw.canvas, MOVE, (10, 17))
    assert answer(window) == "1"
    assert window.home.strip.cards[1].faces[0].percent > 90


def test_undo_and_redo_go_by_stroke_and_cover_clear_and_eraser(window):
    canvas = window.home.draw.canvas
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
    click(window, "Eraser")
    draw(canvas, FOUR)
    assert answer(window) == ""


def test_without_centring_the_pixel_model_misreads_a_corner(window):
    click(window, "Course: pixels")
    draw(window.home.draw.canvas, [np.array(ZERO[0]) * 0.4])
    assert answer(window) == "0"
    click(window, "Scale and centre the drawing")
    assert answer(window) != "0"
    assert not window.home.draw.answer.preview.image[10:, 10:].any()


@pytest.mark.parametrize(
    "strokes",
    [
        [[(3, 3), (17, 3), (3, 10), (17, 10)], [(2, 2), (18, 18)], [(3, 17), (6, 4)]],
        [[(9, 9)]],
        [[(9, 9), (9, 9.8)]],
    ],
    ids=["scribble", "dot", "smudge"],
)
def test_an_unsure_answer_looks_unsure(window, strokes):
    column, doubt = window.home.draw.answer, window.findChild(QWidget, "doubt")
    draw(window.home.draw.canvas, ZERO)
    sure = column.prediction.font()
    assert doubt.text() == ""
    click(window, "Clear")
    draw(window.home.draw.canvas, strokes)
    unsure = column.prediction.font()
    assert (doubt.text(), doubt.isVisible(), column.confidence.text()) == ("Not sure", True, "")
    assert (unsure.pointSizeF() < 0.7 * sure.pointSizeF(), unsure.bold()) == (True, False)


def test_teaching_and_similar_samples_appear_only_with_a_drawing(window, qtbot):
    panel = window.home.draw
    assert not (panel.answer.teach_button.isVisible() or panel.neighbours.isVisible())
    draw(panel.canvas, ZERO)
    qtbot.waitUntil(panel.neighbours.isVisible)
    assert [tile.badge for tile in panel.neighbours.tiles] == ["0"] * 6
    assert panel.answer.teach_button.isVisible()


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
    QTest.keyClick(window.home.draw.canvas, Qt.Key.Key_V, CTRL)
    settle(window)
    QApplication.clipboard().clear()
    assert answer(window) == "3"
    window.workspace.documents.open(tmp_path / "five.png")
    settle(window)
    window.workspace.documents.open(tmp_path / "blank.png")
    assert "blank.png: the picture looks blank" in message(window)
    assert answer(window) == "5"


def test_a_key_or_the_menu_teaches_and_undo_takes_it_back(window):
    canvas, state = window.home.draw.canvas, window.workspace.state
    draw(canvas, SEVEN)
    QTest.keyClick(canvas, "2")
    click(window, "This is a 1")
    settle(window)
    assert (state.mine.labels.tolist(), answer(window)) == ([1], "1")
    click(window, "Undo")
    click(window, "Undo")
    settle(window)
    assert (len(state.mine), answer(window)) == (0, "7")


TEN = [np.array(ONE[0]) * 0.6 + (-2, 4), np.array(ZERO[0]) * 0.6 + (6, 4)]


def test_a_number_is_read_and_a_click_chooses_the_digit_to_explain_and_teach(window):
    canvas, sketch = window.home.draw.canvas, window.workspace.sketch
    draw(canvas, TEN)
    whole = sketch.drawing
    assert (answer(window), window.findChild(QWidget, "doubt").text()) == ("10", "")
    assert window.home.strip.cards[0].faces[0].percent > 90
    draw(canvas, [[(4, 10)]])
    assert (sketch.drawing is whole, sketch.explained[0]) == (True, 1)
    assert window.home.strip.cards[1].faces[0].percent > 90
    QTest.keyClick(canvas, "1")
    QTest.keyClick(canvas, Qt.Key.Key_Right)
    QTest.keyClick(canvas, "0")
    settle(window)
    mine = window.workspace.state.mine
    assert mine.labels.tolist() == load_model().predict(mine.images).tolist() == [1, 0]


def test_a_label_against_a_confident_answer_is_questioned_with_a_one_click_undo(window):
    panel, state = window.home.draw, window.workspace.state
    draw(panel.canvas, SEVEN)
    QTest.keyClick(panel.canvas, "7")
    assert not panel.objection.isVisible()
    click(window, "Clear")
    draw(panel.canvas, ZERO)
    QTest.keyClick(panel.canvas, "9")
    click(window, "Clear")
    draw(panel.canvas, ONE)
    settle(window)
    assert panel.objection.isVisible()
    assert "9, but it looks like 0" in panel.objection.text.text()
    click(window, "Undo that")
    settle(window)
    assert (state.mine.labels.tolist(), answer(window), panel.objection.isVisible()) == (
        [7],
        "1",
        False,
    )
