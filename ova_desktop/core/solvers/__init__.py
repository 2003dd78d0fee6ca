"""The ways to minimise the cost in `core.cost`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..arrays import Matrix
from . import gradient_descent, newton, scipy_methods
from .common import Minimise, Terms


@dataclass(frozen=True)
class Solver:
    title: str
    iterations: int  # its usual limit
    prepare: Callable[[Matrix, Terms], Minimise]  # does, once, the work that all classes share


SOLVERS = {
    "newton": Solver("Newton", 100, newton.prepare),
    "bfgs": Solver("BFGS", 100, partial(scipy_methods.prepare, method="BFGS")),
    "cg": Solver("Conjugate gradients", 50, partial(scipy_methods.prepare, method="CG")),
    "gradient-descent": Solver("Gradient descent", 300, gradient_descent.prepare),
}
