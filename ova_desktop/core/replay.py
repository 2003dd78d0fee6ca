"""One run of training as a film: the classifiers, and their accuracy, at each kept iteration."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from .classifier import Classifier
from .one_vs_all import Diverged, Fit
from .settings import Settings
from .watch import Watch

if TYPE_CHECKING:
    from .problem import Problem

HUGE = 1e30  # the film of a run that diverges ends before its scores overflow


@dataclass(frozen=True, eq=False)
class Frame:
    iteration: int
    classifier: Classifier
    cost: float  # the mean over the classifiers
    training_accuracy: float


@dataclass(frozen=True, eq=False)
class Film:
    settings: Settings
    fit: Fit
    frames: tuple[Frame, ...]


def film(problem: "Problem", settings: Settings, watch: Watch) -> Film:
    """Train from scratch. A classifier that finishes early stays as it is in the later frames."""
    try:
        fit = problem.fit(settings, watch.part(0, 0.8))
    except Diverged as error:
        fit = error.fit
    frames = []
    for iteration, step in watch.part(0.8, 1).steps(sorted(max(fit.paths, key=max))):
        step.report(0)
        theta = np.array([path.get(iteration, path[max(path)]) for path in fit.paths], float)
        if np.abs(theta).max() < HUGE:
            cost = np.mean([costs[min(iteration, len(costs) - 1)] for costs in fit.cost_history])
            accuracy = problem.accuracy(replace(fit, theta=theta), slice(problem.real))
            classifier = Classifier(fit.classes, theta, settings.features)
            frames.append(Frame(iteration, classifier, float(cost), accuracy))
    return Film(settings, fit, tuple(frames))
