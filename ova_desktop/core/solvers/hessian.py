"""Solve H d = −∇J, the costly part of a Newton step, without building H from every sample.

    m·H = Xᵀ diag(c) X + λI,    c = h(1 − h)

Most samples are classified with confidence, so their curvature c is near 0. A few thousand rows,
drawn in proportion to their share of H and reweighted, stand in for all of them. The system is
solved by conjugate gradients, sped up by a Cholesky factor that is kept until it stops helping.
An inexact H only changes the route: the gradient is exact, so the destination is the optimum.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Matrix, Vector
from ..parallel import blocks
from ..watch import Watch

TYPICAL_CURVATURE = 0.02  # a guess at the mean of c, for use before anything is fitted
RESIDUAL = 0.2  # conjugate gradients stop once the residual has shrunk by this factor
MAX_PRODUCTS = 20


@dataclass(frozen=True)
class Hessian:
    """What all classes' Hessians share. Each method takes one class's curvatures."""

    X: Matrix
    ridge: Vector  # the diagonal term: λ, and a trace more that keeps H invertible at λ = 0
    rarity: Vector  # high for rows with ink where few others have any
    lots: Vector  # one fixed uniform number per row, so that every run picks alike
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
        return cls(X, ridge, rarity, lots, watch)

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

    def factorise(self, curvature: Vector) -> Matrix:
        """The lower Cholesky factor of an estimate of m·H."""
        from scipy.linalg import get_lapack_funcs  # slow to import

        m, n = self.X.shape
        rows, weights = self.pick(curvature, max(2 * n, 600, m // 25))
        H = np.zeros((n, n), rows.dtype)
        for block in blocks(len(rows), 2048):
            self.watch.check()
            scaled = rows[block] * np.sqrt(weights[block])[:, None]
            H += np.dot(scaled.T, scaled)
        diagonal = H.diagonal() + self.ridge
        cholesky = get_lapack_funcs("potrf", (H,))
        for margin in 10 * np.finfo(H.dtype).eps * 100.0 ** np.arange(9):  # against rounding
            np.fill_diagonal(H, diagonal * (1 + margin))
            factor, failed = cholesky(H.T, lower=True, clean=False)
            if not failed:
                break
        return np.asarray(factor)

    def newton_step(
        self, curvature: Vector, gradient: Vector, factor: Matrix
    ) -> tuple[Vector, int]:
        """The step d, by preconditioned conjugate gradients, and how many products it took."""
        from scipy.linalg import get_blas_funcs  # slow to import

        m, n = self.X.shape
        rows, weights = self.pick(curvature, max(5 * n, 2000, m // 6))
        substitute = get_blas_funcs("trsv", (factor,))

        def precondition(v: Vector) -> Vector:
            return np.asarray(substitute(factor, substitute(factor, v, lower=1), lower=1, trans=1))

        step, residual = np.zeros_like(gradient), -m * gradient
        direction = precondition(residual)
        size = first_size = residual @ direction
        products = 0
        while size > RESIDUAL**2 * first_size and products < MAX_PRODUCTS:
            self.watch.check()
            products += 1
            image = np.dot(np.dot(rows, direction) * weights, rows) + self.ridge * direction
            length = size / (direction @ image)
            step += length * direction
            residual -= length * image
            guess = precondition(residual)
            size, previous = residual @ guess, size
            direction = guess + size / previous * direction
        return step, products
