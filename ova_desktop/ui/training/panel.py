"""The Training panel."""

from functools import partial

from ...core.curves import Axis, best_point
from ...workspace.jobs import one_shot
from ...workspace.workspace import Workspace
from ..common.actions import action
from ..common.buttons import Button, Look
from ..common.panel import Panel
from ..common.remembered import Remembered
from ..common.widgets import STRETCH, Label, column, row
from .fields import LambdaSlider, NumberField
from .figures import Figures
from .options import Options
from .replay_bar import ReplayBar
from .verdict import Verdict
from .views import Views

PATIENCE = 700  # milliseconds that a job must last before Cancel appears


class TrainingPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Training")
        state, training = self._state, self._training = workspace.state, workspace.training
        new = partial(action, self)
        self.features = {
            key: new(text, partial(training.choose_features, key), tip=tip, checkable=True)
            for key, text, tip in (
                (
                    "pixels",
                    "Course: pixels",
                    "The course’s model: one weight for each of 400 pixels.",
                ),
                (
                    "strokes",
                    "Best: strokes",
                    "It sees which way the picture’s lines run, and reads better.",
                ),
            )
        }
        self.train = new(
            "&Train", training.train, "Ctrl+T", tip="Train from scratch with these settings."
        )
        self.cancel = new("&Cancel", training.cancel, tip="Stop, and keep the current model.")
        self.best = new("Use the &best λ", self._use_best, "Ctrl+B")
        self.pin = new(
            "&Pin this model, to compare",
            lambda: state.pin(None if state.pinned else state.current),
            "Ctrl+P",
            tip="Keep a model beside the current one. Then change λ or the features.",
        )
        self.replay = new("&Replay the training", workspace.replay.open, tip="Watch it learn.")
        self.why = new(
            "&Why is my own accuracy different?…",
            self._explain_solvers,
            tip="Why a correct run gives 91.5%, 94.9% or 95.1%.",
            short="Your own run gives less? See why",
        )
        self._workspace = workspace
        self.unfold = new("Solver and samples", self._refresh, tip="More settings.", checkable=True)
        self.figures, self.views, self.options = (
            Figures(workspace),
            Views(workspace),
            Options(workspace),
        )
        self.verdict = Verdict(workspace, lines=3)
        self.slider = LambdaSlider(workspace)
        self.slider.setObjectName("slider")
        tip = "The price of large weights. Type 0.1, 0,1 or 1e-3, and Enter. 0 turns it off."
        self.lam = NumberField(workspace, "lam", tip)
        self.lam.setObjectName("lambda")
        self.remembered: Remembered = {"tab": (lambda: self.views.current, self.views.choose)}

        self._pin, self._cancel = Button(self.pin), Button(self.cancel, "cancel")
        self._train = Button(self.train, "train")
        self._why, self.replay_bar = Button(self.why, look=Look.QUIET), ReplayBar(workspace.replay)
        self._why.set_lit(True)
        workspace.replay.changed.connect(self._refresh)
        pixels, strokes = self.features.values()
        layout = self.lay_out(
            [self._cancel, self._pin, self._train],
            row(Button(pixels, look=Look.LEFT), Button(strokes, look=Look.RIGHT), gap=0),
            self.figures,
            row(self._why, STRETCH),
            chart := column(self.views, self.slider, gap=0),
            self.verdict,
            self.replay_bar,
            row(Label("λ =", bold=True), self.lam, STRETCH, Button(self.unfold, look=Look.QUIET)),
            self.options,
        )
        layout.setStretchFactor(chart, 1)
        self._cancel.hide()
        self._patience = one_shot(self, PATIENCE, self._cancel.show)
        for change in (training.changed, state.model_changed, state.curves_changed):
            change.connect(self._refresh)
        self._refresh()

    def _explain_solvers(self) -> None:
        from ..dialogs.costs import SolversDialog  # not needed to start the window

        SolversDialog(self.window() or self, self._workspace).show()

    def _use_best(self) -> None:
        self._training.change_settings(lam=best_point(self._state.curve(Axis.LAMBDA).points).x)
        self._training.apply()

    def _refresh(self) -> None:
        state, training, curve = self._state, self._training, self._state.curve(Axis.LAMBDA)
        for key, command in self.features.items():
            command.setChecked(key == state.plan.settings.features)
        self._train.set_lit(
            state.outdated() is not None and not (training.busy or training.awaits_release)
        )
        course, model = training.ready_made["pixels"], state.model
        is_course = (model.settings, model.trained_on) == (course.settings, course.trained_on)
        if not training.is_following:  # or the chart would jump under the hand
            self._why.setVisible(is_course)
        for part in (self.slider, self.verdict):
            part.setVisible(state.frame is None)
        self.best.setEnabled(curve.complete and bool(curve.points))
        self.cancel.setEnabled(training.busy)
        if not training.busy or training.is_live:
            self._patience.stop()
            self._cancel.hide()
        elif not self._patience.isActive():
            self._patience.start()
        self.pin.setText("Un&pin the model" if state.pinned else "&Pin this model, to compare")
        self.pin.setIconText("Unpin" if state.pinned else "Pin")
        self._pin.setVisible(state.pinned is not None or len(state.history) > 1)
        self.unfold.setIconText(f"{'▾' if self.unfold.isChecked() else '▸'} Solver and samples")
        self.options.setVisible(self.unfold.isChecked())
