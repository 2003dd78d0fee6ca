"""scipy's minimisers, from zeros: BFGS as in the classic notebook, and CG like Octave's fmincg."""

from functools import partial
from typing import Any

import numpy as np

from ..arrays import Matrix, Vector
from ..cost import cost, gradient
from .common import Descent, Minimise, Outcome, Terms, with_ones

_OUTCOMES = {0: Outcome.CONVERGED, 1: Outcome.LIMIT}  # by scipy's status


def prepare(X: Matrix, terms: Terms, method: str) -> Minimise:
    return partial(descend, with_ones(X, float, terms.watch), terms=terms, method=method)


def descend(X: Matrix, y: Vector, terms: Terms, method: str) -> Descent:
    from scipy.optimize import OptimizeResult, minimize  # slow to import

    initial_theta, args = np.zeros(X.shape[1]), (X, y, terms.lam, terms.weights)
    descent = Descent(initial_theta, cost(initial_theta, *args))

    def after_iteration(intermediate_result: OptimizeResult) -> None:
        descent.step_to(intermediate_result.x.copy(), intermediate_result.fun)

    def watched_cost(theta: Vector, *args: Any) -> float:
        terms.watch.check()  # one iteration may try many steps
        return cost(theta, *args)

    result = minimize(
        watched_cost,
        initial_theta,
        args,
        method=method,
        jac=gradient,
        callback=after_iteration,
        options={"maxiter": terms.iterations},
    )
    descent.outcome = _OUTCOMES.get(result.status, Outcome.STALLED)
    return descent
