"""The Help menu's dialogs."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMainWindow, QMessageBox

from ... import __version__
from ..common.actions import native

OTHER_KEYS = (
    ("0 to 9", "Teach the drawing, or relabel one in the grid"),
    ("Backspace", "Clear the canvas, or delete a drawing in the grid"),
    ("Arrows", "Move λ, or move through samples or a chart’s points"),
    ("Return", "Use the selected sample or point"),
    ("Esc", "Cancel a job, go back to the whole window, or close a classifier"),
    ("Tab", "Go to the next control"),
)
ABOUT = f"""<h3>OvA Desktop {__version__}</h3>
<p>One-vs-all logistic regression on handwritten digits, for people who learn or teach it.</p>
<p>The digits are from MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0).
The app is free software under the GNU GPL, version 3.</p>"""


def shortcut_list(window: QMainWindow) -> str:
    """An HTML table, made from the menus so that it cannot go out of date."""
    keys = [
        (action.shortcut().toString(), action.text().replace("&", "").rstrip("…"))
        for menu in window.menuBar().actions()
        for action in menu.menu().actions()
        if not action.shortcut().isEmpty()
    ]
    rows = (
        f"<tr><td><b>{native(key) or key}</b>&nbsp;&nbsp;</td><td><nobr>{what}</nobr></td></tr>"
        for key, what in (*OTHER_KEYS, *keys)
    )
    return f"<table cellspacing=3>{''.join(rows)}</table>"


def inform(window: QMainWindow, title: str, html: str) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, html, parent=window)
    box.setFont(window.font())
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
