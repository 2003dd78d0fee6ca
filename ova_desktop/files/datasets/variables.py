"""Choose the images and their labels among a file's variables: by name, or else by shape."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import zip_longest
from typing import TypeAlias

import numpy as np

from ...core.arrays import DIGITS, Array
from ...core.errors import InputError
from ..disk import check_samples
from ..text import listed
from .names import Name, take_test_part
from .raw import Raw
from .shapes import labels_in, samples_in

MAX_TRIED = 40  # variables whose shapes are looked at
SOLE = "it"  # the name of the array in a file that has no names

Fetch: TypeAlias = Callable[[str], Array]
Pair: TypeAlias = tuple[str, str | None]
Picker: TypeAlias = Callable[[Iterable[str], Fetch], Raw]

_RESULTS = re.compile("pred|hat|^p$", re.IGNORECASE)  # a model's answers, not labels
_WEIGHTS = re.compile("theta|coef|weight|^w\\d*$", re.IGNORECASE)


def from_variables(names: Iterable[str], fetch: Fetch) -> Raw:
    """A test part is kept apart. A validation part takes its place, or else joins the training."""
    names, numbers = list(names), lru_cache(6)(partial(_real, fetch=fetch))
    if names == [SOLE]:
        return Raw(numbers(SOLE))

    if by_digit := _by_digit(names, numbers):
        return by_digit
    found = _pairs(names, numbers, by_shape=False) or _pairs(names, numbers, by_shape=True)
    if not found:
        raise InputError(f"it has no variable X with the images, only {listed(names) or 'nothing'}")
    if "train" in found and "" in found:  # a saved workspace also holds what was split
        del found["" if found["train"][1] or not found[""][1] else "train"]
    main = found.get("train") or found.get("") or next(iter(found.values()))
    found = {part: pair for part, pair in found.items() if _belongs(pair, main, part, numbers)}
    test = take_test_part(found)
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


def _by_digit(names: list[str], numbers: Fetch) -> Raw | None:
    """A matrix for each digit, train0 to train9 and test0 to test9, as in mnist_all.mat."""

    def part(prefix: str) -> Raw | None:
        if not {f"{prefix}{digit}" for digit in DIGITS} <= set(names):
            return None
        each = [samples_in(numbers(f"{prefix}{digit}")) for digit in DIGITS]
        check_samples(sum(map(len, each)))
        return Raw(np.concatenate(each), np.repeat(DIGITS, list(map(len, each))))

    train = part("train")
    return train and replace(train, test=part("test"))


def _pairs(names: list[str], numbers: Fetch, *, by_shape: bool) -> dict[str, Pair]:
    """For each part of the file that has images, their name and that of their labels."""
    found = {}
    for part in ("", "train", "validation", "test"):
        among = [name for name in names if Name.of(name).part == part]
        if pixels := _pixels(among, numbers, by_shape):
            found[part] = pixels, _labels(among, numbers, pixels)
    return found


def _belongs(pair: Pair, main: Pair, part: str, numbers: Fetch) -> bool:
    """Whether a part holds images like the main one's, and is not some other variable."""
    if pair is main:
        return True
    with suppress(InputError):
        ours, theirs = (samples_in(numbers(x), numbers(y) if y else None) for x, y in (pair, main))
        is_labelled_alike = part == "test" or bool(pair[1]) == bool(main[1])
        return (
            ours[0].size == theirs[0].size and is_labelled_alike and bool(len(ours) > 1 or pair[1])
        )
    return False


def _pixels(names: list[str], numbers: Fetch, by_shape: bool) -> str | None:
    if not by_shape:
        return _named([name for name in names if Name.of(name).says_pixels], "X")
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
    fitting, others = [], [name for name in names if name != pixels and not _RESULTS.search(name)]
    for name in others[:MAX_TRIED]:
        with suppress(InputError):
            count = len(samples_in(numbers(pixels), numbers(name)))
            if count > 1 and np.isin(labels_in(numbers(name), count), range(11)).all():
                fitting.append(name)
    return fitting[0] if len(fitting) == 1 else None


def _named(names: list[str], best: str) -> str | None:
    """Of those named in a usual way, the course's own X or y, or else the likest to that."""
    usual = filter(is_data_name, names)
    return min(usual, key=lambda n: (n != best, best.lower() not in n.lower(), n), default=None)


def _joined(pairs: list[Pair], numbers: Fetch) -> Raw:
    pixels, labels = [numbers(x) for x, _ in pairs], [numbers(y) for _, y in pairs if y]
    if len(pairs) == 1:
        return Raw(pixels[0], labels[0] if labels else None)
    pixels = [samples_in(x, y) for x, y in zip_longest(pixels, labels)]
    labels = [labels_in(y, len(x)) for x, y in zip(pixels, labels, strict=False)]
    if any(len({array.shape[1:] for array in arrays}) > 1 for arrays in (pixels, labels)):
        raise InputError(f"the shapes of {listed([x for x, _ in pairs])} do not match")
    check_samples(sum(map(len, pixels)))
    return Raw(np.concatenate(pixels), np.concatenate(labels) if labels else None)
