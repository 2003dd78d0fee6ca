"""Line charts: cost by iteration, and accuracy by λ or by number of samples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Matrix
from ...core.one_vs_all import Fit
from ...core.validation import CurvePoint, best_point
from ..common.theme import Theme
from .plot import Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis


def _plain_log_ticks(axis: "Axis", steps: tuple[float, ...]) -> None:
    from matplotlib.ticker import LogLocator, NullLocator

    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter("{x:g}")


@dataclass(frozen=True)
class CostPlot(Plot):
    fit: Fit

    def draw(self, axes: "Axes", theme: Theme) -> Matrix:
        # Five of Okabe and Ito's colours, each solid and dashed: ten lines for any eyes.
        colours = (theme.blue, "#e69f00", "#009e73", "#cc79a7", theme.ink)
        histories = [history.clip(min=1e-12) for history in self.fit.cost_history]
        for digit, history in zip(self.fit.classes, histories, strict=True):
            axes.plot(
                history,
                "-" if digit < 5 else "--",
                color=colours[digit % 5],
                lw=1.3,
                label=str(digit),
            )
        axes.set(xlabel="Iteration", ylabel="Cost J", yscale="log")
        decades = np.ptp(np.log10(np.concatenate(histories)))
        _plain_log_ticks(
            axes.yaxis, (1,) if decades > 3 else (1, 2, 5) if decades > 0.8 else tuple(range(1, 10))
        )
        axes.locator_params("x", integer=True)
        axes.grid()
        axes.legend(
            title="Digit",
            loc="center left",
            bbox_to_anchor=(1, 0.5),
            labelspacing=0.15,
            borderpad=0,
            handlelength=1.6,
        )
        return np.concatenate([np.column_stack([np.arange(len(h)), h]) for h in histories])

    def describe(self, point: int) -> str:
        ends = np.cumsum(self.fit.iterations + 1)
        k = int(np.searchsorted(ends, point, side="right"))
        history = self.fit.cost_history[k]
        step = point - ends[k] + len(history)
        return f"Digit {self.fit.classes[k]}, iteration {step}\nCost {history[step]:.6g}"

    def table(self) -> Iterator[Sequence[object]]:
        yield "digit", "iteration", "cost"
        for digit, history in zip(self.fit.classes.tolist(), self.fit.cost_history, strict=True):
            yield from ((digit, step, cost) for step, cost in enumerate(history.tolist()))


@dataclass(frozen=True)
class AccuracyPlot(Plot):
    """Training and held-out accuracy, by λ or else by the number of training samples."""

    points: tuple[CurvePoint, ...]
    by_lambda: bool
    complete: bool
    current: float | None = None  # the λ to mark as the one in use

    def at(self, point: int) -> CurvePoint:
        return self.points[point % len(self.points)]

    def draw(self, axes: "Axes", theme: Theme) -> Matrix:
        x = np.array([point.x for point in self.points])
        training, held_out, margin = (
            100
            * np.array(
                [(p.training_accuracy, p.held_out_accuracy, p.margin) for p in self.points]
            ).T
        )
        axes.plot(x, training, "s--", color=theme.orange, ms=4.5, lw=1.3, label="Training")
        axes.plot(x, held_out, "o-", color=theme.blue, ms=5, lw=1.6, label="Held-out")
        axes.fill_between(
            x,
            held_out - margin,
            (held_out + margin).clip(max=100),
            color=theme.blue,
            alpha=0.15,
            lw=0,
        )
        axes.set(xscale="log", ylabel="Accuracy (%)", xlabel="Handwritten training samples")
        _plain_log_ticks(axes.xaxis, (1,) if self.by_lambda else (1, 2, 5))
        if self.by_lambda:
            best = best_point(self.points)
            label = f"Best{'' if self.complete else ' of those tried'}: λ = {best.x:g}"
            axes.plot(
                best.x, 100 * best.held_out_accuracy, "*", color=theme.ink, ms=13, label=label
            )
            axes.set(
                xlabel="λ, from weak to strong. Click a point to train with it.", xlim=(6e-4, 1700)
            )
            if self.current:
                axes.axvline(self.current, color=theme.muted, lw=1, ls=":", label="Current model")
        elif not self.complete:
            axes.set_xlabel("Handwritten training samples (unfinished)")
        axes.grid()
        axes.legend(loc="lower left" if self.by_lambda else "lower right")
        return np.column_stack([np.r_[x, x], np.r_[held_out, training]])

    def describe(self, point: int) -> str:
        here = self.at(point)
        return (
            (f"λ = {here.x:g}" if self.by_lambda else f"{here.x:,} samples")
            + f"\nTraining {here.training_accuracy:.2%}"
            + f"\nHeld-out {here.held_out_accuracy:.2%} ± {here.margin:.2%}"
        )

    def table(self) -> Iterator[Sequence[object]]:
        yield (
            "lambda" if self.by_lambda else "samples",
            "training_accuracy",
            "held_out_accuracy",
            "margin",
        )
        yield from ((p.x, p.training_accuracy, p.held_out_accuracy, p.margin) for p in self.points)
