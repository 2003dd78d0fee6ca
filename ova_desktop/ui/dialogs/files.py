"""The File menu's dialogs, and what is dropped or pasted."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QBuffer, QMimeData, QObject
from PyQt6.QtGui import QImage
from PyQt6.QtWidgets import QApplication, QFileDialog, QWidget

from ...core.dataset import Dataset
from ...core.errors import InputError
from ...files import exports, pictures
from ...files.disk import reading, saving
from ...workspace.workspace import Workspace
from .saving import save_as

_PICTURES = " ".join(f"*{suffix}" for suffix in pictures.SUFFIXES)
_DATA = "*.mat *.csv *.tsv *.txt *.data *.dat *.tra *.tes *.gz *.npz *.npy *.h5 *.hdf5 *ubyte"
_SETS = {".npz": "20×20 samples", ".csv": "20×20 samples, each with its file and row, as CSV"}
PASTED = "The pasted picture"
FILTERS = f"Data sets, models, weights and pictures ({_DATA} {_PICTURES});;All files (*)"


class FileDialogs(QObject):
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._state, self._documents = window, workspace.state, workspace.documents
        self._workspace = workspace
        self._documents.previewed.connect(self._preview)
        self._documents.weights_opened.connect(self.check_weights)
        self._documents.page_opened.connect(self._show_page)

    def open(self) -> None:
        folder = self._documents.folder
        if name := QFileDialog.getOpenFileName(self._window, "Open", folder, FILTERS)[0]:
            self._documents.open(Path(name))

    def open_several(self) -> None:
        folder = self._documents.folder
        title, kinds = "Open several data sets", f"Data sets ({_DATA});;All files (*)"
        if names := QFileDialog.getOpenFileNames(self._window, title, folder, kinds)[0]:
            self._documents.open_several(list(map(Path, names)))

    def open_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open a folder of pictures"):
            self._documents.open(Path(name))

    def paste(self) -> None:
        mime = QApplication.clipboard().mimeData()
        if can_take(mime):
            self.take(mime)
        else:
            self._state.noticed.emit("The clipboard holds no picture or file.")

    def take(self, mime: QMimeData | None) -> None:
        """Open the file or the image that was dropped or pasted."""
        if files := [url.toLocalFile() for url in mime.urls() if url.isLocalFile()]:
            self._documents.open_several(list(map(Path, files)))
        else:
            self._documents.open_picture(PASTED, partial(_read_image, QImage(mime.imageData())))

    def _preview(self, found: dict[Path, Dataset]) -> None:
        from .preview import ImportPreview  # not needed to start the window

        dialog = ImportPreview(self._window, found)
        dialog.chosen.connect(self._documents.use)
        dialog.open()

    def _show_page(self, name: str, page: pictures.Page) -> None:
        from .sheet import SheetDialog  # not needed to start the window

        SheetDialog(self._window, self._workspace, name, page).show()

    def check_weights(self) -> None:
        from .costs import CheckDialog  # not needed to start the window

        try:
            exports.course_theta(self._state.model)
        except InputError as error:
            self._state.failed.emit(str(error))
        else:
            CheckDialog(self._window, self._workspace, self._state.model).show()

    def save_model(self) -> None:
        self._save("Save model", "model", {".npz": "Model"}, self._state.model.save)

    def export_weights(self) -> None:
        model, kinds = self._state.model, {".mat": "Octave or MATLAB", ".csv": "CSV"}
        try:
            exports.course_theta(model)
        except InputError as error:
            self._state.failed.emit(str(error))
            return
        self._save("Export weights", "all_theta", kinds, partial(exports.export_weights, model))

    def export_predictions(self, data: Dataset) -> None:
        write = partial(exports.export_predictions, self._state.model, data)
        self._save(f"Export predictions for {data.name}", "predictions", {".csv": "CSV"}, write)

    def export_samples(self, data: Dataset) -> None:
        if data.labels is None:
            self._state.failed.emit(f"{data.name} has no labels. Export its predictions instead.")
        else:
            self._save(
                f"Export {data.name}", "corrected", _SETS, partial(exports.export_dataset, data)
            )

    def export_drawings(self) -> None:
        if not len(self._state.mine):
            self._state.failed.emit("My drawings is empty. Draw a digit and teach it first.")
            return
        write = partial(exports.export_dataset, self._state.mine)
        self._save("Export My drawings", "my-drawings", _SETS, write)

    def export_grid(self, image: QImage) -> None:
        def write(path: Path) -> None:
            with saving(path) as file:
                file.write(_encoded(image))

        self._save("Save sample grid", "samples", {".png": "PNG picture"}, write)

    def _save(
        self, title: str, name: str, kinds: dict[str, str], write: Callable[[Path], object]
    ) -> None:
        save_as(self._window, self._documents, title, name, kinds, write)


def can_take(mime: QMimeData | None) -> bool:
    return mime is not None and (mime.hasImage() or any(url.isLocalFile() for url in mime.urls()))


def _encoded(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", 90)
    return buffer.data().data()


def _read_image(image: QImage) -> pictures.Page:
    with reading(PASTED):
        pictures.check_pixels(image.width(), image.height())
    return pictures.read_page(PASTED, io.BytesIO(_encoded(image)))
