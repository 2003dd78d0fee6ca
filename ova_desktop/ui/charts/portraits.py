"""What the classifiers look for: their portraits, and the stroke model's raw weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import SIDE, Array, Matrix
from ...core.classifier import Classifier
from ...core.portraits import Portraits
from ...core.stroke_features import ANGLES, DIRECTIONS, PLANES, ZONES
from ..common.theme import rgb
from ..common.words import question
from .plot import Page, Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes


ACROSS = 5
PITCH = np.array([1.08, 1.26])  # from one picture to the next; a picture is 1 wide
TURNS = DIRECTIONS // 2  # a stroke has an edge on each side, facing opposite ways


@dataclass(frozen=True)
class PortraitsPlot(Plot):
    """All of a model's portraits, or one digit's."""

    classifier: Classifier
    portraits: Portraits = field(compare=False)  # they follow from the classifier
    digit: int | None = None

    @property
    def shown(self) -> list[int]:
        return [k for k, digit in enumerate(self.classifier.classes) if self.digit in (None, digit)]

    def draw(self, axes: "Axes", page: Page) -> Matrix:
        corners = np.array([divmod(n, ACROSS)[::-1] for n in range(len(self.shown))]) * PITCH
        for k, (x, y) in zip(self.shown, corners, strict=True):
            rgba = _colours(self.portraits.shades(k), page)
            axes.imshow(rgba, extent=(x, x + 1, y + 1, y), interpolation="nearest")
            _frame(axes, x, y, page)
            if self.digit is None:
                axes.text(
                    x + 0.5,
                    y - 0.03,
                    question(self.classifier.classes[k]),
                    ha="center",
                    va="bottom",
                )
        _finish(axes, *(corners.max(axis=0) + 1))
        if page.title:
            what = "Weights" if self.portraits.are_weights else "Patterns, not the weights"
            axes.figure.supxlabel(
                f"{what}. Ink on blue counts for the digit, and on orange against.", size="medium"
            )
        return (corners[:, None] + _centres(SIDE)).reshape(-1, 2)

    def describe(self, point: int) -> str:
        n, y, x = np.unravel_index(point, (len(self.shown), SIDE, SIDE))
        what, value = (
            "Weight" if self.portraits.are_weights else "Pattern",
            self.portraits.pictures[self.shown[n], y, x],
        )
        return f"Row {y + 1}, column {x + 1}\n{what} {value:+.3g}"

    def table(self) -> Iterator[Sequence[object]]:
        return _weights_table(self.classifier, self.shown)


@dataclass(frozen=True)
class StrokeWeightsPlot(Plot):
    """In each zone, the stroke that counts most for one digit and the one most against."""

    classifier: Classifier
    digit: int

    @property
    def row(self) -> int:
        return int(np.searchsorted(self.classifier.classes, self.digit))

    @property
    def weights(self) -> Matrix:
        """A row for each zone, and a column for each slope."""
        edges = self.classifier.theta[self.row, 1:].reshape(PLANES, -1)[:DIRECTIONS]
        return (edges[:TURNS] + edges[TURNS:]).T

    def draw(self, axes: "Axes", page: Page) -> Matrix:
        from matplotlib.collections import LineCollection

        by_zone, middles = self.weights, np.tile(_centres(ZONES), (2, 1))
        turns = np.r_[by_zone.argmin(axis=1), by_zone.argmax(axis=1)]
        shades = np.r_[by_zone.min(axis=1).clip(max=0), by_zone.max(axis=1).clip(min=0)]
        shades /= max(np.abs(shades).max(), 1e-30)
        along = np.column_stack([-np.sin(ANGLES[turns]), np.cos(ANGLES[turns])]) * 0.42 / ZONES
        lines = list(np.stack([middles - along, middles + along], axis=1))
        widths = min(page.width, page.height) / 40 * np.abs(shades)
        axes.add_collection(
            LineCollection(lines, colors=_colours(shades, page), lw=widths, capstyle="round")
        )
        _frame(axes, 0, 0, page)
        _finish(axes, 1, 1)
        return _centres(ZONES)

    def describe(self, point: int) -> str:
        here, slopes = self.weights[point], np.rint(90 - np.degrees(ANGLES[:TURNS])) % 180
        return "\n".join(
            f"Stroke at {slopes[t]:.0f}°: {here[t]:+.3g}" for t in (here.argmax(), here.argmin())
        )

    def table(self) -> Iterator[Sequence[object]]:
        return _weights_table(self.classifier, [self.row])


def _colours(shades: Array, page: Page) -> Array:
    colours = np.where(shades[..., None] > 0, rgb(page.theme.blue), rgb(page.theme.orange))
    return np.concatenate([colours / 255, np.abs(shades)[..., None]], axis=-1)


def _centres(side: int) -> Matrix:
    return (np.argwhere(np.ones((side, side)))[:, ::-1] + 0.5) / side


def _frame(axes: "Axes", x: float, y: float, page: Page) -> None:
    axes.fill([x, x + 1, x + 1, x], [y, y, y + 1, y + 1], fill=False, ec=page.theme.line, lw=0.8)


def _finish(axes: "Axes", right: float, bottom: float) -> None:
    axes.set(xlim=(-0.01, right + 0.01), ylim=(bottom + 0.01, -0.01), aspect="equal")
    axes.set_axis_off()


def _weights_table(classifier: Classifier, rows: list[int]) -> Iterator[Sequence[object]]:
    planes, side = [""], SIDE
    if classifier.features == "strokes":
        edges = (f"edge{round(np.degrees(angle)) % 360}_" for angle in ANGLES.tolist())
        planes, side = [*edges, "hollow_", "tip_"], ZONES
    names = (f"{p}row{y + 1}_column{x + 1}" for p in planes for y, x in np.ndindex(side, side))
    yield "digit", "intercept", *names
    yield from ((classifier.classes[k], *classifier.theta[k].tolist()) for k in rows)
