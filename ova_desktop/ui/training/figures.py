"""The current model's accuracies, each with how many of its samples the model has seen."""

import html

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QWidget

from ...core.curves import Axis, held_out_near
from ...files.model import Model
from ...workspace.predictions import Predictions
from ...workspace.workspace import Workspace
from ..common.widgets import STRETCH, Label, column, describe, row


class Figures(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._control = workspace.state, workspace.training
        self._scoring, self._title = workspace.scoring, Label(tone="muted")
        self.training, self.held_out = (Label(scale=1.7, bold=True) for _ in range(2))
        self.margin = Label(tone="muted", align=Qt.AlignmentFlag.AlignBottom)
        self.margin.setContentsMargins(0, 0, 0, 2)
        self.pinned = [Label(tone="muted", lines=1) for _ in range(2)]
        self.seen = [Label(tone="muted", scale=0.9) for _ in range(2)]
        seen = column(self._title, self.training, self.seen[0], self.pinned[0], gap=0)
        unseen = row(self.held_out, self.margin, STRETCH, gap=4)
        title = Label("Held-out accuracy", tone="muted")
        unseen = column(title, unseen, self.seen[1], self.pinned[1], gap=0)
        describe(
            self.training, "Training accuracy", "On the samples that it learned from. It flatters."
        )
        describe(
            self.held_out,
            "Held-out accuracy",
            "The fair test. A fifth of the samples is hidden, a model is trained on the rest, and "
            "it reads the hidden ones. Each fifth has its turn. ± is the margin of error.",
        )
        for figure, box in ((self.training, seen), (self.held_out, unseen)):
            box.itemAt(0).widget().setToolTip(figure.toolTip())
        both = row(seen, unseen, gap=12)
        both.setStretch(0, 4)
        both.setStretch(1, 5)
        self.test = TestFigure(workspace)
        self.setLayout(column(both, self.test))
        for change in (
            self._state.model_changed,
            self._state.curves_changed,
            self._control.changed,
        ):
            change.connect(self._refresh)
        for change in (self._scoring.changed, self._state.frame_changed):
            change.connect(self._refresh)
        self._refresh()

    @staticmethod
    def _accuracy(model: Model, predictions: Predictions | None) -> str:
        """Weights without a record have no figure, so they are tried on the data set."""
        if model.record:
            return f"{model.record.training_accuracy:.2%}"
        trial = predictions.trial if predictions and predictions.model is model else None
        return f"{trial.accuracy:.2%}" if trial else "–"

    def _refresh(self) -> None:
        state, control, model = self._state, self._control, self._state.model
        held_out, curve = model.evaluation, state.curve(Axis.LAMBDA)
        is_behind = bool(
            model.record and state.outdated() and not control.is_live and not state.frame
        )
        guess = (
            held_out_near(curve.points, model.settings.lam)
            if control.is_passing and model.settings
            else None
        )
        self._title.setText("Training accuracy" + "?" * (model.record is None and not state.frame))
        self.training.setText(self._accuracy(model, self._scoring.latest(state.data)))
        if state.frame:
            held_out = None
            self.training.setText(f"{state.frame.training_accuracy:.2%}")
        if held_out or guess:
            self.held_out.setText(f"{held_out.accuracy:.2%}" if held_out else f"≈{guess:.1%}")
        else:
            self.held_out.setText("…" if control.is_training else "–")
        self.margin.setText(f"±{100 * held_out.margin:.1f}" if held_out else "")
        count = model.record.real_samples if model.record else 0
        self.seen[0].setText(f"on {count:,} seen" if count else "perhaps all seen")
        self.seen[1].setText(f"on {count:,} unseen" if held_out or guess else "")
        self.training.set_tone("muted" if is_behind else "orange")
        self.held_out.set_tone("muted" if is_behind else "blue")

        rival, texts = state.rival, ("", "")
        if rival:
            theirs = f"{rival.evaluation.accuracy:.2%}" if rival.evaluation else "not measured"
            is_elsewhere = bool(rival.evaluation) and rival.trained_on[:1] != model.trained_on[:1]
            texts = (
                f"Pinned: {self._accuracy(rival, self._scoring.rival(state.data))}",
                f"Pinned: {theirs}" + ", other data" * is_elsewhere,
            )
        for label, text in zip(self.pinned, texts, strict=True):
            label.show_text(text)


class TestFigure(QWidget):
    """It shows only while a test set with labels is open."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state, self._scoring = workspace.state, workspace.scoring
        self.accuracy, self.margin = Label(scale=1.3, bold=True), Label(tone="muted")
        self.seen, self.pinned = Label(scale=0.9, lines=1), Label(tone="muted")
        self._title = Label(tone="muted")
        figure = row(self._title, self.accuracy, self.margin, STRETCH, self.pinned)
        self.setLayout(column(figure, self.seen, gap=0))
        self.accuracy.setAccessibleName("Test accuracy")
        for change in (
            self._scoring.changed,
            self._state.samples_changed,
            self._state.frame_changed,
        ):
            change.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        test = self._state.test
        self.setVisible(len(test) > 0 and test.labels is not None and not self._state.frame)
        ours, theirs = (
            each.trial if each else None
            for each in (self._scoring.latest(test), self._scoring.rival(test))
        )
        self.accuracy.setText(f"{ours.accuracy:.2%}" if ours else "…")
        self.margin.setText(f"±{100 * ours.margin:.1f}" if ours else "")
        self.pinned.setText(f"Pinned: {theirs.accuracy:.2%}" if theirs else "")
        self.setToolTip(f"<p>{html.escape(test.name)}: {ours}.</p>" if ours else "")
        seen = 0 if ours is None or ours.seen is None else int(ours.seen.sum())
        if ours is None:
            text = ""
        elif ours.seen is None:
            text = f"on {len(test):,}, which it may have seen"
        elif seen == len(test):
            text = f"on {seen:,} seen, so it is training accuracy"
        else:
            text = f"on {len(test) - seen:,} unseen" + f" and {seen:,} seen in training" * (
                seen > 0
            )
        is_corrected = any(self._state.arrangement.corrections.get(p.data) for p in test.pieces)
        self._title.setText("Test, as corrected" if is_corrected else "Test accuracy")
        self.seen.setText(text)
        self.seen.set_tone("orange" if seen else "muted")
