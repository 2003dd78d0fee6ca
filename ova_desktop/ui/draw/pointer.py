"""Make one stroke at a time out of what a mouse, a pen, fingers and a resting palm send."""

from PyQt6.QtCore import QEvent, QObject, QPointF, Qt, pyqtSignal
from PyQt6.QtGui import (
    QEventPoint,
    QInputDevice,
    QMouseEvent,
    QPointingDevice,
    QTabletEvent,
    QTouchEvent,
)
from PyQt6.QtWidgets import QWidget

SLOP = 10  # pixels that a contact may wander and still be at rest
PALM = 70  # a contact that is wider, in pixels, is no fingertip

_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_SCREEN = QInputDevice.DeviceType.TouchScreen


class Pointer(QObject):
    """Watches a widget's input. Whatever begins a stroke owns it until it lifts.

    A finger begins one only when it moves or taps, so a resting hand draws nothing. The right
    button erases only when it moves, since Windows sends press-and-hold as a right click.
    """

    began = pyqtSignal(QPointF, bool)  # where, and whether it erases
    moved = pyqtSignal(QPointF)
    ended = pyqtSignal()
    abandoned = pyqtSignal()  # the stroke was not meant, and its ink should go

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self._button: Qt.MouseButton | None = None  # the stroke's owner,
        self._finger: int | None = None  # or else this contact
        self._right_press: QPointF | None = None  # until the right button has moved
        self._resting: dict[int, QPointF] = {}  # the contacts that may yet draw, and where
        self._by_hand = False  # whether that button is really a touch, passed on as a mouse
        self._alone = False  # whether the latest contact was the only one
        self._has_touch = self._pen_reversed = False
        widget.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QTabletEvent):  # left alone, so that Qt repeats it as a mouse event
            is_eraser = event.pointerType() == QPointingDevice.PointerType.Eraser
            self._pen_reversed = is_eraser and event.type() != QEvent.Type.TabletRelease
        elif isinstance(event, QTouchEvent) and event.deviceType() == _SCREEN:  # not a trackpad
            self._touch(event)
            event.accept()
            return True
        elif isinstance(event, QMouseEvent):
            if not (self._has_touch and event.deviceType() == _SCREEN):  # the system's echo
                self._mouse(event)
            return True
        elif event.type() == QEvent.Type.WindowDeactivate:  # the release may never arrive
            self._button = self._finger = None
            self.ended.emit()
        return False

    def _mouse(self, event: QMouseEvent) -> None:
        at, by_hand = event.position(), event.deviceType() == _SCREEN
        if event.isBeginEvent() and event.button() in (_LEFT, _RIGHT):
            if self._button and (by_hand or event.buttons() != event.button()):
                return  # a second contact, or a second button
            if self._button and self._by_hand:
                self.abandoned.emit()  # the palm landed before the pen
            self._forget_fingers()
            self._button, self._by_hand = event.button(), by_hand
            self._right_press = at if event.button() == _RIGHT else None
            if self._right_press is None:
                self.began.emit(at, self._pen_reversed)
        elif self._button and by_hand == self._by_hand:
            if self._right_press is not None and _has_moved(self._right_press, at):
                self.began.emit(self._right_press, True)
                self._right_press = None
            self.moved.emit(at)
            if not event.buttons() & self._button:
                self._button = None
                self.ended.emit()

    def _touch(self, event: QTouchEvent) -> None:
        self._has_touch = True
        if event.type() == QEvent.Type.TouchCancel:
            self._forget_fingers()
            return
        for point in event.points():
            contact, at = point.id(), self._widget.mapFromGlobal(point.globalPosition())
            lifted = point.state() == QEventPoint.State.Released
            if point.state() == QEventPoint.State.Pressed:
                self._alone = len(event.points()) == 1
                if self._button is None and self._finger is None:
                    self._resting[contact] = at
            if point.ellipseDiameters().width() > PALM:
                self._resting.pop(contact, None)
            start = self._resting.get(contact)
            if start is not None and (_has_moved(start, at) or (lifted and self._alone)):
                self._finger, self._resting = contact, {}
                self.began.emit(start, False)
            if contact == self._finger:
                self.moved.emit(at)
                if lifted:
                    self._finger = None
                    self.ended.emit()
            if lifted:
                self._resting.pop(contact, None)

    def _forget_fingers(self) -> None:
        if self._finger is not None:
            self.abandoned.emit()
        self._finger, self._resting = None, {}


def _has_moved(start: QPointF, at: QPointF) -> bool:
    return (at - start).manhattanLength() > SLOP
