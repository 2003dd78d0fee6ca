"""The status bar: notices on the left, and the running job or the current model on the right."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QProgressBar, QStatusBar

from ...workspace.training import CANCELLABLE
from ...workspace.workspace import Workspace
from ..common.widgets import Label
from .results import summary

NOTICE_TIME = 8000  # milliseconds


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._jobs = workspace.state, workspace.jobs
        self.about, self.progress = Label(tone="muted"), QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedSize(200, self.fontMetrics().height())
        self.addPermanentWidget(self.about)
        self.addPermanentWidget(self.progress)
        self._state.noticed.connect(lambda text: self.showMessage(text, NOTICE_TIME))
        for change in (self._state.model_changed, self._jobs.changed, self._jobs.progressed):
            change.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        job = next(filter(None, map(self._jobs.newest, CANCELLABLE)), None)
        text = f"{job.title}…" if job else f"Model: {summary(self._state.model)}"
        self.about.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 640))
        self.progress.setVisible(job is not None)
        self.progress.setValue(round(100 * job.progress) if job else 0)
