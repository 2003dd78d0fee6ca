"""Find the digit in a photo or a drawing, and redraw it like the training digits."""

import numpy as np
from scipy import ndimage

from ..core.arrays import Array, Matrix
from ..core.errors import InputError
from . import raster
from .strokes import BOX, PEN

MIN_CONTRAST = 0.04  # of ink against paper, on a scale from black to white
WORKING_BOX = 100  # the digit's size, in pixels, while its strokes are thickened or thinned


def find_digit(rgba: Array) -> Matrix:
    """The 20×20 image of the digit in an (h, w, 4) picture with values from 0 to 1."""
    ink = _ink(_opaque(rgba))
    strongest = _strongest(ink)
    # Grain is everywhere, so it lifts the median; ink stands far above that.
    if strongest < max(MIN_CONTRAST, 2.2 * np.median(ink)):
        raise InputError("the picture looks blank: no digit stands out from its background")
    image = raster.frame(_with_usual_pen(_main_shape(ink / strongest)))[0]
    return np.asarray(image / image.max(), np.float32)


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


def _ink(colour: Array) -> Matrix:
    """How much each pixel differs from the paper around it, free of shadows and ruled lines."""
    grey, longer = colour.mean(axis=2), max(colour.shape[:2])
    rim = np.concatenate([colour[0], colour[-1], colour[:, 0], colour[:, -1]])
    rim_colour = np.median(rim, axis=0)
    if np.mean(np.abs(rim - rim_colour).max(axis=1) < 0.005) > 0.6:  # made on a computer
        return _without_ruling(np.abs(colour - rim_colour).mean(axis=2))

    small = grey[:: longer // 48 + 1, :: longer // 48 + 1]
    if np.sum((small - ndimage.median_filter(small, 19)) ** 3) > 0:  # light ink on dark
        colour = 1 - colour
    colour = ndimage.gaussian_filter(colour, (longer / 600, longer / 600, 0))
    # Closing paints over whatever is dark and narrow. What remains is the paper, shadows included.
    window = max(3, longer // 4)
    extended = np.pad(colour, ((window, window), (window, window), (0, 0)), "edge")
    paper = ndimage.grey_closing(extended, (window, window, 1))[window:-window, window:-window]
    ink = _without_ruling(((paper - colour) / (paper + 0.1)).mean(axis=2))
    return np.asarray((ink - 0.5 * np.median(ink)).clip(min=0))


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


def _strongest(ink: Matrix) -> float:
    """The ink's level, ignoring a few stray pixels."""
    stray = min(ink.size - 1, max(ink.shape) // 12)
    return float(np.partition(ink.ravel(), -1 - stray)[-1 - stray])


def _main_shape(ink: Matrix) -> Matrix:
    """The largest mark and the marks that belong with it, cropped, with solid strokes."""
    marks, count = ndimage.label(ink > 0.33, np.ones((3, 3)))
    boxes = np.array([[(s.start, s.stop) for s in box] for box in ndimage.find_objects(marks)])
    mass = np.bincount(marks.ravel(), (ink**2).ravel(), count + 1)[1:]
    at_edge = ((boxes[:, :, 0] == 0) | (boxes[:, :, 1] == ink.shape)).any(axis=1)
    mass = mass * np.where(at_edge, 0.1, 1)  # more likely the table or a neighbour than the digit

    kept = np.arange(count) == mass.argmax()
    for _ in range(10):  # gather the pieces of a broken stroke
        low, high = boxes[kept, :, 0].min(axis=0), boxes[kept, :, 1].max(axis=0)
        gap = (
            np.maximum(boxes[:, :, 0] - high, low - boxes[:, :, 1]).max(axis=1) / (high - low).max()
        )
        kept |= (gap < 0.1) & (mass > 0.01 * mass.max()) | (gap < 0.4) & (mass > 0.1 * mass.max())
    shape = ndimage.maximum_filter(np.r_[False, kept][marks], 3) * (ink / 0.66).clip(0, 1)
    return np.asarray(shape[max(low[0] - 1, 0) : high[0] + 1, max(low[1] - 1, 0) : high[1] + 1])


def _with_usual_pen(shape: Matrix) -> Matrix:
    """Thicken or thin the strokes to about the training digits' width."""
    zoom = WORKING_BOX / max(shape.shape)
    if zoom > 1:
        shape = ndimage.zoom(shape, zoom, order=1, grid_mode=True, mode="grid-constant")
    size = max(shape.shape)
    solid = np.pad(shape > 0.4 * shape.max(), size // 8)
    outline = np.hypot(*np.gradient(ndimage.gaussian_filter(solid.astype(float), 0.7))).sum()
    width, usual = 2 * solid.sum() / outline, PEN / BOX * size
    if width < usual:
        return np.asarray(ndimage.distance_transform_edt(~solid) <= (usual - width) / 2, float)
    depth = ndimage.distance_transform_edt(solid)
    return np.asarray(depth > min(max(0, width - 1.5 * usual) / 2, depth.max() / 2), float)
