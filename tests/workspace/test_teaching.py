import sqlite3
from contextlib import closing

import pytest

from ova_desktop import Source
from ova_desktop.workspace.jobs import Lane
from ova_desktop.workspace.shelves import Choice, Origin, Shelf

from ..gestures import run_until, settle


def labels(app):
    return app.state.mine.labels.tolist()


def test_teaching_saves_retrains_and_can_be_corrected_and_undone(app, start, seven):
    app.drawings.teach([seven], [2])
    app.drawings.teach([seven], [1])
    settle(app)
    assert (labels(app), labels(start()), app.state.model.answer(seven).digit) == ([1], [1], 1)
    app.undo.undo()
    settle(app)
    assert labels(app) == [2]
    app.undo.undo()
    settle(app)
    assert (labels(app), app.state.model.answer(seven).digit) == ([], 7)
    app.undo.redo()
    app.undo.redo()
    settle(app)
    assert labels(app) == [1]


def test_two_windows_keep_each_others_drawings(start, few):
    first, second = start(), start()
    for app, row in ((first, 4), (second, 28), (first, 0)):
        app.drawings.teach([few.images[row]], [int(few.labels[row])])
        settle(app)
    assert labels(first) == [1, 7, 0]
    second.drawings.refresh()
    settle(second)
    assert labels(second) == [1, 7, 0]


def test_teaching_does_not_train_on_a_data_set_that_is_only_being_browsed(app, few, seven):
    before = app.state.model
    app.state.set_samples({Shelf.DATA: few})
    app.drawings.teach([seven], [7])
    settle(app)
    assert (app.state.model is before, labels(app)) == (True, [7])
    assert "another data set" in app.notices[-1]


@pytest.mark.parametrize(
    ("change", "left", "reads"),
    [
        (lambda app, image: app.undo.undo(), [], 7),
        (lambda app, image: app.drawings.delete([0]), [], 7),
        (lambda app, image: app.drawings.relabel([0], 4), [4], 4),
        (lambda app, image: app.drawings.teach([image.T], [3]), [1, 3], 1),
    ],
    ids=["undo", "delete", "relabel", "teach"],
)
def test_a_change_made_just_before_closing_is_learned_at_the_next_start(
    app, start, seven, change, left, reads
):
    app.drawings.teach([seven], [1])
    settle(app)
    app.training.change_settings(solver="gradient-descent", iterations=100_000)
    change(app, seven)
    app.jobs.finish(Lane.DRAWINGS)
    app.training.choose_solver("newton")
    assert app.close()
    assert app.state.model.answer(seven).digit == 1  # the refit never ended
    again = start()
    assert (labels(again), again.state.model.answer(seven).digit) == (left, reads)
    assert again.state.outdated() is None


def test_catching_up_waits_for_the_users_own_data_set(app, start, data_file, seven):
    app.documents.reopen(Choice((Origin(data_file),)))
    app.training.train()
    settle(app)
    app.drawings.teach([seven], [1])
    app.close()
    sources = [(each.source, each.size) for each in start().state.model.trained_on[:2]]
    assert sources == [(Source.DATA, 500), (Source.MINE, 1)]


def test_a_model_chosen_after_teaching_is_not_retrained_at_the_next_start(app, start, seven):
    for image in (seven, seven.T):
        app.drawings.teach([image], [7])
        settle(app)
    app.training.restore(app.state.history[1])
    app.close()
    assert start().state.model.trained_on[1].size == 1


def test_a_locked_store_holds_up_nothing_and_loses_nothing(app, start, seven):
    app.drawings.teach([seven], [7])
    settle(app)
    with closing(sqlite3.connect(app.session.drawings_file, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        app.drawings.teach([seven.T], [2])
        app.drawings.refresh()
        second = start(wait=False)
        run_until(lambda: second.state.has_samples)
        assert (labels(app), labels(second)) == ([7], [])
    settle(app)
    settle(second)
    assert (labels(app), app.failures, second.failures) == ([7, 2], [], [])


def test_a_change_that_cannot_be_saved_can_be_tried_again(app, seven):
    app.drawings.teach([seven], [7])
    settle(app)
    store = app.session.drawings_file
    for attempt, afterwards in ((app.undo.undo, []), (app.undo.redo, [7])):
        whole, before = store.read_bytes(), labels(app)
        store.write_bytes(b"damage" * 99)
        attempt()
        settle(app)
        assert ("damaged" in app.failures.pop(), labels(app)) == (True, before)
        store.write_bytes(whole)
        attempt()
        settle(app)
        assert (labels(app), app.failures) == (afterwards, [])
