"""The parts of the window's look that are remembered, each with a way to read and set it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from PyQt6.QtCore import QByteArray

from .samples.grid import ZOOMS

if TYPE_CHECKING:
    from .window import MainWindow


def _parts(window: "MainWindow") -> dict[str, tuple[Callable[[], Any], Callable[[Any], object]]]:
    draw, samples, training, grid = (
        window.draw,
        window.samples,
        window.training,
        window.samples.grid,
    )
    switches = {"centred": draw.centred, "evidence": draw.evidence, "live": training.live}
    switches["mistakes"] = samples.mistakes
    choices = {name: getattr(samples, name) for name in ("source", "order", "label", "predicted")}
    return {
        "geometry": (
            lambda: window.saveGeometry().toHex().data().decode(),
            lambda text: window.restoreGeometry(QByteArray.fromHex(text.encode())),
        ),
        "panels": (window.splitter.sizes, window.splitter.setSizes),
        "tab": (training.views.currentIndex, training.views.setCurrentIndex),
        "columns": (
            lambda: grid.table.columns,
            lambda columns: grid.zoom(ZOOMS.index(grid.table.columns) - ZOOMS.index(columns)),
        ),
        **{name: (box.currentText, box.setCurrentText) for name, box in choices.items()},
        **{name: (box.isChecked, box.setChecked) for name, box in switches.items()},
    }


def read_layout(window: "MainWindow") -> dict[str, Any]:
    return {name: read() for name, (read, _) in _parts(window).items()}


def apply_layout(window: "MainWindow", layout: dict[str, Any]) -> None:
    for name, (_, write) in _parts(window).items():
        with suppress(KeyError, TypeError, ValueError, AttributeError, OverflowError):
            write(layout[name])  # a missing or mangled entry keeps its default
