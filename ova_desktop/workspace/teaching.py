"""Changes to My drawings: saved in order, undoable, and followed by retraining."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import QObject
from PyQt6.QtGui import QUndoStack

from ..core.arrays import Matrix
from ..core.watch import Watch
from ..files.drawings import DrawingStore, Edit, Taught, as_dataset
from .jobs import Jobs, Lane, Task, Turn
from .state import State
from .training import TrainingControl
from .undo import Step

READ = Task(Lane.DRAWINGS, Turn.QUEUE)
WRITE = Task(Lane.DRAWINGS, Turn.QUEUE)


class MyDrawings(QObject):
    def __init__(
        self, state: State, jobs: Jobs, undo: QUndoStack, training: TrainingControl, path: Path
    ) -> None:
        super().__init__(state)
        self._state, self._jobs, self._undo, self._training = state, jobs, undo, training
        self._store = store = DrawingStore(path)
        self._drawings: list[Taught] = []
        jobs.start(READ, lambda watch: [store.read()], self._take_first)

    def refresh(self) -> None:
        """Read the store again, since another window may have changed it."""
        store = self._store
        if not self._jobs.busy(Lane.DRAWINGS):
            self._jobs.start(READ, lambda watch: [store.read()], self._take, lambda message: None)

    def teach(self, image: Matrix, label: int) -> None:
        """Add a drawing. Teaching the same one again corrects its label."""
        self._training.change_plan(mine=True)
        notice = f"Saved in My drawings as {label}."
        self._edit("teach", lambda store: store.teach(image, label), notice)

    def relabel(self, rows: Sequence[int], label: int) -> None:
        before = [self._drawings[row] for row in rows]
        edit = Edit(before, [replace(drawing, label=label) for drawing in before])
        self._edit("relabel", lambda store: store.apply(edit), f"Relabelled as {label}.")

    def delete(self, rows: Sequence[int]) -> None:
        edit = Edit([self._drawings[row] for row in rows], [])
        notice = "Deleted from My drawings. Undo brings it back."
        self._edit("delete", lambda store: store.apply(edit), notice)

    def _edit(self, name: str, make: Callable[[DrawingStore], Edit], notice: str) -> None:
        """The step goes on the undo stack at once, though the store may take a while."""
        store, made = self._store, list[Edit]()  # only the lane's jobs touch it, one at a time

        def do() -> None:
            if made:
                store.apply(made[0])
            else:
                made.append(make(store))

        def undo() -> None:
            for edit in made:
                store.apply(edit.reversed())

        def write(change: Callable[[], None]) -> None:
            def work(watch: Watch) -> Iterator[list[Taught]]:
                change()
                yield store.read()

            def fail(message: str) -> None:
                step.take_back_failure(self._undo, undoing=change is undo)
                self._state.failed.emit(message)

            said = "The change to My drawings is undone." if change is undo else notice
            self._jobs.start(WRITE, work, lambda drawings: self._edited(drawings, said), fail)

        step = Step(name, undo=lambda: write(undo), redo=lambda: write(do))
        self._undo.push(step)
        write(do)

    def _edited(self, drawings: list[Taught], notice: str) -> None:
        self._take(drawings)
        if not self._training.learn_drawings():
            notice += " The model is unchanged, since it was trained on another data set."
        self._state.noticed.emit(notice)

    def _take_first(self, drawings: list[Taught]) -> None:
        """Catch up, if the app was closed between a change and the retraining."""
        self._take(drawings)
        if self._state.mine.fingerprint.checksum != self._state.drawings_seen:
            self._training.learn_drawings()

    def _take(self, drawings: list[Taught]) -> None:
        if drawings != self._drawings:
            self._drawings = drawings
            self._state.set_samples(as_dataset(drawings))
