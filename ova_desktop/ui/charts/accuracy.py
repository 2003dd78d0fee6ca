"""Training and held-out accuracy, by λ or by the number of training samples."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Matrix
from ...core.curves import Axis, Curve, CurvePoint, best_point
from .plot import Page, Plot, plain_log_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class AccuracyPlot(Plot):
    curve: Curve

    @property
    def by_lambda(self) -> bool:
        return self.curve.inputs.axis is Axis.LAMBDA

    def at(self, point: int) -> CurvePoint:
        return self.curve.points[point % len(self.curve.points)]

    def draw(self, axes: "Axes", page: Page) -> Matrix:
        theme, (x, *shares) = page.theme, np.array(list(self.table())[1:], float).T
        training, held_out, margin = 100 * np.array(shares)
        dot = "." * (len(x) == 1 or not self.by_lambda)
        axes.plot(x, training, f"{dot}--", color=theme.orange, lw=1.6, label="Training")
        axes.plot(x, held_out, f"{dot}-", color=theme.blue, lw=2, label="Held-out")
        low, high = held_out - margin, (held_out + margin).clip(max=100)
        axes.fill_between(x, low, high, color=theme.blue, alpha=0.12, lw=0)
        axes.set_xscale("log")
        plain_log_ticks(axes.xaxis, (1,) if self.by_lambda else (1, 3))
        axes.locator_params("y", nbins=5, steps=[1, 2, 5, 10])
        axes.yaxis.set_major_formatter("{x:g}%")
        axes.grid(axis="y")
        axes.spines["left"].set_visible(False)
        if self.by_lambda:
            self._mark_lambda(axes, page)
        else:
            axes.set_xlabel(
                "Handwritten training samples" + " (measuring…)" * (not self.curve.complete)
            )
        if page.height > 11 * page.font:  # else the figures' own colours must do
            axes.legend(
                loc="lower left" if self.by_lambda else "lower right",
                borderaxespad=0.1,
                labelspacing=0.2,
            )
        return np.column_stack([np.r_[x, x], np.r_[held_out, training]])

    def _mark_lambda(self, axes: "Axes", page: Page) -> None:
        axes.set(xlim=(1e-3, 1e3), xlabel="λ, from weak to strong")
        if self.curve.complete:
            best = best_point(self.curve.points)
            at, label = (best.x, 100 * best.held_out_accuracy), "Best λ"
            axes.plot(
                *at, "*", color=page.theme.blue, ms=page.font * 1.45, label=label, clip_on=False
            )
        if page.margins:
            left, right = np.array(page.margins) / page.width
            axes.figure.set_layout_engine("none")
            axes.set_position((left, 2 / page.height, 1 - left - right, 1 - 10 / page.height))
            axes.xaxis.set_visible(False)
            axes.spines["bottom"].set_visible(False)

    def describe(self, point: int) -> str:
        here = self.at(point)
        return (
            (f"λ = {here.x:g}" if self.by_lambda else f"{here.x:,.0f} samples")
            + f"\nTraining {here.training_accuracy:.2%}"
            + f"\nHeld-out {here.held_out_accuracy:.2%} ± {here.margin:.2%}"
        )

    def table(self) -> Iterator[Sequence[object]]:
        yield self.curve.inputs.axis, "training_accuracy", "held_out_accuracy", "margin"
        yield from map(astuple, self.curve.points)
