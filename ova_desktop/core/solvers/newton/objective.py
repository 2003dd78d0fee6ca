"""`core.cost`'s J and ∇J again, from scores z = Xθ that are already known, and safe in float32."""

import numpy as np

from ...arrays import Matrix, Vector
from ...cost import sigmoid


class Objective:
    def __init__(self, X: Matrix, y: Vector, lam: float, weights: Vector) -> None:
        self.X, self.weights = X, weights.astype(X.dtype)
        self.sign = (1 - 2 * y).astype(X.dtype)  # sign·z is positive for a mistake
        self.penalty = np.full(X.shape[1], lam, X.dtype)
        self.penalty[0] = 0

    def cost(self, theta: Vector, z: Vector) -> float:
        """log(1 + e^z) − y·z equals log(1 + e^(sign·z)), in which nothing cancels."""
        loss = np.maximum(self.sign * z, 0) + np.log1p(np.exp(-np.minimum(np.abs(z), 60)))
        return float(self.weights @ loss + (self.penalty * theta) @ theta / 2) / len(z)

    def derivatives(self, z: Vector) -> tuple[Vector, Vector]:
        """Each sample's error w·(h − y) and curvature w·h(1 − h), where h = sigmoid(z)."""
        miss = sigmoid(self.sign * z)  # |h − y|, without the rounding of a subtraction
        weighted = self.weights * miss
        return self.sign * weighted, weighted * (1 - miss)

    def gradient(self, theta: Vector, error: Vector) -> Vector:
        return (error.dot(self.X) + self.penalty * theta) / len(error)
