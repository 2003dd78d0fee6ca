"""One-vs-all: one yes-or-no classifier per class, and the highest score wins."""

from dataclasses import dataclass
from time import perf_counter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector, as_array
from .errors import InputError, within_memory
from .parallel import MAX_THREADS, blocks, map_in_threads, one_blas_thread
from .solvers import SOLVERS, Outcome, SolverOptions, Start
from .watch import UNWATCHED, Watch

Kept: TypeAlias = dict[object, dict[str, Any]]  # for each label, what the solver wants kept

FEW_NUMBERS = 300_000  # in a smaller X, threads only queue for Python's interpreter lock
MAX_VALUE = 1e100  # squares and their sums must stay finite

_REASONS = {
    Outcome.SEPARABLE: "the samples are separable, wholly or in part, so λ = 0 has no finite "
    "optimum. Any λ above 0 has one",
    Outcome.LIMIT: "stopped at the iteration limit, short of the optimum",
    Outcome.UNSTABLE: "the cost is still bouncing up and down, so the rate is too large",
    Outcome.STALLED: "stopped where rounding hid any further gain",
}


@dataclass(frozen=True, eq=False)
class Fit:
    """The trained classifiers. Everything is in the order of `classes`, the sorted labels."""

    classes: Vector
    theta: Matrix  # (classes, n + 1), intercept first
    cost_history: tuple[Vector, ...]  # the cost at the start and after each iteration
    outcomes: tuple[Outcome, ...]
    seconds: float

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
            which = [
                str(k) for k, o in zip(self.classes, self.outcomes, strict=True) if o is outcome
            ]
            if which:
                who = (
                    "All classifiers"
                    if len(which) == len(self.classes)
                    else "Classifier " + ", ".join(which)
                )
                sentences.append(f"{who}: {reason}.")
        return " ".join(sentences) or f"Converged by iteration {self.iterations.max()}."

    def scores(self, X: Matrix) -> Matrix:
        """z = θ₀ + x·θ for each row of X and each class."""
        scores = np.empty((len(X), len(self.classes)))
        for rows in blocks(len(X), 1024):  # float32 features are widened a block at a time
            scores[rows] = X[rows] @ self.theta[:, 1:].T + self.theta[:, 0]
        return scores

    def winners(self, scores: Matrix) -> Vector:
        """The class with the highest score in each row."""
        return self.classes[scores.argmax(axis=1)]

    def predict(self, X: ArrayLike) -> Vector:
        matrix, width = _checked_matrix(X, UNWATCHED), self.theta.shape[1] - 1
        if matrix.shape[1] != width:
            hint = " Leave out the column of ones." if matrix.shape[1] == width + 1 else ""
            raise InputError(
                f"X has {matrix.shape[1]} columns, but this fit was trained on {width}.{hint}"
            )
        return self.winners(self.scores(matrix))


@within_memory()
def fit_one_vs_all(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0.1,
    solver: str = "newton",
    *,
    iterations: int | None = None,
    rate: float = 1.0,
    weights: ArrayLike | None = None,
    start: Matrix | None = None,
    watch: Watch = UNWATCHED,
) -> Fit:
    """Minimise the cost in `core.cost` once per label in y.

    X is (m, n), without a column of ones. `weights` makes some samples count more than others.
    `start` is a theta to begin from; it is ignored unless the result is the same from any start.
    """
    options = SolverOptions(lam=lam, solver=solver, iterations=iterations, rate=rate)
    matrix = _checked_matrix(X, watch)
    labels = _checked_labels(y, len(matrix))
    return fit_checked(
        matrix, labels, _checked_weights(weights, len(matrix)), options, start, watch
    )


def fit_checked(
    X: Matrix,
    y: Vector,
    weights: Vector,
    options: SolverOptions,
    start: Matrix | None,
    watch: Watch,
    kept: Kept | None = None,
) -> Fit:
    """`fit_one_vs_all` for arrays that are known to be sound.

    A series of similar warm-started fits is quicker if they are all given the same `kept`.
    """
    classes = np.unique(y)
    if len(classes) < 2:
        raise InputError(
            f"Training needs at least two classes, but every sample has the label {classes[0]}."
        )
    if not options.has_unique_result:
        start = None
    if start is not None and (
        np.shape(start) != (len(classes), X.shape[1] + 1) or not np.isfinite(start).all()
    ):
        raise InputError("The starting weights must be finite and shaped like theta.")
    kept = {} if kept is None else kept
    starts = [
        None if start is None else Start(start[k], kept.setdefault(label, {}))
        for k, label in enumerate(classes)
    ]
    with one_blas_thread():
        began = perf_counter()
        solve = SOLVERS[options.solver](X, weights, options, watch)
        descents = map_in_threads(
            lambda k: solve(y == classes[k], starts[k]),
            range(len(classes)),
            watch,
            threads=1 if X.size < FEW_NUMBERS else MAX_THREADS,
        )
    return Fit(
        classes=classes,
        theta=np.array([descent.theta for descent in descents]),
        cost_history=tuple(descent.costs for descent in descents),
        outcomes=tuple(descent.outcome for descent in descents),
        seconds=perf_counter() - began,
    )


def _checked_matrix(X: ArrayLike, watch: Watch) -> Matrix:
    matrix = as_array(X, "X", np.float32 if getattr(X, "dtype", None) == np.float32 else float)
    if matrix.ndim != 2 or matrix.size == 0:
        raise InputError(f"X must have one row per sample, but its shape is {matrix.shape}.")
    for rows in blocks(len(matrix), 256):
        watch.check()
        if not -MAX_VALUE < float(matrix[rows].min()) <= float(matrix[rows].max()) < MAX_VALUE:
            row = rows.start + np.argmin(
                (np.abs(matrix[rows].astype(float)) < MAX_VALUE).all(axis=1)
            )
            raise InputError(f"Row {row} of X holds a NaN, an infinity or a huge value.")
    return matrix


def _checked_labels(y: ArrayLike, count: int) -> Vector:
    labels = as_array(y, "y")
    if labels.shape not in ((count,), (count, 1)):
        raise InputError(
            f"X has {count} rows, so y needs {count} labels, not shape {labels.shape}."
        )
    if labels.dtype.kind == "O":  # as pandas gives; a missing value shows once the type is known
        labels = np.array(labels.tolist()) if len(set(map(type, labels.flat))) == 1 else labels
    if labels.dtype.kind == "O" or (labels.dtype.kind == "f" and not np.isfinite(labels).all()):
        raise InputError("y must hold labels of one type, none of them missing, NaN or infinite.")
    return labels.ravel()


def _checked_weights(weights: ArrayLike | None, count: int) -> Vector:
    vector = np.ones(count) if weights is None else as_array(weights, "The weights", float)
    if vector.shape != (count,) or not (np.isfinite(vector) & (vector > 0)).all():
        raise InputError(f"The sample weights must be {count} finite numbers above 0.")
    return vector
