"""What is kept between runs of the app: the layout, the settings, the data set and the model."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QStandardPaths

from ..core.errors import InputError
from ..core.model import Model, Settings
from ..files import bundled
from ..files.disk import FileError, reading, saving
from ..files.model_file import read_model, save_model
from .state import Origin, Plan

VERSION = 1


class Session:
    """The stored files. One that cannot be read is reported and set aside, never overwritten."""

    def __init__(self, home: Path | None) -> None:
        where = QStandardPaths.StandardLocation
        config, data = (
            home or Path(QStandardPaths.writableLocation(kind), "ova-desktop")
            for kind in (where.GenericConfigLocation, where.GenericDataLocation)
        )
        self.settings_file = config / "settings.json"
        self.model_file = data / "current-model.npz"
        self.drawings_file = data / "drawings.sqlite"
        self.problems: list[str] = []
        self.plan: Plan | None = None
        self.origin: Origin | None = None
        self.recent: list[Path] = []
        self.layout: dict[str, Any] = {}
        self._saved: Model | None = None
        if self.settings_file.exists():
            try:
                self._read_settings()
            except InputError as error:
                self._set_aside(self.settings_file, error)

    def _read_settings(self) -> None:
        with reading(self.settings_file):
            stored = json.loads(self.settings_file.read_bytes())
            if stored["version"] > VERSION:
                raise InputError("it was saved by a newer OvA Desktop")
            plan, data = stored["plan"], stored["data"]
            self.plan, self.origin, self.recent, self.layout = (
                Plan(Settings(**plan["settings"]), bool(plan["letterforms"]), bool(plan["mine"])),
                Origin(Path(data["path"]), bool(data["transpose"]), bool(data["invert"]))
                if data
                else None,
                [Path(name) for name in stored["recent"]],
                dict(stored["layout"]),
            )

    def model(self) -> tuple[Model, str]:
        """The model that was current, or else the default, and its kind of run."""
        if self.model_file.exists():
            try:
                self._saved = read_model(self.model_file)
                return self._saved, "opened"
            except InputError as error:
                self._set_aside(self.model_file, error)
        self._saved = read_model(bundled.DEFAULT_MODEL)
        return self._saved, "ready-made"

    def save(
        self,
        model: Model,
        plan: Plan,
        origin: Origin | None,
        recent: list[Path],
        layout: dict[str, Any],
    ) -> None:
        stored = {
            "version": VERSION,
            "plan": asdict(plan),
            "data": asdict(origin) if origin else None,
            "recent": recent,
            "layout": layout,
        }
        for file in (self.settings_file, self.model_file):
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise FileError(file, f"it could not be saved ({error.strerror})") from None
        if model is not self._saved:
            save_model(model, self.model_file)
            self._saved = model
        with saving(self.settings_file) as settings:
            settings.write(json.dumps(stored, indent=1, default=str).encode())

    def _set_aside(self, path: Path, error: InputError) -> None:
        names = (path.with_stem(f"{path.stem}-unreadable-{n}") for n in range(1, 10_000))
        kept = next(name for name in names if not name.exists())
        try:
            path.rename(kept)
        except OSError:
            kept = path
        self.problems.append(f"{error} It is kept as {kept}, and the defaults are used instead.")
