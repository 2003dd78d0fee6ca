import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QSlider, QWidget

from ova_desktop import load_dataset
from ova_desktop.workspace.documents import Role
from ova_desktop.workspace.shelves import Origin

from ..gestures import SEVEN, click, click_tile, draw, settle


def visible(window, kinds):
    return [widget for widget in window.findChildren(kinds) if widget.isVisible()]


def assert_nothing_is_cut_off(window):
    QTest.qWait(50)
    assert window.scroller.widget().size() == window.scroller.viewport().size()
    for widget in visible(window, (QAbstractButton, QLabel)):
        if isinstance(widget, QLabel) and widget.wordWrap():
            needed = widget.fontMetrics().boundingRect(
                widget.rect(), Qt.TextFlag.TextWordWrap, widget.text()
            )
            assert needed.height() <= widget.height(), widget.text()
        else:
            assert widget.sizeHint().width() <= widget.width(), widget.text()


def test_first_sight_has_few_controls_and_a_large_canvas(window):
    controls = visible(window, (QAbstractButton, QComboBox, QLineEdit, QSlider))
    assert len(set(controls) - set(window.home.strip.cards)) <= 18
    assert window.home.draw.canvas.square().width() >= 400


@pytest.mark.parametrize(
    "steps",
    [
        [],
        ["Solver and samples"],
        ["Is it an 8?"],
        ["Course: pixels", "Is it an 8?"],
        ["Larger text"],
        ["Pin this model, to compare", "Course: pixels", "Where the two models disagree"],
        ["Everything to train on", "Likely mislabelled first"],
    ],
    ids=lambda steps: steps[0] if steps else "first sight",
)
def test_nothing_is_cut_off_on_a_small_laptop(open_window, steps):
    window = open_window((1024, 600))
    draw(window.home.draw.canvas, SEVEN)
    for step in steps:
        click(window, step)
    settle(window)
    assert_nothing_is_cut_off(window)


def test_nothing_is_cut_off_with_a_test_set_and_a_corrected_sample(open_window, data_file):
    window = open_window((1024, 600))
    window.workspace.documents.use(Role.TEST, {Origin(data_file): load_dataset(data_file)})
    settle(window)
    click_tile(window.home.samples.grid, 0)
    click(window, "Leave out")
    click(window, "Test")
    settle(window)
    assert_nothing_is_cut_off(window)


def test_larger_text_reaches_every_label_and_is_remembered(window, open_window):
    def sizes():
        return [widget.font().pointSizeF() for widget in widgets]

    widgets = visible(window, (QLabel, QAbstractButton))
    before = sizes()
    click(window, "Larger text")
    click(window, "Larger text")
    assert sizes() == pytest.approx([1.3 * size for size in before])
    assert_nothing_is_cut_off(window)
    window.close()
    assert open_window().home.draw.heading.font().pointSizeF() == pytest.approx(9 * 1.3 * 1.3)


@pytest.mark.parametrize("what", ["Draw", "Samples", "Training", "the classifiers", "the chart"])
def test_any_panel_or_chart_fills_the_window_and_comes_back(window, what):
    before = {widget: widget.geometry() for widget in visible(window, QWidget)}
    click(window, f"Fill the window with {what}")
    settle(window)
    guest = window.stage.guest
    assert (guest.width() > 1240, guest.height() > 570, window.home.isVisible()) == (
        True,
        True,
        False,
    )
    QTest.keyClick(window, Qt.Key.Key_Escape)
    settle(window)
    QTest.qWait(50)
    assert {widget: widget.geometry() for widget in before if widget.isVisible()} == before


def test_a_chart_that_fills_the_window_still_follows_lambda(window):
    click(window, "Fill the window with the chart")
    (slider,) = visible(window, QSlider)
    QTest.keyClick(slider, Qt.Key.Key_PageUp)
    settle(window)
    assert (
        window.workspace.state.model.settings.lam
        == window.home.training.views.by_lambda.marker.x
        == 1
    )
