"""The functions that Python users call. They join `core`, which knows no files, with `files`."""

import warnings
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from .core import model as core_model
from .core import training, validation
from .core.dataset import Dataset
from .core.errors import within_memory
from .core.evaluation import Evaluation
from .core.model import Settings
from .core.training import Problem
from .core.validation import LAMBDAS, CurvePoint
from .core.watch import UNWATCHED, Watch
from .files import bundled
from .files.datasets import adjusted, read_dataset
from .files.disk import AnyPath
from .files.model_file import read_model, save_model
from .files.pictures import read_picture


class Model(core_model.Model):
    """A trained digit reader that can save itself."""

    def save(self, path: AnyPath) -> None:
        save_model(self, path)


def _public(model: core_model.Model) -> Model:
    return Model(**{field.name: getattr(model, field.name) for field in fields(model)})


@within_memory()
def load_dataset(
    path: AnyPath | None = None,
    *,
    transpose: bool = False,
    invert: bool = False,
    watch: Watch = UNWATCHED,
) -> Dataset:
    """The 5,000 bundled digits, or the data set at `path`, upright and 20×20.

    The reader works out the pixels' order and shade. `transpose` and `invert` reverse its choice.
    """
    data = bundled.load_digits() if path is None else read_dataset(path, watch)
    data = adjusted(data, transpose=transpose, invert=invert)
    if data.doubt:
        warnings.warn(f"{data.name}: {data.doubt}", stacklevel=2)
    return data


load_picture = read_picture


def load_model(path: AnyPath | None = None) -> Model:
    """The bundled default model, or the one saved at `path`."""
    return _public(read_model(bundled.DEFAULT_MODEL if path is None else path))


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
    problem = Problem.of([data, *extra], features, watch)
    if not evaluate:
        return _public(training.train(problem, settings, watch))
    _, evaluated = validation.train_and_validate(problem, settings, watch)
    return _public(evaluated)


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
    problem = Problem.of([data, *extra], settings.features, watch)
    return validation.cross_validate(problem, settings, watch, seed=seed)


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
    problem = Problem.of([data, *extra], settings.features, watch)
    return list(validation.sweep(problem, settings, watch, lambdas, seed))[::-1]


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
