import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage
from PyQt6.QtTest import QTest

from ova_desktop import Dataset, Source

from ..gestures import LEFT, SEVEN, click, draw, settle


def shown(window):
    return window.samples.grid.table.matches[:, 1]


def click_tile(window, place, press=QTest.mouseClick):
    grid = window.samples.grid
    press(grid.viewport(), LEFT, pos=grid.visualRect(grid.table.index(*divmod(place, 10))).center())


def test_the_grid_opens_on_ten_by_ten_and_shuffles_all_the_digits(window):
    grid, before = window.samples.grid, shown(window)
    assert grid.viewport().rect().contains(grid.visualRect(grid.table.index(9, 9)))
    click(window, window.samples.shuffle)
    assert sorted(shown(window)) == list(range(5000))
    assert (shown(window) != before).any()


def test_selecting_describes_a_sample_and_a_double_click_draws_it(window, digits):
    click_tile(window, 12)
    QTest.keyClick(window.samples.grid, Qt.Key.Key_Down)
    row = shown(window)[22]
    assert window.samples.title.text().startswith(f"Sample {row} ")
    assert window.samples.detail.text().startswith(f"Label {digits.labels[row]}, predicted")
    click_tile(window, 22)
    click_tile(window, 22, QTest.mouseDClick)
    assert (window.draw.preview.image == digits.images[row]).all()
    QTest.keyClick(window.samples.grid, Qt.Key.Key_Equal, Qt.KeyboardModifier.ControlModifier)
    assert (window.samples.grid.table.columns, window.samples.grid.selected.row) == (7, row)


def test_filters_and_orders_use_held_out_predictions(window, digits):
    panel, held_out = window.samples, window.workspace.state.model.evaluation
    panel.label.setCurrentText("Label 9")
    panel.mistakes.click()
    wrong = np.flatnonzero((digits.labels == 9) & (held_out.predictions != 9))
    assert sorted(shown(window)) == wrong.tolist()
    assert panel.count.text().startswith(f"{len(wrong)} of 5,000")
    panel.order.setCurrentText("Least confident first")
    assert (np.diff(held_out.scores[shown(window)].max(axis=1)) >= 0).all()
    panel.predicted.setCurrentText("Predicted 9")
    assert len(shown(window)) == 0
    assert "No mistakes" in panel.grid.empty_text


def test_a_planted_wrong_label_sorts_first(window, some):
    labels = some.labels.copy()
    planted = np.flatnonzero(labels == 0)[0]
    labels[planted] = 7
    window.workspace.state.set_samples(Dataset(some.images, labels))
    window.samples.order.setCurrentText("Likely mislabelled first")
    window.training.train.trigger()
    settle(window)
    assert shown(window)[0] == planted


def test_my_drawings_are_relabelled_and_deleted_with_undo(small_window):
    window, grid = small_window, small_window.samples.grid
    draw(window.draw.canvas, SEVEN)
    window.draw.teach(7)
    settle(window)
    window.samples.source.setCurrentText("My drawings")
    click_tile(window, 0)
    QTest.keyClick(grid, "3")
    settle(window)
    assert grid.selected.label == 3
    QTest.keyClick(grid, Qt.Key.Key_Delete)
    settle(window)
    assert len(shown(window)) == 0
    QTest.keyClick(grid, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle(window)
    assert window.workspace.state.samples[Source.MINE].labels.tolist() == [3]


def test_the_grid_saves_as_a_picture(window, save_as):
    path = save_as(
        window, lambda: window.files.export_grid(window.samples.grid.picture()), "grid.png"
    )
    assert QImage(str(path)).width() == 640
