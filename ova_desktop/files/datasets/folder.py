"""A folder of pictures, at any depth. The folders that a picture is in give its label and part."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...core.arrays import Array, Matrix
from ...core.errors import InputError
from ...core.resize import resize
from ...core.watch import Watch
from .. import disk
from ..pictures import FoundDigit, find_page, has_picture_name, read_rgb
from ..text import counted, listed
from .names import Name, take_test_part
from .raw import Raw

MAX_TILE = 64  # the side up to which a clean square picture is taken to be a ready sample
_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGIT = re.compile(rf"(?:digit|class|label)?[ _-]?(0?[0-9]|10|{'|'.join(_WORDS)})")


def read(path: Path, watch: Watch) -> Raw:
    skipped: dict[str, list[str]] = {}  # by the reason
    others, parts = [], dict[str, list[Path]]()
    for count, file in enumerate(_files(path, Path(), set(), skipped), 1):
        watch.check()
        disk.check_samples(count)
        if has_picture_name(file) and not file.name.startswith("."):
            parts.setdefault(_part(file), []).append(file)
        else:
            others.append(file.as_posix())
    if not parts:
        rest = f", only {listed(others)}. Open one of those itself" if others else ""
        raise InputError(f"it has no pictures{rest}")

    tested = take_test_part(parts) or []
    trained = [file for files in parts.values() for file in files]
    share = len(trained) / (len(trained) + len(tested))
    raw = _samples(path, trained, skipped, watch.part(0, share))
    test = _samples(path, tested, skipped, watch.part(share, 1)) if tested else None
    notes = (
        [f"Passed over {counted(len(others), 'other file')}: {listed(others)}."] if others else []
    )
    if "validation" in parts and len(parts) > 1:
        notes.append("Its validation pictures are among those to train on.")
    reasons = (f"Left out {len(names):,} {why}: {listed(names)}." for why, names in skipped.items())
    return replace(raw, test=test, notes=tuple(notes), skipped=" ".join(reasons))


def _files(
    root: Path, here: Path, seen: set[Path], skipped: dict[str, list[str]]
) -> Iterator[Path]:
    """From `root`, in the order that a file manager shows: 2.png comes before 10.png."""
    seen.add((root / here).resolve())
    with os.scandir(root / here) as listing:
        entries = sorted(listing, key=lambda e: re.sub(r"\d+", lambda n: n[0].zfill(20), e.name))
    for entry in entries:
        if entry.name.startswith(".") or entry.name == "__MACOSX" or not entry.is_dir():
            yield here / entry.name
        elif Path(entry).resolve() in seen:
            skipped.setdefault("that only link to other folders", []).append(entry.name)
        else:
            yield from _files(root, here / entry.name, seen, skipped)


def _part(file: Path) -> str:
    return next(filter(None, (Name.of(folder).part for folder in file.parent.parts)), "train")


def _label(file: Path) -> int | None:
    named = [found[1] for name in file.parent.parts if (found := _DIGIT.fullmatch(name.lower()))]
    digits = {_WORDS.index(name) if name in _WORDS else int(name) for name in named}
    if len(digits) > 1:
        raise InputError(
            f"{file.as_posix()} is in two folders that are named as digits, so rename the one "
            "that is not its label"
        )
    return digits.pop() if digits else None


def _samples(root: Path, files: list[Path], skipped: dict[str, list[str]], watch: Watch) -> Raw:
    labels = {file: _label(file) for file in files}
    is_labelled = any(label is not None for label in labels.values())
    images, cause = {}, ""
    for done, file in enumerate(files):
        watch.report(done / len(files))
        if is_labelled and labels[file] is None:
            skipped.setdefault("in no digit’s folder", []).append(file.as_posix())
            continue
        try:
            with disk.reading(file):
                images[file] = _image(*read_rgb(root / file))
        except InputError as error:
            cause = str(error)
            skipped.setdefault("that are blank or cannot be read", []).append(file.as_posix())
    if not images:
        raise InputError(f"none of its pictures can be used. {cause}")
    return Raw(
        np.array(list(images.values())),
        np.array([labels[file] for file in images]) if is_labelled else None,
        upright=True,
        files=tuple(str(root / file) for file in images),
    )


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
