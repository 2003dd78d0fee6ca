"""Batch gradient descent from zeros: θ ← θ − rate · ∇J(θ)."""

from functools import partial

import numpy as np

from ..arrays import Matrix, Vector
from ..cost import cost, gradient
from ..errors import Diverged
from .common import Descent, Minimise, Outcome, Terms, with_ones

FLAT = 1e-5  # a gradient with no larger entry counts as converged, as it does in scipy


def prepare(X: Matrix, terms: Terms) -> Minimise:
    return partial(gradient_descent, with_ones(X, X.dtype, terms.watch), terms=terms)


@np.errstate(over="ignore", invalid="ignore")  # too large a rate is reported below
def gradient_descent(X: Matrix, y: Vector, terms: Terms) -> Descent:
    theta, args = np.zeros_like(X[0]), (X, y, terms.lam, terms.weights.astype(X.dtype))
    costs = [cost(theta, *args)]
    while len(costs) <= terms.iterations and np.isfinite(costs[-1]):
        terms.watch.check()
        theta = theta - terms.rate * gradient(theta, *args)
        costs.append(cost(theta, *args))

    # A brief overshoot is normal. Ending above the cost of knowing nothing is not.
    if not costs[-1] <= costs[0] * (1 + 1e-6):
        raise Diverged(
            f"Gradient descent diverged: at rate {terms.rate:g} and λ = {terms.lam:g} the cost "
            "went up instead of down. Choose a smaller rate."
        )
    outcome = Outcome.CONVERGED if np.abs(gradient(theta, *args)).max() <= FLAT else Outcome.LIMIT
    if np.diff(costs[-10:]).max() > 1e-3 * costs[-1]:
        outcome = Outcome.UNSTABLE
    return Descent(theta, np.array(costs), outcome)
