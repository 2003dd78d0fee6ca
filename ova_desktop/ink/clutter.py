"""Recognise marks that are no writing, by their shape and their place in the picture."""

import numpy as np
from scipy.spatial import KDTree

from ..core.arrays import Array
from .marks import Mark
from .ruling import find_ruling


def is_clutter(mark: Mark, picture: Array, ruling: Array) -> bool:
    """In `picture` the ink is dark. `ruling` is the ink of the lines that have been taken out."""
    if is_rim(mark, picture.shape) or _is_remnant(mark, ruling):
        return True
    if mark.size < 8:
        return False  # too small to have a shape; it may be a piece of a broken stroke
    return is_mesh(mark) or _is_shade(mark, picture) or _is_rung(mark, ruling) or _is_frame(mark)


def is_mesh(mark: Mark) -> bool:
    """Whether it has far more line in it than a digit, or even a scribble."""
    return mark.length > (7 if mark.pen < mark.size / 30 else 12) * mark.size


def is_linework(mark: Mark, shape: tuple[int, ...]) -> bool:
    """Whether it is large, and nothing but lines across and down, like the corner of a sheet."""
    is_slight = mark.size < 0.4 * max(shape) or min(mark.width, mark.height) < 0.4 * mark.size
    if is_slight or mark.pen > mark.size / 20:
        return False
    solid = mark.crop > 0
    lines = find_ruling(255 * solid.astype(np.uint8), 0.6 * mark.width, 0.6 * mark.height)
    return bool(lines[solid].mean() > 0.8 * 255)


def at_edge(mark: Mark, shape: tuple[int, ...]) -> bool:
    margin = max(shape) // 150
    return bool(mark.box[:2].min() <= margin or (shape[::-1] - mark.box[2:]).min() <= margin)


def is_rim(mark: Mark, shape: tuple[int, ...]) -> bool:
    """Whether it lies along the picture's edge, like a sliver of a box or of the desk."""
    height, width = shape
    inside = np.min([mark.x, mark.y, width - 1 - mark.x, height - 1 - mark.y], axis=0).max()
    if at_edge(mark, shape) and inside < 0.15 * min(mark.size, height, width):
        return True
    return bool(inside < 0.06 * min(shape) and mark.size < 8)


def _is_shade(mark: Mark, picture: Array) -> bool:
    """Whether it lacks what a stroke has, and a shadow or an edge has not: paper on both sides."""
    some = mark.part(np.arange(0, len(mark.ink), len(mark.ink) // 200 + 1))
    reach = min(1.2 * mark.pen + 1, max(picture.shape) / 8 + 3)
    angles = np.arange(8)[:, None] * np.pi / 4
    x = np.rint(some.x + reach * np.cos(angles)).astype(int).clip(0, picture.shape[1] - 1)
    y = np.rint(some.y + reach * np.sin(angles)).astype(int).clip(0, picture.shape[0] - 1)
    one_side, other = np.split(picture[y, x] - picture[some.y, some.x].astype(int), 2)
    depth = (np.minimum(one_side, other) - np.abs(one_side - other)).max(axis=0)
    is_fine = mark.pen < 4 and mark.size < max(picture.shape) / 8 and not mark.is_straight
    return bool(np.mean(depth > 0.5 * some.ink) < (0.2 if is_fine else 0.45))


def _is_remnant(mark: Mark, ruling: Array) -> bool:
    """Whether it is only a darker stretch of a line that has been taken out."""
    return bool(np.mean(ruling[mark.y, mark.x] > 0.5 * mark.ink) > 0.8)


def _is_rung(mark: Mark, ruling: Array) -> bool:
    """Whether it runs straight from one line as dark as itself to another, as in a row of boxes."""
    along = mark.y if mark.height > mark.width else mark.x
    reach = 4 + max(ruling.shape) // 300
    for end in (along.argmin(), along.argmax()):
        x, y = mark.x[end], mark.y[end]
        around = ruling[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
        if around.max() < 0.6 * mark.contrast:
            return False
    return mark.is_straight or mark.width < 0.3 * mark.height


def _is_frame(mark: Mark) -> bool:
    """Whether thin straight lines join its four corners, as in a box or the outline of a sheet."""
    if mark.pen > 0.08 * min(mark.width, mark.height):
        return False
    points = np.c_[mark.x / mark.width, mark.y / mark.height]
    corners = points[(points @ [[-1, 1, 1, -1], [-1, -1, 1, 1]]).argmax(axis=0)]
    sides = np.roll(corners, -1, axis=0) - corners
    if np.hypot(*sides.T).min() < 0.6:
        return False
    outline = corners + np.linspace(0, 1, 12)[:, None, None] * sides
    return bool(KDTree(points).query(outline)[0].max() < 0.035)


def is_patch_of_paper(mark: Mark, picture: Array) -> bool:
    """Whether it is a sunlit corner, a sliver beside the desk, or other paper that only looks like
    ink: it is broad, or much of what lies around it has the same shade."""
    if mark.size > max(picture.shape) / 2:
        return False  # a digit that fills its crop is both
    shade = np.percentile(picture[mark.y, mark.x], 25)
    alike = np.abs(around(mark, picture) - shade) < mark.contrast / 4
    return bool(alike.mean() > 0.25 or (mark.slimness < 12 and mark.pen > max(picture.shape) / 30))


def around(mark: Mark, image: Array) -> Array:
    """Every other pixel in and near the mark's box."""
    reach = max(mark.size // 2, max(image.shape) // 20)
    left, top = (mark.box[:2] - reach).clip(min=0)
    right, bottom = mark.box[2:] + reach
    return image[top:bottom:2, left:right:2]
