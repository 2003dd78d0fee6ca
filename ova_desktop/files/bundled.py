"""The digits, letterforms and icon that ship with the app, and where its models are."""

from functools import cache
from pathlib import Path

import numpy as np

from ..core.dataset import Dataset, Source
from ..core.resize import resize

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the folder inside the package; a checkout has it beside the package.
FOLDER = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"

DIGITS_FILE = FOLDER / "digits.npz"
LETTERFORMS_FILE = FOLDER / "letterforms.npz"
DEFAULT_MODEL = FOLDER / "model-strokes.npz"
CLASSIC_MODEL = FOLDER / "model-pixels.npz"
CURVES_FILE = FOLDER / "curves.json"  # accuracy by λ, for those two models
ORIENTATION_FILE = FOLDER / "orientation.npy"  # θ of classifiers that say no to a transposed digit
ICON = FOLDER / "icon.svg"


def load_digits() -> Dataset:
    """The course's 5,000 digits. They ship as MNIST's 28×28 bytes, which are far smaller."""
    with np.load(DIGITS_FILE) as stored:
        images = resize(stored["images"])
        images /= 255
        return Dataset(images, stored["labels"], "course digits")


@cache
def course() -> Dataset:
    """One copy of those digits, for code that only looks at them."""
    return load_digits()


def load_letterforms() -> Dataset:
    """The generated samples of handwriting styles that the course's digits lack."""
    with np.load(LETTERFORMS_FILE) as stored:
        images = stored["images"] / np.float32(255)
        return Dataset(images, stored["labels"], "computer-drawn digits", Source.GENERATED)
