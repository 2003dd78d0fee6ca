"""Tell ink from paper, whatever the paper's colour and however it is lit."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ..core.arrays import Array

MIN_CONTRAST = 16  # of ink against paper, in steps of the 255 from black to white
SAMPLES = 11  # the paper at a point is estimated from this many pixels each way


@dataclass(frozen=True, eq=False)
class Ink:
    """One guess at the ink of a picture, as images of bytes."""

    picture: Array  # in greys, and inverted if need be so that the ink is dark
    amount: Array  # how far each pixel stands out from the paper
    grain: Array  # how far the paper itself does, around that pixel
    tallest: float = np.inf  # a taller digit would have lost parts to the way that this was found


def possible_inks(grey: Array) -> Iterator[Ink]:
    """The ink, if it is dark and if it is light; for a broad pen and then for a fine one."""
    side = max(grey.shape)
    if side >= 300:
        grey = _blurred(grey)
    for window in (side // 2, side // 10) if side >= 300 else (side // 2,):
        step = max(3, round(window / SAMPLES))
        samples = grey[::step, ::step]
        usual = ndimage.median_filter(samples, SAMPLES, mode="mirror")
        spread = np.abs(samples - usual.astype(np.int16)).astype(np.uint8)
        # Neighbouring pixels differ by their grain, and hardly at all by their light.
        rough = np.abs(np.roll(grey, 2, (0, 1))[::step, ::step] - samples.astype(np.int16))
        spread = np.minimum(spread, rough).astype(np.uint8)
        grain = _enlarged(ndimage.median_filter(spread, SAMPLES, mode="mirror"), step, grey)
        for picture, paper in ((grey, usual), (255 - grey, 255 - usual)):
            brightest = _enlarged(ndimage.maximum_filter(paper, 3), step, grey)
            amount = _darker(picture, brightest, window)
            if amount.max() >= MIN_CONTRAST:
                yield Ink(picture, amount, grain, 2 * window)


def two_tones(grey: Array) -> Iterator[Ink]:
    """Each tone of a two-tone picture as the ink. A tight crop has too little paper to tell."""
    dark, light = np.percentile(grey[::2, ::2], [3, 97]).astype(np.uint8)
    tone, contrast = grey.clip(dark, light) - dark, light - dark
    between = (tone > 0.25 * contrast) & (tone < 0.75 * contrast)
    if contrast < 100 or between.mean() > 0.25:
        return
    for amount in (contrast - tone, tone):
        solid = amount > contrast // 2
        spans = max(solid.any(axis=0).mean(), solid.any(axis=1).mean()) > 0.8
        rim = np.r_[solid[0], solid[-1], solid[:, 0], solid[:, -1]]
        is_shadow = contrast < 200 and _is_broad(solid)
        if spans and rim.mean() < 0.5 and not is_shadow:  # a desk takes up more of the rim
            yield Ink(255 - amount, amount, np.full_like(amount, contrast // 16))


def _is_broad(solid: Array) -> bool:
    """Whether it has a patch that is too broad for the strokes of a digit that fills it."""
    step = max(solid.shape) // 100 + 1
    coarse = solid[::step, ::step].astype(float)
    square = max(2, min(max(coarse.shape) // 3, len(coarse) // 2))
    return bool(ndimage.uniform_filter(coarse, square, mode="constant").max() > 0.88)


def _darker(grey: Array, usual: Array, window: int) -> Array:
    """How far each pixel is darker than the paper, which is no brighter than is `usual` there."""
    if np.count_nonzero(np.maximum(usual, grey) - grey >= MIN_CONTRAST) < 3:
        return np.zeros_like(grey)
    # Closing paints over what is dark and narrow, and so leaves a shadow or a desk as it is.
    paper = grey
    for extreme in (np.maximum, np.minimum):
        for _ in range(2):  # down the columns, then along the rows
            if extreme is np.maximum:
                paper = np.pad(paper, ((window, window), (0, 0)), "edge")
            paper = np.ascontiguousarray(_running(extreme, paper, window + 1).T)
    return np.maximum(np.minimum(paper, usual), grey) - grey


def _running(extreme: np.ufunc, image: Array, length: int) -> Array:
    """The extreme of every `length` successive rows. By doubling, it is far faster than scipy's."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        image, covered = extreme(image[:-step], image[step:]), covered + step
    return image


def _blurred(grey: Array) -> Array:
    """With weights of 1, 2 and 1 each way, which calm a camera's noise."""
    total = np.pad(grey, 1, "edge").astype(np.uint16)
    total = total[:-2] + 2 * total[1:-1] + total[2:]
    total = total[:, :-2] + 2 * total[:, 1:-1] + total[:, 2:]
    return (total // 16).astype(np.uint8)


def _enlarged(samples: Array, step: int, like: Array) -> Array:
    return samples.repeat(step, 1).repeat(step, 0)[: like.shape[0], : like.shape[1]]
