import csv

import numpy as np
import pytest
from matplotlib.figure import Figure
from PyQt6.QtCore import QLocale, Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QWidget

from ova_desktop import train
from ova_desktop.ui.common.words import lambda_is
from ova_desktop.workspace.shelves import COURSE

from ..gestures import (
    LEFT,
    MOVE,
    PRESS,
    RELEASE,
    SEVEN,
    click,
    click_point,
    draw,
    run_until,
    settle,
    slide,
    type_into,
)


def choose_solver(window, title):
    click(window, "Solver and samples")
    box = window.home.training.options.solver
    box.setCurrentText(title)
    box.activated.emit(box.currentIndex())


def model_text(window):
    return window.findChild(QWidget, "model").text()


def test_the_window_opens_on_a_curve_that_ships_with_each_ready_made_model(window):
    panel = window.home.training
    for name, figures, verdict in (
        ("Best: strokes", ("99.58%", "98.98%"), "Near the best"),
        ("Course: pixels", ("96.46%", "89.72%"), "Overfits"),
    ):
        click(window, name)
        assert not window.workspace.training.busy
        assert (panel.figures.training.text(), panel.figures.held_out.text()) == figures
        assert panel.views.by_lambda.isVisible() and panel.views.by_lambda.plot.curve.complete
        assert panel.verdict.text().startswith(verdict)
        assert [each.text() for each in panel.features.values() if each.isChecked()] == [name]


def test_one_command_gives_the_courses_exact_set_up_whatever_was_open(small_window):
    window, state = small_window, small_window.workspace.state
    draw(window.home.draw.canvas, SEVEN)
    click(window, "This is a 1")
    type_into(window.home.training.lam, "30")
    settle(window)
    click(window, "The course’s exact set-up")
    click(window, "Train")
    settle(window)
    assert window.home.training.figures.training.text() == "96.46%"
    assert (state.model.settings.lam, len(state.model.trained_on), state.choice.train) == (
        0.1,
        1,
        (COURSE,),
    )


@pytest.mark.parametrize("locale", ["de_DE", "en_US"])
def test_a_typed_lambda_trains_and_is_read_the_same_in_any_locale(small_window, locale):
    small_window.setLocale(QLocale(locale))
    for text, value in (("0.2", 0.2), ("0,3", 0.3), ("1e-3", 0.001), ("0", 0)):
        type_into(small_window.findChild(QWidget, "lambda"), text)
        settle(small_window)
        assert f"λ = {value:g}," in model_text(small_window)


def test_a_program_can_set_lambda_and_press_train_by_their_names(small_window):
    small_window.findChild(QWidget, "lambda").setText("7")
    small_window.findChild(QWidget, "train").click()
    settle(small_window)
    assert "λ = 7," in model_text(small_window)


def test_a_bad_lambda_is_explained_until_the_slider_replaces_it(small_window):
    panel = small_window.home.training
    type_into(panel.lam, "abc")
    assert not small_window.workspace.training.busy
    assert "Lambda must be a number" in panel.verdict.text()
    QTest.keyClick(panel.slider, Qt.Key.Key_PageUp)
    assert (panel.lam.text(), "must be" in panel.verdict.text()) == ("1", False)


def test_dragging_shows_a_true_fit_at_each_step_and_ends_cross_validated(small_window, some):
    window, panel, state = small_window, small_window.home.training, small_window.workspace.state
    draw(window.home.draw.canvas, SEVEN)
    card, lines = window.home.strip.cards[7], len(state.history)
    slide(panel.slider, PRESS, 0.1)
    for lam in (1, 10, 100):
        before = card.faces[0]
        slide(panel.slider, MOVE, lam)
        run_until(lambda lam=lam: f"λ = {lam}," in model_text(window))
        cold = train(some, lam, "pixels")
        assert state.model.fit.costs == pytest.approx(cold.fit.costs, rel=1e-5)
        assert panel.figures.training.text() == f"{cold.training_accuracy:.2%}"
        assert (card.faces[0].percent, card.faces[0].portrait) != (before.percent, before.portrait)
    slide(panel.slider, RELEASE, 100)
    settle(window, curves=True)
    assert panel.figures.held_out.text() == f"{state.model.evaluation.accuracy:.2%}"
    assert (len(state.history), panel.verdict.text()[:9]) == (lines + 1, "Underfits")


def test_the_slider_is_the_charts_axis(window):
    panel = window.home.training
    chart = panel.views.by_lambda
    for lam, position in ((0.001, -60), (1, 0), (1000, 60)):
        on_chart = (
            chart.mapTo(window, chart.rect().topLeft()).x()
            + chart.rendered.place([[lam, 99]])[0, 0]
        )
        on_slider = panel.slider.mapTo(
            window, panel.slider.rect().topLeft()
        ).x() + panel.slider.x_of(position)
        assert on_chart == pytest.approx(on_slider, abs=1)


def test_a_slow_fit_waits_for_the_release_and_its_old_figures_say_so(small_window):
    window, panel = small_window, small_window.home.training
    choose_solver(window, "Gradient descent")
    settle(window)
    slide(panel.slider, PRESS, 0.1)
    slide(panel.slider, MOVE, 1)
    assert not window.workspace.training.busy
    assert lambda_is(0.1) in panel.verdict.text() and "let go" in panel.verdict.text()
    assert panel.views.by_lambda.marker.ys == ()
    slide(panel.slider, RELEASE, 1)
    settle(window)
    assert "λ = 1, Gradient descent" in model_text(window)


def test_drawing_goes_on_during_a_long_run_and_cancel_appears_and_keeps_the_model(window, qtbot):
    before, cancel = window.workspace.state.model, window.findChild(QWidget, "cancel")
    assert not (cancel.isVisible() or cancel.isEnabled())
    choose_solver(window, "Gradient descent")
    type_into(window.home.training.options.iterations, "100000")
    draw(window.home.draw.canvas, SEVEN)
    assert window.home.draw.answer.prediction.text() == "7"
    qtbot.waitUntil(cancel.isVisible)
    click(window, "Cancel")
    settle(window)
    assert (window.workspace.state.model is before, cancel.isVisible()) == (True, False)
    assert "Press Train" in window.home.training.verdict.text()


def test_a_curve_is_measured_unasked_marks_the_best_and_a_click_uses_a_lambda(small_window):
    window, chart = small_window, small_window.home.training.views.by_lambda
    settle(window, curves=True)
    points, axes = chart.plot.curve.points, Figure().add_subplot()
    chart.plot.draw(axes, chart.rendered.page)
    (star,) = (line for line in axes.lines if line.get_marker() == "*")
    accuracy, best = max((100 * point.held_out_accuracy, point.x) for point in points)
    assert (len(points), star.get_xydata().tolist()) == (13, [[best, accuracy]])
    click_point(chart, 8)
    settle(window)
    assert window.home.training.lam.text() == "10"
    assert window.workspace.state.model.evaluation.accuracy == points[8].held_out_accuracy
    click(window, "Use the best λ")
    settle(window)
    assert window.workspace.state.model.settings.lam == best


def test_a_confusion_cell_shows_exactly_its_samples(window, digits):
    for name in ("Course: pixels", "Mistakes", "Confusion"):
        click(window, name)
    predictions = window.workspace.state.model.evaluation.predictions
    for label, predicted in ((4, 9), (3, 3)):
        click_point(window.home.training.views.confusion, 10 * label + predicted)
        wanted = np.flatnonzero((digits.labels == label) & (predictions == predicted))
        assert sorted(window.home.samples.grid.table.matches[:, 1]) == wanted.tolist()


def test_history_restores_a_model_and_its_settings(window):
    first, history = window.workspace.state.model, window.home.training.views.history
    type_into(window.home.training.lam, "300")
    click(window, "History")
    settle(window)
    QTest.mouseClick(
        history.viewport(), LEFT, pos=history.visualRect(history.model().index(1, 0)).center()
    )
    assert (window.workspace.state.model is first, window.home.training.lam.text()) == (True, "0.1")


def test_every_chart_has_values_by_keyboard_and_leaves_with_its_models_name(small_window, save_as):
    window, by_lambda = small_window, small_window.home.training.views.by_lambda

    def check(chart):
        settle(window, curves=True)
        chart.setFocus()
        values = set()
        for _ in range(2):
            QTest.keyClick(chart, Qt.Key.Key_Right)
            values.add(chart.accessibleDescription())
        assert len(values) == 2
        drawing = save_as(window, lambda: click(window, "Save chart…"), "c.svg").read_text("utf-8")
        name = "Pixels, Newton" if chart is by_lambda else "Pixels, λ = 0.1, Newton"
        assert f"{name}, on some" in drawing
        assert "Click" not in drawing
        table = save_as(window, chart.ask_to_save, "c.csv").read_text("utf-8").splitlines()
        header, *rows = csv.reader(table)
        assert {(len(row), row[-1][: len(name)]) for row in rows} == {(len(header), name)}

    for tab in ("By λ", "Cost", "Confusion", "Learning curve"):
        click(window, tab)
        check(window.home.training.views.stack.currentWidget())
    click(window, "Is it a 3?")
    for name in ("scores", "weights", "cost"):
        check(getattr(window.home.inside, name))


@pytest.mark.parametrize("command", ["Copy chart", "Copy the ten classifiers"])
def test_a_chart_is_copied_to_the_clipboard(window, command):
    click(window, command)
    settle(window)
    assert QApplication.clipboard().image().width() == 1280
    QApplication.clipboard().clear()


def test_a_chart_that_waits_for_a_drag_to_end_still_names_its_own_model(small_window, save_as):
    window, panel = small_window, small_window.home.training
    slide(panel.slider, PRESS, 0.1)
    slide(panel.slider, MOVE, 100)
    run_until(lambda: "λ = 100," in model_text(window))
    table = save_as(window, panel.views.confusion.ask_to_save, "c.csv").read_text("utf-8")
    assert "λ = 0.1," in table
