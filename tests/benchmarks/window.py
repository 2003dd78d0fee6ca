"""Start-up, stalls, cancelling, drawing and browsing, in the real window."""

import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PyQt6.QtWidgets import QApplication

from ova_desktop.ui import create_window
from ova_desktop.ui.launch import load_libraries
from ova_desktop.workspace.state import Origin

from ..gestures import MOVE, PRESS, RELEASE, run_until, settle, touch
from .common import report, timed, write_kaggle_csv

START = """import os, pathlib, sys, numpy
from PyQt6.QtWidgets import QApplication, QWidget
app = QApplication([])
{}
window.show(); app.processEvents(); os._exit(0)"""
BARE = START.format("window = QWidget()")
OURS = START.format(
    "from ova_desktop.ui import create_window\nwindow = create_window(pathlib.Path(sys.argv[1]))"
)


def start_up(home):
    def seconds(code):
        return timed(
            lambda: subprocess.run(
                [sys.executable, "-c", code, home], check=True, capture_output=True
            )
        )[0]

    ratio = statistics.median(seconds(OURS) / seconds(BARE) for _ in range(9))
    report("start-up", f"{ratio:.1f}× a bare window")


def answered(action):
    """Milliseconds until the event loop is idle again."""
    return 1000 * timed(lambda: (action(), QApplication.processEvents()))[0]


def pause(seconds):
    end = time.perf_counter() + seconds
    run_until(lambda: time.perf_counter() > end)


def scribble(window, what, keep_training=False):
    canvas, t = window.draw.canvas, np.linspace(0, 300, 3000)
    points = 10 + 8 * np.column_stack([np.sin(1.3 * t), np.cos(t)])
    touch(canvas, PRESS, points[0])
    times = []
    for point in points[1:]:
        if keep_training and not window.workspace.training.busy:
            window.training.train.trigger()
        times.append(answered(partial(touch, canvas, MOVE, point)))
    touch(canvas, RELEASE, points[-1])
    report(
        f"mouse move to answer, 3,000-point scribble, {what}",
        f"{np.percentile(times, 99):.1f} ms at p99",
    )
    window.draw.clear.trigger()
    window.workspace.training.cancel()
    settle(window)


def stalls(window, what):
    views, longest = window.training.views, 0
    for tab in range(views.count()):
        longest = max(longest, answered(partial(views.setCurrentIndex, tab)) / 1000, settle(window))
    for job in (window.training.train.trigger, window.training.sweep.trigger):
        longest = max(longest, answered(job) / 1000, settle(window))
    report(f"longest stall: charts, training and sweep, {what}", f"{1000 * longest:.0f} ms")


def cancelling(window):
    form, worker = window.training.form, window.workspace.training
    for solver in range(form.solver.count()):
        form.solver.setCurrentIndex(solver)
        times = []
        for wait in (0.005, 0.03, 0.06, 0.1, 0.2, 0.4, 0.7):
            window.training.train.trigger()
            pause(wait)
            times.append(timed(lambda: (worker.cancel(), run_until(lambda: not worker.busy)))[0])
        report(
            f"cancel at 60,000 samples, {form.solver.currentText()}",
            f"{1000 * max(times):.0f} ms at worst",
        )
    form.solver.setCurrentIndex(0)


def browsing(window):
    panel, bar = window.samples, window.samples.grid.verticalScrollBar()
    steps = [partial(bar.setValue, row) for row in range(0, 6000, 300)]
    for box in (panel.order, panel.label, panel.predicted, panel.source):
        steps += [partial(box.setCurrentIndex, n) for n in reversed(range(box.count()))]
    steps += [panel.mistakes.toggle, panel.mistakes.toggle, panel.shuffle.trigger]
    report("scroll, filter or sort 60,000 samples", f"{max(map(answered, steps)):.0f} ms at worst")


def run():
    app = QApplication.instance() or QApplication([])
    with TemporaryDirectory() as folder:
        home = Path(folder)
        start_up(home)
        write_kaggle_csv(home / "large.csv", 60_000)
        window = create_window(home)
        window.show()
        window.workspace.in_background(load_libraries)  # as the app does
        app.processEvents()
        stalls(window, "bundled digits")
        scribble(window, "idle")
        scribble(window, "training", keep_training=True)
        window.workspace.documents.reopen(Origin(home / "large.csv"))
        report("longest stall: loading 60,000 samples", f"{1000 * settle(window):.0f} ms")
        cancelling(window)
        stalls(window, "60,000 samples")
        browsing(window)
        window.close()
