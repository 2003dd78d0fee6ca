"""Independent statements of the problem, for the tests and benchmarks to compare against."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression


def costs(theta, X, y, lam, weights=1):
    """Each class's cost, written straight from the formula."""
    z = X @ theta[:, 1:].T.astype(float) + theta[:, 0]
    loss = np.logaddexp(0, z) - (y[:, None] == np.unique(y)) * z
    return ((loss.T * weights).sum(axis=1) + lam / 2 * (theta[:, 1:] ** 2).sum(axis=1)) / len(y)


def theta_of(estimators):
    return np.array([np.r_[one.intercept_, one.coef_[0]] for one in estimators], float)


def optimum(X, y, lam, weights=None):
    """scikit-learn's answer at a tight tolerance."""
    return theta_of(
        LogisticRegression(
            C=1 / lam if lam else np.inf, solver="newton-cholesky", tol=1e-11, max_iter=500
        ).fit(X.astype(float), y == label, weights)
        for label in np.unique(y)
    )


def plain_loop(X, y, lam, solver, steps):
    """The course exercise as people write it: one class after another, in float64."""
    A = np.column_stack([np.ones(len(X)), X])

    def cost_and_gradient(theta, target):
        z, penalised = A @ theta, np.r_[0, theta[1:]]
        cost = np.sum(np.logaddexp(0, z) - target * z) + lam / 2 * penalised @ penalised
        return cost / len(A), (A.T @ (expit(z) - target) + lam * penalised) / len(A)

    rows = []
    for label in np.unique(y):
        theta, target = np.zeros(A.shape[1]), (y == label).astype(float)
        if solver == "bfgs":
            theta = minimize(
                cost_and_gradient, theta, (target,), "BFGS", jac=True, options={"maxiter": steps}
            ).x
        else:
            for _ in range(steps):
                theta -= cost_and_gradient(theta, target)[1]
        rows.append(theta)
    return np.array(rows)
