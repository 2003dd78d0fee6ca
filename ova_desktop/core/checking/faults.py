"""Name the fault in a student's cost or gradient, from its values on a few small problems.

A value at λ = 0 is the data term alone, and what λ adds to it is the penalty. Each of the two is
compared with what the right formula gives, and with what the usual slips give.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..cost import cost, gradient, sigmoid

FAULTS = {
    "intercept-penalised": "θ₀ is in the penalty. Only θ₁ onwards should be.",
    "no-penalty": "λ has no effect: the penalty is missing.",
    "penalty-scale": "The penalty has the wrong factor. It is λ/(2m) in the cost and λ/m in the "
    "gradient, and lam / 2 * m is not lam / (2 * m).",
    "not-averaged": "The data term is a sum, and lacks its 1/m.",
    "sign": "The data term, or one half of it, has the wrong sign.",
    "broadcast": "A column met a row, and numpy made a table of every pair. Give h and y, and all "
    "else that you combine, the same shape.",
    "changes-theta": "It changes the caller's theta. `temp = theta` is no copy: use theta.copy().",
    "ignores-X": "It reads a global in place of its argument X or y, or of their length m.",
    "unknown": "It is wrong, and none of the usual slips explains it.",
}


@dataclass(frozen=True, eq=False)
class Case:
    theta: Vector
    X: Matrix
    y: Vector
    lam: float

    def right(self, of_gradient: bool) -> Array:
        formula = gradient if of_gradient else cost
        return np.atleast_1d(formula(self.theta, self.X, self.y, self.lam))


def _random_case(m: int, n: int, lam: float) -> Case:
    rng = np.random.default_rng(m)
    X = np.c_[np.ones(m), rng.uniform(-1, 1, (m, n)).round(1)]
    return Case(np.r_[0.9, rng.uniform(-1, 1, n).round(1)], X, (np.arange(m) % 3 == 0) * 1, lam)


CASES = (
    Case(np.array([0.5, -1]), np.array([[1.0, 1], [1, 2], [1, -1]]), np.array([1, 0, 1]), 3.0),
    _random_case(5, 2, 1.5),
    _random_case(8, 4, 0.7),
)

Run = Callable[[Case], Array]  # the student's function, giving a flat array of the right length


def agree(actual: Array, expected: Array) -> bool:
    """Loosely enough for float32, and for an epsilon inside a logarithm."""
    return bool(np.abs(actual - expected).max() <= 2e-3 * np.abs(expected).max() + 1e-6)


def data_faults(run: Run, of_gradient: bool, *, zeroes_intercept: bool) -> list[str]:
    """`zeroes_intercept` allows for code that has set the caller's θ₀ to 0 before using it."""
    cases = [replace(case, lam=0.0) for case in CASES]
    values = [run(case) for case in cases]
    if all(agree(run(replace(c, X=c.X * -2)), v) for c, v in zip(cases, values, strict=True)):
        return ["ignores-X"]
    trials = [cases, [replace(c, theta=np.r_[0, c.theta[1:]]) for c in cases]][
        : 1 + zeroes_intercept
    ]
    for trial in trials:
        slips = [_data_terms(case, of_gradient) for case in trial]
        for index, (faults, _) in enumerate(slips[0]):
            if _all_agree(values, [each[index][1] for each in slips]):
                return faults
    sums = [len(case.y) * case.right(of_gradient) for case in cases]
    factor = _factor(values[0], sums[0])  # 1/m, with the m of some other data
    is_other_m = 0 < factor < 1 and _all_agree(values, [factor * each for each in sums])
    return ["ignores-X" if is_other_m else "unknown"]


def _data_terms(case: Case, of_gradient: bool) -> list[tuple[list[str], Array]]:
    """The right data term, and then what each slip or pair of slips makes of it."""
    X, y, m = case.X, case.y, len(case.y)
    h = sigmoid(X @ case.theta)
    if of_gradient:
        table = h[:, None] - y
        halves, tables = [], [X.T @ table.sum(axis=0) / m, X.T @ table.sum(axis=1) / m]
    else:
        ones, zeros = -y * np.log(h), -(1 - y) * np.log(1 - h)
        table = -y * np.log(h[:, None]) - (1 - y) * np.log(1 - h[:, None])
        halves, tables = [np.mean(ones - zeros), np.mean(zeros - ones)], [table.sum() / m]
    right = case.right(of_gradient)
    terms: list[tuple[list[str], Array]] = [([], right), (["sign"], -right)]
    terms += [(["sign"], half) for half in halves]
    terms += [([*faults, "not-averaged"], m * term) for faults, term in terms]
    for term in tables:
        terms += [(["broadcast"], term), (["broadcast"], term / m), (["broadcast", "sign"], -term)]
        terms += [(["broadcast", "not-averaged"], term * m)]
    return terms


def penalty_faults(run: Run, of_gradient: bool) -> list[str]:
    values = [run(case) - run(replace(case, lam=0.0)) for case in CASES]
    if all(np.abs(value).max() < 1e-9 for value in values):
        return ["no-penalty"]
    for faults, first in (([], 1), (["intercept-penalised"], 0)):
        if _all_agree(values, [_penalty(case, of_gradient, first) for case in CASES]):
            return faults
        # The factor may depend on m and λ, so θ alone is varied to see the penalty's shape.
        cases = [replace(CASES[-1], theta=np.roll(CASES[-1].theta, turn)) for turn in range(3)]
        added = [run(case) - run(replace(case, lam=0.0)) for case in cases]
        shapes = [_penalty(case, of_gradient, first) for case in cases]
        if _all_agree(added, [_factor(added[0], shapes[0]) * shape for shape in shapes]):
            return [*faults, "penalty-scale"]
    return ["unknown"]


def _penalty(case: Case, of_gradient: bool, first: int) -> Array:
    """The penalty on the weights from the `first` on."""
    theta = np.r_[np.zeros(first), case.theta[first:]]
    return case.lam / len(case.y) * (theta if of_gradient else np.array([theta @ theta / 2]))


def _factor(actual: Array, expected: Array) -> float:
    return float(actual @ expected / (expected @ expected))


def _all_agree(actual: Sequence[Array], expected: Sequence[Array]) -> bool:
    return all(map(agree, actual, expected))
