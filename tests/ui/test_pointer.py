"""Pen, touch and mouse on the canvas."""

import numpy as np
import pytest
from PyQt6.QtCore import QEvent, Qt
from PyQt6.QtGui import QEventPoint, QInputDevice, QPointingDevice, QTouchEvent
from PyQt6.QtWidgets import QApplication

from ..gestures import LEFT, MOVE, ONE, PRESS, RELEASE, RIGHT, draw, place_of, touch

Kind, State = QInputDevice.DeviceType, QEventPoint.State
DOWN, SLIDES, RESTS, UP = State.Pressed, State.Updated, State.Stationary, State.Released
PALM = (17, 18)


@pytest.fixture(scope="module")
def devices(qapp):
    return {
        kind: QPointingDevice(
            kind.name, 900 + n, kind, tip, QInputDevice.Capability.Position, 10, 3
        )
        for n, (kind, tip) in enumerate(
            [
                (Kind.TouchScreen, QPointingDevice.PointerType.Finger),
                (Kind.TouchPad, QPointingDevice.PointerType.Finger),
                (Kind.Stylus, QPointingDevice.PointerType.Pen),
            ]
        )
    }


@pytest.fixture
def canvas(window):
    return window.findChild(object, "canvas")


@pytest.fixture
def fingers(canvas, devices):
    """Sends one touch event. Each contact is (number, state, cell)."""

    def send(*contacts, kind=Kind.TouchScreen):
        points = [
            QEventPoint(number, state, at, canvas.mapToGlobal(at))
            for number, state, at in ((n, s, place_of(canvas, cell)) for n, s, cell in contacts)
        ]
        event = QTouchEvent(  # Qt delivers no other type of touch event that a program makes
            QEvent.Type.TouchBegin, devices[kind], Qt.KeyboardModifier.NoModifier, points
        )
        QApplication.sendEvent(canvas, event)

    return send


def assert_only_the_one(canvas):
    points = canvas.drawing.path.reshape(-1, 2)
    assert np.array([points.min(axis=0), points.max(axis=0)]) == pytest.approx(np.array(ONE[0]))


def test_a_palm_that_lands_in_mid_stroke_neither_draws_nor_cuts_it(canvas, fingers):
    fingers((1, DOWN, (10, 3)))
    fingers((1, SLIDES, (10, 8)))
    fingers((1, RESTS, (10, 8)), (2, DOWN, PALM))
    fingers((1, SLIDES, (10, 12)), (2, SLIDES, (15, 15)))
    fingers((1, RESTS, (10, 12)), (2, UP, (15, 15)))
    fingers((1, UP, (10, 17)))
    assert_only_the_one(canvas)


def test_a_palm_that_lands_first_does_not_stop_the_finger(canvas, fingers):
    fingers((1, DOWN, PALM))
    fingers((1, RESTS, PALM), (2, DOWN, (10, 3)))
    fingers((1, RESTS, PALM), (2, SLIDES, (10, 17)))
    fingers((1, RESTS, PALM), (2, UP, (10, 17)))
    fingers((1, UP, PALM))
    assert_only_the_one(canvas)


def test_the_pen_takes_over_from_a_palm_and_ignores_it(canvas, fingers, devices):
    pen = devices[Kind.Stylus]
    fingers((1, DOWN, PALM))
    fingers((1, SLIDES, (14, 18)))
    touch(canvas, PRESS, (10, 3), device=pen)
    fingers((1, SLIDES, PALM), (2, DOWN, (19, 12)))
    touch(canvas, PRESS, PALM, device=devices[Kind.TouchScreen])
    touch(canvas, RELEASE, (10, 17), device=pen)
    fingers((1, UP, (16, 16)), (2, UP, (19, 19)))
    assert_only_the_one(canvas)


def test_a_palm_that_arrives_as_mouse_events_is_ignored_too(canvas, devices):
    pen, hand = devices[Kind.Stylus], devices[Kind.TouchScreen]
    touch(canvas, PRESS, (2, 2), device=hand)
    touch(canvas, PRESS, (10, 3), device=pen)
    for kind in (MOVE, RELEASE, PRESS, MOVE, RELEASE):
        touch(canvas, kind, PALM, device=hand)
    touch(canvas, RELEASE, (10, 17), device=pen)
    assert_only_the_one(canvas)


def test_a_tap_is_a_dot_but_fingers_on_a_trackpad_are_nothing(canvas, fingers):
    for kind, blank in ((Kind.TouchPad, True), (Kind.TouchScreen, False)):
        fingers((1, DOWN, (5, 5)), kind=kind)
        fingers((1, UP, (5, 5)), kind=kind)
        assert canvas.drawing.is_blank is blank


def test_press_and_hold_does_not_erase_but_a_right_drag_does(canvas):
    draw(canvas, ONE, LEFT)
    whole = canvas.drawing
    draw(canvas, [[(10, 10), (10.1, 10.1)]], RIGHT)  # how Windows reports press-and-hold
    assert canvas.drawing is whole
    draw(canvas, ONE, RIGHT)
    assert canvas.drawing.is_blank
