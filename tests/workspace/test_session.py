import shutil
from pathlib import Path

import pytest

from ova_desktop.core.curves import Axis
from ova_desktop.workspace.documents import Role
from ova_desktop.workspace.shelves import Choice, Origin

from ..gestures import open_as, settle

FIXTURES = Path(__file__).parents[1] / "fixtures"


def work_on(app, data_file):
    open_as(app, Role.TRAIN, data_file)
    app.training.choose_features("pixels")
    settle(app)


def assert_reopens_like(again, app):
    assert again.state.data.name == app.state.data.name
    assert (again.state.model.theta == app.state.model.theta).all()
    assert again.documents.recent == app.documents.recent != ()


def test_the_app_reopens_as_it_was_left(app, start, data_file):
    work_on(app, data_file)
    app.training.change_settings(lam=3)
    app.close()
    again = start()
    assert_reopens_like(again, app)
    assert again.state.plan == app.state.plan


@pytest.mark.parametrize("nudges", [False, True])
@pytest.mark.parametrize("busy_closes_last", [False, True])
def test_a_window_that_did_no_work_leaves_anothers_alone(
    start, data_file, qtbot, nudges, busy_closes_last
):
    busy, idle = start(), start()
    work_on(busy, data_file)
    qtbot.waitUntil(busy.session.settings_file.exists)  # it has saved by itself
    if nudges:
        idle.training.slide(0.2, held=False)
        settle(idle)
    for app in (idle, busy) if busy_closes_last else (busy, idle):
        app.close()
    assert_reopens_like(start(), busy)


def test_of_two_windows_that_worked_the_last_to_close_is_reopened(start, data_file, qtbot):
    first, second = start(), start()
    work_on(first, data_file)
    qtbot.waitUntil(first.session.settings_file.exists)
    second.training.change_settings(lam=3)
    second.training.train()
    settle(second)
    second.close()
    first.close()
    again = start()
    assert_reopens_like(again, first)
    assert 3 in [entry.model.settings.lam for entry in again.state.history]


def test_a_data_set_that_is_away_at_one_start_is_opened_at_the_next(app, start, data_file):
    work_on(app, data_file)
    app.close()
    away = data_file.rename(data_file.with_name("unplugged"))
    without = start()
    assert "no such file" in without.failures[0]
    assert len(without.state.data) == 5000
    without.training.train()
    settle(without)
    without.close()
    away.rename(data_file)
    back = start()
    assert back.state.data.name == data_file.name
    back.documents.use_course_digits()
    settle(back)
    back.close()
    assert start().state.choice == Choice()


def test_training_waits_for_the_samples_that_are_being_read(start, data_file):
    app = start(wait=False)
    app.documents.reopen(Choice((Origin(data_file),)))
    app.training.train()
    settle(app)
    assert app.state.model.trained_on[0].name == data_file.name


def test_a_save_that_fails_while_closing_keeps_the_app_open(app, tmp_path):
    app.documents.save(tmp_path / "no" / "model.npz", app.state.model.save)
    assert not app.close()
    assert "could not be saved" in app.failures[0]
    assert app.close()


def test_version_1_settings_still_apply(start, tmp_path):
    (tmp_path / "home").mkdir()
    shutil.copy(FIXTURES / "settings-v1.json", tmp_path / "home" / "settings.json")
    shutil.copy(FIXTURES / "model-v1.npz", tmp_path / "home" / "current-model.npz")
    shutil.copy(FIXTURES / "drawings-v1.sqlite", tmp_path / "home" / "drawings.sqlite")
    state = start().state
    assert (state.plan.settings.lam, state.plan.settings.solver) == (3, "bfgs")
    assert (state.model.settings.lam, state.mine.labels.tolist()) == (0.3, [1, 7, 4, 0])


@pytest.mark.parametrize(
    "name", ["settings.json", "current-model.npz", "pinned-model.npz", "drawings.sqlite"]
)
def test_a_damaged_stored_file_is_reported_and_kept(start, tmp_path, name):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / name).write_bytes(b"precious" * 99)
    app = start()
    assert name in app.failures[0]
    app.training.adopt(app.training.ready_made["pixels"])
    app.close()
    assert b"precious" * 99 in [path.read_bytes() for path in (tmp_path / "home").glob("*.*")]


def test_the_pinned_model_the_history_and_the_curves_survive_a_restart(app, start, data_file):
    def summary(state):
        lines = [(e.model.settings, e.model.evaluation.accuracy) for e in state.history]
        return (
            lines,
            state.rival.settings,
            state.history.index(state.current),
            state.curve(Axis.LAMBDA),
        )

    work_on(app, data_file)
    app.state.pin(app.state.current)
    app.training.slide(30, held=False)
    settle(app, curves=True)
    before = summary(app.state)
    assert (len(before[0]), before[-1].complete) == (4, True)
    for _ in range(2):
        app.close()
        app = start()
        assert summary(app.state) == before
    app.state.pin(None)
    app.close()
    assert start().state.pinned is None


def test_the_stored_history_is_bounded_and_a_damaged_line_costs_only_itself(small, start):
    for _ in range(60):
        small.state.add(small.state.model)
    small.close()
    files = sorted(small.session.history_folder.glob("*.npz"))
    files[5].write_bytes(b"damage")
    assert (len(files), len(start().state.history)) == (50, 49)
