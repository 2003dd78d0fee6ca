"""The open data sets, and the user's corrections to them. Their own files are never written."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import QObject
from PyQt6.QtGui import QUndoStack

from ..core.dataset import Dataset
from ..core.errors import InputError
from ..files import bundled
from ..files.corrections import Correction, read_corrections, replace_corrections
from .jobs import Jobs, Lane, Task, Turn
from .shelves import COURSE, Arrangement, Choice, Origin
from .state import Outdated, State
from .training import TrainingControl
from .undo import Step

SHELVE = Task(Lane.SAMPLES, Turn.QUEUE)


class Library(QObject):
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

        def take_stored(stored: list[Correction]) -> None:
            self._stored = stored

        def take_bundled(sets: tuple[Dataset, Dataset]) -> None:
            self.opened[COURSE], self._generated = sets
            self._arrange()

        self._jobs.start(SHELVE, lambda _: [read_corrections(file)], take_stored)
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
        elif original.labels[at] == label:
            self.restore(data, row)
        else:
            self._correct(original, at, label, f"Relabelled as {label}.")

    def leave_out(self, data: Dataset, row: int) -> None:
        self._correct(*data.traced(row), None, "Left out.")

    def restore(self, data: Dataset, row: int) -> None:
        """Make a sample what it is in its file."""
        original, at = data.traced(row)
        if old := self._state.correction_of(original, at):
            self._edit(original, [old], [], "It is as its file has it again.")

    def _correct(self, original: Dataset, row: int, label: int | None, notice: str) -> None:
        files, old = self._state.arrangement.files, self._state.correction_of(original, row)
        if original in files and not (old and old.label == label):
            new = Correction.of(files[original], original, row, label)
            notice += " Your file is unchanged, and Undo takes it back."
            self._edit(original, [old] if old else [], [new], notice)

    def _edit(
        self, original: Dataset, old: list[Correction], new: list[Correction], notice: str
    ) -> None:
        state, file = self._state, self._file

        def write(before: list[Correction], after: list[Correction], *, undoing: bool) -> None:
            def take(stored: list[Correction]) -> None:
                self._stored = stored
                self._arrange()
                state.noticed.emit("The correction is undone." if undoing else notice)

            def fail(error: InputError) -> None:
                step.take_back_failure(self._undo, undoing=undoing)
                state.failed.emit(str(error))

            self._jobs.start(
                SHELVE, lambda _: [replace_corrections(file, before, after)], take, fail
            )
            if original in state.arrangement.trained:
                state.choice = replace(state.choice, corrected=True)
                if state.outdated() is not Outdated.SAMPLES or self._training.busy:
                    self._training.follow_samples()

        step = Step(
            "correct",
            undo=lambda: write(new, old, undoing=True),
            redo=lambda: write(old, new, undoing=False),
        )
        self._undo.push(step)
        write(old, new, undoing=False)

    def _arrange(self) -> None:
        if self._generated is None:  # `start` will get to it
            return
        from .arranging import arrange  # not needed to start the window

        state = self._state
        inputs = state.choice, dict(self.opened), self._generated, self._stored, state.arrangement

        def take(arrangement: Arrangement) -> None:
            state.course_digits, state.arrangement = self.opened[COURSE], arrangement
            state.set_samples(arrangement.shelves)

        self._jobs.start(SHELVE, lambda watch: [arrange(*inputs)], take)
