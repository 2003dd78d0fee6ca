"""scipy's BFGS from zeros, as in the classic notebook.

scipy multiplies two square matrices of the problem's size at every iteration, which costs more
than the gradient. But BFGS never leaves the span of the gradients that it has met, and takes the
same steps in any orthonormal coordinates. So scipy is given coordinates in that span: 101 numbers
for 100 iterations instead of 401. The iterates are the same, up to rounding.
"""

import numpy as np

from ..arrays import Matrix, Vector
from ..cost import Objective
from ..watch import Watch
from .common import FLAT_GRADIENT, Descent, Outcome, Solve, SolverOptions, with_ones


def prepare(X: Matrix, weights: Vector, options: SolverOptions, watch: Watch) -> Solve:
    design = with_ones(X, float, watch)
    return lambda y, start: minimise(
        Objective(design, y.astype(float), options.lam, weights), options.limit, watch
    )


class _Span:
    """Orthonormal axes for the gradients met so far. The next free axis follows each new trial."""

    def __init__(self, size: int, room: int) -> None:
        self.axes = np.eye(size) if room >= size else np.zeros((room, size))
        self.used = size if room >= size else 0

    def coordinates(self, gradient: Vector) -> Vector:
        if self.used < len(self.axes):
            known, new = self.axes[: self.used], gradient
            for _ in range(2):  # the second pass removes what rounding left of the first
                new = new - (known @ new) @ known
            length = np.linalg.norm(new)
            self.axes[self.used] = new / length if length > 1e-12 * np.linalg.norm(gradient) else 0
        return self.axes @ gradient

    def keep_trial(self) -> None:
        self.used += 1


def minimise(objective: Objective, limit: int, watch: Watch) -> Descent:
    from scipy.optimize import OptimizeResult, minimize  # slow to import

    span = _Span(objective.X.shape[1], room=limit + 1)
    costs: list[float] = []
    steepness = np.inf

    def evaluate(point: Vector) -> tuple[float, Vector]:
        nonlocal steepness
        watch.check()
        cost, gradient = objective.evaluate(point @ span.axes)
        steepness = np.abs(gradient).max()
        coordinates = span.coordinates(gradient)
        if not costs:  # the starting point
            costs.append(cost)
            span.keep_trial()
        return cost, coordinates

    def accept(intermediate_result: OptimizeResult) -> None:
        costs.append(intermediate_result.fun)
        span.keep_trial()
        if steepness <= FLAT_GRADIENT:  # scipy's own test, but in the original coordinates
            raise StopIteration

    result = minimize(
        evaluate,
        np.zeros(len(span.axes)),
        jac=True,
        method="BFGS",
        callback=accept,
        options={"maxiter": limit, "gtol": 0},
    )
    if steepness <= FLAT_GRADIENT:
        outcome = Outcome.CONVERGED
    else:
        outcome = Outcome.LIMIT if len(costs) > limit else Outcome.STALLED
    return Descent(result.x @ span.axes, np.array(costs), outcome)
