"""The menu bar. Commands that also have a button come from their panels."""

import sys
from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from ..workspace.documents import Documents, Role
from ..workspace.shelves import COURSE
from ..workspace.workspace import Workspace
from .charts.view import Chart
from .common.actions import LINE, Key, action, menu_of
from .common.stage import Stage
from .common.text_size import TextSize
from .common.words import summary
from .dialogs.files import FileDialogs
from .dialogs.help import ABOUT, inform, shortcut_list
from .home import Home

MAC = sys.platform == "darwin"  # where the function keys belong to the system


def build_menus(
    window: QMainWindow,
    workspace: Workspace,
    files: FileDialogs,
    home: Home,
    stage: Stage,
    text_size: TextSize,
    reset: Callable[[], object],
) -> None:
    draw, samples, training, strip = home.draw, home.samples, home.training, home.strip
    state, new = workspace.state, partial(action, window)

    def go_to(widget: QWidget) -> Callable[[], None]:
        def go() -> None:
            if not widget.isVisible():
                stage.leave()
                state.inspect(None)
            widget.setFocus(Qt.FocusReason.TabFocusReason)

        return go

    def with_chart(use: Callable[[Chart], object]) -> None:
        """The chart that has the focus, or else the first in view."""
        shown = [chart for chart in window.findChildren(Chart) if chart.isVisible()]
        if shown:
            use(next((chart for chart in shown if chart is QApplication.focusWidget()), shown[0]))
        else:
            state.noticed.emit("There is no chart in view.")

    def fill_with_third() -> None:
        (training if state.inspected is None or not home.inside else home.inside).fill.trigger()

    def save_grid() -> None:
        files.export_grid(samples.grid.picture(f"{samples.summary()}\n{summary(state.model)}"))

    copy_chart = new("Cop&y chart", lambda: with_chart(Chart.copy), Key.Copy)
    save_chart = new("Save &chart…", lambda: with_chart(Chart.ask_to_save), "Ctrl+Shift+S")
    fill_chart = new("Fill the window with the chart", lambda: with_chart(Chart.fill_window))
    training.views.menu.addActions([training.replay, fill_chart, copy_chart, save_chart])
    recent = menu_of(window, [], "Open &recent")
    closable = menu_of(window, [], "C&lose a data set")
    menus: dict[str, list[QAction | QMenu | None]] = {
        "&File": [
            new("&Open…", files.open, Key.Open),
            new("Open &folder of pictures…", files.open_folder, "Ctrl+Shift+O"),
            new("Open se&veral data sets…", files.open_several),
            recent,
            closable,
            new("Use the co&urse digits", workspace.documents.use_course_digits),
            LINE,
            new("&Save model…", files.save_model, Key.Save),
            new("Export &weights…", files.export_weights),
            new("Export &predictions…", lambda: files.export_predictions(samples.shown)),
            new("Export the sa&mples, as corrected…", lambda: files.export_samples(samples.shown)),
            new("Export My &drawings…", files.export_drawings),
            save_chart,
            strip.save,
            new("Save sample &grid…", save_grid),
            LINE,
            new("Rese&t to defaults", reset),
            new("&Quit", window.close, "Ctrl+Q"),
        ],
        "&Edit": [
            draw.undo,
            draw.redo,
            LINE,
            copy_chart,
            strip.copy,
            new("&Paste picture", files.paste, Key.Paste),
            LINE,
            draw.clear,
            draw.eraser,
        ],
        "&View": [
            text_size.larger,
            text_size.smaller,
            text_size.normal,
            LINE,
            new("Fill the window with Draw", draw.fill.trigger),
            new("Fill the window with Samples", samples.fill.trigger),
            new("Fill the window with Training", fill_with_third),
            new("Fill the window with the classifiers", strip.fill.trigger),
            fill_chart,
            new(
                "F&ull screen",
                partial(_toggle_full_screen, window),
                "Ctrl+Meta+F" if MAC else "F11",
            ),
            LINE,
            draw.centred,
            draw.evidence,
            samples.shuffle,
            samples.zoom_in,
            samples.zoom_out,
            LINE,
            new("Go to the &canvas", go_to(draw.canvas), "Ctrl+1"),
            new("Go to the &samples", go_to(samples.grid), "Ctrl+2"),
            new("Go to &λ", go_to(training.slider), "Ctrl+3"),
            new("Go to the c&lassifiers", go_to(strip.cards[0]), "Ctrl+4"),
        ],
        "&Model": [
            new("The course’s e&xact set-up", partial(workspace.use_ready_made, "pixels")),
            new("The &default set-up", partial(workspace.use_ready_made, "strokes")),
            LINE,
            training.train,
            training.best,
            training.cancel,
            LINE,
            training.pin,
            training.replay,
            LINE,
            new("Open and check &my own weights…", files.open),
            new("Chec&k the current weights…", files.check_weights),
            training.why,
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
        menu = menu_of(window, commands, title)
        window.menuBar().addMenu(menu)
        if recent in commands:
            menu.aboutToShow.connect(partial(_list_recent, workspace.documents, recent))
            menu.aboutToShow.connect(partial(_list_open, workspace, closable))


def _toggle_full_screen(window: QWidget) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _list_recent(documents: Documents, menu: QMenu) -> None:
    menu.clear()
    menu.setEnabled(bool(documents.recent))
    for path in documents.recent:
        menu.addAction(action(menu, str(path).replace("&", "&&"), partial(documents.open, path)))


def _list_open(workspace: Workspace, menu: QMenu) -> None:
    menu.clear()
    choice = workspace.state.choice
    for role, origins in ((Role.TRAIN, choice.train), (Role.TEST, choice.test)):
        for origin in origins if origins != (COURSE,) else ():
            name = origin.path.name.replace("&", "&&") if origin.path else "The course digits"
            close = partial(workspace.documents.close, origin, role)
            menu.addAction(action(menu, name + " (test set)" * (role is Role.TEST), close))
    menu.setEnabled(not menu.isEmpty())
