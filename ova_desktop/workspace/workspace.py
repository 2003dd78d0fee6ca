"""The application's parts, put together, from start-up to closing."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QObject
from PyQt6.QtGui import QUndoStack

from ..core.curves import Curve
from ..core.watch import Watch
from ..files import bundled
from ..files.curves import read_curves
from ..files.model import default_model, read_model
from .curves import CurveMeasurer
from .documents import SAVE, Documents
from .feature_cache import FeatureCache
from .history import HistoryFolder
from .jobs import Jobs, Lane, Task, Turn, one_shot
from .library import Library
from .predictions import Scoring
from .replay import Replay
from .session import Session, Snapshot
from .shelves import Choice, Shelf
from .sketch import Sketch
from .state import Entry, State
from .teaching import MyDrawings
from .training import TrainingControl

PREPARE = Task(Lane.BACKGROUND, Turn.QUEUE)
MAX_UNDO = 500
START_DELAY = 40  # milliseconds in which the window appears, before jobs compete with it
SAVE_DELAY = 1500  # milliseconds after the last change


class Workspace(QObject):
    """It reads the settings and the current models as it is made, before there is a window to
    freeze. From then on, only jobs touch a disk."""

    def __init__(self, home: Path | None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        default, classic = default_model(), read_model(bundled.CLASSIC_MODEL)
        self.session = session = Session(home, default)
        opened, cache = session.opened, FeatureCache()
        self.read_layout: Callable[[], dict[str, Any]] = opened.layout.copy  # a window sets its own

        self.state = state = State(self, opened.model)
        state.plan, state.drawings_seen = opened.plan or state.plan, opened.drawings_seen
        state.choice = opened.choice
        state.pinned = Entry(opened.pinned) if opened.pinned else None
        self._bundled_curves = read_curves(bundled.CURVES_FILE)
        state.add_curves(*self._bundled_curves)
        self.undo = undo = QUndoStack(self)
        undo.setUndoLimit(MAX_UNDO)
        self.jobs = jobs = Jobs(self, state.failed.emit)
        self.sketch = Sketch(state, undo, judge=default)
        ready_made = {"strokes": default, "pixels": classic}
        self.training = training = TrainingControl(state, jobs, cache, ready_made)
        self.scoring = Scoring(state, jobs, cache, training)
        self.replay = Replay(state, training)
        self.curves = CurveMeasurer(state, jobs, cache, training)
        self.drawings = MyDrawings(state, jobs, undo, training, session.drawings_file)
        self.library = Library(state, jobs, undo, training, session.corrections_file)
        self.documents = Documents(state, jobs, training, self.library, self.sketch)
        self.documents.recent = opened.recent
        self._history = HistoryFolder(session.history_folder)

        self.documents.reopen(opened.choice, retrain=opened.owed)
        self._starting = one_shot(self, START_DELAY, self._finish_starting)
        one_shot(self, 0, self._starting.start).start()  # counted from the event loop's first turn
        self._has_started = False

        self._save_soon = one_shot(self, SAVE_DELAY, lambda: self._save(state.noticed.emit))
        for change in (
            state.model_changed,
            state.plan_changed,
            state.samples_changed,
            state.curves_changed,
        ):
            change.connect(self._save_soon.start)

    def use_ready_made(self, features: str) -> None:
        """A ready-made model with exactly its samples and settings. A test set stays."""
        state = self.state
        self.jobs.cancel(Lane.DATA_SETS)
        self.library.choose(Choice(test=state.choice.test, corrected=False))
        self.training.adopt(self.training.ready_made[features])
        state.data_opened.emit(Shelf.DATA)
        aside = " Your corrections are kept, but switched off." * bool(
            state.arrangement.training_corrections
        )
        state.noticed.emit(f"Now on the course digits, with {features} and λ = 0.1.{aside}")

    def in_background(self, work: Callable[[], object]) -> None:
        self.jobs.start(PREPARE, lambda watch: [work()])

    def close(self) -> bool:
        """Finish what is being written, and stop. False, and still open, if a write failed."""
        self._finish_starting()
        failures: list[str] = []
        listener = self.state.failed.connect(failures.append)
        self.jobs.finish(Lane.DRAWINGS, Lane.SAMPLES, Lane.SAVING)
        self.state.failed.disconnect(listener)
        if failures:
            return False
        self._save(lambda message: print(f"ova-desktop: {message}", file=sys.stderr))
        self.jobs.finish(Lane.SAVING)
        self.jobs.close()
        self._save_soon.stop()
        return True

    def _finish_starting(self) -> None:
        if self._has_started:
            return
        self._has_started = True
        read_history, problems = self._history.read, self.session.problems
        self.library.start()
        self.jobs.start(SAVE, lambda watch: [read_history()], self._take_history)
        if problems:
            self.state.failed.emit("\n\n".join(problems))

    def _take_history(self, stored: tuple[list[Entry], list[Curve]]) -> None:
        self.state.add_earlier(stored[0])
        self.state.add_curves(*stored[1])

    def _save(self, on_error: Callable[[str], object]) -> None:
        state, session, history = self.state, self.session, self._history
        entries = tuple(state.history)
        curves = [curve for curve in state.curves.values() if curve not in self._bundled_curves]
        now = Snapshot(
            state.model,
            state.pinned.model if state.pinned else None,
            state.plan,
            state.choice,
            state.drawings_seen,
            self.documents.recent,
            self.read_layout(),
            state.current.dragged,
            self.training.is_owed,
        )

        def work(watch: Watch) -> Iterator[None]:
            session.save(now)
            history.save(entries, curves)
            yield

        self.jobs.start(SAVE, work, on_error=lambda error: on_error(str(error)))
