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

from ova_desktop import load_dataset, load_letterforms, train
from ova_desktop.core.solvers import SOLVERS
from ova_desktop.ui import create_window
from ova_desktop.ui.launch import load_libraries
from ova_desktop.workspace.shelves import Choice, Origin

from ..gestures import MOVE, PRESS, RELEASE, click, run_until, settle, slide, touch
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
    canvas, t = window.home.draw.canvas, np.linspace(0, 300, 3000)
    points = 10 + 8 * np.column_stack([np.sin(1.3 * t), np.cos(t)])
    touch(canvas, PRESS, points[0])
    times = []
    for point in points[1:]:
        if keep_training and not window.workspace.training.busy:
            window.home.training.train.trigger()
        times.append(answered(partial(touch, canvas, MOVE, point)))
    touch(canvas, RELEASE, points[-1])
    report(
        f"mouse move to answer, 3,000-point scribble, {what}",
        f"{np.percentile(times, 99):.1f} ms at p99",
    )
    window.home.draw.clear.trigger()
    window.workspace.training.cancel()
    settle(window)


def stalls(window, what):
    longest = 0
    for name in ("Train", "Cost", "Confusion", "History", "By λ", "Is it a 3?", "Close"):
        longest = max(longest, answered(partial(click, window, name)) / 1000, settle(window))
    longest = max(longest, settle(window, curves=True))
    report(f"longest stall: charts, training and sweep, {what}", f"{1000 * longest:.0f} ms")


def dragging(window):
    slider, state = window.home.training.slider, window.workspace.state

    def step(lam):
        slide(slider, MOVE, lam)
        run_until(lambda: state.outdated() is None)
        window.repaint()

    slide(slider, PRESS, 0.1)
    steps = [timed(partial(step, lam))[0] for lam in np.geomspace(0.14, 1000, 27)]
    slide(slider, RELEASE, 1000)
    click(window, "The default set-up")
    settle(window)
    cold = timed(partial(train, load_dataset(), extra=[load_letterforms()]), 5)[0]
    step_time = statistics.median(steps)
    report(
        "a step of the λ slider",
        f"{cold / step_time:.1f}× a cold train ({1000 * step_time:.0f} ms)",
    )


def cancelling(window):
    training = window.workspace.training
    for solver in SOLVERS:
        training.choose_solver(solver)
        times = []
        for wait in (0.005, 0.03, 0.06, 0.1, 0.2, 0.4, 0.7):
            training.train()
            pause(wait)
            times.append(
                timed(lambda: (training.cancel(), run_until(lambda: not training.busy)))[0]
            )
        report(f"cancel at 60,000 samples, {solver}", f"{1000 * max(times):.0f} ms at worst")
    training.choose_solver("newton")


def correcting(window):
    state = window.workspace.state
    window.workspace.library.leave_out(state.data, 0)
    seconds, longest = timed(partial(settle, window))
    report("leaving out one of 60,000 samples", f"{seconds:.1f} s, stall {1000 * longest:.0f} ms")


def browsing(window):
    panel, bar = window.home.samples, window.home.samples.grid.verticalScrollBar()
    steps = [partial(bar.setValue, row) for row in range(0, 6000, 300)]
    for commands in panel.filters.choices.values():
        steps += [command.trigger for command in reversed(commands.values())]
    steps += [panel.filters.mistakes.trigger, panel.filters.mistakes.trigger, panel.shuffle.trigger]
    report("scroll, filter or sort 60,000 samples", f"{max(map(answered, steps)):.0f} ms at worst")


def run():
    app = QApplication.instance() or QApplication([])
    with TemporaryDirectory() as folder:
        home = Path(folder)
        start_up(home)
        write_kaggle_csv(home / "large.csv", 60_000)
        window = create_window(home)
        window.resize(1280, 720)
        window.show()
        window.workspace.in_background(load_libraries)  # as the app does
        app.processEvents()
        pause(0.1)
        stalls(window, "bundled digits")
        dragging(window)
        scribble(window, "idle")
        scribble(window, "training", keep_training=True)
        window.workspace.documents.reopen(Choice((Origin(home / "large.csv"),)))
        report("longest stall: loading 60,000 samples", f"{1000 * settle(window):.0f} ms")
        cancelling(window)
        stalls(window, "60,000 samples")
        browsing(window)
        correcting(window)
        window.close()
