from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest

from ova_desktop import export_weights, train
from ova_desktop.ui.dialogs.costs import CheckDialog, SolversDialog

from ..gestures import SEVEN, click, draw, run_until, settle, type_into


def test_a_students_weights_are_judged_and_then_used_like_any_model(
    window, open_window, digits, tmp_path
):
    theirs, state, panel = (
        train(digits, 1, "pixels", "cg", iterations=9),
        window.workspace.state,
        window.home.training,
    )
    export_weights(theirs, tmp_path / "all_theta.csv")
    window.workspace.documents.open(tmp_path / "all_theta.csv")
    settle(window)
    dialog = window.findChild(CheckDialog)
    type_into(dialog.lam, "1")
    settle(window)
    assert dialog.verdict.text().startswith("Sound, but stopped early")
    assert [cells[0].text() for cells in dialog.cells] == [
        f"{theirs.training_accuracy:.2%}",
        "94.46%",
    ]
    click(dialog, "Compare with ours")
    draw(window.home.draw.canvas, SEVEN)
    for view in ("Mistakes", "Cost", "Confusion", "History", "Is it a 7?", "Close"):
        click(window, view)
        settle(window)
    assert (panel.figures.training.text(), panel.figures.held_out.text()) == (
        f"{theirs.training_accuracy:.2%}",
        "–",
    )
    assert len(window.home.samples.grid.table.matches) == round(
        5000 * (1 - theirs.training_accuracy)
    )
    assert [face.percent is not None for face in window.home.strip.cards[7].faces] == [True, True]
    window.close()
    assert open_window().workspace.state.model.name == state.model.name == "all_theta.csv"


def test_the_courses_figure_comes_with_why_other_runs_differ(window):
    click(window, "Course: pixels")
    click(window, "Your own run gives less? See why")
    settle(window)
    shown = [float(cells[0].text()[:-1]) for cells in window.findChild(SolversDialog).cells]
    assert (shown[:2], abs(shown[2] - 95.06) < 0.3, shown[3]) == ([91.46, 94.94], True, 96.46)


def test_a_replay_grows_the_cards_from_nothing_to_the_model(small_window):
    window, state, panel = small_window, small_window.workspace.state, small_window.home.training
    window.workspace.training.choose_solver("gradient-descent")
    click(window, "Train")
    draw(window.home.draw.canvas, SEVEN)
    settle(window)
    card, bar = window.home.strip.cards[7], panel.replay_bar
    finished = card.faces
    click(window, "Replay the training")
    run_until(lambda: state.frame and state.frame.iteration > 0)
    QTest.keyClick(bar.scrubber, Qt.Key.Key_Home)
    assert (card.faces[0].percent, card.faces[0].portrait.pixelColor(10, 10).alpha()) == (50, 0)
    assert ("0.6931" in bar.text.text(), panel.figures.training.text()) == (True, "10.00%")
    QTest.keyClick(bar.scrubber, Qt.Key.Key_End)
    assert (card.faces, panel.views.cost.marker.x) == (finished, 300)
    assert panel.figures.training.text() == f"{state.model.training_accuracy:.2%}"
    click(window, "Done")
    assert (state.frame, panel.slider.isVisible()) == (None, True)


def test_a_run_that_diverges_shows_its_own_rising_curve_and_keeps_the_model(small_window):
    window, training, cost = (
        small_window,
        small_window.workspace.training,
        small_window.home.training.views.cost,
    )
    before = window.workspace.state.model
    training.change_settings(solver="gradient-descent", rate=500)
    click(window, "Train")
    settle(window)
    assert (window.workspace.state.model is before, cost.isVisible()) == (True, True)
    assert cost.plot.fit.costs.max() > 0.7
    training.change_settings(rate=1)
    assert cost.plot.fit is before.fit
