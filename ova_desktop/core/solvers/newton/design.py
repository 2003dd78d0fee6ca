"""The samples in the form in which Newton's method is quickest."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Matrix, Vector
from ...parallel import blocks
from ...watch import Watch
from ..common import with_ones

TYPICAL_CURVATURE = 0.02  # a guess at the mean of h(1 − h), for use before anything is fitted
FLOAT32_CONDITION = 1e10  # Σx²/λ up to which float32's rounding stays below the tolerance
SMALL = 100_000  # entries of X below which float32 would save no time


@dataclass(frozen=True, eq=False)
class Design:
    """Centring the columns changes only the intercept, and conditions the Hessian far better."""

    X: Matrix  # [1, samples − mean], in float32 where that is exact enough
    mean: Vector
    spread: Vector  # each column's sum of squares
    leverage: Vector  # high for a row that has ink where few others have any
    draws: Vector  # a fixed random number from 0 to 1 for each row, so that every run picks alike

    @classmethod
    def of(cls, samples: Matrix, lam: float, watch: Watch) -> "Design":
        some = samples[:: max(1, len(samples) // 500)]
        mean = some[0] + (some - some[0]).mean(axis=0)  # exact for a constant column
        X, spread = _centred(samples, mean, np.float32, watch)
        if samples.size < SMALL or not _float32_will_do(spread, lam):
            del X
            X, spread = _centred(samples, mean, np.float64, watch)
        scale = (1 / (TYPICAL_CURVATURE * spread + lam + (spread == 0))).astype(X.dtype)
        leverage = np.empty(len(X), X.dtype)
        for rows in blocks(len(X), 512):
            watch.check()
            leverage[rows] = np.square(X[rows]).dot(scale)
        draws = np.random.default_rng(0).random(len(X)).astype(X.dtype)
        return cls(X, mean, spread, leverage, draws)

    def suits(self, lam: float) -> bool:
        return self.X.dtype == np.float64 or _float32_will_do(self.spread, lam)

    def centred(self, theta: Vector) -> Vector:
        """The θ that gives, on `X`, the scores that `theta` gives on the original samples."""
        return np.r_[theta[0] + theta[1:] @ self.mean, theta[1:]].astype(self.X.dtype)

    def uncentred(self, theta: Vector) -> Vector:
        theta = theta.astype(float)
        theta[0] -= theta[1:] @ self.mean
        return theta


def _float32_will_do(spread: Vector, lam: float) -> bool:
    return bool(spread.sum() < FLOAT32_CONDITION * lam)


@np.errstate(over="ignore")  # too large for float32: the caller then takes float64
def _centred(samples: Matrix, mean: Vector, dtype: type, watch: Watch) -> tuple[Matrix, Vector]:
    X = with_ones(samples, dtype, watch, mean)
    spread = np.zeros(X.shape[1])
    for rows in blocks(len(X), 4096):
        watch.check()
        spread += np.einsum("ij,ij->j", X[rows], X[rows])
    return X, spread
