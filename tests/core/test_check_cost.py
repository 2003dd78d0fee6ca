"""Solutions as students write them, right and wrong."""

import math
from itertools import combinations

import numpy as np
import pytest
from scipy.special import expit, log_expit, xlogy

from ova_desktop import check_cost


def flat(theta, X, y, lam):
    m, h = len(y), expit(X @ theta)
    J = (-y @ np.log(h) - (1 - y) @ np.log(1 - h)) / m + lam / (2 * m) * theta[1:] @ theta[1:]
    return J, X.T @ (h - y) / m + lam / m * np.r_[0, theta[1:]]


def columns(theta, X, y, lam):
    m, h = y.shape[0], 1 / (1 + np.exp(-X.dot(theta)))
    J = 1 / m * (-y.T @ np.log(h) - (1 - y).T @ np.log(1 - h)) + lam / 2 / m * (
        theta[1:].T @ theta[1:]
    )
    return J, 1 / m * X.T @ (h - y) + lam / m * np.vstack([[0], theta[1:]])


def flat_theta_and_column_y(theta, X, y, lam):
    h = expit(X @ theta.reshape(-1, 1))
    J = np.mean(-y * np.log(h + 1e-7) - (1 - y) * np.log(1 - h + 1e-7))
    grad = (X.T @ (h - y)).flatten() / len(X)
    grad[1:] += lam * theta[1:] / len(X)
    return [J + lam * np.sum(theta[1:] ** 2) / (2 * len(X)), grad]


def matrices(theta, X, y, lam):
    theta, X, y = np.matrix(theta), np.matrix(X), np.matrix(y)
    first = np.multiply(-y, np.log(expit(X * theta.T)))
    second = np.multiply(1 - y, np.log(1 - expit(X * theta.T)))
    return np.sum(first - second) / len(X) + lam / (2 * len(X)) * np.sum(np.power(theta[:, 1:], 2))


def loops(theta, X, y, lam):
    J, grad = 0.0, [0.0] * len(theta)
    for row, label in zip(X, y, strict=True):
        h = 1 / (1 + math.exp(-sum(a * b for a, b in zip(row, theta, strict=True))))
        J -= math.log(h if label else 1 - h)
        grad = [g + (h - label) * x for g, x in zip(grad, row, strict=True)]
    J += lam / 2 * sum(t * t for t in theta[1:])
    return J / len(y), [(g + (j > 0) * lam * theta[j]) / len(y) for j, g in enumerate(grad)]


def single_precision(theta, X, y, lam):
    z = (X @ theta).astype(np.float32)
    return (
        round(float(-log_expit((2 * y - 1) * z).mean()), 6)
        + lam * (theta[1:] ** 2).sum() / 2 / y.size
    )


def on_a_copy(theta, X, y, lam):
    h, rest = expit(X @ theta), theta.copy()
    rest[0] = 0
    return (lam * np.linalg.norm(rest) ** 2 / 2 - sum(xlogy(y, h) + xlogy(1 - y, 1 - h))) / len(h)


def in_a_comprehension(theta, X, y, lam):
    losses = [
        np.logaddexp(0, X[i] @ theta) - y[i] * (X[i] @ theta)
        for i in range(3, -1, -1)
        if i < len(y)
    ]
    losses += [np.logaddexp(0, X[i] @ theta) - y[i] * (X[i] @ theta) for i in range(4, len(y))]
    return np.mean(losses) + lam / (2 * len(losses)) * sum(theta[1:] ** 2)


@pytest.mark.parametrize(
    "cost",
    [
        flat,
        columns,
        flat_theta_and_column_y,
        matrices,
        loops,
        single_precision,
        on_a_copy,
        in_a_comprehension,
    ],
)
def test_right_code_passes_in_any_style(cost):
    report = check_cost(cost)
    assert (report.ok, report.faults, "wrong" in str(report)) == (True, (), False)


def test_log_of_zero_gets_advice_and_is_no_failure():
    assert ("log(0)" in str(check_cost(flat)), check_cost(flat).ok) == (True, True)
    assert "log(0)" not in str(check_cost(single_precision))


def solution(*slips, shape=(-1,)):
    def cost(theta, X, y, lam):
        m, h = len(y), expit(X @ theta.reshape(shape))
        y = y.reshape(shape)
        if "broadcast" in slips:
            h, y = h.reshape(-1, 1), y.ravel()
        loss = np.sum(-y * np.log(h) - (1 - y) * np.log(1 - h)) / (
            1 if "not-averaged" in slips else m
        )
        penalised = theta.ravel()[0 if "intercept-penalised" in slips else 1 :]
        factor = lam / 2 * m if "penalty-scale" in slips else lam / (2 * m)
        J = (-loss if "sign" in slips else loss) + (
            "no-penalty" not in slips
        ) * factor * penalised @ penalised
        if "changes-theta" in slips:
            theta[0] = 0
        return J

    return cost


SLIPS = [
    "intercept-penalised",
    "no-penalty",
    "penalty-scale",
    "not-averaged",
    "sign",
    "broadcast",
    "changes-theta",
]
HIDDEN = [{"no-penalty", "penalty-scale"}, {"no-penalty", "intercept-penalised"}]


@pytest.mark.parametrize("shape", [(-1,), (-1, 1)])
@pytest.mark.parametrize(
    "slips",
    [each for n in (1, 2) for each in combinations(SLIPS, n) if set(each) not in HIDDEN],
    ids="+".join,
)
def test_each_fault_is_named_also_two_at_once(slips, shape):
    report = check_cost(solution(*slips, shape=shape))
    assert (set(report.faults), report.ok, report.wrong) == (set(slips), False, ("cost",))


@pytest.mark.parametrize(
    ("gradient", "fault"),
    [
        (lambda t, X, y, lam: (X.T @ (expit(X @ t) - y) + lam * t) / len(y), "intercept-penalised"),
        (lambda t, X, y, lam: X.T @ (expit(X @ t) - y) / len(y), "no-penalty"),
        (
            lambda t, X, y, lam: X.T @ (expit(X @ t) - y) / len(y) + lam * np.r_[0, t[1:]],
            "penalty-scale",
        ),
        (lambda t, X, y, lam: (X.T @ (y - expit(X @ t)) + lam * np.r_[0, t[1:]]) / len(y), "sign"),
        (
            lambda t, X, y, lam: X.T @ (expit(X @ t).reshape(-1, 1) - y.ravel()) / len(y),
            "broadcast",
        ),
        (lambda t, X, y, lam: (X.T @ (X @ t - y) + lam * np.r_[0, t[1:]]) / len(y), "unknown"),
    ],
)
def test_a_wrong_gradient_is_told_from_a_wrong_cost(gradient, fault):
    report = check_cost(solution(), gradient)
    assert (report.faults, report.wrong) == ((fault,), ("gradient",))
    assert str(report).startswith("The cost is right.\nThe gradient is wrong.")


def test_a_global_in_place_of_an_argument_is_found():
    everything, count = np.ones((5000, 401)), 5000

    def reads_other_X(theta, X, y, lam):
        return flat(theta, everything, y, lam)[0]

    def reads_other_m(theta, X, y, lam):
        return flat(theta, X, y, 0)[0] * len(y) / count + lam / (2 * len(y)) * sum(theta[1:] ** 2)

    assert check_cost(reads_other_X).faults == check_cost(reads_other_m).faults == ("ignores-X",)


def test_a_report_shows_a_tiny_case_and_an_exception_its_line():
    text = str(check_cost(solution("no-penalty")))
    expected, actual = (
        flat(np.array([0.5, -1]), np.c_[[1, 1, 1], [1, 2, -1]], np.array([1, 0, 1]), lam)[0]
        for lam in (3, 0)
    )
    assert f"expected {expected:.6g}, but got {actual:.6g}" in text

    def misspelt(theta, X, y, lam):
        return np.sigmoid(X @ theta) - y

    report = check_cost(misspelt)
    assert not report.ok
    assert f"line {misspelt.__code__.co_firstlineno + 1}: return np.sigmoid" in str(report)
    assert "returned nothing" in str(check_cost(lambda *arguments: None))
