"""The open data sets, and the user's corrections to them. Their own files are never written."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QUndoStack

from ..core.dataset import Dataset
from ..core.errors import InputError
from ..core.watch import Watch
from ..files import bundled
from ..files.corrections import Correction, read_corrections, readdress, replace_corrections
from .jobs import Jobs, Lane, Task, Turn
from .shelves import COURSE, Arrangement, Choice, Origin
from .state import Outdated, State
from .training import TrainingControl
from .undo import Step

SHELVE = Task(Lane.SAMPLES, Turn.QUEUE)
UNHARMED = "Your file is unchanged, and Undo takes it back."


class Library(QObject):
    correcting = pyqtSignal()  # a sample is about to change

    def __init__(
        self, state: State, jobs: Jobs, undo: QUndoStack, training: TrainingControl, file: Path
    ) -> None:
        super().__init__(state)
        self._state, self._jobs, self._undo, self._training = state, jobs, undo, training
        self._file = file
        self.opened: dict[Origin, Dataset] = {}
        self._generated: Dataset | None = None
        self._stored: list[Correction] = []

    def start(self) -> None:
        """Unpack the bundled samples, and read the corrections."""
        file = self._file

        def take_bundled(sets: tuple[Dataset, Dataset]) -> None:
            self.opened[COURSE], self._generated = sets
            self._arrange()

        self._jobs.start(SHELVE, lambda _: [read_corrections(file)], self._take_stored)
        self._jobs.start(
            SHELVE, lambda _: [(bundled.course(), bundled.load_letterforms())], take_bundled
        )

    def choose(self, choice: Choice, read: Mapping[Origin, Dataset] | None = None) -> None:
        """`read` has any of its data sets that were not open yet."""
        wanted, known = (COURSE, *choice.train, *choice.test), self.opened | dict(read or {})
        self.opened = {origin: known[origin] for origin in wanted if origin in known}
        self._state.choice = choice
        self._arrange()

    def use_corrections(self, on: bool) -> None:
        self.choose(replace(self._state.choice, corrected=on))
        self._training.follow_samples()

    def relabel(self, data: Dataset, row: int, label: int) -> None:
        original, at = data.traced(row)
        if original.labels is None:
            self._state.noticed.emit(f"{original.name} has no labels to correct.")
        elif original.labels[at] != label:
            self._edit(original, at, f"Relabelled as {label}. {UNHARMED}", label)
        elif self._state.correction_of(original, at) or self._jobs.busy(Lane.SAMPLES):
            self.restore(data, row)

    def leave_out(self, data: Dataset, row: int) -> None:
        self._edit(*data.traced(row), f"Left out. {UNHARMED}")

    def restore(self, data: Dataset, row: int) -> None:
        """Make a sample what it is in its file."""
        self._edit(*data.traced(row), "Restored, with the label from its file.", restores=True)

    def _edit(
        self,
        original: Dataset,
        row: int,
        notice: str,
        label: int | None = None,
        *,
        restores: bool = False,
    ) -> None:
        state, file = self._state, self._file
        if original not in state.arrangement.files:  # it has just been closed
            return
        correction = Correction.of(state.arrangement.files[original], original, row, label)
        replaced: list[Correction] = []  # only the lane's jobs touch it, one at a time
        was_on = state.choice.corrected

        def write(*, undoing: bool) -> None:
            def work(watch: Watch) -> Iterator[list[Correction]]:
                new = replaced if undoing else [] if restores else [correction]
                stored, replaced[:] = replace_corrections(file, correction, new)
                yield stored

            def take(stored: list[Correction]) -> None:
                self._stored = stored
                self._arrange()
                state.noticed.emit("The correction is undone." if undoing else notice)

            def fail(error: InputError) -> None:
                step.take_back_failure(self._undo, undoing=undoing)
                state.failed.emit(str(error))

            self.correcting.emit()
            self._jobs.start(SHELVE, work, take, fail)
            if original in state.arrangement.trained:
                state.choice = replace(state.choice, corrected=was_on or not undoing)
                if state.outdated() is not Outdated.SAMPLES or self._training.busy:
                    self._training.follow_samples()

        step = Step("correct", lambda: write(undoing=True), lambda: write(undoing=False))
        self._undo.push(step)
        write(undoing=False)

    def _arrange(self) -> None:
        if self._generated is None:  # `start` will get to it
            return
        from .arranging import arrange  # not needed to start the window

        state, file = self._state, self._file
        inputs = state.choice, dict(self.opened), self._generated, self._stored, state.arrangement

        def take(arrangement: Arrangement) -> None:
            state.course_digits, state.arrangement = self.opened[COURSE], arrangement
            state.set_samples(arrangement.shelves)
            if moved := arrangement.moved:  # or a second change to the file would lose them
                self._jobs.start(SHELVE, lambda _: [readdress(file, moved)], self._take_stored)

        self._jobs.start(SHELVE, lambda watch: [arrange(*inputs)], take)

    def _take_stored(self, stored: list[Correction]) -> None:
        self._stored = stored
