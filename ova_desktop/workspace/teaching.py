"""Changes to My drawings: saved in order, undoable, and followed by retraining."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QUndoStack

from ..core.arrays import Matrix
from ..core.errors import InputError
from ..core.watch import Watch
from ..files.drawings import DrawingStore, Edit, Taught, as_dataset
from .jobs import Jobs, Lane, Task, Turn
from .shelves import Shelf
from .state import State
from .training import TrainingControl
from .undo import Step

READ = Task(Lane.DRAWINGS, Turn.QUEUE)
WRITE = Task(Lane.DRAWINGS, Turn.QUEUE)


CONFIDENT = 0.9  # a label that goes against an answer this sure may be a wrong key


class MyDrawings(QObject):
    objection_changed = pyqtSignal()

    def __init__(
        self, state: State, jobs: Jobs, undo: QUndoStack, training: TrainingControl, path: Path
    ) -> None:
        super().__init__(state)
        self._state, self._jobs, self._undo, self._training = state, jobs, undo, training
        self._store = store = DrawingStore(path)
        self._drawings: list[Taught] = []
        self.objection = ""  # why the last label may be a slip
        self._last: Step | None = None
        jobs.start(READ, lambda watch: [store.read()], self._take_first)

    def refresh(self) -> None:
        """Read the store again, since another window may have changed it."""
        store = self._store
        if not self._jobs.busy(Lane.DRAWINGS):
            self._jobs.start(READ, lambda watch: [store.read()], self._take, lambda error: None)

    def teach(self, images: Sequence[Matrix], labels: Sequence[int]) -> None:
        """Add drawings, as one step. Teaching the same one again corrects its label."""
        self._training.change_plan(mine=True)
        what = f"as {labels[0]}" if len(labels) == 1 else f"as {len(labels)} samples"
        self._edit(
            "teach", lambda store: store.teach(images, labels), f"Saved in My drawings {what}."
        )
        self._question(images, labels)

    def relabel(self, rows: Sequence[int], label: int) -> None:
        before = [self._drawings[row] for row in rows]
        edit = Edit(before, [replace(drawing, label=label) for drawing in before])
        self._edit("relabel", lambda store: store.apply(edit), f"Relabelled as {label}.")
        self._question(list(as_dataset(before).images), [label] * len(rows))

    def take_back(self) -> None:
        """Undo the last change to My drawings, whatever has been drawn since."""
        if self._undo.command(self._undo.index() - 1) is self._last:
            self._undo.undo()
        elif self._last is not None:
            self._last.undo()

    def set_objection(self, text: str) -> None:
        self.objection = text
        self.objection_changed.emit()

    def _question(self, images: Sequence[Matrix], labels: Sequence[int]) -> None:
        """The bundled model is the judge, since the current one may have learned a slip."""
        answers = map(self._training.ready_made["strokes"].answer, images)
        odd = [
            (label, answer)
            for label, answer in zip(labels, answers, strict=True)
            if answer.digit != label and not answer.doubt and answer.confidence > CONFIDENT
        ]
        if odd:
            (label, answer), which = odd[0], "this" if len(labels) == 1 else "one of them"
            sureness = f"{answer.digit} ({answer.confidence:.0%})"
            self.set_objection(
                f"You labelled {which} {label}, but it looks like {sureness}. A slip?"
            )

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

            def fail(error: InputError) -> None:
                step.take_back_failure(self._undo, undoing=change is undo)
                self.set_objection("")
                self._state.failed.emit(str(error))

            self.set_objection("")
            said = "The change to My drawings is undone." if change is undo else notice
            self._jobs.start(WRITE, work, lambda drawings: self._edited(drawings, said), fail)

        step = Step(name, undo=lambda: write(undo), redo=lambda: write(do))
        self._last = step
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
            self._state.set_samples({Shelf.MINE: as_dataset(drawings)})
