"""Seeded random use of the window, for the short soak test and the long benchmark."""

import gc
import random
import threading
import time
from dataclasses import dataclass

import numpy as np
from PIL import Image
from PyQt6.QtCore import QEvent, Qt
from PyQt6.QtGui import QAction
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QAbstractButton, QApplication, QDialog, QSlider

from ova_desktop import Dataset, export_dataset, export_weights, load_dataset, train
from ova_desktop.core.solvers import SOLVERS
from ova_desktop.files.model import Model
from ova_desktop.ui import create_window
from ova_desktop.workspace.documents import Role

from .gestures import LEFT, MOVE, PRESS, RELEASE, RIGHT, SEVEN, click_tile, draw, run_until, slide


@dataclass
class Leftovers:
    threads: int
    widgets: int
    models: int


_DIALOGS = ("See why", "…", "Quit", "About", "Keyboard", "Cop", "Paste")


def _buttons(parent):
    """Those in view, less any that would open a menu and wait there."""
    shown = [each for each in parent.findChildren(QAbstractButton) if each.isVisible()]
    return [each for each in shown if not (hasattr(each, "menu") and each.menu())]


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
        rng.choice(_buttons(window)).click()

    def drag():
        for kind in (PRESS, MOVE, rng.choice([MOVE, RELEASE])):
            slide(home.training.slider, kind, 10 ** rng.uniform(-3, 3))

    def solver():
        workspace.training.choose_solver(rng.choice(list(SOLVERS)))
        workspace.training.apply()

    def number():
        workspace.sketch.clear()
        for left in (1, 11):
            draw(home.draw.canvas, [[(left + x / 2.5, y) for x, y in stroke] for stroke in SEVEN])

    def correct():
        click_tile(home.samples.grid, rng.randrange(3))
        QTest.keyClick(home.samples.grid, rng.choice(["3", "8", Qt.Key.Key_Delete]))

    def close_one():
        choice = workspace.state.choice
        origin = rng.choice(choice.train + choice.test)
        workspace.documents.close(origin, Role.TEST if origin in choice.test else Role.TRAIN)

    def scrub():
        bar = home.training.replay_bar.findChild(QSlider)
        if bar.isVisible():
            bar.setValue(rng.randint(0, bar.maximum()))
        else:
            home.training.replay.trigger()

    return [
        *(stroke, command, button) * 3,
        drag,
        drag,
        solver,
        lambda: click_tile(home.samples.grid, rng.randrange(3)),
        number,
        correct,
        correct,
        close_one,
        scrub,
        home.training.why.trigger,
        lambda: workspace.documents.open_several(rng.sample(files[:3], 2)),
        *[lambda: workspace.documents.open(rng.choice(files))] * 3,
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
                rng.choice([dialog.close, *(each.click for each in _buttons(dialog))])()
                dialog.close()
    window.close()  # often in the middle of a job
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _files(folder, digits):
    """Data sets, a student's weights, a sheet of digits, and a file that is missing."""
    names = "small.npz", "tiny.npz", "split.npz", "X.npy", "theta.csv", "sheet.png", "missing.csv"
    small, tiny, split, unlabelled, weights, sheet, _ = files = [folder / name for name in names]
    X, y = digits.images[::10], digits.labels[::10]
    export_dataset(Dataset(X, y), small)
    export_dataset(Dataset(X[::40], y[::40]), tiny)
    np.savez(split, x_train=X[::2], y_train=y[::2], x_test=X[1::2], y_test=y[1::2])
    np.save(unlabelled, X[::7])
    export_weights(train(Dataset(X, y), features="pixels"), weights)
    Image.fromarray((255 * np.hstack(X[::120]).clip(0, 1)).astype("u1")).resize((400, 80)).save(
        sheet
    )
    return files


def soak(folder, actions, rounds):
    """Open, use and close the window `rounds` times, and yield what each time left behind."""
    rng, digits, threads = random.Random(0), load_dataset(), threading.active_count()
    files = _files(folder, digits)
    for _ in range(rounds):
        _use_one_window(folder / "home", files, actions // rounds, rng)
        for _ in range(3):  # PyQt lets go of a deleted object's slots one event later
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()
        models = sum(type(thing) is Model for thing in gc.get_objects())
        yield Leftovers(threading.active_count() - threads, len(QApplication.allWidgets()), models)
