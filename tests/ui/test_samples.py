import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage
from PyQt6.QtTest import QTest

from ova_desktop import Dataset
from ova_desktop.workspace.shelves import Shelf

from ..gestures import SEVEN, click, click_tile, draw, settle


def shown(window):
    return window.home.samples.grid.table.matches[:, 1]


def test_shuffle_puts_all_the_digits_in_a_new_order(window):
    before = shown(window)
    click(window, "Shuffle")
    assert sorted(shown(window)) == list(range(5000))
    assert (shown(window) != before).any()


def test_a_click_describes_a_sample_and_puts_it_on_the_canvas(window, digits):
    panel, grid = window.home.samples, window.home.samples.grid
    click_tile(grid, 12)
    row = shown(window)[12]
    assert panel.caption.text().startswith(f"Sample {row}, label {digits.labels[row]}. Read as")
    assert (window.home.draw.answer.preview.image == digits.images[row]).all()
    QTest.keyClick(grid, Qt.Key.Key_Right)
    QTest.keyClick(grid, Qt.Key.Key_Return)
    assert window.workspace.sketch.sample[1] == shown(window)[13]
    columns = grid.table.columns
    click(window, "Larger tiles")
    assert (grid.table.columns < columns, grid.selected.row) == (True, shown(window)[13])


def test_filters_and_orders_use_held_out_predictions(window, digits):
    panel, held_out = window.home.samples, window.workspace.state.model.evaluation
    click(window, "Only 9s")
    click(window, "Mistakes")
    wrong = np.flatnonzero((digits.labels == 9) & (held_out.predictions != 9))
    assert sorted(shown(window)) == wrong.tolist()
    assert panel.caption.text().startswith(f"{len(wrong)} of 5,000 course digits are misread")
    assert "held out" in panel.caption.text()
    first = panel.grid.table.sample(0)
    assert first.badge == (f"9→{held_out.predictions[first.row]}", True)
    click(window, "Least confident first")
    assert (np.diff(held_out.scores[shown(window)].max(axis=1)) >= 0).all()
    panel.filters.choices["predicted"][9].trigger()
    assert len(shown(window)) == 0
    click(window, "Back to all of the data set")
    assert len(shown(window)) == 5000


def test_a_planted_wrong_label_sorts_first(window, some):
    labels = some.labels.copy()
    planted = np.flatnonzero(labels == 0)[0]
    labels[planted] = 7
    window.workspace.state.set_samples({Shelf.DATA: Dataset(some.images, labels)})
    click(window, "Likely mislabelled first")
    click(window, "Train")
    settle(window)
    assert shown(window)[0] == planted


def test_my_drawings_are_relabelled_and_deleted_with_undo(small_window):
    window, grid = small_window, small_window.home.samples.grid
    draw(window.home.draw.canvas, SEVEN)
    click(window, "This is a 7")
    settle(window)
    click(window, "My drawings")
    click_tile(grid, 0)
    QTest.keyClick(grid, "3")
    settle(window)
    assert grid.selected.label == 3
    click(window, "Delete")
    settle(window)
    assert len(shown(window)) == 0
    QTest.keyClick(grid, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle(window)
    assert window.workspace.state.mine.labels.tolist() == [3]


def test_the_grid_saves_as_a_picture(window, save_as):
    path = save_as(window, lambda: click(window, "Save sample grid…"), "grid.png")
    assert QImage(str(path)).width() == 64 * max(window.home.samples.grid.table.columns, 8)


def test_non_digits_can_be_browsed_and_are_mistakes_only_where_a_classifier_says_yes(window):
    state = window.workspace.state
    click(window, "Non-digits")
    generated = state.samples[Shelf.GENERATED]
    rows = np.flatnonzero(generated.labels == -1)
    assert sorted(shown(window)) == rows.tolist() != []
    click(window, "Mistakes")
    assert (
        sorted(shown(window))
        == rows[state.model.scores(generated.images[rows]).max(axis=1) > 0].tolist()
    )
