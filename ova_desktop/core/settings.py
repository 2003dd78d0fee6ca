"""Everything that decides a model, apart from its samples."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from .errors import InputError
from .features import FEATURES
from .solvers import SOLVERS

MAX_ITERATIONS = 100_000
MAX_LAMBDA = 1e12


@dataclass(frozen=True, kw_only=True)
class Settings:
    lam: float = 0.1
    solver: str = "newton"
    iterations: int | None = None  # None for the solver's usual number
    rate: float = 1.0  # gradient descent's learning rate
    features: str = "strokes"

    def __post_init__(self) -> None:
        if not (isinstance(self.lam, Real) and 0 <= self.lam <= MAX_LAMBDA):
            raise InputError(f"Lambda must be a number from 0 to 1e12, not {self.lam}.")
        if self.features not in FEATURES:
            raise InputError(f"Features must be {' or '.join(FEATURES)}, not {self.features!r}.")
        if self.solver not in SOLVERS:
            raise InputError(
                f"The solver must be one of {', '.join(SOLVERS)}, not {self.solver!r}."
            )
        if not (isinstance(self.limit, Integral) and 1 <= self.limit <= MAX_ITERATIONS):
            raise InputError(
                f"Iterations must be a whole number from 1 to {MAX_ITERATIONS:,}, not {self.limit}."
            )
        if not (isinstance(self.rate, Real) and 0 < self.rate < math.inf):
            raise InputError(f"The learning rate must be a number above 0, not {self.rate}.")
        # Plain numbers, so that equal settings compare equal and can be saved.
        is_usual = self.limit == SOLVERS[self.solver].iterations
        object.__setattr__(self, "iterations", None if is_usual else int(self.limit))
        object.__setattr__(self, "lam", float(self.lam))
        object.__setattr__(self, "rate", float(self.rate))

    @property
    def limit(self) -> int:
        return SOLVERS[self.solver].iterations if self.iterations is None else self.iterations

    @property
    def has_unique_result(self) -> bool:
        """Whether training ends at the same θ from any start, so that a head start is fair."""
        return (
            self.solver == "newton" and self.lam > 0 and self.limit >= SOLVERS["newton"].iterations
        )
