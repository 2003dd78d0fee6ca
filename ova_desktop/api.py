"""The functions that Python users call, and the command line too. They join `core` and `files`."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core import validation
from .core.arrays import Matrix
from .core.checking.code import check_cost
from .core.checking.weights import Judgement, judge
from .core.checks import checked_labels, checked_matrix, checked_weights
from .core.curves import LAMBDAS, CurvePoint, best_point
from .core.dataset import Dataset, Source
from .core.errors import Cancelled, InputError, within_memory
from .core.evaluation import Evaluation, Trial
from .core.one_vs_all import Fit, classes_in, one_vs_all
from .core.problem import Problem
from .core.refits import Refits
from .core.settings import Settings
from .core.watch import UNWATCHED, Watch
from .files import bundled, pictures
from .files.bundled import load_letterforms
from .files.datasets import adjusted, read_dataset
from .files.disk import AnyPath
from .files.exports import export_dataset, export_weights
from .files.model import Model

__all__ = [
    "Cancelled",
    "CurvePoint",
    "Dataset",
    "Digit",
    "Evaluation",
    "Fit",
    "InputError",
    "Model",
    "Source",
    "Trial",
    "Watch",
    "best_point",
    "check_cost",
    "check_weights",
    "cross_validate",
    "export_dataset",
    "export_weights",
    "find_digits",
    "fit_one_vs_all",
    "learning_curve",
    "load_dataset",
    "load_letterforms",
    "load_model",
    "load_picture",
    "sweep",
    "train",
]


@within_memory()
def load_dataset(
    path: AnyPath | None = None,
    *,
    part: str = "train",
    transpose: bool = False,
    invert: bool = False,
    watch: Watch = UNWATCHED,
) -> Dataset:
    """The 5,000 bundled digits, or the data set at `path`, upright and 20×20.

    A file's own test part is kept apart: ask for it with `part="test"`.
    The reader works out the pixels' order and shade. `transpose` and `invert` reverse its choice.
    """
    if part not in ("train", "test"):
        raise InputError(f"The part must be 'train' or 'test', not {part!r}.")
    whole = bundled.load_digits() if path is None else read_dataset(path, watch)
    whole = adjusted(whole, transpose=transpose, invert=invert)
    data = whole if part == "train" else whole.test_part
    if data is None:
        raise InputError(f"{whole.name} has no test part of its own. Load it without `part`.")
    for caution in filter(None, (whole.skipped, data.warning)):
        warnings.warn(f"{data.name}: {caution}", stacklevel=3)
    return data


load_picture = pictures.read_picture


@dataclass(frozen=True, eq=False)
class Digit:
    """One digit of a picture. `box` is (left, top, right, bottom) in its pixels, held upright."""

    digit: int
    confidence: float
    doubt: str  # why the model is not sure, or ""
    box: tuple[int, int, int, int]
    line: int
    image: Matrix


def find_digits(path: AnyPath, model: Model | None = None) -> list[Digit]:
    """Every digit in a picture, in reading order, as `model` or the default model reads it."""
    model, found = model or load_model(), pictures.read_page(path).digits
    answers = model.answers(np.array([each.image for each in found]))
    return [
        Digit(answer.digit, answer.confidence, answer.doubt, each.box, each.line, each.image)
        for each, answer in zip(found, answers, strict=True)
    ]


def load_model(path: AnyPath | None = None) -> Model:
    """The bundled default model, or the one at `path`: a saved model, or a student's all_theta."""
    from .files.opening import open_model  # brings in every reader

    return open_model(bundled.DEFAULT_MODEL if path is None else path)


def check_weights(path: AnyPath, lam: float | None = None) -> Judgement:
    """Judge the all_theta in a file against the optimum, on the course's digits.

    With no `lam`, it is the one at which the weights are the optimum, or else the course's 0.1.
    """
    from .files.opening import open_weights

    weights = open_weights(path)
    return replace(judge(weights.theta, bundled.course(), lam), layout=weights.layout)


@within_memory()
def fit_one_vs_all(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0.1,
    solver: str = "newton",
    *,
    iterations: int | None = None,
    rate: float = 1.0,
    weights: ArrayLike | None = None,
    watch: Watch = UNWATCHED,
) -> Fit:
    """One classifier for each label in y. X is (m, n), without a column of ones.

    `weights` makes some samples count more than others.
    """
    settings = Settings(lam=lam, solver=solver, iterations=iterations, rate=rate)
    X = checked_matrix(X)
    y, weights = checked_labels(y, len(X)), checked_weights(weights, len(X))
    return one_vs_all(X, y, classes_in(y), weights, settings, watch)


@within_memory()
def train(
    data: Dataset,
    lam: float = 0.1,
    features: str = "strokes",
    solver: str = "newton",
    *,
    extra: Sequence[Dataset] = (),
    evaluate: bool = False,
    watch: Watch = UNWATCHED,
    **options: Any,
) -> Model:
    """Train on `data` and any `extra` data sets. `options` are `iterations` and `rate`.

    With `evaluate`, the model's `evaluation` holds its cross-validated results.
    """
    settings = Settings(lam=lam, features=features, solver=solver, **options)
    refits = Refits(Problem.of([data, *extra], features, watch))
    fit = refits.fit(settings, watch.part(0, 0.25) if evaluate else watch)
    record = refits.problem.record(fit, settings)
    if evaluate:
        held_out = validation.cross_validate(refits, settings, watch.part(0.25, 1))
        record = replace(record, evaluation=held_out)
    return Model.of(record)


@within_memory()
def cross_validate(
    data: Dataset,
    *,
    extra: Sequence[Dataset] = (),
    seed: int = 0,
    watch: Watch = UNWATCHED,
    **options: Any,
) -> Evaluation:
    """Stratified five-fold predictions for every real sample. `options` are as for `train`."""
    settings = Settings(**options)
    refits = Refits(Problem.of([data, *extra], settings.features, watch))
    return validation.cross_validate(refits, settings, watch, seed)


@within_memory()
def sweep(
    data: Dataset,
    lambdas: Sequence[float] = LAMBDAS,
    *,
    extra: Sequence[Dataset] = (),
    seed: int = 0,
    watch: Watch = UNWATCHED,
    **options: Any,
) -> list[CurvePoint]:
    """Training and held-out accuracy at each λ, weakest first. `options` are as for `train`."""
    settings = Settings(lam=1, **options)  # so that `lam`, which would be ignored, is an error
    refits = Refits(Problem.of([data, *extra], settings.features, watch))
    return list(validation.sweep(refits, settings, watch, lambdas, seed))[::-1]


@within_memory()
def learning_curve(
    data: Dataset,
    *,
    extra: Sequence[Dataset] = (),
    seed: int = 0,
    watch: Watch = UNWATCHED,
    **options: Any,
) -> list[CurvePoint]:
    """Training and held-out accuracy by number of samples. `options` are as for `train`."""
    settings = Settings(**options)
    problem = Problem.of([data, *extra], settings.features, watch)
    return list(validation.learning_curve(problem, settings, watch, seed))
