"""The window. Nothing here imports Qt until it is needed, so `launch` can explain a failure."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .window import MainWindow


def create_window(home: Path | None = None) -> "MainWindow":
    """The main window, in an existing QApplication.

    Settings and the user's data go in the platform's standard folders, or all in `home`.
    """
    was_collecting = gc.isenabled()
    gc.disable()  # start-up makes many objects and next to no garbage
    try:
        from .window import MainWindow

        return MainWindow(home)
    finally:
        if not gc.get_freeze_count():  # this pair files them as old, without a scan
            gc.freeze()
            gc.unfreeze()
        if was_collecting:
            gc.enable()
