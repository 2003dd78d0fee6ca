"""Batch gradient descent from zeros: θ ← θ − rate · ∇J(θ)."""

import numpy as np

from ..arrays import Matrix, Vector
from ..cost import Objective
from ..errors import Diverged
from ..watch import Watch
from .common import FLAT_GRADIENT, SMALL_PROBLEM, Descent, Outcome, Solve, SolverOptions, with_ones


def prepare(X: Matrix, weights: Vector, options: SolverOptions, watch: Watch) -> Solve:
    dtype = np.float64 if X.size < SMALL_PROBLEM else np.float32
    design, weights = with_ones(X, dtype, watch), weights.astype(dtype)
    return lambda y, start: descend(
        Objective(design, y.astype(dtype), options.lam, weights), options, watch
    )


def descend(objective: Objective, options: SolverOptions, watch: Watch) -> Descent:
    theta = np.zeros_like(objective.penalty)
    cost, gradient = objective.evaluate(theta)
    costs = [cost]
    with np.errstate(over="ignore", invalid="ignore"):
        while len(costs) <= options.limit and np.isfinite(cost):
            watch.check()
            theta = theta - options.rate * gradient
            cost, gradient = objective.evaluate(theta)
            costs.append(cost)
    # A brief overshoot is normal. Ending above the cost of knowing nothing is not.
    if not cost <= costs[0] * (1 + 1e-6):
        raise Diverged(
            f"Gradient descent diverged: at rate {options.rate:g} and λ = {options.lam:g} the cost "
            "went up instead of down. Choose a smaller rate."
        )
    outcome = Outcome.CONVERGED if np.abs(gradient).max() <= FLAT_GRADIENT else Outcome.LIMIT
    if np.diff(costs[-10:]).max() > 1e-3 * cost:
        outcome = Outcome.UNSTABLE
    return Descent(theta.astype(float), np.array(costs), outcome)
