"""Seeded random use of the window, for the short soak test and the long benchmark."""

import gc
import random
import threading
import time
from dataclasses import dataclass

from PyQt6.QtCore import QEvent
from PyQt6.QtWidgets import QApplication, QDialog

from ova_desktop import Dataset, export_dataset, load_dataset
from ova_desktop.files.model import Model
from ova_desktop.ui import create_window

from .gestures import LEFT, RIGHT, draw, run_until


@dataclass
class Leftovers:
    threads: int
    widgets: int
    models: int


def _actions(window, files, rng):
    panel, samples, training, form = (
        window.draw,
        window.samples,
        window.training,
        window.training.form,
    )

    def stroke():
        points = [(rng.uniform(0, 20), rng.uniform(0, 20)) for _ in range(rng.randint(1, 9))]
        draw(panel.canvas, [points], rng.choice([LEFT, LEFT, RIGHT]))

    def pick(*boxes):
        box = rng.choice(boxes)
        box.setCurrentIndex(rng.randrange(box.count()))

    def select():
        samples.grid.setCurrentIndex(samples.grid.table.index(0, rng.randrange(3)))
        rng.choice([samples.send, samples.delete]).trigger()

    return [
        stroke,
        stroke,
        select,
        panel.clear.trigger,
        window.workspace.undo.undo,
        window.workspace.undo.redo,
        training.train.trigger,
        training.sweep.trigger,
        training.views.measure.trigger,
        training.cancel.trigger,
        lambda: panel.teach(rng.randrange(10)),
        lambda: window.workspace.documents.open(rng.choice(files)),
        lambda: form.slider.setValue(rng.randint(-60, 60)),
        lambda: pick(form.features, form.solver, training.views),
        lambda: pick(samples.source, samples.order, samples.label, samples.predicted),
        lambda: rng.choice([panel.centred, form.letterforms, training.live]).click(),
        lambda: window.workspace.training.restore(rng.choice(window.workspace.state.history)),
        training.classic.trigger,
        lambda: samples.grid.zoom(rng.choice([-1, 1])),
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
