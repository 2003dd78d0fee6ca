"""The status bar: notices on the left, and the running job or the current model on the right."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QProgressBar, QStatusBar

from .state import State
from .trainer import Trainer
from .training.results import summary
from .widgets import Label

NOTICE_TIME = 8000  # milliseconds


class StatusBar(QStatusBar):
    def __init__(self, state: State, trainer: Trainer) -> None:
        super().__init__()
        self._state, self._trainer = state, trainer
        self.about, self.progress = Label(tone="muted"), QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedSize(200, self.fontMetrics().height())
        self.addPermanentWidget(self.about)
        self.addPermanentWidget(self.progress)
        state.noticed.connect(lambda text: self.showMessage(text, NOTICE_TIME))
        state.model_changed.connect(self._refresh)
        trainer.changed.connect(self._refresh)
        for worker in (trainer.worker, trainer.loader):
            worker.changed.connect(lambda: self.progress.setValue(0))
            worker.progressed.connect(lambda done: self.progress.setValue(round(100 * done)))
        self._refresh()

    def _refresh(self) -> None:
        job = self._trainer.loader.title or self._trainer.worker.title
        text = f"{job}…" if job else f"Model: {summary(self._state.model)}"
        self.about.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 640))
        self.progress.setVisible(self._trainer.busy)
