"""Open a file as a model, whether it is one of ours or a student's weights."""

from pathlib import Path

import numpy as np

from ..core.arrays import DIGITS
from ..core.checking.layout import Weights
from .disk import AnyPath, FileError
from .exports import course_theta
from .model import Model, is_model_file, read_model
from .weights import read_weights


def open_model(path: AnyPath) -> Model:
    return read_model(path) if is_model_file(path) else as_model(path, open_weights(path))


def open_weights(path: AnyPath) -> Weights:
    if is_model_file(path):
        model = read_model(path)
        course_theta(model)  # which refuses one that is not on pixels, or lacks a digit
        return Weights(model.theta, model.layout or "It is an OvA Desktop model.")
    weights = read_weights(path)
    if weights is None:
        raise FileError(path, "it is not an OvA Desktop model, and holds no 10×401 all_theta")
    return weights


def as_model(path: AnyPath, weights: Weights) -> Model:
    if not (np.abs(weights.theta) < 1e30).all():
        raise FileError(
            path,
            "some of its weights are NaN, infinite or huge. That usually comes from log(0) in the "
            "cost, or from a learning rate that is too large",
        )
    return Model(np.array(DIGITS), weights.theta, "pixels", None, Path(path).name, weights.layout)
