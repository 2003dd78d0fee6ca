"""How one classifier scores its own digit and all the others, under the sigmoid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Matrix, Vector
from ...core.cost import sigmoid
from ...workspace.predictions import Predictions
from .plot import Page, Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes


BINS = 48


@dataclass(frozen=True)
class ScoresPlot(Plot):
    predictions: Predictions
    digit: int

    @cached_property
    def histogram(self) -> tuple[Vector, Vector, Vector]:
        """The bins' edges, of which one is 0, and the counts of the digit and of the rest."""
        z = self.predictions.scores_for(self.digit)
        assert z is not None
        low, high = np.percentile(z, [0.5, 99.9])
        low, high = min(max(low, -200), -5), max(1.3 * high, 5)
        width = (high - low) / BINS
        edges = np.arange(np.floor(low / width), np.ceil(high / width) + 1) * width
        z, own = z.clip(edges[0], edges[-1]), self.predictions.data.labels == self.digit
        return edges, np.histogram(z[own], edges)[0], np.histogram(z[~own], edges)[0]

    def draw(self, axes: "Axes", page: Page) -> Matrix:
        theme, (edges, own, rest) = page.theme, self.histogram
        for counts, colour, label in (
            (rest, theme.orange, "other digits"),
            (own, theme.blue, f"{self.digit}s"),
        ):  # each is scaled to its own peak, or the rest would dwarf the digit
            heights = 0.6 * counts / max(counts.max(), 1)
            axes.stairs(heights, edges, fill=True, color=colour, alpha=0.55, label=label)
        z = np.linspace(edges[0], edges[-1], 400)
        axes.plot(z, sigmoid(z), color=theme.muted, lw=1.6)
        axes.axvline(0, color=theme.line, lw=1, zorder=0)
        axes.set(xlim=(edges[0], edges[-1]), ylim=(0, 1.05))
        axes.set_xlabel(f"no ←  score z ({self.predictions.kind()})  → yes")
        axes.set_yticks([0, 0.5, 1], ["0%", "50%", "100%"])
        axes.set_ylabel("sigmoid(z)")
        axes.legend(
            loc="lower left",
            bbox_to_anchor=(0, 0.97),
            ncols=2,
            borderpad=0,
            borderaxespad=0.2,
            handlelength=1,
            columnspacing=1,
        )
        middles = (edges[1:] + edges[:-1]) / 2
        return np.column_stack([middles, sigmoid(middles)])

    def describe(self, point: int) -> str:
        edges, own, rest = self.histogram
        return (
            f"z from {edges[point]:.1f} to {edges[point + 1]:.1f}\n"
            f"{self.digit}s: {own[point]:,}, the rest: {rest[point]:,}"
        )

    def table(self) -> Iterator[Sequence[object]]:
        edges, own, rest = self.histogram
        yield "score_from", "score_to", f"digit_{self.digit}", "rest"
        yield from zip(edges[:-1], edges[1:], own, rest, strict=True)
