"""Find the digits in a picture."""

from types import SimpleNamespace

import numpy as np

from ..core.arrays import Array
from ..core.classifier import Classifier
from .find_digit import find_digit


def find_digits(rgb: Array, judge: Classifier) -> list[list[SimpleNamespace]]:
    rgba = np.dstack([rgb / np.float32(255), np.ones(rgb.shape[:2], np.float32)])
    mark = SimpleNamespace(box=np.array([0, 0, *rgb.shape[1::-1]]))
    return [[SimpleNamespace(image=find_digit(rgba), mark=mark)]]
