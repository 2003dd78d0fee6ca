"""Cross-validation, and the two curves that are built on it: by λ and by number of samples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np

from .arrays import Matrix, Vector
from .errors import Diverged, InputError
from .evaluation import Evaluation
from .model import Model, Settings
from .one_vs_all import Fit, Kept
from .training import Problem, train
from .watch import Watch

FOLDS = 5
LAMBDAS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
CURVE_POINTS = 8
UNKNOWN = -1e30  # the score of a class that a fold never saw


@dataclass(frozen=True)
class CurvePoint:
    """Both accuracies at one value `x` of λ, or of the number of real training samples."""

    x: float
    training_accuracy: float
    held_out_accuracy: float
    margin: float


def best_point(points: Sequence[CurvePoint]) -> CurvePoint:
    """The highest held-out accuracy. Of equals, the largest λ: the simplest model."""
    if not points:
        raise InputError("There are no points to choose from.")
    return max(points, key=lambda point: (point.held_out_accuracy, point.x))


def stratified_folds(labels: Vector, seed: int = 0) -> Vector:
    """A fold number for each sample, with every class spread evenly over five folds or fewer.

    They are the folds of scikit-learn's StratifiedKFold(shuffle=True, random_state=seed), so
    that a student can check any figure there.
    """
    classes, firsts, counts = np.unique(labels, return_index=True, return_counts=True)
    if np.sum(counts >= 2) < 2:
        raise InputError(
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


class _Folds:
    """The split of a problem's real rows. Generated rows are in every training set."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem = problem
        self.kept: Kept = {}
        self.real, self.generated = np.flatnonzero(problem.real), np.flatnonzero(~problem.real)
        # Copies of an image share a fold, or the model would be tested on what it has seen.
        _, firsts, copy_of = np.unique(problem.identities[self.real], True, True)
        originals = np.sort(firsts)
        # The first data set is split by itself, so that teaching does not reshuffle its folds.
        main = originals[originals < problem.stamps[0].size]
        numbers = stratified_folds(problem.y[self.real][main], seed)
        numbers = np.r_[numbers, np.arange(len(originals) - len(main)) % (numbers.max() + 1)]
        self.numbers = numbers[np.searchsorted(originals, firsts[copy_of])]
        self.count = int(self.numbers.max()) + 1
        self.training = [self.real[self.numbers != fold] for fold in range(self.count)]

    def evaluate(
        self,
        settings: Settings,
        training: Sequence[Vector],
        starts: Sequence[Matrix | None],
        watch: Watch,
    ) -> tuple[Evaluation, list[Fit]]:
        """Fit each fold on its `training` real rows, and score the rows that it held out."""
        problem, classes = self.problem, np.unique(self.problem.y)
        scores = np.full((len(self.real), len(classes)), UNKNOWN, np.float32)
        fits = []
        for fold, start in enumerate(starts):
            rows, held_out = np.r_[training[fold], self.generated], self.numbers == fold
            step = watch.part(fold / self.count, (fold + 1) / self.count)
            learned = np.isin(classes, problem.y[rows])  # a lone sample takes its class with it
            fit = problem.fit(
                settings, step, None if start is None else start[learned], rows, self.kept
            )
            if start is not None and not fit.converged.all():
                # Short of the optimum it still remembers its start, which saw the held-out rows.
                fit = problem.fit(settings, step, None, rows)
            scores[np.ix_(held_out, learned)] = problem.scores(fit, self.real[held_out], watch)
            fits.append(fit)
        return Evaluation(classes, problem.y[self.real], scores, self.numbers), fits


def _fair_start(fit: Fit | None, settings: Settings) -> Matrix | None:
    fair = fit is not None and settings.has_unique_result and fit.converged.all()
    return fit.theta if fit and fair else None


def cross_validate(
    problem: Problem, settings: Settings, watch: Watch, full: Fit | None = None, seed: int = 0
) -> Evaluation:
    """Score every real sample with a model that never saw it. `full` is the fit on all rows."""
    folds = _Folds(problem, seed)
    return folds.evaluate(
        settings, folds.training, [_fair_start(full, settings)] * folds.count, watch
    )[0]


def train_and_validate(
    problem: Problem, settings: Settings, watch: Watch, near: Model | None = None
) -> Iterator[Model]:
    """The model as soon as it is usable, and then once more with its evaluation."""
    model = train(problem, settings, watch.part(0, 0.25), near)
    yield model
    yield replace(
        model, evaluation=cross_validate(problem, settings, watch.part(0.25, 1), model.fit)
    )


def sweep(
    problem: Problem,
    settings: Settings,
    watch: Watch,
    lambdas: Sequence[float] = LAMBDAS,
    seed: int = 0,
) -> Iterator[CurvePoint]:
    """A point for each λ, from the strongest down, each fit starting where the last one ended.

    A λ at which gradient descent diverges has no point.
    """
    folds = _Folds(problem, seed)
    if np.ndim(lambdas) != 1 or not len(lambdas):
        raise InputError(f"A sweep needs a list of values of λ, not {lambdas!r}.")
    path = sorted((replace(settings, lam=lam) for lam in lambdas), key=lambda each: -each.lam)
    last: Matrix | None = None
    fits: list[Fit] = []
    for done, here in enumerate(path):
        step = watch.part(done / len(path), (done + 1) / len(path))
        folds.kept.clear()  # what suited another λ would mislead the test for convergence
        try:
            full = problem.fit(here, watch.quiet(), last, kept=folds.kept)
            theta = _fair_start(full, here)
            starts = [theta] * folds.count
            if theta is not None and last is not None:  # each fold moves much as the full fit did
                starts = [
                    f.theta + theta - last if len(f.theta) == len(last) else theta for f in fits
                ]
            held_out, fits = folds.evaluate(here, folds.training, starts, step)
        except Diverged:
            if here is path[-1] and not fits:
                raise
            continue
        last = theta
        training = problem.accuracy(full, folds.real, watch)
        yield CurvePoint(here.lam, training, held_out.accuracy, held_out.margin)


def learning_curve(
    problem: Problem, settings: Settings, watch: Watch, seed: int = 0
) -> Iterator[CurvePoint]:
    """A point for each of several nested, stratified parts of every fold's training samples."""
    folds = _Folds(problem, seed)
    ordered = [rows[_interleaved(problem.y[rows], seed)] for rows in folds.training]
    most, classes = min(map(len, ordered)), len(np.unique(problem.y[folds.real]))
    sizes = np.unique(
        np.geomspace(min(5 * classes, max(classes, most // 4)), most, CURVE_POINTS).round()
    )
    for done, size in enumerate(sizes.astype(int)):
        parts = [rows[:size] for rows in ordered]
        step = watch.part(done / len(sizes), (done + 1) / len(sizes))
        held_out, fits = folds.evaluate(settings, parts, [None] * folds.count, step)
        training = np.mean(
            [problem.accuracy(*pair, watch) for pair in zip(fits, parts, strict=True)]
        )
        yield CurvePoint(int(size), float(training), held_out.accuracy, held_out.margin)


def _interleaved(labels: Vector, seed: int) -> Vector:
    """An order that starts with one of each class, and then keeps the classes' proportions."""
    rng, place = np.random.default_rng(seed), np.empty(len(labels))
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        place[rng.permutation(members)] = np.arange(len(members)) / len(members)
    return np.argsort(place, kind="stable")
