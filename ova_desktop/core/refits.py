"""Fit one problem again and again, at other values of λ or with some samples left out.

Newton's method ends at the same optimum from any start, so it may as well start close: the samples
are prepared once, and each fit begins where the earlier ones say that its optimum will be. Where
the start could leave a trace, as with the other solvers, every fit begins from scratch.
"""

from time import perf_counter

import numpy as np

from .arrays import Matrix, Vector
from .one_vs_all import Fit
from .parallel import map_in_threads
from .problem import Problem
from .settings import Settings
from .solvers.common import Descent, Terms
from .solvers.newton.design import Design
from .solvers.newton.hessian import Preconditioner
from .solvers.newton.steps import newton
from .watch import Watch

NEAR = np.log(2.5)  # in log λ. From further off, a preconditioner would mislead the test to stop
FAR = np.log(10)  # and from further than this, an optimum says little about the curve here
MAX_OPTIMA = 200


class Refits:
    """For one thread at a time."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._design: Design | None = None
        self._optima: dict[float, Matrix] = {}  # by log λ, on all samples
        self._offsets: dict[bytes, Matrix] = {}  # how far leaving out these rows moved it last time
        self._preconditioners: dict[int, tuple[float, Preconditioner]] = {}  # by class, with log λ

    def learn(self, fit: Fit, settings: Settings) -> None:
        """Take note of a fit on all of the problem's samples."""
        if settings.has_unique_result and fit.converged.all():
            self._optima[np.log(settings.lam)] = fit.theta
            if len(self._optima) > MAX_OPTIMA:
                del self._optima[next(iter(self._optima))]

    def fit(self, settings: Settings, watch: Watch) -> Fit:
        fit = None
        if settings.has_unique_result and self._optima:
            start = self._likely_optimum(np.log(settings.lam))
            fit = self._from(start, self.problem.weights, settings, watch)
        fit = fit or self.problem.fit(settings, watch)
        self.learn(fit, settings)
        return fit

    def fit_without(self, left_out: Vector, settings: Settings, watch: Watch) -> Fit:
        """Fit on all rows but those with the numbers in `left_out`."""
        problem, key, fit = self.problem, left_out.tobytes(), None
        rows = np.delete(np.arange(len(problem.y)), left_out)
        full = self._optima.get(np.log(settings.lam)) if settings.has_unique_result else None
        if full is not None and len(full) == len(problem.classes(rows)):
            weights = problem.weights.copy()
            weights[left_out] = 0
            if fit := self._from(full + self._offsets.get(key, 0), weights, settings, watch):
                self._offsets[key] = fit.theta - full
        return fit or problem.fit(settings, watch, rows)

    def _likely_optimum(self, at: float) -> Matrix:
        """Lagrange's polynomial in log λ, through the nearest known optima."""
        nearest, *others = sorted(self._optima, key=lambda known: abs(known - at))
        places = [nearest]
        for known in others:  # points that crowd together would magnify their own rounding
            apart = min(abs(known - place) for place in places) > abs(nearest - at) / 2
            if apart and abs(known - nearest) < FAR and len(places) < 4:
                places.append(known)
        shares = [np.prod([(at - b) / (a - b) for b in places if b != a]) for a in places]
        return np.tensordot(shares, [self._optima[place] for place in places], 1)

    def _from(self, start: Matrix, weights: Vector, settings: Settings, watch: Watch) -> Fit | None:
        """None if it fell short of the optimum, since it would then remember its start."""
        began, y, at = perf_counter(), self.problem.y, np.log(settings.lam)
        if self._design is None or not self._design.suits(settings.lam):
            self._design = Design.of(self.problem.X, settings.lam, watch)
            self._preconditioners.clear()
        design, classes = self._design, self.problem.classes()
        terms = Terms(weights, settings.lam, settings.limit, settings.rate, watch)

        def minimise(k: int) -> Descent:
            made_at, old = self._preconditioners.pop(k, (np.inf, None))
            usable = old if abs(made_at - at) < NEAR else None
            descent, new = newton(design, y == classes[k], terms, start[k], usable)
            if new:
                self._preconditioners[k] = made_at if new is old else at, new
            return descent

        descents = map_in_threads(minimise, range(len(classes)), watch)
        fit = Fit.of(classes, descents, seconds=perf_counter() - began)
        return fit if fit.converged.all() else None
