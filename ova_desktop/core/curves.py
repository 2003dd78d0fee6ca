"""Curves of training and held-out accuracy, and what the one by λ says about a given λ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

import numpy as np

from .dataset import Fingerprint
from .errors import InputError
from .settings import Settings

LAMBDAS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)


@dataclass(frozen=True)
class CurvePoint:
    """Both accuracies at one value `x` of λ, or of the number of real training samples."""

    x: float
    training_accuracy: float
    held_out_accuracy: float
    margin: float


class Axis(StrEnum):
    LAMBDA = "lambda"
    SAMPLES = "samples"


@dataclass(frozen=True)
class CurveInputs:
    """Everything that decides a curve's points."""

    axis: Axis
    settings: Settings
    samples: tuple[Fingerprint, ...]

    def __post_init__(self) -> None:
        if self.axis is Axis.LAMBDA:  # the curve sets its own
            object.__setattr__(self, "settings", replace(self.settings, lam=1))


@dataclass(frozen=True)
class Curve:
    inputs: CurveInputs
    points: tuple[CurvePoint, ...] = ()  # in order of x
    complete: bool = False
    problem: str = ""  # why there can be no such curve


class Diagnosis(Enum):
    OVERFITS = auto()
    NEAR_BEST = auto()
    UNDERFITS = auto()
    OFF_THE_CURVE = auto()


def best_point(points: Sequence[CurvePoint]) -> CurvePoint:
    """The highest held-out accuracy. Of equals, the largest λ: the simplest model."""
    if not points:
        raise InputError("There are no points to choose from.")
    return max(points, key=lambda point: (point.held_out_accuracy, point.x))


def held_out_near(points: Sequence[CurvePoint], lam: float) -> float | None:
    """The held-out accuracy between two measured values of λ. None beyond them."""
    if not points or not points[0].x <= lam <= points[-1].x:
        return None
    places = np.log([point.x for point in points])
    return float(np.interp(np.log(lam), places, [point.held_out_accuracy for point in points]))


def diagnose(points: Sequence[CurvePoint], lam: float) -> Diagnosis:
    """A λ is near the best if it is within one standard error of it, which is half the margin."""
    best, nearest = best_point(points), min(max(lam, points[0].x), points[-1].x)
    if best.held_out_accuracy - (held_out_near(points, nearest) or 0) > best.margin / 2:
        return Diagnosis.OVERFITS if lam < best.x else Diagnosis.UNDERFITS
    return Diagnosis.NEAR_BEST if lam == nearest else Diagnosis.OFF_THE_CURVE
