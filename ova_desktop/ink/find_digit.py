"""Find the digit in a photo or a drawing, and redraw it like the training digits."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ..core.arrays import Array, Matrix
from ..core.errors import InputError
from . import raster
from .paper import possible_inks
from .strokes import BOX, PEN

MIN_CONTRAST = 0.04  # of ink against paper, on a scale from black to white
WORKING_BOX = 100  # the digit's size, in pixels, while its strokes are thickened or thinned


@dataclass(frozen=True)
class _Shape:
    image: Matrix  # cropped, with solid strokes
    merit: float  # how much writing it holds


def find_digit(rgba: Array) -> Matrix:
    """The 20×20 image of the digit in an (h, w, 4) picture with values from 0 to 1."""
    inks, is_photo = possible_inks(rgba)
    shapes = [shape for ink in inks if (shape := _main_shape(ink, is_photo))]
    if not shapes:
        raise InputError("the picture looks blank: no digit stands out from its background")
    best = max(shapes, key=lambda shape: shape.merit)
    image = raster.frame(_with_usual_pen(best.image))[0]
    return np.asarray(image / image.max(), np.float32)


def _main_shape(ink: Matrix, is_photo: bool) -> _Shape | None:
    """The largest mark and those that belong with it, once stronger clutter is removed."""
    faintest = max(MIN_CONTRAST, 4 * float(np.median(ink)) * is_photo)  # grain is everywhere
    stray = min(ink.size - 1, max(ink.shape) // 12)
    for _ in range(4):
        level = float(np.partition(ink.ravel(), -1 - stray)[-1 - stray])
        if level < faintest:
            return None
        marks, count = ndimage.label(ink > 0.33 * level, np.ones((3, 3)))
        boxes = np.array([[(s.start, s.stop) for s in box] for box in ndimage.find_objects(marks)])
        mass = np.bincount(marks.ravel(), (ink**2).ravel(), count + 1)[1:]
        at_edge = ((boxes[:, :, 0] == 0) | (boxes[:, :, 1] == ink.shape)).any(axis=1)
        large = np.flatnonzero(mass > 0.05 * mass.max())
        clutter = [
            k + 1 for k in large if is_photo and _is_clutter(marks == k + 1, at_edge[k], level)
        ]
        if not clutter:
            break
        around = ndimage.maximum_filter(np.isin(marks, clutter), max(ink.shape) // 12 + 3)
        others = ndimage.maximum_filter((marks > 0) & ~np.isin(marks, clutter), 3)
        ink = np.where(around & ~others, 0, ink)
    else:
        return None

    mass = mass * np.where(at_edge, 0.1, 1)  # more likely a neighbour than the digit
    kept = np.arange(count) == mass.argmax()
    for _ in range(10):  # gather the pieces of a broken stroke
        low, high = boxes[kept, :, 0].min(axis=0), boxes[kept, :, 1].max(axis=0)
        gap = (
            np.maximum(boxes[:, :, 0] - high, low - boxes[:, :, 1]).max(axis=1) / (high - low).max()
        )
        kept |= (gap < 0.1) & (mass > 0.01 * mass.max()) | (gap < 0.4) & (mass > 0.1 * mass.max())
    if is_photo and (high - low).max() < max(ink.shape) / 40:  # a speck
        return None
    shape = ndimage.maximum_filter(np.r_[False, kept][marks], 3) * (ink / (0.66 * level)).clip(0, 1)
    crop = shape[max(low[0] - 1, 0) : high[0] + 1, max(low[1] - 1, 0) : high[1] + 1]
    return _Shape(crop, level**2 * float((high - low).max()) * min(_slimness(crop > 0.5), 60))


def _slimness(mark: Array) -> float:
    """Area over the square of the greatest depth: π for a disc, and dozens for a pen's stroke."""
    (box,) = ndimage.find_objects(mark.astype(np.uint8))
    return float(mark.sum() / ndimage.distance_transform_edt(np.pad(mark[box], 1)).max() ** 2)


def _is_clutter(mark: Array, at_edge: bool, level: float) -> bool:
    """A blot, such as a punched hole; or a line or a patch along the edge, such as the table."""
    rows, columns = np.nonzero(mark)
    if _slimness(mark) < 7:
        return True
    if not at_edge:
        return False
    height, width = mark.shape
    central = mark[height // 4 : -height // 4, width // 4 : -width // 4].sum() > 0.1 * len(rows)
    thin, long = np.linalg.eigvalsh(np.cov(rows, columns))
    return level < 5 * MIN_CONTRAST or not central or thin < long / 400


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
