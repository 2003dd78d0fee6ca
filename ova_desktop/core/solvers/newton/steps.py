"""Newton's method, run to the optimum: θ ← θ + t·d, where H d = −∇J and t minimises J along d."""

from dataclasses import replace

import numpy as np

from ...arrays import Vector
from ..common import Descent, Outcome, Terms
from .design import Design
from .hessian import MAX_PRODUCTS, THOROUGH, Hessian, Preconditioner
from .objective import Objective

# Stop after a step that gains less than this share of the cost. The next would gain far less.
TOLERANCE = {"float32": 2e-6, "float64": 1e-12}
HARD_AFTER = 15  # iterations after which the Hessian is estimated from more rows
STALE_AFTER = 5  # products in one step, after which a new preconditioner pays for itself


def newton(
    design: Design, y: Vector, terms: Terms, start: Vector, preconditioner: Preconditioner | None
) -> tuple[Descent, Preconditioner | None]:
    """Descend from `start`. Also returns the last preconditioner, which suits a similar fit."""
    X, theta = design.X, design.centred(start)
    objective, hessian = Objective(X, y, terms.lam, terms.weights), Hessian.of(design, terms)
    z = X.dot(theta)
    error, curvature = objective.derivatives(z)
    descent = Descent(start, objective.cost(theta, z))
    costs = descent.costs
    for iteration in range(terms.iterations):
        if iteration == HARD_AFTER:
            hessian = replace(hessian, oversampling=THOROUGH)
        gradient = objective.gradient(theta, error)
        preconditioner = preconditioner or hessian.factorise(curvature)
        step, products = hessian.newton_step(curvature, gradient, preconditioner)
        if products >= STALE_AFTER:
            preconditioner = None
        shift, slope = X.dot(step), float(gradient @ step)
        t, error, curvature = line_search(objective, theta, z, step, shift, slope)
        theta, z = theta + t * step, z + t * shift
        descent.step_to(design.uncentred(theta), objective.cost(theta, z))

        if terms.lam == 0 and (objective.sign * z).max() < -1:
            descent.outcome = Outcome.SEPARABLE  # with no mistakes, doubling θ always lowers J
            break
        gain = -slope * max(t, 1) / 2
        if gain <= TOLERANCE[X.dtype.name] * costs[-1] and products < MAX_PRODUCTS:
            descent.outcome = Outcome.CONVERGED
            break
    # A cost that has gone flat while scores still move means weights on their way to infinity.
    if terms.lam == 0 and -slope < 1e-3 * costs[-1] and np.abs(shift).max() > 0.1:
        descent.outcome = Outcome.SEPARABLE
    return descent, preconditioner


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
        error, curvature = objective.derivatives(z + t * shift)
        slope_here = float(error @ shift) + pull_at_0 + t * stiffness
        if abs(slope_here) <= -0.2 * slope * len(z):
            return t, error, curvature
        low, high = (t, high) if slope_here < 0 else (low, t)
        bend = max(float(curvature @ shift_squared) + stiffness, 1e-300)
        guess = min(t - slope_here / bend, 4 * t)
        t = guess if low < guess < high else low + (min(high, 4 * t) - low) / 4
    return low, *objective.derivatives(z + low * shift)
