"""The history and the measured curves, kept between runs of the app and shared by its windows."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..core.curves import Curve
from ..core.errors import InputError
from ..files.curves import read_curves, save_curves
from ..files.disk import make_folder
from ..files.model import Model, read_model
from .state import MAX_HISTORY, Entry

MAX_CURVES = 40


class HistoryFolder:
    """A model file for each line, named by its time, and one file of curves.

    A file that cannot be read is passed over: a curve can be measured again, and a model is left
    where it is.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._curves_file = folder, folder / "curves.json"
        self._stored: dict[int, Model] = {}  # what the files are known to hold

    def read(self) -> tuple[list[Entry], list[Curve]]:
        for path in self._files()[-MAX_HISTORY:]:
            with suppress(InputError):
                self._stored[int(path.stem)] = read_model(path)
        return [Entry(model, made) for made, model in self._stored.items()], self._read_curves()

    def save(self, entries: Sequence[Entry], curves: Sequence[Curve]) -> None:
        make_folder(self._folder)
        for entry in entries:
            stored = self._stored.get(entry.made)
            is_stored = (
                stored
                and entry.holds(stored)
                and bool(stored.evaluation) == bool(entry.model.evaluation)
            )
            if not is_stored:
                entry.model.save(self._folder / f"{entry.made}.npz")
        self._stored = {entry.made: entry.model for entry in entries}
        for path in self._files()[:-MAX_HISTORY]:
            with suppress(OSError):
                path.unlink()

        known = {curve.inputs: curve for curve in self._read_curves()}
        new = [c for c in curves if c.complete and c.points and c.inputs not in known]
        if new:
            save_curves([*known.values(), *new][-MAX_CURVES:], self._curves_file)

    def _files(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self._folder.glob("[0-9]" * 19 + ".npz"))
        return []

    def _read_curves(self) -> list[Curve]:
        with suppress(InputError):
            return read_curves(self._curves_file)
        return []
