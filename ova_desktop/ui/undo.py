"""Put a change that has just been made on the undo stack."""

from collections.abc import Callable

from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QUndoCommand, QUndoStack

Step = Callable[[], bool | None]  # returns False if it failed


class _Change(QUndoCommand):
    def __init__(self, stack: QUndoStack, name: str, undo: Step, redo: Step) -> None:
        super().__init__(name)
        self._stack, self._undo, self._redo = stack, undo, redo
        self._undone = False  # Qt also calls redo on push, when the change is already made

    def undo(self) -> None:
        self._undone = self._undo() is not False
        if not self._undone:  # step back over it, so that Undo tries it again
            QTimer.singleShot(0, self._stack.redo)

    def redo(self) -> None:
        if self._undone:
            self._undone = self._redo() is False


def record(stack: QUndoStack, name: str, *, undo: Step, redo: Step) -> None:
    stack.push(_Change(stack, name, undo, redo))
