"""The menus, their shortcuts, and the Help dialogs."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QMenu, QMessageBox

from .. import __version__
from .widgets import native

if TYPE_CHECKING:
    from .window import MainWindow

Key = QKeySequence.StandardKey
MAC = sys.platform == "darwin"  # where the function keys belong to the system

OTHER_KEYS = (
    ("0 to 9", "Teach the drawing, or relabel one in the grid"),
    ("Backspace", "Clear the canvas, or delete a drawing in the grid"),
    ("Arrows", "Move through bars, samples or a chart’s points"),
    ("Return", "Use the selected sample or point"),
    ("Tab", "Go to the next control"),
)
ABOUT = f"""<h3>OvA Desktop {__version__}</h3>
<p>One-vs-all logistic regression on handwritten digits, for people who learn or teach it.</p>
<p>The digits are from MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0).
The app is free software under the GNU GPL, version 3.</p>"""


def build_menus(window: "MainWindow") -> None:
    draw, samples, training, files = window.draw, window.samples, window.training, window.documents
    bar, trainer = window.menuBar(), window.trainer

    menu = bar.addMenu("&File")
    _add(menu, "&Open…", files.ask_to_open, Key.Open)
    _add(menu, "Open &folder of pictures…", files.ask_to_open_folder, "Ctrl+Shift+O")
    recent = menu.addMenu("Open &recent")
    menu.aboutToShow.connect(partial(_list_recent, window, recent))
    _add(menu, "Use the &bundled digits", files.use_bundled_digits)
    menu.addSeparator()
    _add(menu, "&Save model…", files.save_model, Key.Save)
    _add(menu, "Export &weights…", files.export_weights)
    _add(menu, "Export &predictions…", files.export_predictions)
    _add(menu, "Export My &drawings…", files.export_drawings)
    _add(menu, "Save &chart…", training.views.save_chart, "Ctrl+Shift+S")
    _add(menu, "Save sample &grid…", lambda: files.export_picture(samples.grid.picture()))
    menu.addSeparator()
    _add(menu, "Rese&t to defaults", window.reset)
    _add(menu, "&Quit", window.close, "Ctrl+Q")

    menu = bar.addMenu("&Edit")
    undo, redo = (
        window.state.undo.createUndoAction(menu, "&Undo"),
        window.state.undo.createRedoAction(menu, "&Redo"),
    )
    undo.setObjectName("Undo")  # their texts change with what there is to undo
    redo.setObjectName("Redo")
    undo.setShortcuts(Key.Undo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    for action in (undo, redo):
        menu.addAction(action)
    menu.addSeparator()
    _add(menu, "&Paste picture", files.paste, Key.Paste)
    _add(menu, "&Clear canvas", draw.clear, Key.New)
    _add(menu, "Switch pen and &eraser", draw.toggle_eraser, "Ctrl+E")

    menu = bar.addMenu("&View")
    _add(menu, "Go to the &canvas", draw.canvas.setFocus, "Ctrl+1")
    _add(menu, "Go to the &samples", samples.grid.setFocus, "Ctrl+2")
    _add(
        menu,
        "Go to &lambda",
        lambda: training.form.lam.setFocus(Qt.FocusReason.TabFocusReason),
        "Ctrl+3",
    )
    _add(menu, "Go to the c&harts", training.views.setFocus, "Ctrl+4")
    menu.addSeparator()
    _add(menu, "Shu&ffle samples", samples.shuffle, "Ctrl+R")
    _add(menu, "Zoom &in on samples", lambda: samples.grid.zoom(1), "Ctrl++", "Ctrl+=")
    _add(menu, "Zoom &out of samples", lambda: samples.grid.zoom(-1), "Ctrl+-")
    _add(
        menu,
        "F&ull screen",
        lambda: window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen),
        "Ctrl+Meta+F" if MAC else "F11",
    )

    menu = bar.addMenu("&Model")
    _add(menu, "&Train", training.train, "Ctrl+T")
    _add(menu, "Find &best λ", training.sweep, "Ctrl+B")
    _add(menu, "Measure the &learning curve", training.views.measure_learning)
    _add(menu, "&Cancel", trainer.cancel, "Esc")
    menu.addSeparator()
    _add(menu, "Use the &default model", training.default.click)
    _add(menu, "Use the classic &pixel model", training.classic.click)

    menu = bar.addMenu("&Help")
    _add(
        menu,
        "&Keyboard shortcuts",
        lambda: _inform(window, "Keyboard shortcuts", shortcut_list(window)),
        "Ctrl+/" if MAC else "F1",
    )
    _add(menu, "&About", lambda: _inform(window, "About", ABOUT))


def shortcut_list(window: "MainWindow") -> str:
    """An HTML table, made from the menus so that it cannot go out of date."""
    keys = [
        (action.shortcut().toString(), action.objectName() or action.iconText())
        for menu in window.menuBar().actions()
        for action in menu.menu().actions()
        if not action.shortcut().isEmpty()
    ]
    rows = (
        f"<tr><td><b>{native(key) or key}</b>&nbsp;&nbsp;</td><td><nobr>{what}</nobr></td></tr>"
        for key, what in (*OTHER_KEYS, *keys)
    )
    return f"<table cellspacing=3>{''.join(rows)}</table>"


def _add(menu: QMenu | None, text: str, run: Callable[[], object], *keys: str | Key) -> None:
    action = QAction(text, menu)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.triggered.connect(lambda: run())
    menu.addAction(action)


def _list_recent(window: "MainWindow", menu: QMenu | None) -> None:
    menu.clear()
    menu.setEnabled(bool(window.documents.recent))
    for path in window.documents.recent:
        _add(menu, str(path).replace("&", "&&"), partial(window.documents.open, path))


def _inform(window: "MainWindow", title: str, html: str) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, html, parent=window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
