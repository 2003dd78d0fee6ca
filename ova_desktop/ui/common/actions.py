"""Commands. Each is one QAction, which its menu entry, shortcut and button all share."""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import QObject, Qt
from PyQt6.QtGui import QAction, QKeyEvent, QKeySequence
from PyQt6.QtWidgets import QMenu, QWidget

Key = QKeySequence.StandardKey
LINE = None  # in a menu, between groups of commands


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
    checkable: bool = False,
) -> QAction:
    """`text` is for the menu. A button shows `short`, if there is one, and explains with `tip`."""
    command = QAction(text, owner)
    command.setShortcuts([QKeySequence(key) for key in keys])
    command.setIconText(short)
    command.setCheckable(checkable)
    if tip:
        shortcut = f" ({native(command.shortcut().toString())})" if keys else ""
        command.setToolTip(f"<p>{tip}{shortcut}</p>")  # as a paragraph, it wraps
    command.triggered.connect(lambda: run())
    return command


def menu_of(owner: QWidget, items: Sequence[QAction | QMenu | None], title: str = "") -> QMenu:
    menu = QMenu(title, owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)  # so that it gets larger text too
    for item in items:
        if item is LINE:
            menu.addSeparator()
        else:
            menu.addAction(item.menuAction() if isinstance(item, QMenu) else item)
    return menu


def typed_digit(event: QKeyEvent) -> int | None:
    """None for any other key, and for a digit that is part of a shortcut or is being held down."""
    keys = Qt.KeyboardModifier
    is_shortcut = event.modifiers() & (keys.ControlModifier | keys.AltModifier | keys.MetaModifier)
    is_digit = event.text() in tuple("0123456789") and not (is_shortcut or event.isAutoRepeat())
    return int(event.text()) if is_digit else None
