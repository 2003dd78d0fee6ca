"""Process-wide settings that keep the window alive and responsive."""

import gc
import sys
import traceback
from functools import cache
from types import TracebackType

from PyQt6.QtCore import QThread
from PyQt6.QtWidgets import QApplication, QMessageBox

from .widgets import show_message


def prepare_process() -> None:
    # The window's thread gives up Python's lock at every numpy or Qt call. Behind a busy worker
    # it would wait this long each time, and the default of 5 ms adds up to many frames.
    sys.setswitchinterval(0.00005)
    if sys.excepthook is sys.__excepthook__:  # without a hook, PyQt aborts the process
        sys.excepthook = show_exception


@cache
def load_libraries() -> None:
    """Import, on a worker, what start-up put off. Cancel could not interrupt it later."""
    gc.disable()  # their objects live for ever, and scanning them would stall the window
    try:
        import matplotlib.backends.backend_agg
        import matplotlib.figure  # noqa: F401
        import scipy.optimize  # noqa: F401

        gc.freeze()
    finally:
        gc.enable()


def show_exception(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    details = "".join(traceback.format_exception(kind, error, trace))
    print(details, file=sys.stderr)
    if (
        QApplication.instance() is None
        or QThread.currentThread() != QApplication.instance().thread()
    ):
        return
    shown = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    if shown and not any(isinstance(widget, QMessageBox) for widget in shown):  # never a cascade
        text = f"Something went wrong: {kind.__name__}: {error}\n\nYou can carry on working."
        show_message(QApplication.activeWindow() or shown[0], text, details)
