"""The confusion matrix of held-out predictions or of a test set, with precision and recall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Matrix
from ...core.evaluation import Evaluation, Results
from ..common.theme import rgb
from .plot import Page, Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class ConfusionPlot(Plot):
    evaluation: Results

    def cell(self, point: int) -> tuple[int, int]:
        """A point's true and predicted digit."""
        classes = self.evaluation.classes
        return int(classes[point // len(classes)]), int(classes[point % len(classes)])

    def draw(self, axes: "Axes", page: Page) -> Matrix:
        theme, size = page.theme, min(page.font * 0.9, page.height / 17, page.width / 38)
        counts, names = self.evaluation.confusion, list(map(str, self.evaluation.classes))
        k = len(names)
        right = np.eye(k, dtype=bool)
        strength = np.where(right, 0.3, 0.6 * np.sqrt(counts / max(counts[~right].max(), 1)))
        colours = np.where(right[..., None], rgb(theme.blue), rgb(theme.orange)) / 255
        edges = np.arange(k + 1) - 0.5
        axes.pcolormesh(
            edges, edges, np.dstack([colours, strength]), edgecolors=theme.paper, lw=0.5
        )

        def write(x: float, y: float, text: str, colour: str) -> None:
            axes.text(
                x,
                y,
                text,
                ha="center",
                va="center_baseline",
                size=size,
                color=colour,
                in_layout=False,
            )

        for y, x in np.argwhere(counts * (size >= 6)):  # any smaller, and hovering must do
            write(x, y, str(counts[y, x]), theme.ink)
        for at in range(k * (size >= 6)):
            write(k + 0.2, at, _percent(self.evaluation.recall[at]), theme.muted)
            write(at, k, _percent(self.evaluation.precision[at]), theme.muted)
        axes.set_xticks([*range(k), k + 0.2], [*names, "Recall"])
        axes.set_yticks(range(k + 1), [*names, "Prec."])
        axes.set(xlim=(-0.5, k + 1), ylim=(k + 0.5, -0.5), ylabel="True digit")
        is_held_out = isinstance(self.evaluation, Evaluation)
        axes.set_xlabel("Read as, when held out" if is_held_out else "Read as, in the test set")
        axes.tick_params(length=0, top=True, labeltop=True, labelbottom=False, labelsize=size)
        axes.spines[:].set_visible(False)
        return np.argwhere(np.ones((k, k)))[:, ::-1]

    def describe(self, point: int) -> str:
        results, (label, predicted) = self.evaluation, self.cell(point)
        y, x = divmod(point, len(results.classes))
        return (
            f"{label} read as {predicted}: {results.confusion[y, x]:,}\n"
            f"Recall of {label}: {_percent(results.recall[y])}%\n"
            f"Precision of {predicted}: {_percent(results.precision[x])}%"
        )

    def table(self) -> Iterator[Sequence[object]]:
        results = self.evaluation
        yield "true", *(f"predicted_{digit}" for digit in results.classes), "recall"
        for digit, counts, recall in zip(
            results.classes, results.confusion, results.recall, strict=True
        ):
            yield digit, *counts, recall
        yield "precision", *results.precision, ""


def _percent(share: float) -> str:
    return "–" if np.isnan(share) else f"{100 * share:.1f}".replace("100.0", "100")
