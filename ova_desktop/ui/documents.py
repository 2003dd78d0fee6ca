"""Opening the user's files and pictures, and saving and exporting their work."""

import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QBuffer, QMimeData, QObject
from PyQt6.QtGui import QImage
from PyQt6.QtWidgets import QApplication, QFileDialog, QWidget

from ..core.arrays import Matrix
from ..core.dataset import Dataset, Source
from ..core.errors import InputError
from ..core.watch import Watch
from ..files import bundled, exports, pictures
from ..files.datasets import adjusted, read_dataset
from ..files.disk import reading, saving
from ..files.model_file import is_model_file, read_model, save_model
from .preview import ImportPreview
from .saving import save_as
from .session import MAX_RECENT
from .state import Origin, State
from .trainer import Trainer
from .worker import Worker

_PICTURES = " ".join(f"*{suffix}" for suffix in pictures.SUFFIXES)
_DATA = "*.mat *.csv *.tsv *.txt *.gz *.npz *ubyte"
FILTERS = f"Data sets, models and pictures ({_DATA} {_PICTURES});;All files (*)"


class Documents(QObject):
    def __init__(self, window: QWidget, state: State, trainer: Trainer) -> None:
        super().__init__(window)
        self._window, self._state, self._trainer = window, state, trainer
        self._side_worker = Worker(self)  # for pictures, which need not interrupt training
        self.recent: list[Path] = []
        self.restoring: Origin | None = None  # the last session's data set, while it is being read
        trainer.loader.changed.connect(self._loader_changed)

    # Opening

    def ask_to_open(self) -> None:
        folder = str(self.recent[0].parent) if self.recent else ""
        if name := QFileDialog.getOpenFileName(self._window, "Open", folder, FILTERS)[0]:
            self.open(Path(name))

    def ask_to_open_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open a folder of pictures"):
            self.open(Path(name))

    def open(self, path: Path) -> None:
        """A picture goes on the canvas, a model becomes current, and a data set is previewed."""
        path = path.absolute()
        if pictures.is_picture(path):
            self._show_picture(lambda: pictures.read_picture(path))
        elif is_model_file(path):
            self._open_model(path)
        else:
            self._load(
                path.name, lambda watch: [read_dataset(path, watch)], partial(self._preview, path)
            )

    def restore(self, origin: Origin) -> None:
        """Open a data set as it was opened before, with no preview."""
        self._use(origin, lambda watch: read_dataset(origin.path, watch))
        self.restoring = origin

    def _open_model(self, path: Path) -> None:
        try:
            model = read_model(path)
        except InputError as error:
            self._state.failed.emit(str(error))
            return
        self._remember(path)
        self._trainer.adopt(model, "opened")
        self._state.noticed.emit(f"Opened the model {path.name}.")

    def _load(
        self, name: str, job: Callable[[Watch], Iterable[Dataset]], take: Callable[[Dataset], None]
    ) -> None:
        self.restoring = None
        self._trainer.loader.start(job, take, self._state.failed.emit, title=f"Reading {name}")

    def _loader_changed(self) -> None:
        if not self._trainer.loader.busy:
            self.restoring = None

    def use_bundled_digits(self) -> None:
        self._use(None, lambda watch: bundled.load_digits())

    def paste(self) -> None:
        if not self.take(QApplication.clipboard().mimeData()):
            self._state.noticed.emit("The clipboard holds no picture or file.")

    @staticmethod
    def can_take(mime: QMimeData | None) -> bool:
        return mime is not None and (
            mime.hasImage() or any(url.isLocalFile() for url in mime.urls())
        )

    def take(self, mime: QMimeData | None) -> bool:
        """Open what was dropped or pasted, if it is a file or an image."""
        if mime is None or not self.can_take(mime):
            return False
        if files := [url.toLocalFile() for url in mime.urls() if url.isLocalFile()]:
            self.open(Path(files[0]))
        else:
            image = QImage(mime.imageData())
            self._show_picture(lambda: _read_image(image))
        return True

    def _show_picture(self, read: Callable[[], Matrix]) -> None:
        state = self._state
        self._side_worker.start(
            lambda watch: [read()], state.picture_offered.emit, state.failed.emit
        )

    def _preview(self, path: Path, data: Dataset) -> None:
        dialog = ImportPreview(self._window, data)
        transpose, invert = dialog.transpose, dialog.invert
        dialog.accepted.connect(
            lambda: self._use(
                Origin(path, transpose.isChecked(), invert.isChecked()), lambda watch: data
            )
        )
        dialog.open()

    def _use(self, origin: Origin | None, read: Callable[[Watch], Dataset]) -> None:
        def job(watch: Watch) -> Iterator[Dataset]:
            data = read(watch)
            if origin:
                data = adjusted(data, transpose=origin.transpose, invert=origin.invert)
            _ = data.stamp, data.identities  # slow for a large set, so worked out here
            yield data

        def take(data: Dataset) -> None:
            if origin:
                self._remember(origin.path)
            self._state.set_data(data, origin)
            if not self.restoring:
                self._state.data_opened.emit()
            self._state.noticed.emit(f"Opened {data.name}. {data.doubt}")

        name = origin.path.name if origin else "the bundled digits"
        self._load(name, job, take)

    def _remember(self, path: Path) -> None:
        self.recent = [path, *(old for old in self.recent if old != path)][:MAX_RECENT]

    # Saving

    def save_model(self) -> None:
        model = self._state.model
        self._save("Save model", "model", {".npz": "Model"}, lambda path: save_model(model, path))

    def export_weights(self) -> None:
        model, kinds = self._state.model, {".mat": "Octave or MATLAB", ".csv": "CSV"}
        try:
            exports.course_theta(model)
        except InputError as error:
            self._state.failed.emit(str(error))
            return
        self._save(
            "Export weights", "all_theta", kinds, lambda path: exports.export_weights(model, path)
        )

    def export_predictions(self) -> None:
        model, data = self._state.model, self._state.data

        def write(path: Path) -> None:
            rows = exports.prediction_rows(data.name, data, model.fit, model.scores(data.images))
            exports.save_table([exports.PREDICTION_COLUMNS, *rows], path)

        self._save("Export predictions", "predictions", {".csv": "CSV"}, write)

    def export_drawings(self) -> None:
        mine = self._state.samples[Source.MINE]
        if not len(mine):
            self._state.failed.emit("My drawings is empty. Draw a digit and teach it first.")
            return
        self._save(
            "Export My drawings",
            "my-drawings",
            {".npz": "Data set"},
            lambda path: exports.export_dataset(mine, path),
        )

    def export_picture(self, image: QImage) -> None:
        def write(path: Path) -> None:
            with saving(path) as file:
                file.write(_encoded(image))

        self._save("Save sample grid", "samples", {".png": "PNG picture"}, write)

    def _save(
        self, title: str, name: str, kinds: dict[str, str], write: Callable[[Path], object]
    ) -> None:
        save_as(self._window, self._state, title, name, kinds, write)


def _encoded(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", 90)
    return buffer.data().data()


def _read_image(image: QImage) -> Matrix:
    name = "The pasted picture"
    with reading(name):
        pictures.check_pixels(image.width(), image.height())
    return pictures.read_picture(name, io.BytesIO(_encoded(image)))
