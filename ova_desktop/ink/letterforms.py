"""Write varied digits, letters and signs from the stroke templates in letterforms.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from ..core.arrays import NO_DIGIT, Array, Images, Matrix
from .strokes import PEN, render_framed, segments

POINTS = 12  # along the curve from one template point to the next


@dataclass(frozen=True)
class Form:
    """One way to write a digit. letterforms.toml explains the notation."""

    digit: int
    name: str
    strokes: list[str]
    share: float = 1.0


@cache
def forms() -> tuple[Form, ...]:
    text = files(__package__).joinpath("letterforms.toml").read_text("utf-8")
    return tuple(
        Form(NO_DIGIT if digit == "none" else int(digit), name, **form)
        for digit, named in tomllib.loads(text).items()
        for name, form in named.items()
    )


def generate(digit: int, count: int, rng: Generator) -> Images:
    """Samples of every form of a digit, or of NO_DIGIT, drawn by the canvas's own renderer."""
    choices = [form for form in forms() if form.digit == digit]
    ends = np.cumsum([form.share for form in choices])
    picks = np.searchsorted(ends, (np.arange(count) + 0.5) / count * ends[-1])
    return np.array([rendered(write(choices[pick], rng), rng) for pick in picks])


def rendered(strokes: list[Matrix], rng: Generator) -> Matrix:
    path = np.concatenate([segments(stroke) for stroke in strokes])
    return render_framed(path, PEN * rng.uniform(0.9, 1.1))[0]


def write(form: Form, rng: Generator) -> list[Matrix]:
    """One person's go at a form: its strokes, each (n, 2), about 100 units tall."""
    with_mouse = rng.random() < 0.25
    strokes = [
        _trace(text.removeprefix("?"), with_mouse, rng)
        for text in form.strokes
        if not text.startswith("?") or rng.random() < 0.5
    ]
    points = _distort(np.concatenate(strokes), rng)
    return np.split(points, np.cumsum([len(stroke) for stroke in strokes])[:-1])


def _trace(text: str, with_mouse: bool, rng: Generator) -> Matrix:
    """One stroke: smooth curves through the template's points, broken at its corners."""
    words = text.split()
    knots = np.array(
        [[_value(part, rng) for part in word.lstrip("^").split(",")] for word in words]
    )
    knots += rng.normal(0, 2.2, knots.shape)
    corners = [i for i, word in enumerate(words[1:-1], 1) if word[0] == "^" and rng.random() < 0.85]
    breaks = [0, *corners, len(knots) - 1]
    points = np.concatenate([curve(knots[a : b + 1]) for a, b in pairwise(breaks)])
    if with_mouse:  # straight runs between uneven corners, and a hand that wanders
        kept = rng.random(len(points)) < rng.uniform(0.15, 0.5)
        kept[::POINTS] = kept[-1] = True
        points = points[kept] + rng.normal(0, 1.2, (kept.sum(), 2))
    if rng.random() < 0.15:  # the flick of a pen as it lands or lifts
        points = np.concatenate([points[:1] + rng.normal(0, 7, 2), points])
    if rng.random() < 0.15:
        points = np.concatenate([points, points[-1:] + rng.normal(0, 7, 2)])
    return points


def _value(text: str, rng: Generator) -> float:
    low, _, high = text.partition("..")
    return float(low) + rng.random() * (float(high or low) - float(low))


def curve(knots: Matrix) -> Matrix:
    from scipy.interpolate import CubicSpline  # slow to import

    along = np.r_[0, np.cumsum(np.hypot(*np.diff(knots, axis=0).T) ** 0.7 + 1e-6)]
    places = np.linspace(0, len(knots) - 1, POINTS * (len(knots) - 1), endpoint=False)
    at = np.interp(places, np.arange(len(knots)), along)
    return np.concatenate([CubicSpline(along, knots, bc_type="natural")(at), knots[-1:]])


def _distort(points: Array, rng: Generator) -> Array:
    """Bend, widen, slant and turn the whole digit."""
    points = points - points.mean(axis=0)
    for _ in range(3):
        wave = np.sin(points @ rng.normal(0, 0.035, 2) + rng.uniform(0, 2 * np.pi))
        points = points + wave[:, None] * rng.normal(0, 3, 2)
    width, slant, turn = np.exp(rng.normal(0, 0.25)), rng.normal(0.1, 0.18), rng.normal(0, 0.08)
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    return np.asarray(points @ np.array([[width, 0], [-slant, 1]]) @ rotation)
