"""The main window. It only assembles the parts, and saves and restores the session."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QIcon
from PyQt6.QtWidgets import QMainWindow, QSplitter

from ..core.dataset import Dataset
from ..core.errors import InputError
from ..files import bundled
from .documents import Documents
from .draw.panel import DrawPanel
from .layout import apply_layout, read_layout
from .menus import build_menus
from .process import load_libraries
from .samples.panel import SamplesPanel
from .saving import finish_saves
from .session import Session
from .state import State
from .status import StatusBar
from .teacher import Teacher
from .trainer import Trainer, bundled_samples
from .training.panel import TrainingPanel
from .widgets import fit_to_screen, one_shot, screen_zoom, show_message
from .worker import Worker

SIZE = QSize(1280, 720)
PANEL_WIDTHS = [425, 380, 475]


class MainWindow(QMainWindow):
    def __init__(self, home: Path | None) -> None:
        super().__init__()
        self.session = session = Session(home)
        self.state = state = State(self, *session.model())
        self.trainer = Trainer(state)
        self.teacher = Teacher(state, self.trainer, session.drawings_file)
        self.documents = Documents(self, state, self.trainer)
        self.documents.recent = session.recent
        session.problems += filter(None, [self.teacher.refresh()])
        state.set_plan(session.plan or state.plan_of(state.model))
        session.begin(state.model, state.plan)

        self.draw = DrawPanel(state, self.teacher)
        self.samples = SamplesPanel(state, self.teacher)
        self.training = TrainingPanel(state, self.trainer)
        self.splitter = QSplitter()
        self.splitter.setChildrenCollapsible(False)
        for index, panel in enumerate((self.draw, self.samples, self.training)):
            panel.layout().setContentsMargins(10, 6, 10, 4)
            self.splitter.addWidget(panel)
            self.splitter.setStretchFactor(index, 2 if panel is self.draw else 1)
        self.setCentralWidget(self.splitter)
        self.setStatusBar(StatusBar(state, self.trainer))
        build_menus(self)
        self.setWindowTitle("OvA Desktop")
        self.setWindowIcon(QIcon(str(bundled.ICON)))
        self.setAcceptDrops(True)
        self.resize(SIZE * screen_zoom())
        self._default_layout = read_layout(self) | {"panels": PANEL_WIDTHS, "geometry": None}
        apply_layout(self, self._default_layout | session.layout)
        fit_to_screen(self)
        self.draw.canvas.setFocus()

        state.failed.connect(partial(show_message, self))
        self._saver = Worker(self)
        self._save_soon = one_shot(self, 1500, self._save_in_background)
        for change in (state.model_changed, state.plan_changed, state.samples_changed):
            change.connect(self._save_soon.start)
        if session.origin:
            self.documents.restore(session.origin)
        Worker(self).start(lambda watch: [bundled_samples()], self._take_samples)
        one_shot(self, 100, self._finish_starting).start()

    def reset(self) -> None:
        """Go back to the first start's layout, data and model. My drawings are kept."""
        apply_layout(self, self._default_layout)
        self.documents.use_bundled_digits()
        self.training.default.click()

    def _take_samples(self, sets: list[Dataset]) -> None:
        self.state.fill_samples(sets)
        self.teacher.catch_up()

    def _finish_starting(self) -> None:
        Worker(self).start(lambda watch: [load_libraries()], lambda _: None)
        if self.session.problems:
            show_message(self, "\n\n".join(self.session.problems))

    def _snapshot(self) -> Callable[[], None]:
        state = self.state
        kept = (
            state.model,
            state.plan,
            self.documents.restoring or state.origin,
            self.documents.recent,
            read_layout(self),
        )
        return partial(self.session.save, *kept)

    def _save_in_background(self) -> None:
        save = self._snapshot()
        self._saver.start(lambda watch: [save()], lambda _: None, self.state.noticed.emit)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not finish_saves(self.state):  # stay open, so that the user can save elsewhere
            event.ignore()
            return
        workers = self.findChildren(Worker)
        for worker in workers:
            worker.cancel()
        for worker in workers:
            worker.close()
        try:
            self._snapshot()()
        except InputError as error:
            print(f"ova-desktop: {error}", file=sys.stderr)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.teacher.refresh()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._accept_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if self._accept_copy(event):
            self.documents.take(event.mimeData())

    def _accept_copy(self, event: QDropEvent) -> bool:
        """Never a move, as Shift proposes: the file manager would then delete the file."""
        copy = Qt.DropAction.CopyAction
        event.setDropAction(copy)
        event.setAccepted(event.dropAction() == copy and self.documents.can_take(event.mimeData()))
        return event.isAccepted()
