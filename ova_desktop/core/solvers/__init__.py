"""The ways to minimise the cost in `core.cost`."""

from collections.abc import Callable
from dataclasses import dataclass

from ..arrays import Matrix
from . import bfgs, gradient_descent, newton
from .common import Minimise, Terms


@dataclass(frozen=True)
class Solver:
    title: str
    iterations: int  # its usual limit
    prepare: Callable[[Matrix, Terms], Minimise]  # does, once, the work that all classes share


SOLVERS = {
    "newton": Solver("Newton", 100, newton.prepare),
    "bfgs": Solver("BFGS", 100, bfgs.prepare),
    "gradient-descent": Solver("Gradient descent", 300, gradient_descent.prepare),
}
