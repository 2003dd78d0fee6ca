"""One-vs-all: one yes-or-no classifier for each class, and the highest score wins."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector
from .checks import checked_matrix
from .errors import InputError
from .parallel import map_in_threads, one_blas_thread
from .settings import Settings
from .solvers import SOLVERS
from .solvers.common import Descent, Outcome, Terms
from .watch import Watch


def one_vs_all(
    X: Matrix, y: Vector, classes: Vector, weights: Vector, settings: Settings, watch: Watch
) -> "Fit":
    """For each k in `classes`, find the θ that minimises the cost of answering "is y == k?".

    X is (m, n), without the column of ones, which the solver adds. A sample whose label is none of
    the classes is a no for all of them, which one-vs-all allows and softmax does not.
    """
    began = perf_counter()
    terms = Terms(weights, settings.lam, settings.limit, settings.rate, watch)
    with one_blas_thread():
        minimise = SOLVERS[settings.solver].prepare(X, terms)
        descents = map_in_threads(lambda k: minimise(y == k), classes.tolist(), watch)
    fit = Fit.of(classes, descents, seconds=perf_counter() - began)
    if Outcome.DIVERGED in fit.outcomes:
        raise Diverged(fit, settings)
    return fit


class Diverged(InputError):
    """Gradient descent's rate is too large. `fit` is the run that failed."""

    def __init__(self, fit: "Fit", settings: Settings) -> None:
        super().__init__(
            f"Gradient descent diverged: at rate {settings.rate:g} and λ = {settings.lam:g} the "
            "cost went up instead of down. Choose a smaller rate."
        )
        self.fit = fit


def scores(all_theta: Matrix, X: Matrix) -> Matrix:
    """z = θ₀ + x·θ for each row of X (m, n) and each row of all_theta (classes, n + 1)."""
    return X.dot(all_theta[:, 1:].T.astype(X.dtype)) + all_theta[:, 0]


def predict(all_theta: Matrix, X: Matrix) -> Vector:
    """For each row of X, the number of the classifier that is most confident.

    The sigmoid only ever rises, so the highest score is also the highest probability.
    """
    return scores(all_theta, X).argmax(axis=1)


def classes_in(y: Vector) -> Vector:
    classes = np.unique(y)
    if len(classes) < 2:
        raise InputError(
            f"Training needs at least two classes, but every sample has the label {classes[0]}."
        )
    return classes


_REASONS = {
    Outcome.SEPARABLE: "at λ = 0 the weights grow for ever: there is no finite optimum",
    Outcome.LIMIT: "stopped at the iteration limit, short of the optimum",
    Outcome.UNSTABLE: "the cost is still bouncing up and down, so the rate is too large",
    Outcome.STALLED: "stopped where rounding hid any further gain",
}


@dataclass(frozen=True, eq=False)
class Fit:
    """What `one_vs_all` found. Everything is in the order of `classes`, the sorted labels."""

    classes: Vector
    theta: Matrix  # the course's all_theta: (classes, n + 1), intercept first
    cost_history: tuple[Vector, ...]  # the cost at the start and after each iteration
    outcomes: tuple[Outcome, ...]
    seconds: float
    paths: tuple[dict[int, Vector], ...] = ()  # θ at some iterations, for a replay

    @classmethod
    def of(cls, classes: Vector, descents: list[Descent], seconds: float) -> "Fit":
        return cls(
            classes,
            theta=np.array([each.theta for each in descents], float),
            cost_history=tuple(np.array(each.costs) for each in descents),
            outcomes=tuple(each.outcome for each in descents),
            seconds=seconds,
            paths=tuple(each.path | {len(each.costs) - 1: each.theta} for each in descents),
        )

    def predict(self, X: ArrayLike) -> Vector:
        matrix, width = checked_matrix(X), self.theta.shape[1] - 1
        if matrix.shape[1] != width:
            hint = " Leave out the column of ones." if matrix.shape[1] == width + 1 else ""
            raise InputError(
                f"X has {matrix.shape[1]} columns, but this fit was trained on {width}.{hint}"
            )
        return self.classes[predict(self.theta, matrix)]

    @property
    def costs(self) -> Vector:
        return np.array([history[-1] for history in self.cost_history])

    @property
    def iterations(self) -> Vector:
        return np.array([len(history) - 1 for history in self.cost_history])

    @property
    def converged(self) -> Vector:
        return np.array([outcome is Outcome.CONVERGED for outcome in self.outcomes])

    @property
    def message(self) -> str:
        """How training ended, in plain words."""
        sentences = []
        for outcome, reason in _REASONS.items():
            which = self.classes[[each is outcome for each in self.outcomes]]
            if len(which) == len(self.classes):
                sentences.append(f"All classifiers: {reason}.")
            elif len(which):
                sentences.append(f"Classifier {', '.join(map(str, which))}: {reason}.")
        return " ".join(sentences) or f"Converged by iteration {self.iterations.max()}."
