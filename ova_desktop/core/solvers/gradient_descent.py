"""Batch gradient descent from zeros: θ ← θ − rate · ∇J(θ)."""

from functools import partial

import numpy as np

from ..arrays import Matrix, Vector
from ..cost import cost, gradient
from .common import Descent, Minimise, Outcome, Terms, with_ones

FLAT = 1e-5  # a gradient with no larger entry counts as converged, as it does in scipy
TRIAL = 60  # steps that it takes to tell a first overshoot from a rate that is too large


def prepare(X: Matrix, terms: Terms) -> Minimise:
    return partial(gradient_descent, with_ones(X, X.dtype, terms.watch), terms=terms)


@np.errstate(over="ignore", invalid="ignore")  # too large a rate is reported below
def gradient_descent(X: Matrix, y: Vector, terms: Terms) -> Descent:
    theta, args = np.zeros_like(X[0]), (X, y, terms.lam, terms.weights.astype(X.dtype))
    descent = Descent(theta, cost(theta, *args))
    costs = descent.costs.copy()  # a shorter run goes on in private, only to judge its rate
    for step in range(max(terms.iterations, TRIAL)):
        terms.watch.check()
        theta = theta - terms.rate * gradient(theta, *args)
        costs.append(cost(theta, *args))
        if not np.isfinite(costs[-1]):
            break
        if step < terms.iterations:
            descent.step_to(theta, costs[-1])

    if not costs[-1] <= costs[0] * (1 + 1e-6):  # worse than knowing nothing
        descent.outcome = Outcome.DIVERGED
    elif np.diff(costs[-10:]).max() > 1e-3 * costs[-1]:
        descent.outcome = Outcome.UNSTABLE
    elif np.abs(gradient(descent.theta, *args)).max() <= FLAT:
        descent.outcome = Outcome.CONVERGED
    return descent
