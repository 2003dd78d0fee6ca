"""A test set and corrected labels, as the user meets them."""

import csv

import numpy as np
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QLabel

from ova_desktop import Dataset, export_dataset, load_dataset
from ova_desktop.ui.dialogs.preview import ImportPreview

from ..files import writers
from ..gestures import click, click_point, click_tile, settle


def choose(window, path, button):
    """Open a data set, and return what its preview said."""
    window.workspace.documents.open(path)
    settle(window)
    dialog = window.findChild(ImportPreview)
    said = " ".join(label.text() for label in dialog.findChildren(QLabel) if label.isVisible())
    click(dialog, button)
    settle(window)
    return said


@pytest.fixture
def spoiled(some, tmp_path):
    """A file in which sample 17 has a wrong label."""
    labels = some.labels.copy()
    labels[17] = (labels[17] + 5) % 10
    export_dataset(Dataset(some.images, labels), tmp_path / "spoiled.npz")
    return tmp_path / "spoiled.npz"


def test_a_folders_test_part_has_its_own_accuracy_confusion_and_file_names(
    window, digits, tmp_path
):
    for part, rows in (("train", slice(0, None, 100)), ("test", slice(1, None, 100))):
        images = (255 * digits.images[rows].clip(0, 1)).astype("u1")
        writers.folder(tmp_path / "class" / part, images, digits.labels[rows])
    (tmp_path / "class/train/3/broken.png").write_text("")
    said = choose(window, tmp_path / "class", "Train on it")
    assert "test part, of 50 samples" in said
    assert "train/3/broken.png" in said

    state, home = window.workspace.state, window.home
    wrong = state.model.predict(state.test.images) != state.test.labels
    figure = home.training.figures.test
    assert (figure.accuracy.text(), figure.seen.text()) == (
        f"{1 - wrong.mean():.2%}",
        "on 50 unseen",
    )
    click(window, "Test set")
    click(window, "Mistakes")
    assert sorted(home.samples.grid.table.matches[:, 1]) == np.flatnonzero(wrong).tolist() != []
    click(window, "Test")
    click_point(home.training.views.test, 0)
    click_tile(home.samples.grid, 0)
    assert home.samples.caption.text().startswith("test/0/00")
    assert "new to the model" in home.samples.caption.text()

    click(window, "The default set-up")
    settle(window)
    assert (figure.isVisible(), home.training.views.current) == (False, "confusion")


def test_a_wrong_label_is_found_fixed_and_exported(window, spoiled, some, save_as):
    choose(window, spoiled, "Train on it")
    grid = window.home.samples.grid
    click(window, "Likely mislabelled first")
    click_tile(grid, 0)
    assert grid.selected.row == 17
    order = grid.table.matches[:, 1].tolist()
    QTest.keyClick(grid, "0", Qt.KeyboardModifier.ControlModifier)
    assert not window.workspace.undo.canUndo()
    QTest.keyClick(grid, str(some.labels[17]))
    settle(window)
    assert (grid.table.matches[:, 1].tolist(), grid.selected.row) == (order, 17)
    assert "Relabelled" in window.statusBar().currentMessage()
    QTest.keyClick(grid, Qt.Key.Key_Right)
    dropped = order[1]
    assert window.workspace.sketch.sample[1] == dropped
    for _ in range(2):
        QTest.keyClick(grid, Qt.Key.Key_Delete)
        settle(window)
    assert grid.selected.data.traced(grid.selected.row)[1] == order[3]
    click_tile(grid, 5)
    click(window, "Undo")
    settle(window)

    def export(name):
        return save_as(window, lambda: click(window, "Export the samples, as corrected…"), name)

    for name in ("fixed.npz", "fixed.csv"):
        assert (
            load_dataset(export(name)).labels.tolist() == np.delete(some.labels, dropped).tolist()
        )
    rows = [
        int(line["row"]) for line in csv.DictReader(export("fixed.csv").read_text().splitlines())
    ]
    assert rows == np.delete(np.arange(500), dropped).tolist()

    click(window, "Relabelled or left out")
    place = next(place for place in (0, 1) if grid.table.sample(place).is_left_out)
    click_tile(grid, place)
    click(window, "Restore")
    settle(window)
    assert window.workspace.state.data.labels.tolist() == some.labels.tolist()


def test_the_selection_does_not_carry_over_to_another_data_set(window, data_file):
    click(window, "In the file’s order")
    click_tile(window.home.samples.grid, 3)
    choose(window, data_file, "Train on it")
    assert window.home.samples.grid.selected is None


def test_unlabelled_samples_are_classified_while_training_goes_on(window, few, tmp_path, save_as):
    choose(window, writers.npy(tmp_path / "X.npy", few.images), "Classify it")
    state = window.workspace.state
    assert (len(state.data), state.outdated()) == (5000, None)
    path = save_as(window, lambda: click(window, "Export predictions…"), "out.csv")
    digits = [int(line["digit"]) for line in csv.DictReader(path.read_text().splitlines())]
    assert digits == state.model.predict(few.images).tolist()
