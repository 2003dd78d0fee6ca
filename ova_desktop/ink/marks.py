"""Marks: the patches of ink in a picture, and how one is redrawn like a training digit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from ..core.arrays import Array, Matrix, Vector
from . import raster
from .paper import MIN_CONTRAST, Ink
from .strokes import BOX, PEN

WORKING_BOX = 56  # a mark's size, in pixels, while its strokes are thickened or thinned
MAX_PATCHES = 2000  # a picture with more keeps its strongest
_TOUCHING = np.ones((3, 3))


@dataclass(frozen=True, eq=False)
class Mark:
    """Some pixels of a picture."""

    x: Array
    y: Array
    ink: Array  # in each, from 0 to 255

    def __add__(self, other: "Mark") -> "Mark":
        return Mark(np.r_[self.x, other.x], np.r_[self.y, other.y], np.r_[self.ink, other.ink])

    def part(self, chosen: Array) -> "Mark":
        return Mark(self.x[chosen], self.y[chosen], self.ink[chosen])

    @cached_property
    def box(self) -> Vector:
        """Left, top, right and bottom."""
        return np.array([self.x.min(), self.y.min(), self.x.max() + 1, self.y.max() + 1])

    @property
    def width(self) -> int:
        return int(self.box[2] - self.box[0])

    @property
    def height(self) -> int:
        return int(self.box[3] - self.box[1])

    @property
    def size(self) -> int:
        return max(self.width, self.height)

    @cached_property
    def contrast(self) -> float:
        """The ink in the middle of its strokes."""
        return float(np.sort(self.ink)[int(0.85 * len(self.ink))])

    @cached_property
    def crop(self) -> Matrix:
        """Its ink from 0 to 1, with a pixel of paper all round."""
        crop = np.zeros((self.height + 2, self.width + 2), np.float32)
        crop[self.y - self.box[1] + 1, self.x - self.box[0] + 1] = self.ink / self.contrast
        return crop.clip(max=1)

    @cached_property
    def length(self) -> float:
        """Of its strokes, in pixels."""
        return _outline(self.crop > 0) / 2

    @property
    def pen(self) -> float:
        """The width of its strokes, in pixels."""
        return len(self.ink) / self.length

    @property
    def weight(self) -> float:
        """How much writing it holds. A broad shadow has little, for all its area."""
        return self.length * self.contrast**2

    @cached_property
    def is_straight(self) -> bool:
        """Whether it is one stroke with hardly a bend."""
        across, along = np.linalg.eigvalsh(np.cov(self.x, self.y, bias=True))
        return bool(across < along / 150 + self.pen**2 / 7)

    @cached_property
    def slimness(self) -> float:
        """Area over the square of the greatest depth: π for a disc, and dozens for a digit."""
        if self.pen < self.size / 15:
            return np.inf
        return float(len(self.ink) / (ndimage.distance_transform_edt(self.crop).max() - 0.5) ** 2)

    def shares(self, gap: int = 0) -> Vector:
        """For each pixel, the share of the mark that is in its piece, overlooking small gaps."""
        solid = ndimage.maximum_filter(self.crop > 0, gap + 1)
        pieces = ndimage.label(solid, _TOUCHING)[0]
        piece = pieces[self.y - self.box[1] + 1, self.x - self.box[0] + 1]
        return np.bincount(piece)[piece] / len(piece)

    @cached_property
    def wholeness(self) -> float:
        """The share of it that is in its largest piece."""
        return float(self.shares(gap=2).max())

    @cached_property
    def image(self) -> Matrix:
        """20×20, with the size, position and pen of the training digits."""
        zoom = WORKING_BOX / self.size
        widening = np.clip(0.7 * self.height / self.width, 1, 1.3)  # narrow digits read as 1
        if zoom > 0.75:
            zooms = zoom, zoom * widening
            smooth = ndimage.zoom(self.crop, zooms, order=1, grid_mode=True, mode="nearest")
            solid = smooth > 0.4 * smooth.max()
        else:  # point by point, so that no hairline is lost
            solid = np.zeros((WORKING_BOX, WORKING_BOX), bool)
            x, y = (self.x - self.box[0]) * zoom * widening, (self.y - self.box[1]) * zoom
            solid[y.astype(int), x.astype(int)] = True
        image = raster.frame(_with_usual_pen(solid).astype(np.float32))[0]
        return np.asarray(image / image.max(), np.float32)


def find_marks(ink: Ink) -> list[Mark]:
    """The connected marks. Each is cut at its own level, so pencil is found next to marker."""
    floor = np.maximum(ink.grain.clip(max=60) * 4, MIN_CONTRAST // 2)
    patches, count = ndimage.label(ink.amount > floor, _TOUCHING)
    where = np.flatnonzero(patches > 0)
    patch, amount = patches.ravel()[where], ink.amount.ravel()[where]
    peaks = np.zeros(count + 1, np.uint8)
    np.maximum.at(peaks, patch, amount)
    clear = amount >= np.maximum(2.0 * floor.ravel()[where], MIN_CONTRAST)
    is_real = np.bincount(patch[clear], minlength=count + 1) >= 3
    where = where[is_real[patch] & (amount > 0.3 * peaks[patch])]
    if not len(where):
        return []

    solid = np.zeros(patches.shape, bool)
    solid.ravel()[where] = True
    piece = ndimage.label(solid, _TOUCHING)[0].ravel()[where]
    (y, x), amount = np.divmod(where, solid.shape[1]), ink.amount.ravel()[where]
    everything = Mark(x, y, amount)
    mass = np.bincount(piece, amount)[1:]
    pixels = np.split(np.argsort(piece, kind="stable"), np.bincount(piece).cumsum()[1:-1])
    return [everything.part(pixels[k]) for k in np.argsort(-mass)[:MAX_PATCHES]]


def total_weight(marks: list[Mark]) -> float:
    return sum(mark.weight for mark in marks)


def usual(marks: list[Mark], measure: Callable[[Mark], float]) -> float:
    """The median of a measure, in which each mark counts by its weight."""
    marks = sorted(marks, key=measure)
    weights = np.cumsum([mark.weight for mark in marks])
    return measure(marks[np.searchsorted(weights, weights[-1] / 2)])


def _outline(solid: Array) -> float:
    """The length of its edge. Counting the sides of pixels overstates that by 4/π on average."""
    sides = np.count_nonzero(solid[1:] != solid[:-1]) + np.count_nonzero(
        solid.T[1:] != solid.T[:-1]
    )
    return float(sides * np.pi / 4)


def _with_usual_pen(solid: Array) -> Array:
    """Thicken or thin the strokes to about the training digits' width, and leave loops open."""
    solid = np.pad(solid, WORKING_BOX // 12)
    width, usual = 2 * solid.sum() / _outline(solid), 1.1 * PEN / BOX * WORKING_BOX
    if width >= usual:
        depth = ndimage.distance_transform_edt(solid)
        return depth > min(max(0, width - 1.3 * usual) / 2, depth.max() / 2)
    distance = ndimage.distance_transform_edt(~solid)
    spaces, count = ndimage.label(~solid)
    room = np.zeros(count + 1)
    np.maximum.at(room, spaces.ravel(), distance.ravel())
    growth = np.where(room > 1.5, np.minimum((usual - width) / 2 + 0.5, 0.4 * room), room)
    return distance <= growth[spaces]
