"""Newton against scikit-learn at its best."""

import os
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from ova_desktop import Watch, fit_one_vs_all
from ova_desktop.core.features import feature_table

from .. import peers
from .common import digits, report, timed

PRECISION = 1e-5  # how far above the optimum a summed cost may be
RIVALS = [
    *(("newton-cg", tolerance) for tolerance in (1e-5, 1e-6, 1e-7)),
    *(("newton-cholesky", tolerance) for tolerance in (1e-5, 1e-7)),
    ("lbfgs", 1e-6),
]


def in_threads(work, items):
    """scikit-learn is fastest with one class to a thread, and no threads inside BLAS."""
    with threadpool_limits(1), ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, items))


def rival_fit(X, y, lam, solver, tolerance):
    def fit(label):
        return LogisticRegression(C=1 / lam, solver=solver, tol=tolerance, max_iter=2000).fit(
            X, y == label
        )

    return peers.theta_of(in_threads(fit, np.unique(y)))


def race(count, features, lam):
    data, repeats = digits(count), 5 if count <= 5000 else 1
    X, y = feature_table(data, features, Watch()), data.labels
    ours, fit = timed(lambda: fit_one_vs_all(X, y, lam), max(repeats, 3))
    runs = {rival: timed(partial(rival_fit, X, y, lam, *rival)) for rival in RIVALS}
    reached = {rival: peers.costs(theta, X, y, lam).sum() for rival, (_, theta) in runs.items()}
    limit = min(reached.values()) * (1 + PRECISION)
    assert peers.costs(fit.theta, X, y, lam).sum() <= limit, "not at the optimum"
    best = min(
        (rival for rival in RIVALS if reached[rival] <= limit), key=lambda rival: runs[rival][0]
    )
    theirs = timed(partial(rival_fit, X, y, lam, *best), repeats)[0]
    report(
        f"{count:,} samples, {features}, λ = {lam:g}",
        f"{theirs / ours:.1f}× {best[0]} ({ours:.3f} s)",
    )
    return theirs / ours


def run():
    ratios = [race(5000, "pixels", lam) for lam in (0.001, 0.01, 0.1, 1, 10, 100)]
    report("geometric mean", f"{statistics.geometric_mean(ratios):.1f}×")
    for count, features in [
        (5000, "strokes"),
        (60_000, "pixels"),
        (60_000, "strokes"),
    ]:
        race(count, features, 0.1)
