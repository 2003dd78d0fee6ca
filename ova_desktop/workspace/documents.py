"""Opening the user's files, and saving their work, away from the window's thread."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal

from ..core.dataset import Dataset
from ..core.errors import InputError
from ..core.watch import Watch
from ..files import pictures
from ..files.datasets import adjusted, read_dataset
from ..files.model import Model, is_model_file, read_model
from ..files.pictures import Page
from .jobs import Jobs, Lane, Task, Turn
from .session import MAX_RECENT
from .sketch import Sketch
from .state import Origin, State
from .training import TrainingControl

OPEN_FILE = Task(Lane.SMALL_FILES, Turn.INTERRUPT)
READ_DATA_SET = Task(Lane.DATA_SETS, Turn.INTERRUPT)
SAVE = Task(Lane.SAVING, Turn.QUEUE)

KEPT_FOR_LATER = (
    "The course digits stand in for it. It will be opened at the next start, unless you choose "
    "another data set."
)


class Documents(QObject):
    previewed = pyqtSignal(Path, Dataset)  # a data set has been read, and waits for `use`
    weights_opened = pyqtSignal()  # a student's, which they will want judged
    page_opened = pyqtSignal(str, Page)  # a picture of several digits, and its name

    def __init__(self, state: State, jobs: Jobs, training: TrainingControl, sketch: Sketch) -> None:
        super().__init__(state)
        self._state, self._jobs, self._training = state, jobs, training
        self._sketch = sketch
        self.recent: tuple[Path, ...] = ()

    def open(self, path: Path) -> None:
        """A picture goes on the canvas, weights become current, and a data set is previewed."""
        path = path.absolute()

        def work(watch: Watch) -> Iterator[Callable[[], object]]:
            if pictures.is_picture(path):
                yield partial(self._show, path.name, pictures.read_page(path))
            elif is_model_file(path):
                yield partial(self._adopt, path, read_model(path))
            else:
                from ..files.opening import as_model  # not needed at start-up
                from ..files.weights import read_weights

                try:
                    weights = read_weights(path)
                    model = as_model(path, weights) if weights else None
                except InputError as refusal:  # it may yet hold a data set
                    yield partial(self._preview, path, refusal)
                else:
                    yield (
                        partial(self._adopt, path, model) if model else partial(self._preview, path)
                    )

        self._jobs.start(OPEN_FILE, work, lambda next_step: next_step())

    def open_picture(self, name: str, read: Callable[[], Page]) -> None:
        """For a picture that is in no file, such as a pasted one."""
        self._jobs.start(OPEN_FILE, lambda watch: [read()], partial(self._show, name))

    def use(self, origin: Origin, data: Dataset) -> None:
        """Replace the data set with one that was previewed."""
        self._read(origin, lambda watch: data, partial(self._take, origin))

    def use_course_digits(self) -> None:
        self._jobs.cancel(Lane.DATA_SETS)
        self._take(None, self._state.course_digits)

    def reopen(self, origin: Origin) -> None:
        """Open the last session's data set. It stays the chosen one even if that fails."""
        state = self._state
        state.origin = origin
        self._read(
            origin,
            partial(read_dataset, origin.path),
            state.set_samples,
            lambda error: state.failed.emit(f"{error} {KEPT_FOR_LATER}"),
        )

    def save(self, path: Path, write: Callable[[Path], object]) -> None:
        notice = partial(self._state.noticed.emit, f"Saved {path.name}.")
        self._jobs.start(SAVE, lambda watch: [write(path)], lambda _: notice())

    def check_exists(self, path: Path, then: Callable[[bool], object]) -> None:
        self._jobs.start(SAVE, lambda watch: [os.path.exists(path)], then)  # noqa: PTH110

    def _show(self, name: str, page: Page) -> None:
        if len(page.digits) == 1:
            self._sketch.put_picture(page.digits[0].image)
        else:
            self.page_opened.emit(name, page)

    def _adopt(self, path: Path, model: Model) -> None:
        self._remember(path)
        self._training.adopt(model)
        self._state.noticed.emit(f"Opened the model {path.name}.")
        if model.record is None:
            self.weights_opened.emit()

    def _preview(self, path: Path, refusal: InputError | None = None) -> None:
        """`refusal` is why the file is no use as weights, which says more than any later one."""

        def fail(error: InputError) -> None:
            is_about_weights = refusal and "weights" in str(refusal).removeprefix(path.name)
            self._state.failed.emit(str(refusal if is_about_weights else error))

        take = partial(self.previewed.emit, path)
        self._read(Origin(path), partial(read_dataset, path), take, fail)

    def _read(
        self,
        origin: Origin,
        read: Callable[[Watch], Dataset],
        take: Callable[[Dataset], object],
        on_error: Callable[[InputError], object] | None = None,
    ) -> None:
        def work(watch: Watch) -> Iterator[Dataset]:
            data = adjusted(read(watch), transpose=origin.transpose, invert=origin.invert)
            _ = data.fingerprint, data.identities  # slow for a large set, so worked out here
            yield data

        self._jobs.start(READ_DATA_SET, work, take, on_error, f"Reading {origin.path.name}")

    def _take(self, origin: Origin | None, data: Dataset) -> None:
        if origin:
            self._remember(origin.path)
        self._state.origin = origin
        self._state.set_samples(data)
        self._state.data_opened.emit()
        self._state.noticed.emit(f"Opened {data.name}. {data.warning}")

    def _remember(self, path: Path) -> None:
        self.recent = tuple(dict.fromkeys((path, *self.recent)))[:MAX_RECENT]
