"""The main window. It only puts the panels, the menus and the workspace together."""

from functools import partial
from pathlib import Path

from PyQt6.QtCore import QByteArray, QEvent, QSize, Qt
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QIcon
from PyQt6.QtWidgets import QMainWindow, QSplitter

from ..files import bundled
from ..workspace.workspace import Workspace
from .common.remembered import Remembered, apply_layout, read_layout
from .common.widgets import fit_to_screen, screen_zoom
from .dialogs.files import FileDialogs, can_take
from .dialogs.messages import show_message
from .draw.panel import DrawPanel
from .menus import build_menus
from .samples.panel import SamplesPanel
from .training.panel import TrainingPanel
from .training.status import StatusBar

SIZE = QSize(1280, 720)
PANEL_WIDTHS = [425, 380, 475]


class MainWindow(QMainWindow):
    def __init__(self, home: Path | None) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(home, self)
        self.files = FileDialogs(self, workspace)
        panels = DrawPanel(workspace), SamplesPanel(workspace), TrainingPanel(workspace)
        self.draw, self.samples, self.training = panels
        splitter = QSplitter()
        splitter.setChildrenCollapsible(False)
        self._remembered: Remembered = {
            "geometry": (
                lambda: self.saveGeometry().toHex().data().decode(),
                lambda text: self.restoreGeometry(QByteArray.fromHex(text.encode())),
            ),
            "panels": (splitter.sizes, splitter.setSizes),
            **self.draw.remembered,
            **self.samples.remembered,
            **self.training.remembered,
        }
        for index, panel in enumerate(panels):
            panel.layout().setContentsMargins(10, 6, 10, 4)
            splitter.addWidget(panel)
            splitter.setStretchFactor(index, 2 if panel is self.draw else 1)
        self.setCentralWidget(splitter)
        self.setStatusBar(StatusBar(workspace))
        build_menus(self, workspace, self.files, panels, self.reset)
        self.setWindowTitle("OvA Desktop")
        self.setWindowIcon(QIcon(str(bundled.ICON)))
        self.setAcceptDrops(True)
        self.resize(SIZE * screen_zoom())

        workspace.read_layout = partial(read_layout, self._remembered)
        self._first_layout = workspace.read_layout() | {"panels": PANEL_WIDTHS, "geometry": None}
        apply_layout(self._remembered, self._first_layout | workspace.session.opened.layout)
        fit_to_screen(self)
        self.draw.canvas.setFocus()
        workspace.state.failed.connect(partial(show_message, self))

    def reset(self) -> None:
        """Go back to the first start's layout, data and model. My drawings are kept."""
        apply_layout(self._remembered, self._first_layout)
        self.workspace.documents.use_bundled_digits()
        self.workspace.training.adopt(self.workspace.default_model)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.workspace.close())  # else the user can still save elsewhere

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.workspace.drawings.refresh()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._accept_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if self._accept_copy(event):
            self.files.take(event.mimeData())

    def _accept_copy(self, event: QDropEvent) -> bool:
        """Never a move, as Shift proposes: the file manager would then delete the file."""
        copy = Qt.DropAction.CopyAction
        event.setDropAction(copy)
        event.setAccepted(event.dropAction() == copy and can_take(event.mimeData()))
        return event.isAccepted()
