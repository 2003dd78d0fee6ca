import numpy as np
import pytest
from PyQt6.QtCore import QLocale, QPoint, Qt
from PyQt6.QtTest import QTest

from ova_desktop import Dataset

from ..gestures import LEFT, SEVEN, draw, run_until, settle


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Tab)


def start_endless_run(window):
    window.training.form.solver.setCurrentText("Gradient descent")
    type_into(window.training.form.iterations, "100000")
    QTest.mouseClick(window.training.train_button, LEFT)


def click_point(window, chart, point):
    window.training.views.setCurrentWidget(chart)
    settle(window)
    QTest.mouseClick(
        chart, LEFT, pos=QPoint(*chart.rendered.points[point].round().astype(int).tolist())
    )


def test_training_with_the_opening_settings_gives_the_default_model(window):
    before = window.state.model
    QTest.mouseClick(window.training.train_button, LEFT)
    assert window.training.cancel_button.isEnabled()
    settle(window)
    assert window.state.model is not before
    assert window.state.model.fit.theta == pytest.approx(before.fit.theta, abs=0.02)
    assert not window.training.cancel_button.isEnabled()


def test_choosing_pixels_gives_the_courses_figures(window):
    window.training.form.features.setCurrentText("Pixels")
    assert "Press Train" in window.training.results.message.text()
    QTest.mouseClick(window.training.train_button, LEFT)
    settle(window)
    results = window.training.results
    assert (results.training.text(), results.held_out.text()[:4]) == ("96.46%", "89.7")


@pytest.mark.parametrize("locale", ["de_DE", "en_US"])
def test_lambda_is_typed_the_same_in_any_locale(window, locale):
    window.setLocale(QLocale(locale))
    for text, value in (("0.2", 0.2), ("0,3", 0.3), ("1e-3", 0.001), ("0", 0)):
        type_into(window.training.form.lam, text)
        assert window.state.plan.settings.lam == value


@pytest.mark.parametrize("text", ["-1", "nan", "abc"])
def test_a_bad_lambda_is_explained_and_trains_nothing(window, text):
    type_into(window.training.form.lam, text)
    QTest.mouseClick(window.training.train_button, LEFT)
    assert not window.trainer.worker.busy
    assert "Lambda must be a number" in window.training.results.message.text()


def test_drawing_goes_on_during_a_run_and_cancel_keeps_the_old_model(window):
    before = window.state.model
    start_endless_run(window)
    draw(window.draw.canvas, SEVEN)
    assert window.draw.prediction.text() == "7"
    QTest.mouseClick(window.training.cancel_button, LEFT)
    settle(window)
    assert window.state.model is before


def test_a_failure_keeps_the_old_model_and_says_why(small_window):
    before, form = small_window.state.model, small_window.training.form
    form.solver.setCurrentText("Gradient descent")
    type_into(form.rate, "1e6")
    small_window.training.train()
    settle(small_window)
    assert small_window.state.model is before
    assert "diverged" in small_window.training.results.message.text()


def test_closing_in_mid_run_stops_the_thread(window):
    start_endless_run(window)
    window.close()
    assert not window.trainer.worker._thread.is_alive()


def test_a_result_that_is_already_queued_is_dropped_on_cancel(small_window):
    before, worker = small_window.state.model, small_window.trainer.worker
    small_window.training.train()
    worker._thread.join()
    worker.cancel()
    settle(small_window)
    assert small_window.state.model is before


def test_a_sweep_marks_the_best_and_a_click_trains_with_that_lambda(small_window):
    window, chart = small_window, small_window.training.views.sweep
    QTest.mouseClick(window.training.sweep_button, LEFT)
    settle(window)
    assert (len(chart.plot.points), chart.plot.complete) == (13, True)
    click_point(window, chart, 8)
    settle(window)
    assert (window.state.model.settings.lam, window.training.form.lam.text()) == (10, "10")
    assert window.state.model.evaluation.accuracy == chart.plot.points[8].held_out_accuracy


def test_a_change_in_mid_run_never_shows_a_stale_result_as_current(small_window, few):
    window, training = small_window, small_window.training
    training.sweep()
    training.form.features.setCurrentText("Strokes")
    settle(window)
    assert training.views.sweep.plot is None
    training.form.features.setCurrentText("Pixels")
    assert training.views.sweep.plot is not None

    training.train()
    window.state.set_data(few, None)
    settle(window)
    assert "other samples" in training.results.message.text()
    assert training.views.sweep.plot is None
    assert "held out" not in window.samples.count.text()


def test_a_confusion_cell_shows_exactly_its_samples(window, digits):
    window.training.classic.click()
    window.samples.mistakes.click()
    predictions = window.state.model.evaluation.predictions
    for label, predicted in ((4, 9), (3, 3)):
        click_point(window, window.training.views.confusion, 10 * label + predicted)
        wanted = np.flatnonzero((digits.labels == label) & (predictions == predicted))
        assert sorted(window.samples.grid.table.matches[:, 1]) == wanted.tolist()


def test_history_restores_a_model_and_its_settings(window):
    first, history = window.state.model, window.training.views.history
    draw(window.draw.canvas, SEVEN)
    bars = window.draw.bars.probabilities
    type_into(window.training.form.lam, "300")
    window.training.train()
    window.training.views.setCurrentWidget(history)
    settle(window)
    assert window.draw.bars.probabilities != bars
    QTest.mouseClick(
        history.viewport(), LEFT, pos=history.visualItemRect(history.topLevelItem(1)).center()
    )
    assert window.state.model is first
    assert (window.draw.bars.probabilities, window.training.form.lam.text()) == (bars, "0.1")


def test_dragging_retrains_and_the_newest_request_wins(small_window):
    window, slider = small_window, small_window.training.form.slider
    window.training.live.click()
    runs = len(window.state.history)
    for _ in range(3):
        QTest.keyClick(slider, Qt.Key.Key_PageUp)
    settle(window)
    assert window.state.model.settings.lam == 100
    assert window.state.model.evaluation is not None
    assert len(window.state.history) == runs + 1


def test_too_few_samples_still_train_and_get_an_explanation(small_window, few):
    small_window.state.set_data(Dataset(few.images[::4], few.labels[::4]), None)
    small_window.training.train()
    run_until(lambda: not small_window.trainer.worker.busy)
    assert small_window.state.model.trained_on[0].size == 10
    assert "two different samples" in small_window.training.results.message.text()


@pytest.mark.parametrize("features", ["Pixels", "Strokes"])
def test_every_chart_has_values_by_keyboard_and_saves_in_each_form(small_window, save_as, features):
    window, views = small_window, small_window.training.views
    window.training.form.features.setCurrentText(features)
    window.training.form.letterforms.setChecked(False)
    for job in (window.training.train, window.training.sweep, views.measure.click):
        job()
        settle(window)
    for chart in (views.cost, views.sweep, views.weights, views.confusion, views.learning):
        views.setCurrentWidget(chart)
        settle(window)
        values = set()
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Right):
            QTest.keyClick(chart, key)
            values.add(chart.accessibleDescription())
        assert len(values) == 2
        assert save_as(window, views.save_chart, "chart.png").read_bytes().startswith(b"\x89PNG")
        assert b"<svg" in save_as(window, views.save_chart, "chart.svg").read_bytes()
        rows = save_as(window, views.save_chart, "chart.csv").read_text().splitlines()
        assert len(rows) > 5
        assert len({row.count(",") for row in rows}) == 1
