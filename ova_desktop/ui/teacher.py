"""Changes to My drawings: saved at once, undoable, and followed by retraining."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import QObject

from ..core.arrays import Matrix
from ..core.errors import InputError
from ..files.drawings import DrawingStore, Taught, as_dataset
from .state import State
from .trainer import Trainer
from .undo import record


class Teacher(QObject):
    def __init__(self, state: State, trainer: Trainer, path: Path) -> None:
        super().__init__(state)
        self.state, self._trainer, self._store = state, trainer, DrawingStore(path)
        self._drawings: list[Taught] = []

    def refresh(self) -> str:
        """Read the store, which another window may have changed. Returns what is wrong with it."""
        try:
            drawings = self._store.read()
        except InputError as error:
            return str(error)
        if drawings != self._drawings:
            self._drawings = drawings
            self.state.set_samples(as_dataset(drawings))
        return ""

    def teach(self, image: Matrix, label: int) -> None:
        """Add a drawing. Teaching the same one again corrects its label."""
        self.refresh()
        same = [row for row, old in enumerate(self._drawings) if old.shows(image)]
        if same:
            self.relabel(same, label)
            return
        added: list[Taught] = []
        if self._change(lambda: added.append(self._store.add(image, label))):
            self._done("teach", f"Saved in My drawings as {label}.", added, before=None)

    def relabel(self, rows: Sequence[int], label: int) -> None:
        before = [self._drawings[row] for row in rows]
        after = [replace(drawing, label=label) for drawing in before]
        if after == before:
            self.state.noticed.emit(f"Already in My drawings as {label}.")
        elif self._change(lambda: self._store.put(after)):
            self._done("relabel", f"Relabelled as {label}.", after, before)

    def delete(self, rows: Sequence[int]) -> None:
        before = [self._drawings[row] for row in rows]
        if self._change(lambda: self._store.delete(before)):
            self._done("delete", "Deleted from My drawings. Undo brings it back.", None, before)

    def _done(
        self, name: str, notice: str, after: list[Taught] | None, before: list[Taught] | None
    ) -> None:
        """Record a change between two sides, of which None means that the drawings are absent."""

        def go_to(side: list[Taught] | None) -> None:
            if side is None:
                self._change(lambda: self._store.delete(after or before or []))
            else:
                self._change(lambda: self._store.put(side))

        record(self.state.undo, name, undo=lambda: go_to(before), redo=lambda: go_to(after))
        self.state.noticed.emit(notice)

    def _change(self, write: Callable[[], object]) -> bool:
        try:
            write()
        except InputError as error:
            self.state.failed.emit(str(error))
            return False
        self.refresh()
        self.state.set_plan(replace(self.state.plan, mine=True))
        self._trainer.train_when_free()
        return True
