"""What a chart is, and how it becomes pixels or a file. Nothing here touches a widget."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array, Matrix
from ...files.disk import saving
from ...files.exports import save_table
from ..common.theme import Theme

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_matplotlib = Lock()  # it is not thread-safe


class Plot(ABC):
    """An immutable description of a chart. Its points can be hovered over and chosen."""

    @abstractmethod
    def draw(self, axes: "Axes", theme: Theme) -> Matrix:
        """Draw the chart, and return its points as (n, 2) data coordinates."""

    @abstractmethod
    def describe(self, point: int) -> str: ...

    @abstractmethod
    def table(self) -> Iterable[Sequence[object]]:
        """The numbers, under a header."""


@dataclass(frozen=True)
class Page:
    """The size in logical pixels, the screen's scale factor and the type's height in pixels."""

    width: int
    height: int
    scale: float
    font: float
    theme: Theme


@dataclass(frozen=True, eq=False)
class Rendered:
    plot: Plot
    page: Page
    rgba: Array
    points: Matrix  # in logical pixels from the top left


def render(plot: Plot, page: Page, path: Path | None = None) -> Rendered:
    """Draw `plot`, and save it as PNG or SVG if given a path."""
    with _matplotlib:
        return _render(plot, page, path)


def _render(plot: Plot, page: Page, path: Path | None) -> Rendered:
    from matplotlib import rc_context, rcdefaults, rcParams
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    theme = page.theme
    style = {
        "font.size": page.font,
        "figure.facecolor": theme.paper,
        "axes.facecolor": theme.paper,
        "axes.edgecolor": theme.line,
        "axes.labelcolor": theme.ink,
        "axes.titlesize": "medium",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "text.color": theme.ink,
        "xtick.color": theme.muted,
        "ytick.color": theme.muted,
        "grid.color": theme.line,
        "grid.linewidth": 0.5,
        "legend.frameon": False,
    }
    with rc_context():
        rcdefaults()  # the user's matplotlibrc is for their own charts
        rcParams.update(style)  # type: ignore[arg-type]
        # At 72 dots an inch, a point is one logical pixel.
        figure = Figure(
            (page.width / 72, page.height / 72), dpi=72 * page.scale, layout="constrained"
        )
        figure.get_layout_engine().set(w_pad=0.1, h_pad=0.08)  # type: ignore[call-arg]
        canvas, axes = FigureCanvasAgg(figure), figure.add_subplot()
        points = plot.draw(axes, theme)
        canvas.draw()  # type: ignore[no-untyped-call]
        x, y = axes.transData.transform(points).T / page.scale
        rgba = np.array(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
        if path is not None:
            with saving(path) as file:
                figure.savefig(file, format=path.suffix[1:].lower())
        return Rendered(plot, page, rgba, np.column_stack([x, page.height - y]))


def save(plot: Plot, page: Page, path: Path) -> None:
    if path.suffix.lower() == ".csv":
        save_table(plot.table(), path)
    else:
        render(plot, page, path)
