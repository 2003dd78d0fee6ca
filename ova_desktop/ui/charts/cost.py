"""The cost by iteration, of all the classifiers or of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Matrix, Vector
from ...core.one_vs_all import Fit
from .plot import Page, Plot, plain_log_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class CostPlot(Plot):
    fit: Fit
    digit: int | None = None

    @property
    def histories(self) -> dict[int, Vector]:
        pairs = zip(self.fit.classes.tolist(), self.fit.cost_history, strict=True)
        return {digit: costs for digit, costs in pairs if self.digit in (None, digit)}

    def draw(self, axes: "Axes", page: Page) -> Matrix:
        # Five of Okabe and Ito's colours, each solid and dashed: ten lines for any eyes.
        colours = (page.theme.blue, "#e69f00", "#009e73", "#cc79a7", page.theme.ink)
        points = []
        for n, (digit, history) in enumerate(self.histories.items()):
            costs = history.clip(min=1e-12)
            axes.plot(costs, "-" if n < 5 else "--", color=colours[n % 5], lw=1.4, label=str(digit))
            points.append(np.column_stack([np.arange(len(costs)), costs]))
        axes.set_xlabel("Iteration")
        decades = np.ptp(np.log10(np.concatenate(points)[:, 1]))
        if decades > 0.8:
            axes.set_yscale("log")
            plain_log_ticks(axes.yaxis, (1,) if decades > 3 else (1, 3))
        axes.locator_params("x", integer=True, nbins=5)
        axes.grid(axis="y")
        if self.digit is None:
            axes.set_ylabel("Cost J")
            axes.legend(
                ncols=5, columnspacing=0.7, handlelength=1.3, handletextpad=0.3, borderpad=0
            )
        return np.concatenate(points)

    def describe(self, point: int) -> str:
        for digit, history in self.histories.items():
            if point < len(history):
                return f"Digit {digit}, iteration {point}\nCost {history[point]:.6g}"
            point -= len(history)
        return ""

    def table(self) -> Iterator[Sequence[object]]:
        yield "digit", "iteration", "cost"
        for digit, history in self.histories.items():
            yield from ((digit, step, cost) for step, cost in enumerate(history.tolist()))
