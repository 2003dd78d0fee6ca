"""Regularised logistic regression for one yes-or-no question, as the course writes it.

    J(θ) = (1/m) Σ [−y log(h) − (1 − y) log(1 − h)] + (λ/2m) Σ_{j≥1} θⱼ²,    h = sigmoid(Xθ)

X is (m, n + 1) with a leading column of ones, y is (m,) with 1 for yes and 0 for no, and theta is
(n + 1,). The intercept θ₀ is not penalised. `weights`, which the course does not have, lets some
samples count for more than others.
"""

import numpy as np

from .arrays import Array, Matrix, Vector


def sigmoid(z: Array) -> Array:
    """1 / (1 + e^−z). The exponent is capped where the result is 0 for every purpose."""
    return 1 / (1 + np.exp(np.minimum(-z, 60)))


def cost(theta: Vector, X: Matrix, y: Vector, lam: float, weights: Vector | float = 1) -> float:
    m = len(y)
    z = X.dot(theta)
    loss = np.logaddexp(0, z) - y * z  # the bracket in J, in a form that never meets log(0)
    return float(np.sum(weights * loss) / m + lam / (2 * m) * np.sum(theta[1:] ** 2))


def gradient(
    theta: Vector, X: Matrix, y: Vector, lam: float, weights: Vector | float = 1
) -> Vector:
    """∂J/∂θⱼ = (1/m) Σ (h − y) xⱼ + (λ/m) θⱼ, without the last term for j = 0."""
    m = len(y)
    h = sigmoid(X.dot(theta))
    grad = X.T.dot(weights * (h - y)) / m
    grad[1:] += lam / m * theta[1:]
    return grad
