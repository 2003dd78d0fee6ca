"""Colours, taken from the palette, and arrays as images in those colours."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PyQt6.QtGui import QColor, QImage, QPalette
from PyQt6.QtWidgets import QWidget

from ...core.arrays import Array, Matrix


@dataclass(frozen=True)
class Theme:
    """Colours as #rrggbb. Blue and orange stay apart for every common colour blindness."""

    paper: str
    ink: str
    muted: str
    line: str
    wash: str  # a faint fill
    blue: str  # for, and held-out
    orange: str  # against, mistakes and warnings

    @staticmethod
    def of(widget: QWidget) -> "Theme":
        paper, ink = (
            widget.palette().color(QPalette.ColorGroup.Active, role).name()
            for role in (QPalette.ColorRole.Base, QPalette.ColorRole.Text)
        )
        return _theme(paper, ink)

    @staticmethod
    def for_print() -> "Theme":
        return _theme("#ffffff", "#000000")

    def shaded(self, shades: Matrix) -> QImage:
        """Values from −1 to 1 as orange, through nothing, to blue."""
        colours = np.where(shades[..., None] > 0, rgb(self.blue), rgb(self.orange))
        return tinted(colours, np.abs(shades))


@cache  # every paint asks for it
def _theme(paper: str, ink: str) -> Theme:
    dark = QColor(paper).lightness() < QColor(ink).lightness()
    blue, orange = ("#56b4e9", "#f5a33b") if dark else ("#0b69b0", "#b84f00")
    return Theme(
        paper,
        ink,
        mix(paper, ink, 0.66),
        mix(paper, ink, 0.18),
        mix(paper, ink, 0.06),
        blue,
        orange,
    )


def mix(a: str, b: str, share: float) -> str:
    return QColor(*np.rint(rgb(a) + share * (rgb(b) - rgb(a))).astype(int).tolist()).name()


def rgb(colour: QColor | str) -> Array:
    return np.array(QColor(colour).getRgb()[:3], float)


def tinted(colours: Array, opacity: Matrix) -> QImage:
    """An image of one colour, or one for each pixel, with the given opacity from 0 to 1."""
    height, width = opacity.shape
    rgba = np.empty((height, width, 4), np.uint8)
    rgba[..., :3], rgba[..., 3] = colours, opacity.clip(0, 1) * 255
    return QImage(rgba.tobytes(), width, height, 4 * width, QImage.Format.Format_RGBA8888).copy()
