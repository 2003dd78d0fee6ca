"""The status bar: notices on the left, and the running job and the current model on the right."""

from PyQt6.QtCore import QEvent, Qt
from PyQt6.QtWidgets import QProgressBar, QStatusBar

from ..workspace.training import CANCELLABLE
from ..workspace.workspace import Workspace
from .common.widgets import Label
from .common.words import run_summary, summary

NOTICE_TIME = 8000  # milliseconds


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._jobs, self._training = (
            workspace.state,
            workspace.jobs,
            workspace.training,
        )
        self.model, self.progress = Label(tone="muted"), QProgressBar()
        self.model.setObjectName("model")
        self.model.setMinimumWidth(1)
        self.model.setContentsMargins(0, 0, 8, 0)
        self.progress.setAccessibleName("Progress")
        self.setSizeGripEnabled(False)
        self.addPermanentWidget(self.progress)
        self.addPermanentWidget(self.model)
        self._state.noticed.connect(lambda text: self.showMessage(text, NOTICE_TIME))
        self._state.model_changed.connect(self._name_model)
        self._state.frame_changed.connect(self._name_model)
        for change in (self._jobs.changed, self._jobs.progressed):
            change.connect(self._show_progress)
        self._name_model()
        self._show_progress()

    def resizeEvent(self, event: QEvent) -> None:
        self.progress.setFixedSize(12 * self.fontMetrics().height(), self.fontMetrics().height())
        self._name_model()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.resizeEvent(event)

    def _name_model(self) -> None:
        state, room = self._state, round(0.55 * self.window().width())
        text = summary(state.model)
        if state.frame:
            run = run_summary(state.plan.settings, state.planned_samples)
            text = f"Iteration {state.frame.iteration:,} of {run}"
        self.model.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))

    def _show_progress(self) -> None:
        """A drag is too quick to need it."""
        job = next(filter(None, map(self._jobs.newest, CANCELLABLE)), None)
        self.progress.setVisible(job is not None and not self._training.is_live)
        if job:
            self.progress.setFormat(f"{job.title.replace('%', '％')}…")
            self.progress.setValue(round(100 * job.progress))
