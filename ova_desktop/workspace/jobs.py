"""The one owner of everything slow: computing, and reading or writing a disk.

A job is a generator that runs on a thread. It is given all that it needs when it is made, and
never reads the live state. What it yields is handed to a callback on the window's thread.
"""

import os
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from threading import Event, Thread
from typing import Any, TypeVar

from PyQt6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, QTimer, pyqtSignal

from ..core.errors import Cancelled, InputError, within_memory
from ..core.watch import Watch

Result = TypeVar("Result")


class Lane(Enum):
    """The jobs in one lane take turns. Different lanes run side by side."""

    TRAINING = auto()
    DATA_SETS = auto()
    SAMPLES = auto()
    SMALL_FILES = auto()
    SCORING = auto()
    CURVES = auto()
    CHECKING = auto()
    CHARTS = auto()
    DRAWINGS = auto()
    SAVING = auto()
    BACKGROUND = auto()


class Turn(Enum):
    """What a new job does about those already in its lane."""

    INTERRUPT = auto()  # cancels them
    FOLLOW = auto()  # the same, but lets its own kind yield once: a slider must show something
    QUEUE = auto()  # waits for them all


@dataclass(frozen=True, eq=False)
class Task:
    """A kind of job. Each is a constant in the module that starts it."""

    lane: Lane
    turn: Turn


@dataclass(eq=False)
class Job:
    task: Task
    work: Callable[[Watch], Iterable[Any]]
    on_result: Callable[[Any], object]
    on_error: Callable[[InputError], object]
    title: str  # for the status bar
    cancel: Event = field(default_factory=Event)
    progress: float = 0
    has_result: bool = False


class Jobs(QObject):
    changed = pyqtSignal()  # a job was added, or ended
    progressed = pyqtSignal()
    _posted = pyqtSignal(object)

    def __init__(self, parent: QObject | None, tell: Callable[[str], object]) -> None:
        """`tell` gets the message of any InputError that a job has no callback for."""
        super().__init__(parent)
        self._on_error = lambda error: tell(str(error))
        self._lanes: dict[Lane, list[Job]] = {lane: [] for lane in Lane}  # the first is running
        self._threads: dict[Lane, Thread] = {}
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        task: Task,
        work: Callable[[Watch], Iterable[Result]],
        on_result: Callable[[Result], object] = lambda result: None,
        on_error: Callable[[InputError], object] | None = None,
        title: str = "",
    ) -> None:
        """A cancelled job reaches neither callback."""
        if self._closed:
            return
        line = self._lanes[task.lane]
        if line and task.turn is not Turn.QUEUE:
            del line[1:]
            if task.turn is Turn.INTERRUPT or line[0].task is not task or line[0].has_result:
                line[0].cancel.set()
        line.append(Job(task, work, on_result, on_error or self._on_error, title))
        if len(line) == 1:
            self._begin(line[0])
        self.changed.emit()

    def newest(self, lane: Lane) -> Job | None:
        return self._lanes[lane][-1] if self._lanes[lane] else None

    def busy(self, *lanes: Lane) -> bool:
        return any(self._lanes[lane] for lane in lanes)

    def has(self, *tasks: Task) -> bool:
        """Whether a job of one of these kinds is running or waiting, and not cancelled."""
        jobs = (job for line in self._lanes.values() for job in line)
        return any(job.task in tasks and not job.cancel.is_set() for job in jobs)

    def cancel(self, *lanes: Lane) -> None:
        for line in (self._lanes[lane] for lane in lanes):
            del line[1:]
            for job in line:
                job.cancel.set()

    def finish(self, *lanes: Lane) -> None:
        """Return when these lanes are empty. The window goes on painting, but takes no input."""
        while self.busy(*lanes):
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            time.sleep(0.001)

    def close(self) -> None:
        """Cancel everything, wait for the threads, and take no more jobs."""
        self._closed = True
        self.cancel(*Lane)
        self.finish(*Lane)

    def _begin(self, job: Job) -> None:
        self._threads[job.task.lane] = Thread(target=self._run, args=(job,), name="ova-job")
        self._threads[job.task.lane].start()

    def _run(self, job: Job) -> None:
        def post(callback: Callable[[Job, Any], object], value: object) -> None:
            self._posted.emit(lambda: job.cancel.is_set() or callback(job, value))

        if sys.platform == "linux":  # there it affects only this thread and those that it starts
            os.nice(10)  # so that a stroke never waits for a core
        try:
            with within_memory():
                for result in job.work(Watch(partial(post, self._progress), job.cancel)):
                    post(self._deliver, result)
        except Cancelled:
            pass
        except Exception as error:
            post(self._fail, error)
        finally:
            self._posted.emit(partial(self._end, job.task.lane))

    # The rest runs on the window's thread.

    def _call(self, callback: Callable[[], object]) -> None:
        callback()

    def _progress(self, job: Job, fraction: float) -> None:
        job.progress = fraction
        self.progressed.emit()

    def _deliver(self, job: Job, result: object) -> None:
        job.has_result = True
        if any(waiting.task.turn is Turn.FOLLOW for waiting in self._lanes[job.task.lane][1:]):
            job.cancel.set()
        job.on_result(result)

    def _fail(self, job: Job, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error  # a bug: let the exception hook show it
        job.on_error(error)

    def _end(self, lane: Lane) -> None:
        self._threads.pop(lane).join()
        del self._lanes[lane][0]
        if self._lanes[lane]:
            self._begin(self._lanes[lane][0])
        self.changed.emit()


def one_shot(parent: QObject, milliseconds: int, run: Callable[[], object]) -> QTimer:
    """A timer that calls `run` once, that long after it was last started."""
    timer = QTimer(parent)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(run)
    return timer
