"""Changes to My drawings: saved at once, undoable, and followed by retraining."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import QObject

from ..core.arrays import Matrix
from ..core.dataset import Source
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
        self.state.set_plan(replace(self.state.plan, mine=True))
        same = [row for row, old in enumerate(self._drawings) if old.shows(image)]
        if same:
            self.relabel(same, label)
            return
        added: list[Taught] = []
        notice = f"Saved in My drawings as {label}."
        if self._change(lambda: added.append(self._store.add(image, label)), notice):
            self._record("teach", before=[], after=added)

    def relabel(self, rows: Sequence[int], label: int) -> None:
        before = [self._drawings[row] for row in rows]
        after = [replace(drawing, label=label) for drawing in before]
        if after == before:
            self.state.noticed.emit(f"Already in My drawings as {label}.")
            self.catch_up()
        elif self._change(lambda: self._store.put(after), f"Relabelled as {label}."):
            self._record("relabel", before, after)

    def delete(self, rows: Sequence[int]) -> None:
        before = [self._drawings[row] for row in rows]
        notice = "Deleted from My drawings. Undo brings it back."
        if self._change(lambda: self._store.delete(before), notice):
            self._record("delete", before, after=[])

    def catch_up(self) -> None:
        """Retrain if the model lacks drawings, as when the app was closed just after teaching."""
        state, mine = self.state, self.state.samples[Source.MINE]
        behind = len(mine) and not state.model.learned_from(mine)
        if behind and state.model.settings == state.plan.settings:
            self._retrain()

    def _record(self, name: str, before: list[Taught], after: list[Taught]) -> None:
        def go(old: list[Taught], new: list[Taught]) -> bool:
            if new:
                return self._change(
                    lambda: self._store.put(new), f"Back in My drawings as {new[0].label}."
                )
            return self._change(lambda: self._store.delete(old), "Taken out of My drawings.")

        record(
            self.state.undo, name, undo=lambda: go(after, before), redo=lambda: go(before, after)
        )

    def _change(self, write: Callable[[], object], notice: str) -> bool:
        try:
            write()
        except InputError as error:
            self.state.failed.emit(str(error))
            return False
        self.refresh()
        if self.state.plan.mine and not self._retrain():
            notice += " The model is unchanged, since it was trained on another data set."
        self.state.noticed.emit(notice)
        return True

    def _retrain(self) -> bool:
        """A data set that is only being browsed must not replace the one that the model knows."""
        state = self.state
        ours = not state.has_samples or state.model.learned_from(state.data)
        if wanted := state.plan.mine and (ours or self._trainer.is_training):
            self._trainer.train()
        return wanted
