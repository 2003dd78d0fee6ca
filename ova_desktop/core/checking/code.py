"""Run a student's cost and gradient on small problems, and report on them."""

import dis
import inspect
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import InputError
from .faults import CASES, FAULTS, Case, agree, data_faults, penalty_faults

FLAT, COLUMN, ROW = (-1,), (-1, 1), (1, -1)
SHAPES = ((FLAT, FLAT), (COLUMN, COLUMN), (FLAT, COLUMN), (COLUMN, FLAT), (ROW, COLUMN))  # θ, y
LOG_OF_ZERO = (
    "Advice: for a very confident score, h rounds to 0 or 1 and your cost meets log(0). A "
    "minimiser can stumble on that. np.logaddexp(0, z) - y * z is the same loss, and stays finite."
)


@dataclass(frozen=True, repr=False)
class Report:
    """`print` it for the explanation. `faults` are keys of FAULTS, and `wrong` says where."""

    faults: tuple[str, ...]
    wrong: tuple[str, ...]  # "cost", "gradient", both or neither
    text: str

    @property
    def ok(self) -> bool:
        return not self.faults

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__  # a notebook shows this for the last value of a cell


def check_cost(cost: Callable[..., Any], gradient: Callable[..., Any] | None = None) -> Report:
    """Check `cost(theta, X, y, lam)`, which returns J or (J, gradient), and a `gradient` like it.

    X has its column of ones, and y holds 0s and 1s. theta and y are passed flat or as columns,
    whichever the code expects.
    """
    if not callable(cost) or not (gradient is None or callable(gradient)):
        raise InputError("Pass the functions themselves, as in check_cost(cost, gradient).")
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        found = {"cost": _examine(cost, of_gradient=False)}
        if gradient or found["cost"].returns_pair:
            found["gradient"] = _examine(gradient or cost, of_gradient=True)
        meets_log_of_zero = not found["cost"].faults and found["cost"].meets_log_of_zero()

    lines = []
    for name, trial in found.items():
        lines.append(f"The {name} is {'wrong' if trial.faults else 'right'}.")
        lines += [f"  {fault}: {FAULTS[fault]}" for fault in trial.faults if not trial.crash]
        lines += [f"  {line}" for line in trial.crash or trial.example]
    lines += ["No gradient was given, so none was checked."] * ("gradient" not in found)
    lines += [LOG_OF_ZERO] * meets_log_of_zero
    faults = dict.fromkeys(fault for trial in found.values() for fault in trial.faults)
    wrong = tuple(name for name, trial in found.items() if trial.faults)
    return Report(tuple(faults), wrong, "\n".join(lines))


class _WrongShape(Exception):
    pass


@dataclass
class _Trial:
    """One function, called with θ and y in one pair of shapes, and what that showed."""

    function: Callable[..., Any]
    of_gradient: bool
    shapes: tuple[tuple[int, ...], tuple[int, ...]]
    faults: list[str] = field(default_factory=list)
    example: list[str] = field(default_factory=list)
    crash: list[str] = field(default_factory=list)
    returns_pair: bool = False
    changes_theta: bool = False

    def run(self, case: Case) -> Array:
        theta, y = case.theta.reshape(self.shapes[0]).copy(), case.y.reshape(self.shapes[1]).copy()
        result = self.function(theta, case.X.copy(), y, case.lam)
        self.changes_theta |= not np.array_equal(theta.ravel(), case.theta)
        if isinstance(result, tuple | list) and len(result) == 2 and np.size(result[1]) > 1:
            self.returns_pair, result = True, result[self.of_gradient]
        if result is None:
            raise _WrongShape(None)
        value = np.asarray(result, float)
        if value.size != case.right(self.of_gradient).size:
            raise _WrongShape(value.shape)
        return value.ravel()

    def examine(self) -> "_Trial":
        try:
            self.run(CASES[-1])
            faults = ["changes-theta"] * self.changes_theta
            faults += data_faults(self.run, self.of_gradient, zeroes_intercept=self.changes_theta)
            self.faults = list(dict.fromkeys(faults + penalty_faults(self.run, self.of_gradient)))
            self.example = self._example() if self.faults else []
        except _WrongShape as error:
            (shape,) = error.args
            is_table = shape is not None and len(shape) == 2 and min(shape) > 1
            self.faults = ["broadcast" if is_table else "unknown"]
            wanted = "one number for each θ" if self.of_gradient else "one number"
            got = "nothing" if shape is None else f"an array shaped {shape}"
            self.example = [f"It returned {got}, and not {wanted}."]
        except Exception as error:  # it is the student's, and may be of any kind
            self.faults, self.crash = ["unknown"], _where(error)
        if "unknown" in self.faults and _ignores_an_argument(self.function):
            self.faults, self.example, self.crash = ["ignores-X"], self.crash or self.example, []
        return self

    def meets_log_of_zero(self) -> bool:
        try:
            return not np.isfinite(self.run(replace(CASES[0], theta=CASES[0].theta * 200))).all()
        except (ArithmeticError, ValueError):  # as math.log raises
            return True

    def _example(self) -> list[str]:
        for case in CASES:
            expected, actual = case.right(self.of_gradient), self.run(case)
            if not agree(actual, expected):
                return [
                    f"For theta = {case.theta.tolist()}, X = {case.X.tolist()}, "
                    f"y = {case.y.tolist()} and lam = {case.lam:g},",
                    f"expected {_numbers(expected)}, but got {_numbers(actual)}.",
                ]
        return []


def _examine(function: Callable[..., Any], *, of_gradient: bool) -> _Trial:
    """The code is taken to expect the shapes with which it does best."""
    trials = [_Trial(function, of_gradient, shapes).examine() for shapes in SHAPES]
    return min(
        trials,
        key=lambda t: (
            bool(t.crash),
            "unknown" in t.faults,
            "broadcast" in t.faults,
            len(t.faults),
        ),
    )


def _numbers(values: Array) -> str:
    text = ", ".join(f"{value:.6g}" for value in values)
    return text if len(values) == 1 else f"[{text}]"


def _where(error: Exception) -> list[str]:
    """An exception, and the last line of the student's own code that it came through."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if "site-packages" not in frame.filename
        and Path(frame.filename).parent != Path(__file__).parent
    ]
    said = f"It raised {type(error).__name__}: {error}"
    if not frames:
        return [said, "It is called as function(theta, X, y, lam)."]
    return [said, f"in {frames[-1].name}, line {frames[-1].lineno}: {frames[-1].line or ''}"]


def _ignores_an_argument(function: Callable[..., Any]) -> bool:
    """Whether its X or its y is never read. A global of another size then makes it crash."""
    if not inspect.isfunction(function) or function.__code__.co_argcount < 3:
        return False
    code, read = function.__code__, set[str]()
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:  # newer Pythons load two names in one step
            read |= {step.argval} if isinstance(step.argval, str) else set(step.argval)
    return bool(set(code.co_varnames[1:3]) - read - set(code.co_cellvars))
