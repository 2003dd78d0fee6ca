"""Data sets in their roles, and corrections to their samples."""

import json
from pathlib import Path

import numpy as np
import pytest

from ova_desktop import Dataset, Source, export_dataset
from ova_desktop.workspace.documents import Role
from ova_desktop.workspace.shelves import Origin, Shelf

from ..gestures import open_as, settle


@pytest.fixture
def file_of(digits, tmp_path):
    def write(name, rows):
        export_dataset(Dataset(digits.images[rows], digits.labels[rows]), tmp_path / name)
        return tmp_path / name

    return write


@pytest.fixture
def own(app, data_file):
    open_as(app, Role.TRAIN, data_file)
    return app


def learned(app):
    return [(part.source, part.size) for part in app.state.model.trained_on]


def trial(app):
    found = app.scoring.latest(app.state.test)
    assert found.model is app.state.model
    return found.trial


def test_your_own_data_is_trained_on_alone(app, data_file, seven):
    app.drawings.teach([seven], [7])
    open_as(app, Role.TRAIN, data_file)
    for features in ("strokes", "pixels", "strokes"):
        app.training.choose_features(features)
        settle(app)
        assert learned(app) == [(Source.DATA, 500)]
    app.documents.use_course_digits()
    settle(app)
    assert [source for source, _ in learned(app)] == list(Source)


def test_a_class_is_merged_once_and_survives_a_restart(own, start, file_of):
    files = [file_of(f"student {n}.npz", slice(n, None, 250)) for n in (1, 2, 3)]
    open_as(own, Role.ADD, *files[:2])
    open_as(own, Role.ADD, *files[1:])
    open_as(own, Role.ADD, files[0])
    assert (learned(own), "already" in own.notices[-1]) == ([(Source.DATA, 560)], True)
    own.close()
    again = start()
    assert (len(again.state.data), again.state.outdated()) == (560, None)
    again.documents.close(Origin(files[1]), Role.TRAIN)
    settle(again)
    assert learned(again) == [(Source.DATA, 540)]


def test_a_test_set_follows_every_retrain_and_is_never_trained_on(own, start, file_of, qtbot):
    before = own.state.model
    open_as(own, Role.TEST, file_of("test.npz", slice(0, None, 25)))
    assert (own.state.model, trial(own).seen.sum()) == (before, 100)
    own.training.slide(1000, held=True)
    qtbot.waitUntil(lambda: own.scoring.latest(own.state.test).model.settings.lam == 1000)
    own.training.end_drag()
    settle(own)
    test = own.state.test
    assert trial(own).accuracy == np.mean(own.state.model.predict(test.images) == test.labels)
    assert learned(own) == [(Source.DATA, 500)]
    own.close()
    assert trial(start()).accuracy == trial(own).accuracy


def test_testing_on_the_training_file_is_not_called_held_out(own, data_file):
    open_as(own, Role.TEST, data_file)
    assert trial(own).seen.all()
    assert trial(own).accuracy == own.state.model.training_accuracy


@pytest.mark.parametrize("stored", ["keras", "unlabelled"])
def test_a_version_1_data_set_reopens_whole(stored, start, some, tmp_path):
    X, y = some.images, some.labels
    keras = {"x_train": X[:400], "y_train": y[:400], "x_test": X[400:], "y_test": y[400:]}
    np.savez(tmp_path / "old.npz", **(keras if stored == "keras" else {"X": X}))
    settings = json.loads((Path(__file__).parents[1] / "fixtures/settings-v1.json").read_text())
    settings["data"] = {"path": str(tmp_path / "old.npz"), "transpose": False, "invert": False}
    (tmp_path / "home").mkdir()
    (tmp_path / "home/settings.json").write_text(json.dumps(settings))
    state = start().state
    assert (len(state.data), len(state.test)) == ((400, 100) if stored == "keras" else (5000, 500))


def test_corrections_retrain_undo_and_leave_the_file_alone(own, data_file, some):
    content, first, wrong = data_file.read_bytes(), own.state.model, (some.labels[7] + 1) % 10
    stale = own.state.data
    own.library.leave_out(stale, 2)
    own.library.relabel(stale, 7, int(wrong))
    settle(own)
    assert own.state.data.labels[6] == wrong
    assert (learned(own), own.state.outdated()) == ([(Source.DATA, 499)], None)
    assert len(own.state.samples[Shelf.CORRECTED]) == 2
    own.undo.undo()
    own.undo.undo()
    settle(own)
    assert (own.state.model, data_file.read_bytes()) == (first, content)
    own.undo.redo()
    settle(own)
    assert len(own.state.data) == 499
    own.documents.save(data_file, own.state.model.save)
    settle(own)
    assert ("open as a data set" in own.failures[0], data_file.read_bytes()) == (True, content)


def test_a_correction_made_just_before_quitting_is_kept_and_learned(own, start):
    own.library.leave_out(own.state.data, 2)
    own.close()
    assert learned(start()) == [(Source.DATA, 499)]


def test_corrections_follow_their_samples_when_the_file_grows_or_moves(app, file_of, digits):
    path = file_of("a.npz", [0, 0, 600, 1100, 1600, 601])
    open_as(app, Role.TEST, path)
    app.library.leave_out(app.state.test, 1)  # one of two copies
    app.library.relabel(app.state.test, 3, 9)
    settle(app)
    open_as(app, Role.TEST, path.rename(path.with_name("b.npz")))
    assert app.state.test.labels.tolist() == [0, 1, 9, 3, 1]
    open_as(app, Role.TEST, file_of("b.npz", [4999, 1100, 0, 0]))
    assert app.state.test.labels.tolist() == [9, 9, 0]
    open_as(app, Role.TEST, file_of("other.npz", [1100, 0, 0]))
    assert app.state.test.labels.tolist() == [2, 0, 0]
    assert (app.state.data.labels == digits.labels).all()


def test_the_courses_exact_set_up_sets_corrections_aside_and_keeps_them(app):
    app.library.leave_out(app.state.data, 0)
    app.library.relabel(app.state.samples[Shelf.GENERATED], 0, 5)
    app.use_ready_made("pixels")
    settle(app)
    assert (len(app.state.data), app.state.outdated()) == (5000, None)
    app.library.leave_out(app.state.data, 9)
    settle(app)
    app.undo.undo()
    settle(app)
    assert app.state.model is app.training.ready_made["pixels"]
    app.library.use_corrections(True)
    settle(app)
    assert learned(app) == [(Source.DATA, 4999)]
    assert app.state.samples[Shelf.GENERATED].labels[0] == 5


def test_quick_corrections_of_one_sample_undo_in_order(own, some):
    data, was = own.state.data, int(some.labels[0])
    labels = [(was + 1) % 10, (was + 2) % 10, was]
    for label in labels:
        own.library.relabel(data, 0, label)
    for label in (*labels[::-1], was):
        settle(own)
        assert own.state.data.labels[0] == label
        own.undo.undo()


def test_a_file_of_labels_is_not_overwritten(app, some, tmp_path):
    np.save(tmp_path / "X.npy", some.images)
    np.save(tmp_path / "y.npy", some.labels)
    open_as(app, Role.TEST, tmp_path / "X.npy")
    app.documents.save(tmp_path / "y.npy", app.state.model.save)
    settle(app)
    assert np.load(tmp_path / "y.npy").tolist() == some.labels.tolist()


def test_opening_a_file_does_not_stop_the_last_sessions_from_being_read(own, start, file_of):
    own.close()
    files = [file_of("a.npz", [0, 600]), file_of("b.npz", [1, 601])]
    again = start(wait=False)
    again.documents.open_several(files)
    settle(again)
    assert len(again.state.data) == 500


def test_two_windows_keep_each_others_corrections(start):
    for row, app in enumerate([start(), start()]):
        app.library.leave_out(app.state.data, row)
        app.close()
    assert len(start().state.data) == 4998


def test_damaged_corrections_are_reported_and_never_overwritten(start, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/corrections.json").write_text("{")
    app = start()
    app.library.leave_out(app.state.data, 0)
    settle(app)
    assert [("left untouched" in text) for text in app.failures] == [True, True]
    assert ((tmp_path / "home/corrections.json").read_text(), len(app.state.data)) == ("{", 5000)
    assert not app.undo.canUndo()
