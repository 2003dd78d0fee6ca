"""Each classifier's weights as a picture, all on one diverging colour scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import SIDE, Array, Matrix
from ...core.one_vs_all import Fit
from ...core.stroke_features import ANGLES, DIRECTIONS, PLANES, ZONES
from ..common.theme import Theme
from .plot import Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.cm import ScalarMappable

ACROSS = 4
PITCH = np.array([1.08, 1.26])  # from one picture to the next; a picture is 1 wide
TURNS = DIRECTIONS // 2  # a stroke has an edge on each side, facing opposite ways


@dataclass(frozen=True)
class WeightsPlot(Plot):
    fit: Fit
    features: str

    @cached_property
    def weights(self) -> Array:
        """(classes, rows, columns) for pixels, and (classes, rows, columns, turns) for strokes."""
        theta = self.fit.theta[:, 1:]
        if self.features == "pixels":
            return theta.reshape(-1, SIDE, SIDE)
        edges = theta.reshape(-1, PLANES, ZONES, ZONES)[:, :DIRECTIONS]
        return np.moveaxis(edges[:, :TURNS] + edges[:, TURNS:], 1, -1)

    def draw(self, axes: "Axes", theme: Theme) -> Matrix:
        from matplotlib.cm import ScalarMappable
        from matplotlib.colors import LinearSegmentedColormap, Normalize
        from matplotlib.patches import Rectangle

        count, side = self.weights.shape[:2]
        corners = np.array([divmod(k, ACROSS)[::-1] for k in range(count)]) * PITCH
        cells = (np.argwhere(np.ones((side, side)))[:, ::-1] + 0.5) / side
        centres = (corners[:, None] + cells).reshape(-1, 2)
        # At a tiny λ, a few rarely inked cells have huge weights that would bleach all the rest.
        usual, large = np.percentile(np.abs(self.weights), [60, 99])
        limit = float(min(large, 10 * usual) or large or 1)
        colours = LinearSegmentedColormap.from_list(
            "", [theme.orange, theme.paper, theme.blue], 255
        )
        scale = ScalarMappable(Normalize(-limit, limit), colours)

        for digit, (x, y), picture in zip(self.fit.classes, corners, self.weights, strict=True):
            if self.features == "pixels":
                axes.imshow(
                    scale.to_rgba(picture), extent=(x, x + 1, y + 1, y), interpolation="none"
                )
            axes.add_patch(Rectangle((x, y), 1, 1, fill=False, ec=theme.line, lw=0.8))
            axes.text(x + 0.5, y - 0.03, str(digit), ha="center", va="bottom", weight="bold")
        if self.features != "pixels":
            self._draw_strokes(axes, centres, scale, limit)
        axes.set(
            xlim=(-0.02, ACROSS * PITCH[0] - 0.06),
            ylim=(2 * PITCH[1] + 1.02, -0.24),
            aspect="equal",
        )
        axes.set_axis_off()
        place = (2 * PITCH[0] + 0.3, 2 * PITCH[1] + 0.2, 1.5, 0.13)
        bar = axes.figure.colorbar(
            scale, axes.inset_axes(place, transform=axes.transData), orientation="horizontal"
        )
        bar.set_label("against ← weight → for")
        bar.set_ticks([-limit, 0, limit], labels=[f"−{limit:.2g}", "0", f"+{limit:.2g}"])
        return centres

    def _draw_strokes(
        self, axes: "Axes", centres: Matrix, scale: "ScalarMappable", limit: float
    ) -> None:
        """In each zone, the stroke that counts most for the digit and the one most against."""
        from matplotlib.collections import LineCollection

        by_zone = self.weights.reshape(-1, TURNS)
        turns = np.r_[by_zone.argmin(axis=1), by_zone.argmax(axis=1)]
        weights = np.r_[by_zone.min(axis=1).clip(max=0), by_zone.max(axis=1).clip(min=0)]
        along = np.column_stack([-np.sin(ANGLES[turns]), np.cos(ANGLES[turns])]) * 0.46 / ZONES
        middles, order = np.r_[centres, centres], np.abs(weights).argsort()
        lines = np.stack([middles - along, middles + along], axis=1)[order]
        thickest = axes.figure.bbox.height / axes.figure.dpi * 72 / 110
        widths = thickest * (0.3 + 0.7 * (np.abs(weights[order]) / limit).clip(max=1))
        axes.add_collection(
            LineCollection(
                list(lines),
                colors=scale.to_rgba(weights[order]),
                linewidths=widths,
                capstyle="round",
            )
        )

    def describe(self, point: int) -> str:
        k, y, x = np.unravel_index(point, self.weights.shape[:3])
        here, place = (
            self.weights[k, y, x],
            f"Digit {self.fit.classes[k]}, row {y + 1}, column {x + 1}",
        )
        if self.features == "pixels":
            return f"{place}\nWeight {here:+.3g}"
        slopes = np.rint(90 - np.degrees(ANGLES[:TURNS])).astype(int) % 180
        return "\n".join(
            [
                place,
                *(
                    f"Stroke at {slopes[t]}°: {here[t]:+.3g}"
                    for t in (here.argmax(), here.argmin())
                ),
            ]
        )

    def table(self) -> Iterator[Sequence[object]]:
        if self.features == "pixels":
            names = [f"row{y + 1}_column{x + 1}" for y, x in np.ndindex(SIDE, SIDE)]
        else:
            planes = [
                *(f"edge{round(np.degrees(a)) % 360}" for a in ANGLES.tolist()),
                "hollow",
                "tip",
            ]
            names = [
                f"{p}_row{y + 1}_column{x + 1}" for p in planes for y, x in np.ndindex(ZONES, ZONES)
            ]
        yield "digit", "intercept", *names
        for digit, theta in zip(self.fit.classes.tolist(), self.fit.theta.tolist(), strict=True):
            yield digit, *theta
