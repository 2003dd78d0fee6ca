"""What is kept between runs of the app: the layout, the settings, the data set and the model."""

import json
from contextlib import suppress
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
MAX_RECENT = 8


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
        self._work: tuple[Model, Plan, Origin | None] | None = None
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
                return read_model(self.model_file), "opened"
            except InputError as error:
                self._set_aside(self.model_file, error)
        return read_model(bundled.DEFAULT_MODEL), "ready-made"

    def begin(self, model: Model, plan: Plan) -> None:
        self._work = model, plan, self.origin

    def save(
        self,
        model: Model,
        plan: Plan,
        origin: Origin | None,
        recent: list[Path],
        layout: dict[str, Any],
    ) -> None:
        """The model, plan and data set belong together. They are written only when this window
        has changed them, so that closing an idle window keeps another window's work."""
        work = model, plan, origin
        changed = work != self._work
        with suppress(InputError):
            self._read_settings()
            recent = list(dict.fromkeys([*recent, *self.recent]))[:MAX_RECENT]
            if not changed:
                plan, origin = self.plan or plan, self.origin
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
        if changed:
            save_model(model, self.model_file)
        with saving(self.settings_file) as settings:
            settings.write(json.dumps(stored, indent=1, default=str).encode())
        self._work = work

    def _set_aside(self, path: Path, error: InputError) -> None:
        names = (path.with_stem(f"{path.stem}-unreadable-{n}") for n in range(1, 10_000))
        kept = next(name for name in names if not name.exists())
        try:
            path.rename(kept)
        except OSError:
            kept = path
        self.problems.append(f"{error} It is kept as {kept}, and the defaults are used instead.")
