"""The work of the training jobs. It runs on their thread, and touches no state."""

from collections.abc import Iterator
from dataclasses import replace

from ..core.curves import LAMBDAS, Axis, Curve
from ..core.dataset import Dataset
from ..core.one_vs_all import Diverged
from ..core.problem import Problem
from ..core.record import Record
from ..core.refits import Refits
from ..core.replay import Film, film
from ..core.settings import Settings
from ..core.validation import cross_validate, learning_curve, sweep
from ..core.watch import Watch
from .feature_cache import FeatureCache


class Prepared:
    """The samples of one plan, made ready by the first job that needs them and kept for the next.

    It is for the jobs of one lane.
    """

    def __init__(self, sets: list[Dataset], features: str, cache: FeatureCache) -> None:
        self.key, self._cache = (sets, features), cache
        self._refits: Refits | None = None

    def train(self, settings: Settings, watch: Watch) -> Iterator[Record]:
        """A fit from scratch, and then the same with its cross-validation."""
        refits = self._ready(watch)
        record = refits.problem.record(refits.problem.fit(settings, watch.part(0, 0.25)), settings)
        yield record
        refits.learn(record.fit, settings)
        yield replace(record, evaluation=cross_validate(refits, settings, watch.part(0.25, 1)))

    def refit(self, settings: Settings, last: Record | None, watch: Watch) -> Iterator[Record]:
        """A fit that starts near its optimum, for which the `last` may be a guide."""
        refits = self._ready(watch)
        if (
            last
            and last.trained_on == refits.problem.trained_on
            and last.settings.features == settings.features
        ):
            refits.learn(last.fit, last.settings)
        yield refits.problem.record(refits.fit(settings, watch.quiet()), settings)

    def film(self, settings: Settings, watch: Watch) -> Iterator[Film]:
        yield film(self._ready(watch).problem, settings, watch)

    def measure(self, begun: Curve, watch: Watch) -> Iterator[Curve]:
        """The curve as it grows. One by λ goes on from the points that it has."""
        refits, settings, points = self._ready(watch), begun.inputs.settings, list(begun.points)
        if begun.inputs.axis is Axis.SAMPLES:
            found, points = learning_curve(refits.problem, settings, watch.quiet()), []
        else:
            left = [lam for lam in LAMBDAS if not points or lam < points[0].x]
            found = sweep(refits, settings, watch.quiet(), left) if left else iter(())
        try:
            for point in found:
                points = sorted([*points, point], key=lambda point: point.x)
                yield replace(begun, points=tuple(points))
        except Diverged:
            if not points:
                raise
        yield replace(begun, points=tuple(points), complete=True)

    def _ready(self, watch: Watch) -> Refits:
        self._refits = self._refits or Refits(Problem.of(*self.key, watch, self._cache.table))
        return self._refits
