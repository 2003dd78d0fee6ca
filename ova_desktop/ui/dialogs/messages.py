"""Message boxes: for the user's mishaps, and for our own."""

import sys
import traceback
from types import TracebackType

from PyQt6.QtCore import Qt, QThread
from PyQt6.QtWidgets import QApplication, QMessageBox, QWidget


def show_message(parent: QWidget, text: str, details: str = "") -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "OvA Desktop", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setFont(parent.font())
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def show_exception(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """An exception hook. Without one, PyQt aborts the process at an exception in a slot."""
    details = "".join(traceback.format_exception(kind, error, trace))
    print(details, file=sys.stderr)
    if QApplication.instance() is None or not QThread.isMainThread():
        return
    shown = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    if shown and not any(isinstance(widget, QMessageBox) for widget in shown):  # never a cascade
        text = f"Something went wrong: {kind.__name__}: {error}\n\nYou can carry on working."
        show_message(QApplication.activeWindow() or shown[0], text, details)
