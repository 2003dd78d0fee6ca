"""scipy's BFGS from zeros, as in the classic notebook."""

from functools import partial

import numpy as np

from ..arrays import Matrix, Vector
from ..cost import cost, gradient
from .common import Descent, Minimise, Outcome, Terms, with_ones

_OUTCOMES = {0: Outcome.CONVERGED, 1: Outcome.LIMIT}  # by scipy's status


def prepare(X: Matrix, terms: Terms) -> Minimise:
    return partial(bfgs, with_ones(X, float, terms.watch), terms=terms)


def bfgs(X: Matrix, y: Vector, terms: Terms) -> Descent:
    from scipy.optimize import OptimizeResult, minimize  # slow to import

    initial_theta, args = np.zeros(X.shape[1]), (X, y, terms.lam, terms.weights)
    costs = [cost(initial_theta, *args)]

    def after_iteration(intermediate_result: OptimizeResult) -> None:
        terms.watch.check()
        costs.append(intermediate_result.fun)

    result = minimize(
        cost,
        initial_theta,
        args,
        method="BFGS",
        jac=gradient,
        callback=after_iteration,
        options={"maxiter": terms.iterations},
    )
    return Descent(result.x, np.array(costs), _OUTCOMES.get(result.status, Outcome.STALLED))
