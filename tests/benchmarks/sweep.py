"""The λ sweep against scikit-learn: warm-started, in float32, with its best solver at each λ."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from ova_desktop import sweep
from ova_desktop.core.curves import LAMBDAS
from ova_desktop.core.validation import stratified_folds

from .. import peers
from .common import digits, report, timed
from .training import PRECISION, RIVALS, in_threads


def rival_path(X, y, splits, solver, tolerance):
    """For each λ, strongest first: the seconds, the summed cost and the held-out accuracy."""
    jobs = [(split, label) for split in range(len(splits)) for label in range(10)]
    fitted = {
        job: LogisticRegression(solver=solver, tol=tolerance, warm_start=True, max_iter=500)
        for job in jobs
    }
    parts = [(X[rows], y[rows]) for rows in splits]
    for lam in LAMBDAS[::-1]:

        def fit(job, lam=lam):
            part, labels = parts[job[0]]
            return fitted[job].set_params(C=1 / lam).fit(part, labels == job[1])

        seconds, estimators = timed(lambda: in_threads(fit, jobs))
        thetas = peers.theta_of(estimators).reshape(len(splits), 10, -1)
        cost = sum(
            peers.costs(theta, *part, lam).sum() for theta, part in zip(thetas, parts, strict=True)
        )
        right = sum(
            np.sum((X[~rows] @ theta[:, 1:].T + theta[:, 0]).argmax(axis=1) == y[~rows])
            for theta, rows in zip(thetas, splits, strict=True)
        )
        yield seconds, cost, right / len(y)


def run():
    data = digits(5000)
    X, y = data.images.reshape(len(data), -1), data.labels
    ours, points = timed(lambda: sweep(data, features="pixels"), 3)
    folds = stratified_folds(y)
    splits = [folds != fold for fold in range(6)]  # the sixth holds nothing out: the full fit
    seconds, cost, accuracy = np.array(
        [list(rival_path(X, y, splits, *rival)) for rival in RIVALS]
    ).T
    precise = cost <= cost.min(axis=1, keepdims=True) * (1 + PRECISION)
    theirs = np.where(precise, seconds, np.inf).min(axis=1).sum()
    exact = accuracy[np.arange(len(LAMBDAS)), cost.argmin(axis=1)]
    gap = np.abs(exact[::-1] - [point.held_out_accuracy for point in points]).max()
    report("13 values of λ, 5 folds, pixels", f"{theirs / ours:.1f}× scikit-learn ({ours:.2f} s)")
    report("largest difference in held-out accuracy", f"{100 * gap:.2f} points")
