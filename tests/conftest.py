import os
import tempfile

import numpy as np
import pytest
from hypothesis import configuration, settings
from PIL import Image

from ova_desktop import Dataset, export_dataset, load_dataset, load_model

# Set before Qt or matplotlib loads, so that no test needs a screen or sees the real home folder.
_HOME = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["QT_QPA_PLATFORM"] = "offscreen"
for _name in (
    "HOME",
    "USERPROFILE",
    "MPLCONFIGDIR",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_CACHE_HOME",
):
    os.environ[_name] = _HOME.name

configuration.set_hypothesis_home_dir(_HOME.name)
settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def digits():
    return load_dataset()


@pytest.fixture(scope="session")
def pixels(digits):
    return digits.images.reshape(len(digits), -1)


@pytest.fixture(scope="session")
def few(digits):
    """Four of each digit."""
    return Dataset(digits.images[::125], digits.labels[::125], "few")


@pytest.fixture(scope="session")
def some(digits):
    """Fifty of each digit, shuffled."""
    rows = np.random.default_rng(0).permutation(np.arange(0, 5000, 10))
    return Dataset(digits.images[rows], digits.labels[rows], "some")


@pytest.fixture(scope="session")
def model():
    return load_model()


@pytest.fixture
def data_file(some, tmp_path):
    export_dataset(some, tmp_path / "some & more.npz")
    return tmp_path / "some & more.npz"


@pytest.fixture
def sheet_file(few, tmp_path):
    """A picture with 305 above 47. Each digit's cell is 70 wide, and the lines are 120 apart."""
    paper = Image.new("L", (320, 300), 255)
    for line, number in enumerate(("305", "47")):
        for place, digit in enumerate(number):
            ink = Image.fromarray((255 - 255 * few.images[4 * int(digit)].clip(0, 1)).astype("u1"))
            paper.paste(ink.resize((70, 70)), (40 + 70 * place, 40 + 120 * line))
    paper.save(tmp_path / "sheet.png")
    return tmp_path / "sheet.png"
