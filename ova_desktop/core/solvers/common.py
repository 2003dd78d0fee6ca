"""What the solvers take and return."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Matrix, Vector
from ..errors import InputError
from ..parallel import blocks
from ..watch import Watch

DEFAULT_ITERATIONS = {"newton": 100, "bfgs": 100, "gradient-descent": 300}
MAX_ITERATIONS = 100_000
MAX_LAMBDA = 1e12
FLAT_GRADIENT = 1e-5  # scipy's default test for BFGS, on the gradient's largest entry
SMALL_PROBLEM = 100_000  # entries of X below which float32 would save no time


@dataclass(frozen=True, kw_only=True)
class SolverOptions:
    """λ, the solver, its step limit (None for its default) and gradient descent's rate."""

    lam: float = 0.1
    solver: str = "newton"
    iterations: int | None = None
    rate: float = 1.0

    def __post_init__(self) -> None:
        if not (isinstance(self.lam, Real) and 0 <= self.lam <= MAX_LAMBDA):
            raise InputError(f"Lambda must be a number from 0 to 1e12, not {self.lam}.")
        if self.solver not in DEFAULT_ITERATIONS:
            names = ", ".join(DEFAULT_ITERATIONS)
            raise InputError(f"The solver must be one of {names}, not {self.solver!r}.")
        if not (isinstance(self.limit, Integral) and 1 <= self.limit <= MAX_ITERATIONS):
            raise InputError(
                f"Iterations must be a whole number from 1 to {MAX_ITERATIONS:,}, not {self.limit}."
            )
        if not (isinstance(self.rate, Real) and 0 < self.rate < math.inf):
            raise InputError(f"The learning rate must be a number above 0, not {self.rate}.")
        # Plain numbers, so that equal settings compare equal and can be saved.
        object.__setattr__(self, "lam", float(self.lam))
        object.__setattr__(self, "rate", float(self.rate))
        if self.iterations is not None:
            usual = self.iterations == DEFAULT_ITERATIONS[self.solver]
            object.__setattr__(self, "iterations", None if usual else int(self.iterations))

    @property
    def limit(self) -> int:
        return DEFAULT_ITERATIONS[self.solver] if self.iterations is None else self.iterations

    @property
    def has_unique_result(self) -> bool:
        """Whether the result is the same from any start, which is what makes a warm start fair."""
        return (
            self.solver == "newton" and self.lam > 0 and self.limit >= DEFAULT_ITERATIONS["newton"]
        )


class Outcome(StrEnum):
    """Why a solver stopped."""

    CONVERGED = "converged"
    LIMIT = "iteration limit"
    UNSTABLE = "unstable"
    STALLED = "stalled"
    SEPARABLE = "separable"


@dataclass(frozen=True)
class Descent:
    """One classifier's weights, and its cost at the start and after each iteration."""

    theta: Vector
    costs: Vector
    outcome: Outcome


@dataclass(frozen=True)
class Start:
    """A head start for one class. Neither part changes where Newton's method ends."""

    theta: Vector
    kept: dict[str, Any]  # the solver's own leftovers from similar fits, which it may update


# Takes y, which is true for the class, and a start or None.
Solve: TypeAlias = Callable[[Vector, Start | None], Descent]


def with_ones(X: Matrix, dtype: DTypeLike, watch: Watch, shift: Vector | float = 0.0) -> Matrix:
    """[1, X − shift], copied a block at a time so that a large copy can be cancelled."""
    design = np.empty((len(X), X.shape[1] + 1), dtype)
    for rows in blocks(len(X), 1024):
        watch.check()
        design[rows, 0] = 1
        np.subtract(X[rows], shift, out=design[rows, 1:], casting="unsafe")
    return design
