"""Take the paper out of a picture: its colour, its shadows and its ruled lines."""

import numpy as np
from scipy import ndimage

from ..core.arrays import Array, Matrix


def possible_inks(rgba: Array) -> tuple[list[Matrix], bool]:
    """How much each pixel differs from the paper, and whether the picture is a photo.

    A photo gives two answers: one for dark ink and one for light.
    """
    colour = _opaque(rgba)
    rim = np.concatenate([colour[0], colour[-1], colour[:, 0], colour[:, -1]])
    rim_colour = np.median(rim, axis=0)
    plain_rim = np.mean(np.abs(rim - rim_colour).max(axis=1) < 0.005)
    if plain_rim < 0.95 and (ink := _tight_crop(colour.mean(axis=2))) is not None:
        return [ink], False
    difference = np.abs(colour - rim_colour).mean(axis=2)
    if plain_rim > 0.6 and not _is_sheet(difference):  # made on a computer
        return [_without_ruling(difference)], False
    colour = ndimage.gaussian_filter(colour, (max(colour.shape) / 600,) * 2 + (0,))
    return [_dark_ink(colour), _dark_ink(1 - colour)], True


def _tight_crop(grey: Matrix) -> Matrix | None:
    """The ink of a two-tone picture that is cropped to it: one piece that spans the picture."""
    dark, light = np.percentile(grey, [3, 97])
    tone = ((grey - dark) / max(light - dark, 1e-6)).clip(0, 1)
    if light - dark < 0.3 or np.mean(np.abs(tone - 0.5) > 0.3) < 0.8:
        return None
    spanning = []
    for ink in (1 - tone, tone):
        pieces = ndimage.label(ink > 0.5)[0]
        sizes = np.bincount(pieces.ravel())[1:]
        box = ndimage.find_objects(pieces)[sizes.argmax()]
        is_frame = min(ink[[0, -1]].mean(), ink[:, [0, -1]].mean()) > 0.7  # a desk around a sheet
        if (
            sizes.max() > 0.98 * sizes.sum()
            and pieces[box].size > 0.9 * pieces.size
            and not is_frame
        ):
            spanning.append(ink)
    return min(spanning, key=np.mean, default=None)


def _is_sheet(difference: Matrix) -> bool:
    """Whether what lies on the plain background is one broad patch: paper, and not a stroke."""
    window = max(difference.shape) // 3 + 1
    return (
        bool(ndimage.uniform_filter(1.0 * (difference > 0.1), window).max() > 0.9) and window > 60
    )


def _dark_ink(colour: Array) -> Matrix:
    # Closing paints over whatever is dark and narrow. What remains is the paper, shadows included.
    window = max(3, max(colour.shape) // 4)
    extended = np.pad(colour, ((window, window), (window, window), (0, 0)), "edge")
    paper = ndimage.grey_closing(extended, (window, window, 1))[window:-window, window:-window]
    # That also paints over the gaps in light writing, but those are no darker than is usual nearby.
    grey, step = colour.mean(axis=2), max(colour.shape) // 40 + 1
    usual = ndimage.median_filter(grey[::step, ::step], 17)
    usual = (
        ndimage.maximum_filter(usual, 3)
        .repeat(step, 0)
        .repeat(step, 1)[: len(grey), : grey.shape[1]]
    )
    unusual = np.abs(colour - np.median(colour[::step, ::step], axis=(0, 1))).std(axis=2)
    ink = _without_ruling(
        np.minimum((paper - colour).mean(axis=2), 1.5 * (usual - grey).clip(min=0) + unusual)
    )
    return np.asarray((ink - 0.5 * np.median(ink)).clip(min=0))


def _opaque(rgba: Array) -> Array:
    """The picture on paper that suits it: a cut-out digit gets the opposite of its own shade."""
    colour, alpha = rgba[..., :3], rgba[..., 3:]
    if alpha.min() > 0.99:
        return colour
    solid = alpha[..., 0] >= alpha.max() / 2
    usual = np.median(colour[solid], axis=0)
    has_own_paper = solid.mean() > 0.7
    paper = usual if has_own_paper else np.float32(usual.mean() < 0.5)
    return np.asarray(colour * alpha + paper * (1 - alpha))


def _without_ruling(ink: Matrix) -> Matrix:
    """Subtract sets of three or more parallel lines that cross the whole picture."""
    if min(ink.shape) < 60:
        return ink
    for _ in range(2):  # rows, then columns
        height, width = ink.shape
        columns = np.arange(width)
        some = columns[:: width // 40]
        wide = ndimage.maximum_filter1d(ink, 3, axis=0)
        best, best_rows = np.zeros(1), np.zeros(1, int)
        for slope in np.linspace(-0.2, 0.2, 81):
            drop = np.rint(slope * (columns - width / 2)).astype(int)
            along = wide[(np.arange(height)[:, None] + drop[some]).clip(0, height - 1), some]
            everywhere = np.sort(along, axis=1)[:, len(some) // 5]
            lines = (everywhere - np.median(everywhere)).clip(min=0)
            if lines @ lines > best @ best:
                best, best_rows = lines, (np.arange(height)[:, None] - drop).clip(0, height - 1)
        if ndimage.label(best > max(0.02, best.max() / 2))[1] >= 3:
            ink = (ink - 1.15 * ndimage.maximum_filter1d(best, 3)[best_rows]).clip(min=0)
        ink = ink.T
    return ink
