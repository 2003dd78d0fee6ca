"""The menu bar. Commands that also have a button come from their panels."""

import sys
from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMainWindow, QMenu, QWidget

from ..workspace.documents import Documents
from ..workspace.workspace import Workspace
from .common.actions import Key, action
from .dialogs.files import FileDialogs
from .dialogs.help import ABOUT, inform, shortcut_list
from .draw.panel import DrawPanel
from .samples.panel import SamplesPanel
from .training.panel import TrainingPanel

MAC = sys.platform == "darwin"  # where the function keys belong to the system
LINE = None  # between groups of commands


def build_menus(
    window: QMainWindow,
    workspace: Workspace,
    files: FileDialogs,
    panels: tuple[DrawPanel, SamplesPanel, TrainingPanel],
    reset: Callable[[], object],
) -> None:
    (draw, samples, training), new = panels, partial(action, window)

    def go_to(widget: QWidget) -> Callable[[], None]:
        return lambda: widget.setFocus(Qt.FocusReason.TabFocusReason)

    recent = QMenu("Open &recent", window)
    menus: dict[str, list[QAction | None]] = {
        "&File": [
            new("&Open…", files.open, Key.Open),
            new("Open &folder of pictures…", files.open_folder, "Ctrl+Shift+O"),
            recent.menuAction(),
            new("Use the &bundled digits", workspace.documents.use_bundled_digits),
            LINE,
            new("&Save model…", files.save_model, Key.Save),
            new("Export &weights…", files.export_weights),
            new("Export &predictions…", files.export_predictions),
            new("Export My &drawings…", files.export_drawings),
            training.views.save,
            new("Save sample &grid…", lambda: files.export_grid(samples.grid.picture())),
            LINE,
            new("Rese&t to defaults", reset),
            new("&Quit", window.close, "Ctrl+Q"),
        ],
        "&Edit": [
            draw.undo,
            draw.redo,
            LINE,
            new("&Paste picture", files.paste, Key.Paste),
            draw.clear,
            draw.eraser,
        ],
        "&View": [
            new("Go to the &canvas", go_to(draw.canvas), "Ctrl+1"),
            new("Go to the &samples", go_to(samples.grid), "Ctrl+2"),
            new("Go to &lambda", go_to(training.form.lam), "Ctrl+3"),
            new("Go to the c&harts", go_to(training.views), "Ctrl+4"),
            LINE,
            samples.shuffle,
            samples.zoom_in,
            samples.zoom_out,
            new(
                "F&ull screen",
                partial(_toggle_full_screen, window),
                "Ctrl+Meta+F" if MAC else "F11",
            ),
        ],
        "&Model": [
            training.train,
            training.sweep,
            training.views.measure,
            training.cancel,
            LINE,
            training.default,
            training.classic,
        ],
        "&Help": [
            new(
                "&Keyboard shortcuts",
                lambda: inform(window, "Keyboard shortcuts", shortcut_list(window)),
                "Ctrl+/" if MAC else "F1",
            ),
            new("&About", lambda: inform(window, "About", ABOUT)),
        ],
    }
    for title, commands in menus.items():
        menu = window.menuBar().addMenu(title)
        fill(menu, commands)
        if recent.menuAction() in commands:
            menu.aboutToShow.connect(partial(_list_recent, workspace.documents, recent))


def fill(menu: QMenu | None, commands: list[QAction | None]) -> None:
    for command in commands:
        if command is LINE:
            menu.addSeparator()
        else:
            menu.addAction(command)


def _toggle_full_screen(window: QWidget) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _list_recent(documents: Documents, menu: QMenu) -> None:
    menu.clear()
    menu.setEnabled(bool(documents.recent))
    for path in documents.recent:
        menu.addAction(action(menu, str(path).replace("&", "&&"), partial(documents.open, path)))
