"""The cost that every solver minimises, for one classifier, and its derivatives.

    J(θ) = (1/m) Σ wᵢ [log(1 + e^zᵢ) − yᵢ zᵢ] + (λ/2m) Σ_{j≥1} θⱼ²,    z = Xθ

    ∂J/∂θⱼ = (1/m) Σ wᵢ (hᵢ − yᵢ) xᵢⱼ + (λ/m) θⱼ,    h = sigmoid(z),    without λθⱼ for j = 0

The bracket in J is the course's −y log(h) − (1 − y) log(1 − h), in a form that never meets log(0).

X is (m, n + 1) with a leading column of ones, y is 1 for the class and 0 for the rest, and the
sample weights w are 1 unless given. The intercept θ₀ is not penalised. The scores z are an
argument because they are the expensive part, and a solver has them at hand.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Array, Matrix, Vector


def sigmoid(z: Array) -> Array:
    """1 / (1 + e^−z). The exponent is capped where the result is 0 for every purpose."""
    return 1 / (1 + np.exp(np.minimum(-z, 60)))


def softplus(z: Array) -> Array:
    """log(1 + e^z), which stays finite where the course's −log(1 − sigmoid(z)) would not."""
    return np.maximum(z, 0) + np.log1p(np.exp(-np.minimum(np.abs(z), 60)))


@dataclass(frozen=True)
class Objective:
    """One yes-or-no problem. All its arrays have the same floating-point type."""

    X: Matrix
    y: Vector
    lam: float
    weights: Vector

    @cached_property
    def sign(self) -> Vector:
        """−1 where y is 1 and +1 where y is 0, so that sign·z is positive for a mistake."""
        return 1 - 2 * self.y

    @cached_property
    def penalty(self) -> Vector:
        """λ for each weight, and 0 for the intercept."""
        penalty = np.full(self.X.shape[1], self.lam, self.X.dtype)
        penalty[0] = 0
        return penalty

    def scores(self, theta: Vector) -> Vector:
        """z = Xθ. (np.dot always lets other threads run; the @ operator only for long results.)"""
        return np.dot(self.X, theta)

    def cost(self, theta: Vector, z: Vector) -> float:
        """J(θ), using log(1 + e^z) − y·z = log(1 + e^(sign·z)), in which nothing cancels."""
        loss = self.weights @ softplus(self.sign * z)
        return float(loss + (self.penalty * theta) @ theta / 2) / len(z)

    def errors(self, z: Vector) -> tuple[Vector, Vector]:
        """Each sample's error w·(h − y) and curvature w·h(1 − h), where h = sigmoid(z)."""
        miss = sigmoid(self.sign * z)  # |h − y|, without the rounding of a subtraction
        weighted = self.weights * miss
        return self.sign * weighted, weighted * (1 - miss)

    def gradient(self, theta: Vector, error: Vector) -> Vector:
        """∇J = (1/m) [Xᵀ(h − y) + λθ], with θ₀ left out of the second term."""
        return (np.dot(error, self.X) + self.penalty * theta) / len(error)

    def evaluate(self, theta: Vector) -> tuple[float, Vector]:
        """J(θ) and ∇J(θ)."""
        z = self.scores(theta)
        return self.cost(theta, z), self.gradient(theta, self.errors(z)[0])
