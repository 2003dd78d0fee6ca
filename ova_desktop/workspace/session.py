"""What is kept between runs of the app: the layout, the settings, the data set and the models."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QStandardPaths

from ..core.arrays import DIGITS
from ..core.dataset import Source
from ..core.errors import InputError
from ..core.settings import Settings
from ..files.disk import make_folder, reading, save_json
from ..files.model import Model, read_model
from .shelves import Choice, Origin
from .state import Entry, Plan

VERSION = 2
MAX_RECENT = 8


@dataclass(frozen=True)
class Snapshot:
    """The application at one moment, as far as it is stored."""

    model: Model
    pinned: Model | None = None
    plan: Plan | None = None
    choice: Choice = field(default_factory=Choice)
    drawings_seen: int = 0
    recent: tuple[Path, ...] = ()
    layout: dict[str, Any] = field(default_factory=dict)
    dragged: bool = False  # whether the model was made by moving the λ slider
    owed: bool = False  # whether a new model was on its way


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
        self.pinned_file = data / "pinned-model.npz"
        self.history_folder = data / "history"
        self.drawings_file = data / "drawings.sqlite"
        self.corrections_file = data / "corrections.json"
        self.problems: list[str] = []
        self._has_worked = False

        model, self._pinned = default_model, None
        with self._setting_aside(self.model_file):
            model = read_model(self.model_file)
        with self._setting_aside(self.pinned_file):
            self._pinned = read_model(self.pinned_file)
        self.opened = Snapshot(model, self._pinned)
        with self._setting_aside(self.settings_file):
            self.opened = self._read_settings(model)
        self._saved = self.opened

    def save(self, now: Snapshot) -> None:
        """Several windows share the files, so each writes only what was done in it.

        The model, its plan and the data set belong together. A window in which one was opened,
        trained or chosen always writes all three. One in which λ was only dragged writes them
        once, and not over another data set. Any other window leaves them alone.
        """
        last, self._saved = self._saved, now
        self._save_pinned(now.pinned)
        changed = now.model is not last.model
        self._has_worked |= now.choice != last.choice or now.owed or (changed and not now.dragged)
        writes_model = self._has_worked or changed
        with suppress(InputError):
            stored = self._read_settings(now.model)
            recent = tuple(dict.fromkeys(now.recent + stored.recent))[:MAX_RECENT]
            writes_model = self._has_worked or (changed and stored.choice == now.choice)
            if not writes_model:
                plan = stored.plan if changed or now.plan == last.plan else now.plan
                now = replace(stored, plan=plan, layout=now.layout)
            now = replace(now, recent=recent)
        if writes_model:
            make_folder(self.model_file.parent)
            now.model.save(self.model_file)
        settings = {
            "version": VERSION,
            "plan": asdict(now.plan or Plan()),
            "choice": asdict(now.choice),
            "owed": now.owed,
            "drawings_seen": now.drawings_seen,
            "recent": now.recent,
            "layout": now.layout,
        }
        make_folder(self.settings_file.parent)
        save_json(settings, self.settings_file)

    def _save_pinned(self, pinned: Model | None) -> None:
        if pinned and pinned is not self._pinned:
            make_folder(self.pinned_file.parent)
            pinned.save(self.pinned_file)
        elif self._pinned and not pinned:
            with suppress(OSError, InputError):  # unless another window has pinned a model since
                if Entry(self._pinned).holds(read_model(self.pinned_file)):
                    self.pinned_file.unlink()
        self._pinned = pinned

    def _read_settings(self, model: Model) -> Snapshot:
        with reading(self.settings_file):
            stored = json.loads(self.settings_file.read_bytes())
            if stored["version"] > VERSION:
                raise InputError("it was saved by a newer OvA Desktop")
            plan, layout = stored["plan"], dict(stored["layout"])
            learned = sum(each.checksum for each in model.trained_on if each.source is Source.MINE)
            return Snapshot(
                model,
                self._pinned,
                Plan(Settings(**plan["settings"]), bool(plan["letterforms"]), bool(plan["mine"])),
                _choice(stored),
                int(stored.get("drawings_seen", learned)),
                tuple(map(Path, stored["recent"])),
                layout if stored["version"] > 1 else _from_version_1(layout),
                owed=bool(stored.get("owed")),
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


def _choice(stored: dict[str, Any]) -> Choice:
    """Version 1 had one data set at most."""

    def origin(data: dict[str, Any]) -> Origin:
        path = None if data["path"] is None else Path(data["path"])
        return Origin(path, bool(data["transpose"]), bool(data["invert"]))

    if stored["version"] == 1:
        return Choice((origin(stored["data"]),)) if stored["data"] else Choice()
    train, test = (tuple(map(origin, stored["choice"][role])) for role in ("train", "test"))
    return Choice(train, test, bool(stored["choice"]["corrected"]))


def _from_version_1(layout: dict[str, Any]) -> dict[str, Any]:
    """Version 1 stored the words that its controls showed, and a tab's number.

    Its panel widths are left out, since they would bring back its small canvas.
    """
    words: dict[str, dict[object, object]] = {
        "tab": dict(enumerate(["cost", "lambda", "lambda", "confusion", "learning", "history"])),
        "source": {
            "My drawings": "mine",
            "Generated letterforms": "generated",
            "All handwritten": "data mine",
            "Everything": "data mine generated",
        },
        "order": {
            "By index": "index",
            "Least confident first": "unsure",
            "Likely mislabelled first": "suspect",
        },
        "columns": {20: 0, 14: 1, 10: 2, 7: 3, 5: 4, 4: 5},  # now a step of zoom
        "label": {f"Label {digit}": digit for digit in DIGITS},
        "predicted": {f"Predicted {digit}": digit for digit in DIGITS},
    }
    kept = {name: value for name, value in layout.items() if name not in (*words, "panels")}
    kept |= {name: new[layout[name]] for name, new in words.items() if layout.get(name) in new}
    return {"zoom" if name == "columns" else name: value for name, value in kept.items()}
