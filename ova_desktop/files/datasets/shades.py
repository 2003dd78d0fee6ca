"""Bring every sample's paper to 0 and its ink to 1, whatever scale the file has."""

from typing import Any

import numpy as np

from ...core.arrays import Array, Vector
from ...core.errors import InputError
from ...core.parallel import blocks
from ...core.watch import Watch
from ..text import counted
from .raw import Raw

FULL_INK = np.array([1 / 255, 1, 16, 100, 255, 65535])  # in the scales that programs use
FAINT, SLACK = 0.6, 0.4  # a sample's ink may reach from 0.6 to 1.4, since resizing blurs it
STRAY = 3  # times the usual range: a few pixels this far out are a fault, and no other scale


def paper_and_ink(raw: Raw, squares: Array, watch: Watch) -> tuple[Vector, Vector, list[str]]:
    """Each sample's value for paper and for full ink, and notes on what is unusual about them."""
    lows, highs = np.empty((2, len(squares)))
    for rows in blocks(len(squares), 2000):
        watch.check()
        lows[rows], highs[rows] = squares[rows].min(axis=(1, 2)), squares[rows].max(axis=(1, 2))
    finite = np.isfinite(lows) & np.isfinite(highs)
    if not finite.all():
        raise InputError(f"{raw.place(int(finite.argmin()))} has a pixel that is NaN or infinite")
    inked = highs > lows
    if not inked.any():
        raise InputError("every image in it is blank")

    # The middle sample decides, so that one stray value cannot dim all the others.
    spans = highs - lows
    usual = np.quantile(spans[inked], 0.5, method="higher")
    alike = (usual / 2 < spans) & (spans < usual * 2)
    low, high = map(float, _scale(np.median(lows[alike]), np.median(highs[alike])))
    notes = (
        [] if (low, high) == (0, 1) else [f"The file’s pixels run from {low:.4g} to {high:.4g}."]
    )
    middle = (np.median(squares[np.flatnonzero(alike)[:100]]) - low) / (high - low)
    if low < 0 and (low, high) != (-1, 1) and 0.25 < middle < 0.75:
        raise InputError(
            "its numbers scatter on both sides of 0, as weights or centred data do, and no shade "
            "stands for paper"
        )
    slack = SLACK * (high - low)
    beyond = inked & ((lows < low - slack) | (highs > high + slack))
    for row in np.flatnonzero(spans > STRAY * (high - low)).tolist():
        if np.mean(np.abs(squares[row] - (low + high) / 2) > (high - low) / 2 + slack) < 0.02:
            raise InputError(
                f"{raw.place(row)} has pixels from {lows[row]:g} to {highs[row]:g}, but most run "
                f"from {low:.4g} to {high:.4g}. A value is mistyped, or each pixel was standardised"
            )
    if raw.is_ours:
        return np.full(len(squares), low), np.full(len(squares), high), notes
    odd = beyond | (inked & (spans < FAINT * (high - low)))
    if odd.any():
        notes.append(
            f"Rescaled {counted(odd.sum(), 'sample')} that had fainter or stronger pixels than "
            f"the rest, the first being {raw.place(int(odd.argmax()))}."
        )
    own_low, own_high = _scale(lows, highs)
    dark, light = np.where(odd, own_low, low), np.where(odd, own_high, high)

    inverted = _on_light_paper(squares, (dark + light) / 2, inked, watch)
    if inverted[inked].any():
        which = "" if inverted[inked].all() else f" {counted(inverted[inked].sum(), 'sample')}"
        notes.append(f"Inverted{which}, since the ink was darker than the paper.")
    paper, ink = np.where(inverted, light, dark), np.where(inverted, dark, light)
    return np.where(inked, paper, lows), np.where(inked, ink, lows + 1), notes


def _scale(lows: Any, highs: Any) -> tuple[Array, Array]:
    """The ends of the usual scale that pixels in this range fill, or else the range itself."""
    low, high = lows, highs
    for bottom, top in [(-1, 1), *((0, top) for top in FULL_INK)]:
        ends = (lows - bottom) / (top - bottom), (highs - bottom) / (top - bottom)
        fits = (np.abs(ends[0]) < 0.25) & (np.abs(ends[1] - 1) < 0.25)
        low, high = np.where(fits, bottom, low), np.where(fits, top, high)
    return low, high


def _on_light_paper(squares: Array, middles: Vector, inked: Vector, watch: Watch) -> Vector:
    """Each sample goes with most of the others, unless the other shade is clearly around it."""
    corners, rim, bulk = np.empty((3, len(squares)))
    for rows in blocks(len(squares), 2000):
        watch.check()
        light = squares[rows] > middles[rows, None, None].astype(np.float32)
        sides = np.stack([light[:, 0], light[:, -1], light[:, :, 0], light[:, :, -1]], axis=1)
        corners[rows] = sides[:, :2, [0, -1]].mean(axis=(1, 2))
        rim[rows] = sides.mean(axis=(1, 2))
        bulk[rows] = np.count_nonzero(light, axis=(1, 2)) / light[0].size
    usually = bool(rim[inked].mean() > 0.5)
    if usually:
        corners, rim, bulk = 1 - corners, 1 - rim, 1 - bulk
    is_slab = (rim < 1) & (bulk > 0.8)  # a 1 that was stretched to fill its square
    return usually ^ ((corners == 1) & (rim > bulk) & (bulk > 0.5) & ~is_slab)
