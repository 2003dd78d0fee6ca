"""What is on the canvas. Every edit makes a new drawing, so undo only has to keep the old ones."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..core.arrays import SIDE, Array, Matrix
from . import raster
from .strokes import NO_PATH, Framing, render, render_framed, subdivide

ERASER = 1.6  # the eraser's radius, in cells
FAINT = 0.15  # a picture with nothing darker than this left in it counts as erased

Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Drawing:
    """Pen strokes, on top of a 20×20 picture if one was put on the canvas."""

    path: Array = field(default_factory=lambda: NO_PATH)
    picture: Matrix | None = None
    edited: bool = False

    @property
    def is_blank(self) -> bool:
        return self.picture is None and not len(self.path)

    def with_line(self, start: Point, end: Point) -> "Drawing":
        return replace(self, path=np.concatenate([self.path, [[start, end]]]), edited=True)

    def erased_along(self, start: Point, end: Point) -> "Drawing":
        """The drawing without the ink near a line; itself, if there was none."""
        line = np.array([start, end], float)
        reach = np.hypot(*(self.path[:, 1] - self.path[:, 0]).T) / 2 + ERASER
        near = _distance(self.path.mean(axis=1), line) < reach
        pieces = subdivide(self.path[near], 0.3)
        spared = _distance(pieces.mean(axis=1), line) >= ERASER
        picture = self.picture
        if picture is not None:
            centres = np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T + 0.5
            rubbed = (_distance(centres, line) < ERASER).reshape(SIDE, SIDE) & (picture > 0.01)
            picture = np.where(rubbed, 0, picture) if rubbed.any() else picture
        if spared.all() and picture is self.picture:
            return self
        path = np.concatenate([self.path[~near], pieces[spared]])
        return Drawing(
            path, picture if picture is not None and picture.max() > FAINT else None, True
        )

    @cached_property
    def as_drawn(self) -> tuple[Matrix, Framing]:
        """The image with the ink left where it is."""
        if self.picture is None:
            return render(self.path), Framing()
        return (
            np.maximum(self.picture, render(self.path)) if self.edited else self.picture
        ), Framing()

    @cached_property
    def framed(self) -> tuple[Matrix, Framing]:
        """The image scaled and centred. An untouched sample stays exactly what it is."""
        if self.picture is None and len(self.path):
            return render_framed(self.path)
        return (
            raster.frame(self.as_drawn[0]) if self.edited and not self.is_blank else self.as_drawn
        )


def _distance(points: Matrix, line: Matrix) -> Array:
    start, span = line[0], line[1] - line[0]
    along = ((points - start) @ span / max(span @ span, 1e-12)).clip(0, 1)
    return np.asarray(np.hypot(*(points - start - along[:, None] * span).T))
