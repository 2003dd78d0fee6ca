"""One-vs-all logistic regression on handwritten digits."""

from .api import (
    Digit,
    check_weights,
    cross_validate,
    find_digits,
    fit_one_vs_all,
    learning_curve,
    load_dataset,
    load_model,
    load_picture,
    sweep,
    train,
)
from .core.checking.code import check_cost
from .core.curves import CurvePoint, best_point
from .core.dataset import Dataset, Source
from .core.errors import Cancelled, InputError
from .core.evaluation import Evaluation, Trial
from .core.one_vs_all import Fit
from .core.watch import Watch
from .files.bundled import load_letterforms
from .files.exports import export_dataset, export_weights
from .files.model import Model

__version__ = "1.0.0"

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
