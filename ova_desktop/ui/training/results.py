"""The current model's figures, side by side, and whether it matches the settings above it."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QWidget

from ...core.dataset import Source
from ...core.solvers import SOLVERS
from ...files.model import Model
from ...workspace.state import Outdated
from ...workspace.workspace import Workspace
from ..common.widgets import Label, column, describe, row


def summary(model: Model) -> str:
    settings = model.settings
    samples = " + ".join(
        {Source.GENERATED: "letterforms", Source.MINE: f"{fingerprint.size:,} of mine"}.get(
            fingerprint.source
        )
        or f"{fingerprint.name} ({fingerprint.size:,})"
        for fingerprint in model.record.trained_on
    )
    return (
        f"{settings.features}, λ = {settings.lam:g}, {SOLVERS[settings.solver].title}, on {samples}"
    )


class Results(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._control = workspace.state, workspace.training
        self.training, self.held_out, self.time = (Label(scale=1.45, bold=True) for _ in range(3))
        self.margin = Label(tone="muted")
        self.margin.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.margin.setContentsMargins(0, 0, 0, 2)
        describe(
            self.training,
            "Training accuracy",
            "On the handwritten samples that the model learned from. It flatters.",
        )
        describe(
            self.held_out,
            "Held-out accuracy",
            "By cross-validation: each sample is read by a model that never saw it. The ± is a "
            "95% interval.",
        )
        describe(self.time, "Time", "How long the fit took, without the cross-validation.")
        self.message = Label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        figures = row(
            column(Label("Training accuracy", tone="muted"), self.training, gap=0),
            column(
                Label("Held-out accuracy", tone="muted"),
                row(self.held_out, self.margin, None),
                gap=0,
            ),
            column(Label("Time", tone="muted"), self.time, gap=0),
        )
        for index, share in enumerate((4, 5, 2)):
            figures.setStretch(index, share)
        self.setLayout(column(figures, self.message, gap=4))
        for change in (self._state.model_changed, self._control.changed):
            change.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state, model = self._state, self._state.model
        held_out, working = model.evaluation, self._control.is_training
        self.training.setText(f"{model.training_accuracy:.2%}")
        self.held_out.setText(f"{held_out.accuracy:.2%}" if held_out else "…" if working else "–")
        self.margin.setText(
            f"± {held_out.margin:.2%}" if held_out else "" if working else "not measured"
        )
        self.time.setText(f"{model.fit.seconds:.2f} s")

        outdated = ""
        if state.data.labels is None:
            outdated = "This data set has no labels to train on. The figures are for other samples."
        elif state.outdated is Outdated.SAMPLES:
            outdated = (
                "These figures are for other samples. Press Train to use the ones chosen now."
            )
        elif state.outdated is Outdated.SETTINGS:
            outdated = (
                "These figures are for the earlier settings. Press Train to use the new ones."
            )
        for figure in (self.training, self.held_out, self.time):
            figure.set_tone("muted" if outdated else "")
        problem = self._control.problem
        self.message.setText(
            problem or ("Training…" if working and outdated else outdated) or model.fit.message
        )
        self.message.set_tone("orange" if problem else "")
