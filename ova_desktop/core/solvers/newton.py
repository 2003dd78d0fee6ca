"""Newton's method, run to the optimum: θ ← θ + t·d, where H d = −∇J and t minimises J along d."""

from dataclasses import replace
from functools import cache
from threading import Lock

import numpy as np

from ..arrays import Matrix, Vector
from ..cost import Objective
from ..parallel import blocks
from ..watch import Watch
from .common import SMALL_PROBLEM, Descent, Outcome, Solve, SolverOptions, Start, with_ones
from .hessian import MAX_PRODUCTS, TYPICAL_CURVATURE, Hessian, Inverse

# Stop after a step that gains less than this share of the cost. The next would gain far less.
TOLERANCE = {"float32": 2e-6, "float64": 1e-12}
FLOAT32_CONDITION = 1e10  # Σx²/λ up to which float32 rounding stays below that tolerance
HARD_AFTER = 15  # iterations after which the Hessian is estimated from more rows


def prepare(X: Matrix, weights: Vector, options: SolverOptions, watch: Watch) -> Solve:
    # Centring X changes only the intercept, which is put back below, and conditions H far better.
    some = X[:: max(1, len(X) // 500)]
    mean = some[0] + (some - some[0]).mean(axis=0)  # exact for a constant column
    design, spread = _centred(X, mean, np.float32, watch)
    if X.size < SMALL_PROBLEM or not spread.sum() < FLOAT32_CONDITION * options.lam:
        del design
        design, spread = _centred(X, mean, np.float64, watch)
    weights = weights.astype(design.dtype)
    blank = Objective(design, np.zeros_like(weights), options.lam, weights)
    hessian = Hessian.of(design, spread, blank.penalty, watch)
    if design.dtype == np.float64:
        hessian = replace(hessian, effort=4)

    @cache
    def typical_factor() -> Inverse:
        return hessian.factorise(TYPICAL_CURVATURE * weights)

    lock = Lock()

    def solve(y: Vector, start: Start | None) -> Descent:
        if start is None:  # the best that an intercept alone can do
            theta = np.zeros(design.shape[1])
            theta[0] = np.log(weights[y].sum() / weights[~y].sum())
            with lock:
                kept = {design.dtype.name: typical_factor()}
        else:
            theta, kept = (
                np.r_[start.theta[0] + start.theta[1:] @ mean, start.theta[1:]],
                start.kept,
            )
        objective = replace(blank, y=y.astype(design.dtype))
        descent = minimise(objective, theta.astype(design.dtype), hessian, kept, options.limit)
        theta = descent.theta.astype(float)
        theta[0] -= theta[1:] @ mean
        return replace(descent, theta=theta)

    return solve


def _centred(X: Matrix, mean: Vector, dtype: type, watch: Watch) -> tuple[Matrix, Vector]:
    """[1, X − mean] and each of its columns' sum of squares."""
    with np.errstate(over="ignore"):  # too large for float32: the caller then takes float64
        design = with_ones(X, dtype, watch, mean)
        spread = np.zeros(design.shape[1])
        for rows in blocks(len(X), 4096):
            watch.check()
            spread += np.einsum("ij,ij->j", design[rows], design[rows])
    return design, spread


def minimise(
    objective: Objective,
    theta: Vector,
    hessian: Hessian,
    factors: dict[str, Inverse],
    limit: int,
) -> Descent:
    """`factors` holds the preconditioner, by type of float, for as long as it is fresh."""
    z, precision = objective.scores(theta), theta.dtype.name
    error, curvature = objective.errors(z)
    costs = [objective.cost(theta, z)]
    tolerance, outcome = TOLERANCE[precision], Outcome.LIMIT
    for iteration in range(limit):
        if iteration == HARD_AFTER:
            hessian = replace(hessian, effort=4)
        gradient = objective.gradient(theta, error)
        if precision not in factors:
            factors[precision] = hessian.factorise(curvature)
        step, products = hessian.newton_step(curvature, gradient, factors[precision])
        if hessian.is_stale(products):
            del factors[precision]
        shift, slope = objective.scores(step), float(gradient @ step)
        t, error, curvature = line_search(objective, theta, z, step, shift, slope)
        theta, z = theta + t * step, z + t * shift
        costs.append(objective.cost(theta, z))

        if objective.lam == 0 and (objective.sign * z).max() < -1:
            outcome = Outcome.SEPARABLE  # no mistakes are left, so doubling θ always lowers J
            break
        gain = -slope * max(t, 1) / 2
        if gain <= tolerance * costs[-1] and products < MAX_PRODUCTS:
            outcome = Outcome.CONVERGED
            break
    # A cost that has gone flat while scores still move means weights on their way to infinity.
    if objective.lam == 0 and -slope < 1e-3 * costs[-1] and np.abs(shift).max() > 0.1:
        outcome = Outcome.SEPARABLE
    return Descent(theta, np.array(costs), outcome)


def line_search(
    objective: Objective, theta: Vector, z: Vector, step: Vector, shift: Vector, slope: float
) -> tuple[float, Vector, Vector]:
    """The t at which J(θ + t·step) is nearly flat, and the errors and curvatures there.

    The scores there are z + t·shift, so a trial needs no product with X. J is convex in t, so
    Newton's method on its slope, kept inside a bracket, finds the place in two or three trials.
    """
    pull = objective.penalty * step
    pull_at_0, stiffness, shift_squared = float(pull @ theta), float(pull @ step), shift * shift
    t, low, high = 1.0, 0.0, np.inf
    for _ in range(40 if slope < 0 else 0):
        error, curvature = objective.errors(z + t * shift)
        slope_here = float(error @ shift) + pull_at_0 + t * stiffness
        if abs(slope_here) <= -0.2 * slope * len(z):
            return t, error, curvature
        low, high = (t, high) if slope_here < 0 else (low, t)
        bend = max(float(curvature @ shift_squared) + stiffness, 1e-300)
        guess = min(t - slope_here / bend, 4 * t)
        t = guess if low < guess < high else low + (min(high, 4 * t) - low) / 4
    return low, *objective.errors(z + low * shift)
