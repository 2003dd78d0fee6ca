"""What a chart is, and how it becomes pixels or a file. Nothing here touches a widget."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arrays import Array, Matrix
from ...files.disk import saving
from ...files.exports import save_table
from ..common.theme import Theme

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_matplotlib = Lock()  # it is not thread-safe


@dataclass(frozen=True)
class Page:
    """The size in logical pixels, the screen's scale factor and the type's height in pixels."""

    width: int
    height: int
    scale: float
    font: float
    theme: Theme
    margins: tuple[int, int] | None = None  # left and right, where a slider is the x axis
    title: str = ""


@dataclass(frozen=True)
class Marker:
    """An upright line with dots on it. The window paints it, so that it can follow the hand."""

    x: float
    ys: tuple[float, ...] = ()
    text: str = ""


class Plot(ABC):
    """An immutable description of a chart. Its points can be hovered over and chosen."""

    @abstractmethod
    def draw(self, axes: "Axes", page: Page) -> Matrix:
        """Draw the chart, and return its points as (n, 2) data coordinates."""

    @abstractmethod
    def describe(self, point: int) -> str: ...

    @abstractmethod
    def table(self) -> Iterable[Sequence[object]]:
        """The numbers, under a header."""


@dataclass(frozen=True, eq=False)
class Rendered:
    plot: Plot
    page: Page
    rgba: Array
    points: Matrix  # in logical pixels from the top left, as is the rest
    corners: Matrix  # of the axes: top left, and bottom right
    place: Callable[[Matrix], Matrix]  # where (n, 2) data coordinates lie


def plain_log_ticks(axis: "Axis", steps: tuple[float, ...]) -> None:
    from matplotlib.ticker import LogLocator, NullLocator

    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter("{x:g}")


def render(
    plot: Plot, page: Page, marker: Marker | None = None, path: Path | None = None
) -> Rendered:
    """Draw `plot`, and save it as PNG or SVG if given a path."""
    with _matplotlib:
        warnings.filterwarnings("ignore", "constrained_layout not applied")  # in a tiny chart
        return _render(plot, page, marker, path)


def _render(plot: Plot, page: Page, marker: Marker | None, path: Path | None) -> Rendered:
    from matplotlib import rc_context, rcdefaults, rcParams
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    theme = page.theme
    style = {
        "font.size": page.font,
        "figure.facecolor": theme.paper,
        "axes.facecolor": theme.paper,
        "axes.edgecolor": theme.line,
        "axes.labelcolor": theme.muted,
        "axes.titlesize": "medium",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "text.color": theme.ink,
        "xtick.color": theme.muted,
        "ytick.color": theme.muted,
        "xtick.major.size": 0,
        "ytick.major.size": 0,
        "axes.axisbelow": True,
        "text.parse_math": False,  # a file name may have dollar signs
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
        figure.get_layout_engine().set(w_pad=0.05, h_pad=0.05)  # type: ignore[call-arg]
        canvas, axes = FigureCanvasAgg(figure), figure.add_subplot()
        points = plot.draw(axes, page)
        if page.title:
            figure.suptitle(page.title, size="medium", wrap=True)
        if marker:
            x = np.clip(marker.x, *axes.get_xlim())
            axes.axvline(x, color=theme.ink, lw=1)
            axes.plot(
                [x] * len(marker.ys), marker.ys, "o", color=theme.ink, scalex=False, scaley=False
            )
            axes.set_title(marker.text, size="small", loc="right")
        canvas.draw()  # type: ignore[no-untyped-call]
        if path is not None:
            with saving(path) as file:
                figure.savefig(file, format=path.suffix[1:].lower())
        transform: Any = axes.transData.frozen()
        left, bottom, right, top = np.array(axes.bbox.extents) / page.scale

        def place(data: Matrix) -> Matrix:
            return transform.transform(data) / page.scale * (1, -1) + (0, page.height)

        corners = np.array([(left, page.height - top), (right, page.height - bottom)])
        rgba = np.array(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
        return Rendered(plot, page, rgba, place(points), corners, place)


@dataclass(frozen=True)
class Export:
    """A chart as it leaves the app: on white, and saying what it shows and of which model."""

    plot: Plot
    name: str
    model: str
    marker: Marker | None = None

    @property
    def page(self) -> Page:
        return Page(640, 440, 2, 12, Theme.for_print(), title=f"{self.name}\n{self.model}")

    def picture(self) -> Rendered:
        return render(self.plot, self.page, self.marker)

    def save(self, path: Path) -> None:
        if path.suffix.lower() == ".csv":
            header, *rows = self.plot.table()
            save_table([(*header, "model"), *((*row, self.model) for row in rows)], path)
        else:
            render(self.plot, self.page, self.marker, path)
