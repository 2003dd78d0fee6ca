"""Seeded random use of the window, for the short soak test and the long benchmark."""

import gc
import random
import threading
import time
from dataclasses import dataclass

from PyQt6.QtCore import QEvent
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QAbstractButton, QApplication, QDialog

from ova_desktop import Dataset, export_dataset, load_dataset
from ova_desktop.core.solvers import SOLVERS
from ova_desktop.files.model import Model
from ova_desktop.ui import create_window

from .gestures import LEFT, MOVE, PRESS, RELEASE, RIGHT, click_tile, draw, run_until, slide


@dataclass
class Leftovers:
    threads: int
    widgets: int
    models: int


_DIALOGS = ("See why", "…", "Quit", "About", "Keyboard", "Cop", "Paste")


def _actions(window, files, rng):
    home, workspace = window.home, window.workspace

    def stroke():
        points = [(rng.uniform(0, 20), rng.uniform(0, 20)) for _ in range(rng.randint(1, 9))]
        draw(home.draw.canvas, [points], rng.choice([LEFT, LEFT, RIGHT]))

    def command():
        """Any menu entry or button that opens no dialog."""
        commands = [each for each in window.findChildren(QAction) if each.isEnabled()]
        rng.choice([c for c in commands if not any(w in c.text() for w in _DIALOGS)]).trigger()

    def button():
        shown = [each for each in window.findChildren(QAbstractButton) if each.isVisible()]
        rng.choice([each for each in shown if not (hasattr(each, "menu") and each.menu())]).click()

    def drag():
        for kind in (PRESS, MOVE, rng.choice([MOVE, RELEASE])):
            slide(home.training.slider, kind, 10 ** rng.uniform(-3, 3))

    def solver():
        workspace.training.choose_solver(rng.choice(list(SOLVERS)))
        workspace.training.apply()

    return [
        *(stroke, command, button) * 3,
        drag,
        drag,
        solver,
        lambda: click_tile(home.samples.grid, rng.randrange(3)),
        lambda: workspace.documents.open(rng.choice(files)),
        lambda: workspace.training.restore(rng.choice(workspace.state.history)),
    ]


def _use_one_window(home, files, actions, rng):
    window = create_window(home)
    window.show()
    choices = _actions(window, files, rng)
    for _ in range(actions):
        rng.choice(choices)()
        until = time.perf_counter() + rng.choice([0.001, 0.001, 0.02, 0.15])
        run_until(lambda until=until: time.perf_counter() > until)
        for dialog in window.findChildren(QDialog):
            if dialog.isVisible():
                dialog.done(rng.randrange(2))
    window.close()  # often in the middle of a job
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def soak(folder, actions, rounds):
    """Open, use and close the window `rounds` times, and yield what each time left behind."""
    rng, digits, threads = random.Random(0), load_dataset(), threading.active_count()
    files = [folder / name for name in ("small.npz", "tiny.npz", "missing.csv")]
    for path, step in zip(files, (10, 400), strict=False):
        export_dataset(Dataset(digits.images[::step], digits.labels[::step]), path)
    for _ in range(rounds):
        _use_one_window(folder / "home", files, actions // rounds, rng)
        for _ in range(3):  # PyQt lets go of a deleted object's slots one event later
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()
        models = sum(type(thing) is Model for thing in gc.get_objects())
        yield Leftovers(threading.active_count() - threads, len(QApplication.allWidgets()), models)
