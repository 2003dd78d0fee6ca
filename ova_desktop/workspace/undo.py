"""Steps on the undo stack."""

from collections.abc import Callable

from PyQt6.QtGui import QUndoCommand, QUndoStack


class Step(QUndoCommand):
    """A change that has just been made, with the functions that take it back and make it again."""

    def __init__(self, name: str, undo: Callable[[], object], redo: Callable[[], object]) -> None:
        super().__init__(name)
        self._undo, self._redo = undo, redo
        self._in_effect = True  # Qt calls redo on pushing, which must not make it twice

    def undo(self) -> None:
        if self._in_effect:
            self._in_effect = False
            self._undo()

    def redo(self) -> None:
        if not self._in_effect:
            self._in_effect = True
            self._redo()

    def take_back_failure(self, stack: QUndoStack, *, undoing: bool) -> None:
        """Move the stack to where it was before, so that the user can try the same again."""
        if stack.command(stack.index() - (not undoing)) is self:
            self._in_effect = undoing
            (stack.redo if undoing else stack.undo)()
