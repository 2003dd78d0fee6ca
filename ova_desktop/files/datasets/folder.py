"""A folder of pictures: one subfolder per digit, or loose pictures without labels."""

import re
from pathlib import Path

import numpy as np

from ...core.arrays import Array, Matrix
from ...core.errors import InputError
from ...core.resize import resize
from ...core.watch import Watch
from ..disk import check_samples, reading
from ..pictures import FoundDigit, find_page, is_picture, read_rgb
from .raw import Raw

MAX_TILE = 64  # the side up to which a clean square picture is taken to be a ready sample


def read(path: Path, watch: Watch) -> Raw:
    entries = _entries(path)
    named = [e for e in entries if re.fullmatch(r"0?[0-9]|10", e.name) and e.is_dir()]
    files: list[Path] = []
    for listing in map(_entries, named) if named else [entries]:
        watch.check()
        files += filter(is_picture, listing)
        check_samples(len(files))
    if not files:
        raise InputError("it has no pictures, either in subfolders named 0 to 9 or loose")

    images = []
    for done, file in enumerate(files):
        watch.report(done / len(files))
        try:
            with reading(file):
                images.append(_image(*read_rgb(file)))
        except InputError as error:
            raise InputError(f"in {file.parent.name}, {error}") from None
    others = [e.name for e in entries if named and e not in named and (e.is_dir() or is_picture(e))]
    notes = (
        (f"Left out, not being in a digit's folder: {', '.join(others[:5])}.",) if others else ()
    )
    labels = np.array([int(file.parent.name) for file in files]) if named else None
    return Raw(np.array(images), labels, upright=True, notes=notes, files=tuple(map(str, files)))


def _entries(folder: Path) -> list[Path]:
    """In the order that a file manager shows: 2.png comes before 10.png."""
    visible = (entry for entry in folder.iterdir() if not entry.name.startswith("."))
    return sorted(visible, key=lambda entry: re.sub(r"\d+", lambda n: n[0].zfill(20), entry.name))


def _image(rgb: Array, size: tuple[int, int]) -> Matrix:
    """A ready sample, such as MNIST saved as PNG, is only resized. A photo gives its main digit."""
    width, height = size
    if height == width <= MAX_TILE:
        grey = rgb.mean(axis=2, dtype=np.float32) / 255
        paper = np.median(grey[[0, -1]])
        if min(paper, 1 - paper) < 0.02:
            return np.asarray(resize(np.abs(grey - paper.round())[None])[0])

    def prominence(digit: FoundDigit) -> float:
        """Its size, less its distance from the middle of the picture."""
        left, top, right, bottom = digit.box
        off_centre = np.hypot(left + right - width, top + bottom - height) / 2
        return float(max(right - left, bottom - top) - off_centre / 2)

    return max(find_page(rgb, size).digits, key=prominence).image
