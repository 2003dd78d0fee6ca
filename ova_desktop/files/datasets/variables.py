"""Choose the images and their labels among a file's variables: by name, or else by shape."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import zip_longest
from typing import TypeAlias

import numpy as np

from ...core.arrays import Array
from ...core.errors import InputError
from ..disk import check_samples
from ..text import listed
from .names import Name
from .raw import Raw
from .shapes import labels_in, samples_in

MAX_TRIED = 40  # variables whose shapes are looked at
SOLE = "it"  # the name of the array in a file that has no names

Fetch: TypeAlias = Callable[[str], Array]
Picker: TypeAlias = Callable[[Iterable[str], Fetch], Raw]

_WEIGHTS = re.compile("theta|coef|weight|^w\\d*$", re.IGNORECASE)


def from_variables(names: Iterable[str], fetch: Fetch) -> Raw:
    """A test part is kept apart. A validation part takes its place, or else joins the training."""
    names, numbers = list(names), cache(partial(_real, fetch=fetch))
    if names == [SOLE]:
        return Raw(numbers(SOLE))

    def pairs(parts: Iterable[str], *, by_shape: bool) -> dict[str, tuple[str, str | None]]:
        among = {part: [name for name in names if Name.of(name).part == part] for part in parts}
        pixels = {part: _pixels(among[part], numbers, by_shape) for part in among}
        return {part: (x, _labels(among[part], numbers, x)) for part, x in pixels.items() if x}

    parts = ("train", "validation", "test", "")
    found = pairs(parts, by_shape=False) or pairs(parts, by_shape=True)
    if not found:
        raise InputError(f"it has no variable X with the images, only {listed(names) or 'nothing'}")
    if "train" in found:  # a saved workspace also holds what was split
        found.pop("", None)
    apart = next((part for part in ("test", "validation") if part in found), None)
    test = found.pop(apart) if apart is not None and len(found) > 1 else None
    raw = _joined(list(found.values()), numbers)

    used = [name for pair in (*found.values(), test or ()) for name in pair if name]
    unused, notes = [name for name in names if name not in used], []
    if [name.lower() for name in used] not in (["x"], ["x", "y"]):
        notes.append(f"The samples come from {listed(used, 6)}.")
    if unused:
        notes.append(f"Variables not used: {listed(unused)}.")
    return replace(raw, notes=tuple(notes), test=_joined([test], numbers) if test else None)


def only_variable(names: Iterable[str], fetch: Fetch) -> Raw:
    """For a file that holds one array, such as the labels of another. Else it is empty."""
    names = list(names)
    return Raw(_real(names[0], fetch) if len(names) == 1 else np.zeros((0, 0)))


def _real(name: str, fetch: Fetch) -> Array:
    array = fetch(name)
    if array.dtype.kind == "U" and np.char.isdecimal(array).all():  # as OpenML's labels come
        return array.astype(float)
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} is not a matrix of real numbers")
    return array


def is_data_name(name: str) -> bool:
    """Whether a variable is named as images or labels are."""
    said = Name.of(name)
    return (said.says_pixels or said.says_labels) and not said.rest


def _pixels(names: list[str], numbers: Fetch, by_shape: bool) -> str | None:
    if not by_shape:
        return _named([name for name in names if Name.of(name).says_pixels], "x")
    fitting = []
    for name in names[:MAX_TRIED]:
        with suppress(InputError):
            is_excluded = Name.of(name).says_labels or _WEIGHTS.search(name)
            if not is_excluded and _could_be_images(numbers(name)):
                fitting.append(name)
    if len(fitting) > 1:
        raise InputError(f"any of {listed(fitting)} could be the images, so name one of them X")
    return fitting[0] if fitting else None


def _could_be_images(array: Array) -> bool:
    """One flat sample does not count, since 400 labels have that shape too."""
    samples = samples_in(array)
    return samples[0].size >= 8**2 and (len(samples) > 1 or samples.ndim == 3)


def _labels(names: list[str], numbers: Fetch, pixels: str) -> str | None:
    if named := _named([name for name in names if Name.of(name).says_labels], "y"):
        return named
    fitting, others = [], [name for name in names if name != pixels]
    for name in others[:MAX_TRIED]:
        with suppress(InputError):
            count = len(samples_in(numbers(pixels), numbers(name)))
            if count > 1 and np.isin(labels_in(numbers(name), count), range(11)).all():
                fitting.append(name)
    return fitting[0] if len(fitting) == 1 else None


def _named(names: list[str], best: str) -> str | None:
    """Of those named in a usual way, X or y, or else the first in the alphabet."""
    usual = sorted(filter(is_data_name, names), key=lambda n: (best not in n.lower(), n.lower()))
    if len(usual) > 1 and usual[0].lower() == usual[1].lower():
        raise InputError(f"it has both {usual[0]} and {usual[1]}, so keep only one")
    return usual[0] if usual else None


def _joined(pairs: list[tuple[str, str | None]], numbers: Fetch) -> Raw:
    pixels, labels = [numbers(x) for x, _ in pairs], [numbers(y) for _, y in pairs if y]
    if len(pairs) == 1:
        return Raw(pixels[0], labels[0] if labels else None)
    if labels and len(labels) < len(pixels):
        raise InputError(f"only some of {listed([x for x, _ in pairs])} have labels")
    pixels = [samples_in(x, y) for x, y in zip_longest(pixels, labels)]
    labels = [labels_in(y, len(x)) for x, y in zip(pixels, labels, strict=False)]
    if any(len({array.shape[1:] for array in arrays}) > 1 for arrays in (pixels, labels)):
        raise InputError(f"the shapes of {listed([x for x, _ in pairs])} do not match")
    check_samples(sum(map(len, pixels)))
    return Raw(np.concatenate(pixels), np.concatenate(labels) if labels else None)
