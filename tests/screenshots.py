"""Remake the pictures in docs/images from the real window: python -m tests.screenshots"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw, ImageQt
from PyQt6.QtCore import QPointF
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from ova_desktop.ui import create_window

from .fonts import use_bundled_font
from .gestures import MOVE, PRESS, RELEASE, THREE, click, place_of, run_until, settle, slide, touch
from .lesson import follow

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def animation(window):
    """A stroke, and then a drag of λ on the course's model."""
    canvas, slider = window.home.draw.canvas, window.home.training.slider
    state, frames, times = window.workspace.state, [], []

    def film(widget, at, milliseconds):
        QTest.qWait(5)
        frame, tip = (
            ImageQt.fromqimage(window.grab().toImage()).convert("RGB"),
            widget.mapTo(window, at),
        )
        arrow = np.array([(0, 0), (0, 19), (5, 14), (13, 14)]) + np.array([tip.x(), tip.y()])
        ImageDraw.Draw(frame).polygon(arrow.ravel().tolist(), "black", "white")
        frames.append(frame)
        times.append(milliseconds)

    click(window, "Course: pixels")
    settle(window)
    points = np.concatenate(THREE)
    film(canvas, place_of(canvas, points[0]), 700)
    for n, point in enumerate(points):
        touch(canvas, MOVE if n else PRESS, point)
        film(canvas, place_of(canvas, point), 50)
    touch(canvas, RELEASE, points[-1])
    QTest.qWait(200)
    film(canvas, place_of(canvas, points[-1]), 1200)

    slide(slider, PRESS, 0.1)
    for position in (*range(-24, -61, -6), *range(-54, 61, 6), *range(54, -1, -6)):
        slide(slider, MOVE, 10 ** (position / 20))
        run_until(lambda: state.outdated() is None)
        film(slider, QPointF(slider.x_of(position), 10), 900 if abs(position) == 60 else 90)
    slide(slider, RELEASE, 1)
    settle(window)
    film(slider, QPointF(slider.x_of(0), 10), 2500)
    palette = frames[-1].quantize(96)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "demo.gif", save_all=True, append_images=rest, duration=times, loop=0)


def lesson(window):
    home = window.home
    for step in follow(window):
        QTest.qWait(200)
        settle(window)
        subjects = {
            "inside": home.inside,
            "sweep": home.training,
            "mistakes": home.samples,
            "compare": window,
        }
        subjects.get(step, home.strip).grab().save(str(IMAGES / f"{step}.png"))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    use_bundled_font(app)
    for script in (animation, lesson):
        with TemporaryDirectory() as folder:
            shown = create_window(Path(folder))
            shown.resize(1180, 660)
            shown.show()
            settle(shown)
            script(shown)
            shown.close()
