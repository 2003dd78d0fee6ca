"""The window. Nothing here imports Qt until it is needed, so `launch` can explain a failure."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .window import MainWindow


def create_window(home: Path | None = None) -> "MainWindow":
    """The main window, in an existing QApplication.

    Settings and the user's data go in the platform's standard folders, or all in `home`.
    """
    from .window import MainWindow

    return MainWindow(home)
