"""The line under the λ slider: what is wrong, or what is awaited, or else how good this λ is."""

from ...core.curves import LAMBDAS, Axis, Diagnosis, best_point, diagnose
from ...core.solvers.common import Outcome
from ...workspace.state import Outdated
from ...workspace.workspace import Workspace
from ..common.widgets import TOP, Label
from ..common.words import lambda_is

VERDICTS = {
    Diagnosis.OVERFITS: "Overfits: it learns its samples by heart. {best} reads new ones better.",
    Diagnosis.NEAR_BEST: "Near the best λ for these samples.",
    Diagnosis.UNDERFITS: "Underfits: its weights are held too small. {best} reads better.",
    Diagnosis.OFF_THE_CURVE: "This λ is beyond the values that were measured.",
}


class Verdict(Label):
    def __init__(self, workspace: Workspace, lines: int, *, names_lambda: bool = False) -> None:
        super().__init__(lines=lines, align=TOP)
        self._state, self._training = workspace.state, workspace.training
        self._names_lambda = names_lambda
        for change in (
            self._state.model_changed,
            self._state.curves_changed,
            self._training.changed,
        ):
            change.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        problem, lam = self._training.problem, self._state.plan.settings.lam
        text = problem or self._delay() or self._ending() or self._diagnosis()
        self.setText(f"{lambda_is(lam)}. {text}" if self._names_lambda else text)
        self.set_tone("orange" if problem else "")

    def _delay(self) -> str:
        state, training, outdated = self._state, self._training, self._state.outdated()
        if state.model.settings is None and not training.is_training:
            return (
                "These are your own weights. What they were trained on is not known, so there is "
                "no held-out figure. Moving λ trains ours."
            )
        if outdated is None or training.is_live:
            is_unmeasured = not (state.model.evaluation or training.is_training)
            return "Press Train to measure the held-out accuracy." * is_unmeasured
        if outdated is Outdated.SAMPLES or state.model.settings is None:
            earlier = "other samples"
        else:
            same_lambda = state.model.settings.lam == state.plan.settings.lam
            earlier = "the earlier settings" if same_lambda else lambda_is(state.model.settings.lam)
        step = "Training…" if training.is_training else "Press Train to catch up."
        if training.awaits_release:
            step = "This fit is slow, so it starts when you let go."
        return f"The figures are still for {earlier}. {step}"

    def _ending(self) -> str:
        """Stopping at the iteration limit is the course's way, and no news."""
        fit = self._state.model.fit
        return (
            ""
            if fit is None or set(fit.outcomes) <= {Outcome.CONVERGED, Outcome.LIMIT}
            else fit.message
        )

    def _diagnosis(self) -> str:
        state, curve = self._state, self._state.curve(Axis.LAMBDA)
        fit = state.model.fit
        early = " It stopped short of the optimum." if fit and not fit.converged.all() else ""
        if not curve.complete:
            return f"Measuring the curve: {len(curve.points)} of {len(LAMBDAS)} values.{early}"
        if not curve.points:
            return curve.problem
        best, lam = best_point(curve.points).x, state.plan.settings.lam
        if lam == best:
            return f"The best λ of those measured.{early}"
        return VERDICTS[diagnose(curve.points, lam)].format(best=lambda_is(best)) + early
