"""What is kept between runs of the app: the layout, the settings, the data set and the model."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QStandardPaths

from ..core.dataset import Source
from ..core.errors import InputError
from ..core.settings import Settings
from ..files.disk import make_folder, reading, saving
from ..files.model import Model, read_model
from .state import Origin, Plan

VERSION = 1
MAX_RECENT = 8


@dataclass(frozen=True)
class Snapshot:
    """The application at one moment, as far as it is stored."""

    model: Model
    plan: Plan | None = None
    origin: Origin | None = None
    drawings_seen: int = 0
    recent: tuple[Path, ...] = ()
    layout: dict[str, Any] = field(default_factory=dict)


class Session:
    """The stored files. One that cannot be read is reported and set aside, never overwritten."""

    def __init__(self, home: Path | None, default_model: Model) -> None:
        where = QStandardPaths.StandardLocation
        config, data = (
            home or Path(QStandardPaths.writableLocation(kind), "ova-desktop")
            for kind in (where.GenericConfigLocation, where.GenericDataLocation)
        )
        self.settings_file = config / "settings.json"
        self.model_file = data / "current-model.npz"
        self.drawings_file = data / "drawings.sqlite"
        self.problems: list[str] = []
        self._has_worked = False

        model = default_model
        with self._setting_aside(self.model_file):
            model = read_model(self.model_file)
        self.opened = Snapshot(model)
        with self._setting_aside(self.settings_file):
            self.opened = self._read_settings(model)

    def save(self, now: Snapshot) -> None:
        """Several windows share the files, so each writes only what was done in it.

        The model, its plan and the data set belong together. A window in which the model or the
        data set was changed always writes all three, and any other window leaves them alone.
        """
        opened = self.opened
        self._has_worked |= (now.model, now.origin) != (opened.model, opened.origin)
        with suppress(InputError):
            stored = self._read_settings(now.model)
            recent = tuple(dict.fromkeys(now.recent + stored.recent))[:MAX_RECENT]
            if not self._has_worked:
                plan = stored.plan if now.plan == opened.plan else now.plan
                now = replace(stored, plan=plan, layout=now.layout)
            now = replace(now, recent=recent)
        if self._has_worked:
            make_folder(self.model_file.parent)
            now.model.save(self.model_file)
        settings = {
            "version": VERSION,
            "plan": asdict(now.plan or Plan()),
            "data": asdict(now.origin) if now.origin else None,
            "drawings_seen": now.drawings_seen,
            "recent": now.recent,
            "layout": now.layout,
        }
        make_folder(self.settings_file.parent)
        with saving(self.settings_file) as file:
            file.write(json.dumps(settings, indent=1, default=str).encode())

    def _read_settings(self, model: Model) -> Snapshot:
        with reading(self.settings_file):
            stored = json.loads(self.settings_file.read_bytes())
            if stored["version"] > VERSION:
                raise InputError("it was saved by a newer OvA Desktop")
            plan, data = stored["plan"], stored["data"]
            learned = sum(
                each.checksum for each in model.record.trained_on if each.source is Source.MINE
            )
            return Snapshot(
                model,
                Plan(Settings(**plan["settings"]), bool(plan["letterforms"]), bool(plan["mine"])),
                data and Origin(Path(data["path"]), bool(data["transpose"]), bool(data["invert"])),
                int(stored.get("drawings_seen", learned)),
                tuple(map(Path, stored["recent"])),
                dict(stored["layout"]),
            )

    @contextmanager
    def _setting_aside(self, path: Path) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not os.path.exists(path):  # noqa: PTH110  # as at the first start
                return
            names = (path.with_stem(f"{path.stem}-unreadable-{n}") for n in count(1))
            kept = path
            with suppress(OSError):
                kept = path.rename(next(name for name in names if not name.exists()))
            self.problems.append(f"{error} It is kept as {kept}, and the defaults are used.")
