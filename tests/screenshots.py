"""Remake the pictures in docs/images from the real window: python -m tests.screenshots"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication
from scipy.interpolate import CubicSpline

from ova_desktop.ui import create_window

from .gestures import draw, settle

IMAGES = Path(__file__).parents[1] / "docs" / "images"
CROSSED_SEVEN = [
    [(4.5, 4.6), (8, 3.9), (12, 3.8), (15, 3.4)],
    [(15, 3.4), (13, 8), (10.5, 13), (8.6, 17.2)],
    [(7.2, 10.9), (11.5, 10.3), (15.8, 10.2)],
]


def shoot(window, widget, name):
    settle(window)
    window.setFocus()
    QTest.qWait(200)
    settle(window)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def main(window):
    training, views = window.training, window.training.views
    curves = [CubicSpline(np.linspace(0, 1, len(knots)), knots) for knots in CROSSED_SEVEN]
    draw(window.draw.canvas, [curve(np.linspace(0, 1, 30)) for curve in curves])
    training.sweep.trigger()
    window.samples.grid.setCurrentIndex(window.samples.grid.table.index(2, 3))
    shoot(window, window, "window")

    training.classic.trigger()
    views.setCurrentWidget(views.weights)
    for lam, name in ((0.001, "overfit"), (1000, "underfit"), (1, "")):
        window.workspace.training.change_settings(lam=lam)
        training.train.trigger()
        shoot(window, views.weights, name) if name else settle(window)
    training.sweep.trigger()
    shoot(window, views.sweep, "sweep")
    views.setCurrentWidget(views.confusion)
    shoot(window, views.confusion, "confusion")
    window.workspace.state.cell_chosen.emit(4, 9)
    window.samples.grid.picture(cell=44).save(str(IMAGES / "mistakes.png"))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    app.setStyle("Fusion")
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        shown = create_window(Path(home))
        shown.show()
        settle(shown)
        main(shown)
        shown.close()
