"""Judge a student's weights against the optimum, on the course's digits."""

from dataclasses import dataclass

import numpy as np

from ..arrays import DIGITS, Matrix, Vector
from ..cost import cost, gradient, sigmoid
from ..dataset import Dataset
from ..problem import Problem
from ..settings import Settings
from ..watch import UNWATCHED, Watch

COURSE_LAMBDA = 0.1
AT_OPTIMUM = 1.01  # times the optimum's cost, for every digit
READS = 0.5  # the accuracy above which weights have clearly learned the digits


@dataclass(frozen=True, eq=False, repr=False)
class Judgement:
    """`faults` is empty for sound weights. Accuracies are on the course's 5,000 digits."""

    lam: float
    accuracy: float
    costs: Vector
    best_accuracy: float  # the optimum's, at this λ
    best_costs: Vector
    faults: tuple[str, ...]
    verdict: str
    layout: str = ""  # how the weights were laid out in their file

    @property
    def ok(self) -> bool:
        return not self.faults

    def __str__(self) -> str:
        rows = zip(DIGITS, self.costs, self.best_costs, strict=True)
        return "\n".join(
            [
                f"{self.layout}\n",
                f"Cost at λ = {self.lam:g}, on the course's 5,000 digits:",
                "digit       yours   optimum",
                *(f"{digit:5d}  {yours:10.6f}  {best:8.6f}" for digit, yours, best in rows),
                f"Training accuracy, if you trained on them: {self.accuracy:.2%} "
                f"(the optimum's is {self.best_accuracy:.2%})",
                f"\n{self.verdict}",
            ]
        ).lstrip()

    __repr__ = __str__


class _Course:
    """The course's problem, and what any all_theta scores on it."""

    def __init__(self, digits: Dataset, watch: Watch) -> None:
        self._problem, self._watch = Problem.of([digits], "pixels", watch), watch
        self.X, self.y = np.c_[np.ones(len(digits)), self._problem.X], self._problem.y

    def optimum(self, lam: float) -> Matrix:
        return self._problem.fit(Settings(lam=lam), self._watch).theta

    def costs(self, theta: Matrix, lam: float) -> Vector:
        return np.array([cost(theta[k], self.X, self.y == k, lam) for k in DIGITS])

    def accuracy(self, theta: Matrix) -> float:
        return float(np.mean((self.X @ theta.T).argmax(axis=1) == self.y))

    def optimal_lambda(self, theta: Matrix) -> float | None:
        """The λ at which `theta` is the optimum, if any. There the two gradients cancel."""
        pull = sum(gradient(theta[k], self.X, self.y == k, 0)[1:] @ theta[k, 1:] for k in DIGITS)
        lam = float(f"{-len(self.y) * pull / np.sum(theta[:, 1:] ** 2):.2g}")
        if not 1e-4 <= lam <= 1e9:
            return None
        is_optimal = self.costs(theta, lam) <= AT_OPTIMUM * self.costs(self.optimum(lam), lam)
        return lam if is_optimal.all() else None


@np.errstate(all="ignore")  # the weights may be huge, or no numbers at all
def judge(theta: Matrix, digits: Dataset, lam: float | None, watch: Watch = UNWATCHED) -> Judgement:
    """With no `lam`, it is the one at which the weights are the optimum, or else the course's."""
    course = _Course(digits, watch)
    faults = _plain_faults(theta, course)
    own_lam = None if faults else course.optimal_lambda(theta)
    lam = Settings(lam=(own_lam or COURSE_LAMBDA) if lam is None else lam).lam
    best = course.optimum(lam)
    costs, best_costs = course.costs(theta, lam), course.costs(best, lam)
    accuracy = course.accuracy(theta) if np.isfinite(theta).all() else 0.0

    verdict = ""
    if faults:
        pass  # they say more than the costs can
    elif (costs <= AT_OPTIMUM * best_costs).all():
        verdict = f"At the optimum for λ = {lam:g}: every cost is within 1% of the lowest possible."
    elif own_lam:
        faults["other-lambda"] = (
            f"These weights are the optimum for λ = {own_lam:g}, not {lam:g}. If you meant "
            f"{lam:g}, the penalty has the wrong factor: λ/(2m) in J, and λ/m in the gradient."
        )
    elif np.linalg.norm(theta[:, 1:]) > 1.2 * np.linalg.norm(best[:, 1:]) and accuracy > READS:
        faults["too-large"] = (
            f"The weights are larger than λ = {lam:g} allows. Either you trained with a smaller λ, "
            "or the penalty is missing, or the steps are too long."
        )
    elif accuracy > READS and (costs < np.log(2)).all():
        verdict = (
            "Sound, but stopped early. Every cost lies between its start and the optimum's, as "
            "after a limited number of iterations. Nothing in the weights points to a bug."
        )
    else:
        worst = ", ".join(map(str, np.flatnonzero(~(costs < np.log(2)))))
        faults["unknown"] = (
            f"The cost for {worst} is no better than with all weights at zero. "
            if worst
            else "They read fewer than half of the digits. "
        ) + "The weights do not show why: try check_cost on your cost and gradient."
    verdict = verdict or " ".join(["Faulty.", *faults.values()])
    return Judgement(
        lam, accuracy, costs, course.accuracy(best), best_costs, tuple(faults), verdict
    )


def _plain_faults(theta: Matrix, course: _Course) -> dict[str, str]:
    """The faults that show at any λ, by name."""
    if not np.isfinite(theta).all():
        return {
            "non-finite": "Some weights are NaN or infinite. That usually comes from log(0) in the "
            "cost, or from a learning rate that is too large."
        }
    if np.ptp(theta[:, 1:], axis=0).max() < 1e-9:
        return {
            "untrained": "All ten classifiers have the same weights, so they have learned nothing. "
            "Is the minimiser's result stored in all_theta, and is y == k passed for each k?"
        }
    if course.accuracy(theta) < READS:
        for shift in range(1, 10):
            if course.accuracy(np.roll(theta, shift, axis=0)) > READS:
                return {
                    "shifted-labels": f"The labels are shifted by {min(shift, 10 - shift)}: each "
                    "classifier has learned another's digit. Compare your loop's k with its row."
                }
        if course.accuracy(-theta) > READS:
            return {
                "sign": "Every classifier says the opposite of the truth. Check the sign of h − y."
            }

    faults, h = {}, sigmoid(course.X @ theta.T)
    blank = [str(k) for k in DIGITS if np.ptp(theta[k]) == 0]
    silent = [str(k) for k in DIGITS if max(h[course.y == k, k].mean(), h[:, k].mean()) < 0.02]
    if blank:
        faults["untrained"] = (
            f"The classifier for {', '.join(blank)} was never trained. Check your loop's range."
        )
    if 0 < len(silent) <= 2:
        faults["never-saw-its-digit"] = (
            f"The classifier for {', '.join(silent)} says no to everything, so it probably never "
            "saw its digit. In the course's file, the digit 0 has the label 10."
        )
    if not theta[:, 0].any():
        faults["no-intercept"] = (
            "The intercept θ₀ is missing. Was the column of ones left out of X, or the first "
            "column of all_theta dropped?"
        )
    return faults
