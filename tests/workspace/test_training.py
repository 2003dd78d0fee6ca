from dataclasses import astuple

import numpy as np
import pytest

from ova_desktop import Dataset, sweep
from ova_desktop.core.curves import Axis
from ova_desktop.workspace.curves import MEASURE
from ova_desktop.workspace.jobs import Lane
from ova_desktop.workspace.shelves import Shelf
from ova_desktop.workspace.state import Outdated

from ..gestures import run_until, settle


def test_training_with_the_opening_plan_gives_the_default_model(app):
    before = app.state.model
    app.training.train()
    assert app.training.busy
    settle(app)
    assert app.state.model is not before
    assert app.state.model.theta == pytest.approx(before.fit.theta, abs=0.02)


def test_a_job_keeps_the_plan_that_it_was_started_with(small):
    small.training.change_settings(lam=5)
    small.training.train()
    small.training.change_settings(lam=7)
    settle(small)
    assert (small.state.model.settings.lam, small.state.outdated()) == (5, Outdated.SETTINGS)


@pytest.mark.parametrize("text", ["-1", "nan", "abc", ""])
def test_a_mistyped_lambda_is_explained_and_trains_nothing(small, text):
    small.training.type_setting("lam", text)
    assert small.training.problem == ""  # the user may still be typing
    small.training.train()
    assert not small.training.busy
    assert "Lambda must be a number" in small.training.problem
    small.training.type_setting("lam", "0,3")
    assert (small.training.problem, small.state.plan.settings.lam) == ("", 0.3)


def test_cancelling_or_failing_keeps_the_old_model(small):
    before = small.state.model
    small.training.change_settings(solver="gradient-descent", iterations=100_000)
    small.training.train()
    small.training.cancel()
    settle(small)
    small.training.change_settings(iterations=50, rate=1e6)
    small.training.train()
    settle(small)
    assert (small.state.model is before, "diverged" in small.training.problem) == (True, True)


def test_choosing_a_model_stops_the_training_that_would_replace_it(small):
    small.training.train()
    small.training.adopt(small.training.ready_made["strokes"])
    settle(small)
    assert small.state.model is small.training.ready_made["strokes"]
    assert small.state.plan.settings == small.training.ready_made["strokes"].settings


def test_a_result_is_current_only_for_what_made_it(small, few):
    state, training = small.state, small.training
    settle(small, curves=True)
    training.change_plan(letterforms=True)
    assert state.curve(Axis.LAMBDA).points == ()
    training.change_plan(letterforms=False)
    assert state.curve(Axis.LAMBDA).complete

    training.train()
    state.set_samples({Shelf.DATA: few})
    settle(small)
    assert (state.outdated(), state.curve(Axis.LAMBDA).points) == (Outdated.SAMPLES, ())
    assert not small.scoring.latest(few).held_out


def test_the_slider_s_newest_request_wins_and_a_drag_is_one_line_of_history(small):
    lines = len(small.state.history)
    for lam in (1, 10, 100):
        small.training.slide(lam, held=False)
    settle(small)
    assert small.state.model.settings.lam == 100
    assert small.state.model.evaluation is not None
    assert len(small.state.history) == lines + 1


def test_too_few_samples_still_train_and_get_an_explanation(small, few):
    small.state.set_samples({Shelf.DATA: Dataset(few.images[::4], few.labels[::4])})
    small.training.train()
    settle(small)
    assert small.state.model.trained_on[0].size == 10
    assert "two different samples" in small.training.problem
    settle(small, curves=True)
    assert "two different samples" in small.state.curve(Axis.LAMBDA).problem


def test_the_history_keeps_the_newest_fifty(small):
    for _ in range(60):
        newest = small.state.add(small.state.model)
    assert (len(small.state.history), small.state.history[-1]) == (50, newest)


def test_a_training_sample_is_its_own_nearest(small, some):
    nearest = small.scoring.nearest(some.images[17], 6)
    assert (len(nearest), nearest[0]) == (6, (some, 17))


def test_a_curve_gives_way_to_the_user_and_is_finished_afterwards(small, some):
    run_until(lambda: small.state.curve(Axis.LAMBDA).points)
    assert (small.jobs.busy(Lane.CURVES), small.training.busy) == (True, False)
    small.training.train()
    assert not small.jobs.has(MEASURE)
    settle(small, curves=True)
    measured, whole = small.state.curve(Axis.LAMBDA).points, sweep(some, features="pixels")
    assert np.array(list(map(astuple, measured))) == pytest.approx(
        np.array(list(map(astuple, whole))), abs=0.003
    )


def test_a_slow_fit_for_a_lambda_that_was_left_never_arrives(small):
    small.training.choose_solver("gradient-descent")
    small.training.apply()
    settle(small)
    for lam in (10, 0.1):
        small.training.slide(lam, held=True)
        small.training.end_drag()
    settle(small)
    assert (small.state.model.settings.lam, small.state.outdated()) == (0.1, None)


def test_each_finished_drag_stays_in_the_history_and_a_hasty_pin_gets_its_figures(small):
    for lam in (0.01, 30):
        small.training.slide(lam, held=True)
        run_until(lambda: small.state.outdated() is None)
        small.state.pin(small.state.current)
        small.training.end_drag()
        settle(small)
    assert [entry.model.settings.lam for entry in small.state.history[-2:]] == [0.01, 30]
    assert (small.state.pinned.model.evaluation is not None, small.state.rival) == (True, None)
