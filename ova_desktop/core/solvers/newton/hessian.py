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

from ...arrays import Matrix, Vector
from ...parallel import blocks
from ...watch import Watch
from ..common import Terms
from .design import Design

RESIDUAL = 0.25  # conjugate gradients stop once the residual has shrunk by this factor
MAX_PRODUCTS = 20
THOROUGH = 4  # the oversampling for a problem that needs float64, or many iterations

Preconditioner: TypeAlias = Callable[[Vector], Vector]  # multiplies by roughly (m·H)⁻¹


@dataclass(frozen=True)
class Hessian:
    """What all classes' Hessians share. Each method takes one class's curvatures."""

    design: Design
    ridge: Vector  # the diagonal term: λ, and a trace more that keeps H invertible at λ = 0
    watch: Watch
    oversampling: int  # multiplies the number of rows that are picked

    @classmethod
    def of(cls, design: Design, terms: Terms) -> "Hessian":
        ridge = np.where(design.spread > 0, 1e-14 * design.spread, 1)
        ridge[1:] += terms.lam
        dtype = design.X.dtype
        return cls(design, ridge.astype(dtype), terms.watch, THOROUGH if dtype == np.float64 else 1)

    def pick(self, curvature: Vector, count: int) -> tuple[Matrix, Vector]:
        """About `count` rows, each with its curvature divided by its chance of being picked."""
        X, leverage, count = self.design.X, self.design.leverage, count * self.oversampling
        if count >= len(X):
            return X, curvature
        share = curvature * leverage
        certain = share.sum() / count  # rows with at least this share are always picked
        for _ in range(2):
            certain = np.minimum(share, certain).sum() / count
        rows = (share > certain * self.design.draws).nonzero()[0]
        return X.take(rows, 0), np.maximum(share[rows], certain) / leverage[rows]

    def factorise(self, curvature: Vector) -> Preconditioner:
        m, n = self.design.X.shape
        rows, weights = self.pick(curvature, max(2 * n, 600, m // 25))

        def product(block: slice) -> Matrix:
            self.watch.check()
            scaled = rows[block] * np.sqrt(weights[block])[:, None]
            return np.dot(scaled.T, scaled)

        return _inverse(reduce(np.add, map(product, blocks(len(rows), 2048))), self.ridge)

    def newton_step(
        self, curvature: Vector, gradient: Vector, inverse: Preconditioner
    ) -> tuple[Vector, int]:
        """The step d, by preconditioned conjugate gradients, and how many products it took."""
        m, n = self.design.X.shape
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


def _inverse(matrix: Matrix, ridge: Vector) -> Preconditioner:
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
