"""The application's parts, put together, from start-up to closing."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QObject, QTimer
from PyQt6.QtGui import QUndoStack

from ..core.dataset import Dataset
from ..files import bundled
from ..files.model import read_model
from .documents import SAVE, Documents
from .feature_cache import FeatureCache
from .jobs import Jobs, Lane, Task, Turn
from .predictions import Scoring
from .session import Session, Snapshot
from .state import State
from .teaching import MyDrawings
from .training import TrainingControl

PREPARE = Task(Lane.BACKGROUND, Turn.QUEUE)
MAX_UNDO = 500
SAVE_DELAY = 1500  # milliseconds after the last change


class Workspace(QObject):
    """It reads the settings and the models as it is made, before there is a window to freeze.
    From then on, only jobs touch a disk."""

    def __init__(self, home: Path | None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.default_model = read_model(bundled.DEFAULT_MODEL)
        self.classic_model = read_model(bundled.CLASSIC_MODEL)
        self.session = session = Session(home, self.default_model)
        opened, cache = session.opened, FeatureCache()
        self.read_layout: Callable[[], dict[str, Any]] = opened.layout.copy  # a window sets its own

        self.state = state = State(self, opened.model)
        state.plan, state.drawings_seen = opened.plan or state.plan, opened.drawings_seen
        self.undo = QUndoStack(self)
        self.undo.setUndoLimit(MAX_UNDO)
        self.jobs = jobs = Jobs(self, state.failed.emit)
        self.scoring = Scoring(state, jobs, cache)
        self.training = TrainingControl(state, jobs, cache)
        self.drawings = MyDrawings(state, jobs, self.undo, self.training, session.drawings_file)
        self.documents = Documents(state, jobs, self.training)
        self.documents.recent = opened.recent

        if opened.origin:
            self.documents.reopen(opened.origin)
        jobs.start(PREPARE, lambda watch: [_bundled_samples()], self._take_bundled)
        if session.problems:
            jobs.start(PREPARE, lambda watch: ["\n\n".join(session.problems)], state.failed.emit)

        self._save_soon = QTimer(self)
        self._save_soon.setSingleShot(True)
        self._save_soon.setInterval(SAVE_DELAY)
        self._save_soon.timeout.connect(lambda: self._save_session(state.noticed.emit))
        for change in (state.model_changed, state.plan_changed, state.samples_changed):
            change.connect(self._save_soon.start)

    def in_background(self, work: Callable[[], object]) -> None:
        self.jobs.start(PREPARE, lambda watch: [work()])

    def close(self) -> bool:
        """Finish what is being written, and stop. False, and still open, if a write failed."""
        failures: list[str] = []
        listener = self.state.failed.connect(failures.append)
        self.jobs.finish(Lane.DRAWINGS, Lane.SAVING)
        self.state.failed.disconnect(listener)
        if failures:
            return False
        self._save_session(lambda message: print(f"ova-desktop: {message}", file=sys.stderr))
        self.jobs.finish(Lane.SAVING)
        self.jobs.close()
        self._save_soon.stop()
        return True

    def _take_bundled(self, sets: list[Dataset]) -> None:
        """They go wherever nothing else has been opened yet."""
        self.state.set_samples(*(data for data in sets if not len(self.state.samples[data.source])))

    def _save_session(self, on_error: Callable[[str], object]) -> None:
        state, save = self.state, self.session.save
        now = Snapshot(
            state.model,
            state.plan,
            state.origin,
            state.drawings_seen,
            self.documents.recent,
            self.read_layout(),
        )
        self.jobs.start(SAVE, lambda watch: [save(now)], on_error=on_error)


def _bundled_samples() -> list[Dataset]:
    sets = [bundled.load_digits(), bundled.load_letterforms()]
    for data in sets:
        _ = data.fingerprint  # worked out here, not on the window's thread
    return sets
