"""The main window. It only puts the panels, the menus and the workspace together."""

from functools import partial
from pathlib import Path

from PyQt6.QtCore import QByteArray, QEvent, QSize, Qt
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QIcon, QKeyEvent
from PyQt6.QtWidgets import QFrame, QMainWindow, QScrollArea

from ..files import bundled
from ..workspace.jobs import one_shot
from ..workspace.shelves import Choice
from ..workspace.workspace import Workspace
from .charts.view import Chart
from .common.remembered import Remembered, apply_layout, read_layout
from .common.stage import Stage
from .common.text_size import TextSize
from .common.widgets import boxed, column, fit_to_screen, screen_zoom
from .dialogs.files import FileDialogs, can_take
from .dialogs.messages import show_message
from .home import Home
from .menus import build_menus
from .status import StatusBar
from .training.fields import LambdaSlider
from .training.verdict import Verdict

SIZE = QSize(1280, 720)


class MainWindow(QMainWindow):
    def __init__(self, folder: Path | None) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(folder, self)
        self.files, self.home = FileDialogs(self, workspace), Home(workspace)
        self.stage, self.text_size = Stage(self.home), TextSize(self)
        verdict = Verdict(workspace, lines=1, names_lambda=True)
        self._stage_slider = boxed(column(LambdaSlider(workspace), verdict, gap=0))
        self.stage.layout().addWidget(self._stage_slider)
        self.scroller = QScrollArea()  # for very large text on a small screen
        self.scroller.setWidget(boxed(column(self.home, self.stage)))
        self.scroller.setWidgetResizable(True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCentralWidget(self.scroller)
        self.setStatusBar(StatusBar(workspace))
        build_menus(self, workspace, self.files, self.home, self.stage, self.text_size, self.reset)
        self.setWindowTitle("OvA Desktop")
        self.setWindowIcon(QIcon(str(bundled.ICON)))
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 400)
        self.resize(SIZE * screen_zoom())

        self._remembered: Remembered = self.home.remembered | {
            "text": (lambda: self.text_size.step, self.text_size.set_step),
            "geometry": (
                lambda: self.saveGeometry().toHex().data().decode(),
                lambda text: self.restoreGeometry(QByteArray.fromHex(text.encode())),
            ),
        }
        workspace.read_layout = partial(read_layout, self._remembered)
        self._first_layout = workspace.read_layout() | {"geometry": None}
        apply_layout(self._remembered, workspace.session.opened.layout)
        fit_to_screen(self)
        self.home.draw.canvas.setFocus()
        workspace.state.failed.connect(partial(show_message, self))
        workspace.state.inspected_changed.connect(self._show_inspected)
        workspace.state.cell_chosen.connect(self.stage.leave)
        self.stage.changed.connect(self._dress_stage)
        relayout = one_shot(self, 20, self.home.share_width)  # once the new sizes are known
        for change in (self.text_size.changed, self.stage.changed):
            change.connect(relayout.start)

    def reset(self) -> None:
        """Go back to the first start's layout, data and model. The user's work is kept."""
        self.stage.leave()
        self.workspace.state.inspect(None)
        self.workspace.state.pin(None)
        apply_layout(self._remembered, self._first_layout)
        self.workspace.library.choose(Choice())
        self.workspace.use_ready_made("strokes")

    def _show_inspected(self) -> None:
        self.stage.leave()
        if self.workspace.state.inspected is not None:  # that panel is about the finished model
            self.workspace.replay.close()
        self.home.show_inspected()

    def _dress_stage(self) -> None:
        """λ stays at hand under a chart or the cards, which have no slider of their own."""
        guest = self.stage.guest
        chart = guest.currentWidget() if guest is self.home.training.views.stack else guest
        self._stage_slider.setVisible(isinstance(chart, Chart) or guest is self.home.strip)
        self.stage.caption.setText(chart.accessibleName() if chart else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.workspace.training.busy and not self.workspace.training.is_live:
            self.workspace.training.cancel()
        elif self.workspace.replay.film:
            self.workspace.replay.close()
        elif self.stage.guest:
            self.stage.leave()
        else:
            self.workspace.state.inspect(None)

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
