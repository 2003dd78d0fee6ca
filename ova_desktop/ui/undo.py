"""Put a change that has just been made on the undo stack."""

from collections.abc import Callable

from PyQt6.QtGui import QUndoCommand, QUndoStack


class _Change(QUndoCommand):
    def __init__(self, name: str, undo: Callable[[], object], redo: Callable[[], object]) -> None:
        super().__init__(name)
        self._undo, self._redo, self._undone = undo, redo, False

    def undo(self) -> None:
        self._undone = True
        self._undo()

    def redo(self) -> None:
        if self._undone:  # Qt also calls this on push, when the change is already made
            self._redo()


def record(
    stack: QUndoStack, name: str, *, undo: Callable[[], object], redo: Callable[[], object]
) -> None:
    stack.push(_Change(name, undo, redo))
