"""Commands. Each is one QAction, which its menu entry, shortcut and button all share."""

from collections.abc import Callable

from PyQt6.QtCore import QObject, Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QToolButton

Key = QKeySequence.StandardKey


def native(keys: str) -> str:
    """A shortcut as this system writes it: Ctrl+1 is ⌘1 on macOS."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def action(
    owner: QObject,
    text: str,
    run: Callable[[], object],
    *keys: str | Key,
    tip: str = "",
    short: str = "",
) -> QAction:
    """`text` is for the menu. A button shows `short`, if there is one, and explains with `tip`."""
    command = QAction(text, owner)
    command.setShortcuts([QKeySequence(key) for key in keys])
    command.setIconText(short)
    if tip:
        shortcut = f" ({native(command.shortcut().toString())})" if keys else ""
        command.setToolTip(f"<p>{tip}{shortcut}</p>")  # as a paragraph, it wraps
    command.triggered.connect(lambda: run())
    return command


def button(command: QAction, name: str = "") -> QToolButton:
    widget = QToolButton()
    widget.setDefaultAction(command)
    widget.setObjectName(name)
    widget.setAccessibleName(command.text().replace("&", ""))
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # or Tab would skip it on macOS
    widget.setMinimumSize(26, 24)
    return widget
