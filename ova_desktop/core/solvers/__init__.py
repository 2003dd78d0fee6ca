"""Three ways to minimise the one cost in `core.cost`."""

from collections.abc import Callable

from ..arrays import Matrix, Vector
from ..watch import Watch
from . import bfgs, gradient_descent, newton
from .common import Descent, Outcome, Solve, SolverOptions, Start

# Each entry does the work that all classes share, and returns the function that fits one class.
SOLVERS: dict[str, Callable[[Matrix, Vector, SolverOptions, Watch], Solve]] = {
    "newton": newton.prepare,
    "bfgs": bfgs.prepare,
    "gradient-descent": gradient_descent.prepare,
}

__all__ = ["SOLVERS", "Descent", "Outcome", "Solve", "SolverOptions", "Start"]
