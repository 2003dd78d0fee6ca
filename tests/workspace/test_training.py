import pytest

from ova_desktop import Dataset
from ova_desktop.workspace.state import Axis, Outdated

from ..gestures import settle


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
    assert (small.state.model.settings.lam, small.state.outdated) == (5, Outdated.SETTINGS)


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
    small.training.adopt(small.default_model)
    settle(small)
    assert small.state.model is small.default_model
    assert small.state.plan.settings == small.default_model.settings


def test_a_result_is_current_only_for_what_made_it(small, few):
    state, training = small.state, small.training
    training.measure(Axis.LAMBDA)
    training.choose_features("strokes")
    settle(small)
    assert state.curve(Axis.LAMBDA) is None
    training.choose_features("pixels")
    assert state.curve(Axis.LAMBDA).complete

    training.train()
    state.set_samples(few)
    settle(small)
    assert (state.outdated, state.curve(Axis.LAMBDA)) == (Outdated.SAMPLES, None)
    assert not small.scoring.latest(few).held_out


def test_the_slider_s_newest_request_wins_and_a_drag_is_one_line_of_history(small):
    lines = len(small.state.history)
    for lam in (1, 10, 100):
        small.training.change_settings(lam=lam)
        small.training.follow_slider()
    settle(small)
    assert small.state.model.settings.lam == 100
    assert small.state.model.evaluation is not None
    assert len(small.state.history) == lines + 1


def test_too_few_samples_still_train_and_get_an_explanation(small, few):
    small.state.set_samples(Dataset(few.images[::4], few.labels[::4]))
    small.training.train()
    settle(small)
    assert small.state.model.record.trained_on[0].size == 10
    assert "two different samples" in small.training.problem


def test_the_history_keeps_the_newest_fifty(small):
    for _ in range(60):
        newest = small.state.add(small.state.model)
    assert (len(small.state.history), small.state.history[-1]) == (50, newest)


def test_a_training_sample_is_its_own_nearest(small, some):
    nearest = small.scoring.nearest(some.images[17], 6)
    assert (len(nearest), nearest[0]) == (6, (some, 17))
