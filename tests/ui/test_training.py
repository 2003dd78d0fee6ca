import numpy as np
import pytest
from matplotlib.figure import Figure
from PyQt6.QtCore import QLocale, QPoint, Qt
from PyQt6.QtTest import QTest

from ova_desktop.ui.common.theme import Theme

from ..gestures import LEFT, SEVEN, click, draw, settle


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Tab)


def start_endless_run(window):
    window.training.form.solver.setCurrentText("Gradient descent")
    type_into(window.training.form.iterations, "100000")
    click(window, window.training.train)


def click_point(window, chart, point):
    window.training.views.setCurrentWidget(chart)
    settle(window)
    QTest.mouseClick(
        chart, LEFT, pos=QPoint(*chart.rendered.points[point].round().astype(int).tolist())
    )


def test_choosing_pixels_gives_the_courses_figures(window):
    window.training.form.features.setCurrentText("Pixels")
    assert "Press Train" in window.training.results.message.text()
    click(window, window.training.train)
    settle(window)
    results = window.training.results
    assert (results.training.text(), results.held_out.text()[:4]) == ("96.46%", "89.7")


@pytest.mark.parametrize("locale", ["de_DE", "en_US"])
def test_lambda_is_typed_the_same_in_any_locale(window, locale):
    window.setLocale(QLocale(locale))
    for text, value in (("0.2", 0.2), ("0,3", 0.3), ("1e-3", 0.001), ("0", 0)):
        type_into(window.training.form.lam, text)
        assert window.workspace.state.plan.settings.lam == value


@pytest.mark.parametrize("text", ["-1", "nan", "abc"])
def test_a_bad_lambda_is_explained_and_trains_nothing(window, text):
    type_into(window.training.form.lam, text)
    click(window, window.training.train)
    assert not window.workspace.training.busy
    assert "Lambda must be a number" in window.training.results.message.text()


def test_drawing_goes_on_during_a_run_and_cancel_keeps_the_old_model(window):
    before = window.workspace.state.model
    start_endless_run(window)
    draw(window.draw.canvas, SEVEN)
    assert window.draw.prediction.text() == "7"
    click(window, window.training.cancel)
    settle(window)
    assert window.workspace.state.model is before


def test_a_sweep_marks_the_best_and_a_click_trains_with_that_lambda(small_window):
    window, chart = small_window, small_window.training.views.sweep
    click(window, window.training.sweep)
    settle(window)
    assert (len(chart.plot.points), chart.plot.complete) == (13, True)
    axes = Figure().add_subplot()
    chart.plot.draw(axes, Theme.of(chart))
    (star,) = (line for line in axes.lines if line.get_marker() == "*")
    best = max((100 * point.held_out_accuracy, point.x) for point in chart.plot.points)
    assert star.get_xydata().tolist() == [[best[1], best[0]]]
    click_point(window, chart, 8)
    settle(window)
    assert (window.workspace.state.model.settings.lam, window.training.form.lam.text()) == (
        10,
        "10",
    )
    assert (
        window.workspace.state.model.evaluation.accuracy == chart.plot.points[8].held_out_accuracy
    )


def test_a_confusion_cell_shows_exactly_its_samples(window, digits):
    window.training.classic.trigger()
    window.samples.mistakes.click()
    predictions = window.workspace.state.model.evaluation.predictions
    for label, predicted in ((4, 9), (3, 3)):
        click_point(window, window.training.views.confusion, 10 * label + predicted)
        wanted = np.flatnonzero((digits.labels == label) & (predictions == predicted))
        assert sorted(window.samples.grid.table.matches[:, 1]) == wanted.tolist()


def test_history_restores_a_model_and_its_settings(window):
    first, history = window.workspace.state.model, window.training.views.history
    draw(window.draw.canvas, SEVEN)
    bars = window.draw.bars.probabilities
    type_into(window.training.form.lam, "300")
    window.training.train.trigger()
    window.training.views.setCurrentWidget(history)
    settle(window)
    assert window.draw.bars.probabilities != bars
    QTest.mouseClick(
        history.viewport(), LEFT, pos=history.visualItemRect(history.topLevelItem(1)).center()
    )
    assert window.workspace.state.model is first
    assert (window.draw.bars.probabilities, window.training.form.lam.text()) == (bars, "0.1")


def test_dragging_retrains_and_the_newest_request_wins(small_window):
    window, slider = small_window, small_window.training.form.slider
    window.training.live.click()
    runs = len(window.workspace.state.history)
    for _ in range(3):
        QTest.keyClick(slider, Qt.Key.Key_PageUp)
    settle(window)
    assert window.workspace.state.model.settings.lam == 100
    assert window.workspace.state.model.evaluation is not None
    assert len(window.workspace.state.history) == runs + 1


@pytest.mark.parametrize("features", ["Pixels", "Strokes"])
def test_every_chart_has_values_by_keyboard_and_saves_in_each_form(small_window, save_as, features):
    window, views = small_window, small_window.training.views
    window.training.form.features.setCurrentText(features)
    window.workspace.training.change_plan(letterforms=False)
    for job in (window.training.train, window.training.sweep, views.measure):
        job.trigger()
        settle(window)
    for chart in (views.cost, views.sweep, views.weights, views.confusion, views.learning):
        views.setCurrentWidget(chart)
        settle(window)
        values = set()
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Right):
            QTest.keyClick(chart, key)
            values.add(chart.accessibleDescription())
        assert len(values) == 2
        assert save_as(window, views.save.trigger, "chart.png").read_bytes().startswith(b"\x89PNG")
        assert b"<svg" in save_as(window, views.save.trigger, "chart.svg").read_bytes()
        rows = save_as(window, views.save.trigger, "chart.csv").read_text().splitlines()
        assert len(rows) > 5
        assert len({row.count(",") for row in rows}) == 1
