"""What the solvers take and return."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Matrix, Vector
from ..parallel import blocks
from ..watch import Watch

# All of the first 50, and then ever fewer: 200 cover the longest run that is allowed.
KEPT_ITERATIONS = frozenset([*range(50), *np.geomspace(50, 100_000, 150).astype(int).tolist()])


@dataclass(frozen=True)
class Terms:
    """What is the same for every class of one fit."""

    weights: Vector
    lam: float
    iterations: int
    rate: float
    watch: Watch


class Outcome(StrEnum):
    """Why a solver stopped."""

    CONVERGED = "converged"
    LIMIT = "iteration limit"
    UNSTABLE = "unstable"
    DIVERGED = "diverged"
    STALLED = "stalled"
    SEPARABLE = "separable"


class Descent:
    """One classifier's way down: every cost, and θ at enough of the iterations to replay it."""

    def __init__(self, theta: Vector, cost: float) -> None:
        self.theta, self.costs, self.path = theta, [cost], {0: theta}
        self.outcome = Outcome.LIMIT

    def step_to(self, theta: Vector, cost: float) -> None:
        self.theta = theta
        self.costs.append(cost)
        if len(self.costs) - 1 in KEPT_ITERATIONS:
            self.path[len(self.costs) - 1] = theta


Minimise: TypeAlias = Callable[[Vector], Descent]  # takes y, which is true for the one class


def with_ones(X: Matrix, dtype: DTypeLike, watch: Watch, shift: Vector | float = 0.0) -> Matrix:
    """[1, X − shift], copied a block at a time so that a large copy can be cancelled."""
    design = np.empty((len(X), X.shape[1] + 1), dtype)
    for rows in blocks(len(X), 1024):
        watch.check()
        design[rows, 0] = 1
        np.subtract(X[rows], shift, out=design[rows, 1:], casting="unsafe")
    return design
