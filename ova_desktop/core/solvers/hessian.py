"""Solve H d = −∇J, the costly part of a Newton step, without building H from every sample.

    m·H = Xᵀ diag(c) X + λI,    c = h(1 − h)

Most samples are classified with confidence, so their curvature c is near 0. A few thousand rows,
drawn in proportion to their share of H and reweighted, stand in for all of them. The system is
solved by conjugate gradients, sped up by a Cholesky factor that is kept until it stops helping.
An inexact H only changes the route: the gradient is exact, so the destination is the optimum.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

import numpy as np

from ..arrays import Matrix, Vector
from ..parallel import blocks
from ..watch import Watch

TYPICAL_CURVATURE = 0.02  # a guess at the mean of c, for use before anything is fitted
RESIDUAL = 0.25  # conjugate gradients stop once the residual has shrunk by this factor
MAX_PRODUCTS = 20

Inverse: TypeAlias = Callable[[Vector], Vector]


@dataclass(frozen=True)
class Hessian:
    """What all classes' Hessians share. Each method takes one class's curvatures."""

    X: Matrix
    lam: float
    ridge: Vector  # the diagonal term: λ, and a trace more that keeps H invertible at λ = 0
    rarity: Vector  # high for rows with ink where few others have any
    lots: Vector  # one fixed uniform number per row, so that every run picks alike
    gram: Matrix | None  # XXᵀ, if there are few enough samples for that to be the quicker way
    watch: Watch
    effort: int = 1  # multiplies the number of rows that are picked

    @classmethod
    def of(cls, X: Matrix, spread: Vector, penalty: Vector, watch: Watch) -> "Hessian":
        """`spread` is each column's sum of squares."""
        ridge = np.where(spread > 0, penalty + 1e-14 * spread, penalty + 1).astype(X.dtype)
        scale = (1 / (TYPICAL_CURVATURE * spread + ridge)).astype(X.dtype)
        rarity = np.empty(len(X), X.dtype)
        for rows in blocks(len(X), 512):
            watch.check()
            rarity[rows] = np.dot(np.square(X[rows]), scale)
        lots = np.random.default_rng(0).random(len(X)).astype(X.dtype)
        lam = float(penalty[-1])
        few = len(X) <= min(1.5 * X.shape[1], 2000) and spread.sum() < 1e7 * lam
        return cls(X, lam, ridge, rarity, lots, np.dot(X, X.T) if few else None, watch)

    def is_stale(self, products: int) -> bool:
        """Whether a step took so many products that a new factor would pay for itself."""
        return products >= (5 if self.gram is None else 3)

    def pick(self, curvature: Vector, count: int) -> tuple[Matrix, Vector]:
        """About `count` rows, each with its curvature divided by its chance of being picked."""
        count *= self.effort
        if count >= len(self.X):
            return self.X, curvature
        share = curvature * self.rarity
        certain = share.sum() / count  # rows with at least this share are always picked
        for _ in range(2):
            certain = np.minimum(share, certain).sum() / count
        rows = (share > certain * self.lots).nonzero()[0]
        return self.X.take(rows, 0), np.maximum(share[rows], certain) / self.rarity[rows]

    def factorise(self, curvature: Vector) -> Inverse:
        """A quick stand-in for multiplying by the inverse of m·H."""
        if self.gram is not None:
            return self._factorise_by_sample(curvature, self.gram)
        m, n = self.X.shape
        rows, weights = self.pick(curvature, max(2 * n, 600, m // 25))

        def product(block: slice) -> Matrix:
            self.watch.check()
            scaled = rows[block] * np.sqrt(weights[block])[:, None]
            return np.dot(scaled.T, scaled)

        return _inverse(reduce(np.add, map(product, blocks(len(rows), 2048))), self.ridge)

    def _factorise_by_sample(self, curvature: Vector, gram: Matrix) -> Inverse:
        """With few samples, Woodbury's identity leaves a smaller matrix to factorise:

        (λI + Aᵀ diag(c) A)⁻¹ = [I − Aᵀ (AAᵀ + λ/c)⁻¹ A] / λ,   A the rows that have curvature.
        """
        share = curvature * gram.diagonal()
        picked = (share >= min(self.lam, share.max())).nonzero()[0]
        A = self.X.take(picked, 0)
        inner = _inverse(gram.take(picked, 0).take(picked, 1), self.lam / curvature[picked])
        return lambda v: (v - inner(A @ v) @ A) / self.lam

    def newton_step(
        self, curvature: Vector, gradient: Vector, inverse: Inverse
    ) -> tuple[Vector, int]:
        """The step d, by preconditioned conjugate gradients, and how many products it took."""
        m, n = self.X.shape
        rows, weights = self.pick(curvature, max(4 * n, 2000, m // 6))
        step, residual = np.zeros_like(gradient), -m * gradient
        direction = inverse(residual)
        size = first_size = residual @ direction
        products = 0
        while size > RESIDUAL**2 * first_size and products < MAX_PRODUCTS:
            self.watch.check()
            products += 1
            image = np.dot(np.dot(rows, direction) * weights, rows) + self.ridge * direction
            length = size / (direction @ image)
            step += length * direction
            residual -= length * image
            guess = inverse(residual)
            size, previous = residual @ guess, size
            direction = guess + size / previous * direction
        return step, products


def _inverse(matrix: Matrix, ridge: Vector) -> Inverse:
    """v ↦ (matrix + diag(ridge))⁻¹ v, by Cholesky's factorisation. `matrix` is overwritten."""
    from scipy.linalg import get_blas_funcs, get_lapack_funcs  # slow to import

    cholesky, solve = get_lapack_funcs("potrf", (matrix,)), get_blas_funcs("trsv", (matrix,))
    diagonal = matrix.diagonal() + ridge
    for margin in 10 * np.finfo(matrix.dtype).eps * 100.0 ** np.arange(9):  # against rounding
        np.fill_diagonal(matrix, diagonal * (1 + margin))
        factor, failed = cholesky(matrix.T, lower=True, clean=False)
        if not failed:
            break
    return lambda v: solve(factor, solve(factor, v, lower=1), lower=1, trans=1)
