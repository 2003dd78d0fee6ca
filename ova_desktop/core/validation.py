"""Cross-validation, and the two curves that are built on it: by λ and by number of samples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from numbers import Integral

import numpy as np

from .arrays import Vector
from .curves import LAMBDAS, CurvePoint
from .errors import InputError, TooFewSamples
from .evaluation import UNKNOWN, Evaluation, effective_size
from .one_vs_all import Diverged, Fit
from .problem import Problem
from .refits import Refits
from .settings import Settings
from .watch import Watch

FOLDS = 5
CURVE_POINTS = 8


def stratified_folds(labels: Vector, seed: int = 0) -> Vector:
    """A fold number for each sample, with every class spread evenly over five folds or fewer.

    They are the folds of scikit-learn's StratifiedKFold(shuffle=True, random_state=seed), so
    that a student can check any figure there.
    """
    classes, firsts, counts = np.unique(labels, return_index=True, return_counts=True)
    if np.sum(counts >= 2) < 2:
        raise TooFewSamples(
            "Held-out accuracy needs two different samples of a digit, one to learn from and one "
            "to test, for at least two digits."
        )
    if not (isinstance(seed, Integral) and 0 <= seed < 2**32):
        raise InputError(f"The seed must be a whole number from 0 to 2³² − 1, not {seed!r}.")
    fold_count = int(np.clip(np.median(counts), 2, FOLDS))
    rng, folds, dealt = np.random.RandomState(seed), np.empty(len(labels), int), 0
    for k in firsts.argsort():  # deal each class out like cards, going on from the last one
        hand = np.arange(dealt, dealt + counts[k]) % fold_count
        folds[labels == classes[k]] = rng.permutation(np.sort(hand))
        dealt += counts[k]
    return folds


def assign_folds(problem: Problem, seed: int) -> Vector:
    """A fold number for each real row. Generated rows are in every training set."""
    # Copies of an image share a fold, or the model would be tested on what it has seen.
    _, firsts, copy_of = np.unique(problem.identities[: problem.real], True, True)
    originals = np.sort(firsts)
    # The first data set is split by itself, so that teaching does not reshuffle its folds.
    main = originals[originals < problem.trained_on[0].size]
    folds = stratified_folds(problem.y[main], seed)
    folds = np.r_[folds, np.arange(len(originals) - len(main)) % (folds.max() + 1)]
    return folds[np.searchsorted(originals, firsts[copy_of])]


def cross_validate(refits: Refits, settings: Settings, watch: Watch, seed: int = 0) -> Evaluation:
    """Score every real sample with a model that never saw it."""
    folds = assign_folds(refits.problem, seed)
    fits = [
        refits.fit_without(np.flatnonzero(folds == fold), settings, step)
        for fold, step in watch.steps(range(folds.max() + 1))
    ]
    return _held_out(refits.problem, folds, fits)


def sweep(
    refits: Refits,
    settings: Settings,
    watch: Watch,
    lambdas: Sequence[float] = LAMBDAS,
    seed: int = 0,
) -> Iterator[CurvePoint]:
    """A point for each λ, from the strongest down. One where descent diverges has none."""
    if np.ndim(lambdas) != 1 or not len(lambdas):
        raise InputError(f"A sweep needs a list of values of λ, not {lambdas!r}.")
    path = sorted((replace(settings, lam=lam) for lam in lambdas), key=lambda each: -each.lam)
    diverged = 0
    for here, step in watch.steps(path):
        try:
            record = refits.problem.record(refits.fit(here, step.quiet()), here)
            held_out = cross_validate(refits, here, step, seed)
        except Diverged:
            diverged += 1
            if diverged == len(path):
                raise
        else:
            yield CurvePoint(here.lam, record.training_accuracy, held_out.accuracy, held_out.margin)


def learning_curve(
    problem: Problem, settings: Settings, watch: Watch, seed: int = 0
) -> Iterator[CurvePoint]:
    """A point for each of several nested, stratified parts of every fold's training samples."""
    folds, generated = assign_folds(problem, seed), np.arange(problem.real, len(problem.y))
    ordered = [np.flatnonzero(folds != fold) for fold in range(folds.max() + 1)]
    ordered = [rows[_interleaved(problem.y[rows], seed)] for rows in ordered]
    most, classes = min(map(len, ordered)), len(np.unique(problem.y[: problem.real]))
    fewest = min(5 * classes, max(classes, most // 4))
    sizes = np.unique(np.geomspace(fewest, most, CURVE_POINTS).round().astype(int))
    for size, step in watch.steps(sizes.tolist()):
        parts = [rows[:size] for rows in ordered]
        fits = [problem.fit(settings, w, np.r_[rows, generated]) for rows, w in step.steps(parts)]
        training = np.mean(list(map(problem.accuracy, fits, parts)))
        held_out = _held_out(problem, folds, fits)
        yield CurvePoint(size, float(training), held_out.accuracy, held_out.margin)


def _held_out(problem: Problem, folds: Vector, fits: Iterable[Fit]) -> Evaluation:
    """Each fold's rows, scored by the fit that left them out."""
    classes = problem.classes()
    scores = np.full((problem.real, len(classes)), UNKNOWN, np.float32)
    for fold, fit in enumerate(fits):
        rows = np.flatnonzero(folds == fold)
        learned = np.isin(classes, fit.classes)  # a lone sample takes its class with it
        scores[np.ix_(rows, learned)] = problem.scores(fit, rows)
    size = effective_size(problem.identities[: problem.real])
    return Evaluation(classes, problem.y[: problem.real], scores, folds, effective_size=size)


def _interleaved(labels: Vector, seed: int) -> Vector:
    """An order that starts with one of each class, and then keeps the classes' proportions."""
    rng, place = np.random.default_rng(seed), np.empty(len(labels))
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        place[rng.permutation(members)] = np.arange(len(members)) / len(members)
    return np.argsort(place, kind="stable")
