"""Opening the user's files, and saving their work, away from the window's thread."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal

from ..core.dataset import Dataset
from ..core.errors import InputError
from ..core.watch import Watch
from ..files import pictures
from ..files.datasets import adjusted, files_of, read_dataset
from ..files.disk import FileError
from ..files.model import Model, is_model_file, read_model
from ..files.pictures import Page
from ..files.text import counted
from .jobs import Jobs, Lane, Task, Turn
from .library import Library
from .session import MAX_RECENT
from .shelves import COURSE, Choice, Origin, Shelf
from .sketch import Sketch
from .state import State
from .training import TrainingControl

OPEN_FILE = Task(Lane.SMALL_FILES, Turn.INTERRUPT)
READ_DATA_SET = Task(Lane.DATA_SETS, Turn.QUEUE)
SAVE = Task(Lane.SAVING, Turn.QUEUE)

KEPT_FOR_LATER = (
    "The app goes on without it, and the course digits stand in if need be. It will be tried "
    "again at the next start, unless you close it or choose another."
)


class Role(Enum):
    TRAIN = auto()
    ADD = auto()
    TEST = auto()


class Documents(QObject):
    previewed = pyqtSignal(object)  # data sets by their paths, which wait for `use`
    weights_opened = pyqtSignal()  # a student's, which they will want judged
    page_opened = pyqtSignal(str, Page)  # a picture of several digits, and its name

    def __init__(
        self, state: State, jobs: Jobs, training: TrainingControl, library: Library, sketch: Sketch
    ) -> None:
        super().__init__(state)
        self._state, self._jobs, self._training = state, jobs, training
        self._library, self._sketch = library, sketch
        self.recent: tuple[Path, ...] = ()

    @property
    def folder(self) -> str:
        """Where a file dialog starts."""
        return str(self.recent[0].parent) if self.recent else ""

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
                    yield partial(self._preview, [path], refusal)
                else:
                    yield (
                        partial(self._adopt, path, model)
                        if model
                        else partial(self._preview, [path])
                    )

        self._jobs.start(OPEN_FILE, work, lambda next_step: next_step())

    def open_picture(self, name: str, read: Callable[[], Page]) -> None:
        """For a picture that is in no file, such as a pasted one."""
        self._jobs.start(OPEN_FILE, lambda watch: [read()], partial(self._show, name))

    def open_several(self, paths: Sequence[Path]) -> None:
        """Data sets are previewed together. Of anything else, only one can be open."""
        if len(paths) > 1 and not any(map(pictures.has_picture_name, paths)):
            self._preview([path.absolute() for path in paths])
            return
        self.open(paths[0])
        if len(paths) > 1:
            self._state.noticed.emit(
                f"Opened only the first of {len(paths)} files. Open their folder to get them all."
            )

    def use(self, role: Role, found: Mapping[Origin, Dataset]) -> None:
        """Give previewed data sets their role. Each is still as the reader made it."""
        state, choice = self._state, self._state.choice
        name = next(iter(found.values())).name if len(found) == 1 else f"{len(found)} data sets"
        if role is Role.TEST:
            choice, notice = replace(choice, test=tuple(found)), f"{name} is now the test set."
            notice += " File > Export predictions saves the answers."
        elif role is Role.TRAIN:
            has_own = any(data.test_part for data in found.values())
            choice = Choice(tuple(found), () if has_own else choice.test)
            notice = f"Training on {name} alone."
        else:
            opened = self._library.opened
            present = {opened[origin].fingerprint for origin in choice.train if origin in opened}
            new = {o: data for o, data in found.items() if data.fingerprint not in present}
            if not new:
                state.noticed.emit(f"The training samples already include {name}.")
                return
            paths = {origin.path for origin in new}  # a file that has grown replaces its old self
            others = (origin for origin in choice.train if origin.path not in paths)
            choice, found = Choice((*others, *new), choice.test), new
            notice = f"Added {counted(sum(map(len, new.values())), 'sample')} to the training set."

        def then(problems: list[str]) -> None:
            for origin in found:
                self._remember(origin.path)
            if role is Role.TRAIN:
                self._training.choose_extras()
            if role is not Role.TEST:
                self._training.follow_samples()
            state.data_opened.emit(Shelf.TEST if role is Role.TEST else Shelf.DATA)
            state.noticed.emit(notice)

        self._load(choice, found, then)

    def use_course_digits(self) -> None:
        self._jobs.cancel(Lane.DATA_SETS)
        self._library.choose(Choice(test=self._state.choice.test))
        self._training.choose_extras()
        self._training.follow_samples()
        self._state.data_opened.emit(Shelf.DATA)

    def close(self, origin: Origin, role: Role) -> None:
        """Stop using one data set. The course digits take the place of the last to train on."""
        choice = self._state.choice
        if role is Role.TEST:
            self._library.choose(replace(choice, test=tuple(o for o in choice.test if o != origin)))
        elif others := tuple(each for each in choice.train if each != origin):
            self._library.choose(replace(choice, train=others))
            if origin == COURSE:
                self._training.choose_extras()
            self._training.follow_samples()
        else:
            self.use_course_digits()

    def reopen(self, choice: Choice, *, retrain: bool = False) -> None:
        """Open the last session's data sets. They stay the chosen ones even if that fails."""

        def then(problems: list[str]) -> None:
            if retrain and not problems:
                self._training.follow_samples()

        if any(origin.path for origin in (*choice.train, *choice.test)):
            self._load(choice, {}, then)
        else:
            then([])

    def save(self, path: Path, write: Callable[[Path], object]) -> None:
        notice = partial(self._state.noticed.emit, f"Saved {path.name}.")
        choice = self._state.choice

        def work(watch: Watch) -> Iterator[object]:
            for origin in (*choice.train, *choice.test):
                if origin.path and path.resolve() in files_of(origin.path):
                    raise FileError(path, "it is open as a data set, so save under another name")
            yield write(path)

        self._jobs.start(SAVE, work, lambda _: notice())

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

    def _preview(self, paths: list[Path], refusal: InputError | None = None) -> None:
        """`refusal` is why the file is no use as weights, which says more than any later one."""

        def work(watch: Watch) -> Iterator[dict[Path, Dataset]]:
            read = {path: read_dataset(path, step) for path, step in watch.steps(paths)}
            # X.npy and y.npy are one data set, and so are two copies of a file.
            found = dict({data.fingerprint: (path, data) for path, data in read.items()}.values())
            unlabelled = [data for data in found.values() if data.labels is None]
            if 0 < len(unlabelled) < len(found):
                raise FileError(unlabelled[0].name, "it has no labels, unlike the other files")
            yield found

        def fail(error: InputError) -> None:
            is_about_weights = refusal and "weights" in str(refusal).removeprefix(paths[0].name)
            self._state.failed.emit(str(refusal if is_about_weights else error))

        self._jobs.start(READ_DATA_SET, work, self.previewed.emit, fail, f"Reading {paths[0].name}")

    def _load(
        self, choice: Choice, found: Mapping[Origin, Dataset], then: Callable[[list[str]], object]
    ) -> None:
        """Make it the choice, once those of its files that are not at hand have been read."""
        chosen = dict.fromkeys((*choice.train, *choice.test))
        wanted = [o for o in chosen if o in found or o not in self._library.opened]

        def work(watch: Watch) -> Iterator[tuple[dict[Origin, Dataset], list[str]]]:
            read, problems = {}, []
            for origin, step in watch.steps(wanted):
                try:
                    if origin.path:
                        data = found.get(origin) or read_dataset(origin.path, step)
                        read[origin] = adjusted(
                            data, transpose=origin.transpose, invert=origin.invert
                        )
                except InputError as error:
                    problems.append(str(error))
            yield read, problems

        def take(result: tuple[dict[Origin, Dataset], list[str]]) -> None:
            self._library.choose(choice, result[0])
            if result[1]:
                self._state.failed.emit(" ".join([*result[1][:5], KEPT_FOR_LATER]))
            then(result[1])

        self._jobs.start(READ_DATA_SET, work, take, title="Reading the samples")

    def _remember(self, path: Path | None) -> None:
        self.recent = tuple(dict.fromkeys(filter(None, (path, *self.recent))))[:MAX_RECENT]
