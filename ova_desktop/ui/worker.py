"""The one way in which anything slow is run: a generator on a thread, newest request first."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from threading import Event, Thread
from typing import Any, TypeVar

from PyQt6.QtCore import QCoreApplication, QEvent, QObject, Qt, pyqtSignal

from ..core.errors import Cancelled, InputError
from ..core.watch import Watch

Result = TypeVar("Result")


@dataclass(eq=False)
class _Run:
    title: str
    job: Callable[[Watch], Iterable[Any]]
    on_result: Callable[[Any], object]
    on_error: Callable[[str], object] | None
    cancel: Event = field(default_factory=Event)
    has_result: bool = False


class Worker(QObject):
    """Runs one job at a time, and hands what it yields to a callback on the window's thread.

    Everything that a job sends is tagged with its run, and dropped once that run is cancelled.
    """

    changed = pyqtSignal()  # a job began or ended
    progressed = pyqtSignal(float)
    _posted = pyqtSignal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._run: _Run | None = None
        self._next: _Run | None = None
        self._thread: Thread | None = None
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._run is not None

    @property
    def title(self) -> str:
        run = self._next or self._run
        return run.title if run else ""

    def start(
        self,
        job: Callable[[Watch], Iterable[Result]],
        on_result: Callable[[Result], object],
        on_error: Callable[[str], object] | None = None,
        *,
        title: str = "",
        patient: bool = False,
    ) -> None:
        """Run `job` in place of the current one. `on_error` gets an `InputError`'s message.

        A patient request first lets the current job yield once. Otherwise a stream of requests,
        as from a slider, would cancel every job before it had anything to show.
        """
        if self._closed:
            return
        self._next = _Run(title, job, on_result, on_error)
        if self._run is None:
            self._begin_next()
        elif not patient or self._run.has_result:
            self._run.cancel.set()
        self.changed.emit()

    def cancel(self) -> None:
        self._next = None
        if self._run is not None:
            self._run.cancel.set()

    def wait(self) -> None:
        """Let the current job finish, and deliver what it sent."""
        if self._thread is not None:
            self._thread.join()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.MetaCall)

    def close(self) -> None:
        """Cancel, wait for the thread, and take no more jobs."""
        self._closed = True
        self.cancel()
        if self._thread is not None:
            self._thread.join()

    def _begin_next(self) -> None:
        self._run, self._next = self._next, None
        if self._run is not None:
            self._thread = Thread(target=self._work, args=(self._run,), name="ova-worker")
            self._thread.start()

    def _work(self, run: _Run) -> None:
        def post(callback: Callable[..., object], *values: object) -> None:
            self._posted.emit(lambda: run.cancel.is_set() or callback(*values))

        if sys.platform == "linux":  # there it affects only this thread and those that it starts
            os.nice(10)  # so that a stroke never waits for a core
        try:
            for result in run.job(Watch(partial(post, self._progress), run.cancel)):
                post(self._deliver, run, result)
        except Cancelled:
            pass
        except Exception as error:
            post(self._fail, run, error)
        finally:
            self._posted.emit(self._end)

    def _call(self, callback: Callable[[], object]) -> None:
        callback()

    def _progress(self, fraction: float) -> None:
        self.progressed.emit(fraction)

    def _deliver(self, run: _Run, result: object) -> None:
        run.has_result = True
        if self._next is not None:
            run.cancel.set()
        run.on_result(result)

    def _fail(self, run: _Run, error: Exception) -> None:
        if not (run.on_error and isinstance(error, InputError)):
            raise error  # a bug: let the window's exception hook show it
        run.on_error(str(error))

    def _end(self) -> None:
        if self._thread is not None:
            self._thread.join()
        self._begin_next()
        self.changed.emit()
