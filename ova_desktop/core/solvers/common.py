"""What the solvers take and return."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Matrix, Vector
from ..parallel import blocks
from ..watch import Watch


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
    STALLED = "stalled"
    SEPARABLE = "separable"


class Descent(NamedTuple):
    """One classifier's weights, and its cost at the start and after each iteration."""

    theta: Vector
    costs: Vector
    outcome: Outcome


Minimise: TypeAlias = Callable[[Vector], Descent]  # takes y, which is true for the one class


def with_ones(X: Matrix, dtype: DTypeLike, watch: Watch, shift: Vector | float = 0.0) -> Matrix:
    """[1, X − shift], copied a block at a time so that a large copy can be cancelled."""
    design = np.empty((len(X), X.shape[1] + 1), dtype)
    for rows in blocks(len(X), 1024):
        watch.check()
        design[rows, 0] = 1
        np.subtract(X[rows], shift, out=design[rows, 1:], casting="unsafe")
    return design
