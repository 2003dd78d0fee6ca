"""The accuracy tables of docs/benchmarks.md: python -m tests.benchmarks.accuracy FOLDER

FOLDER holds data that the project does not ship:

    mnist/              MNIST test digits, as a pair of IDX files
    strokes/*.gz        JSON lines of {"label", "writer", "strokes": [[[x, y], ...], ...]}
    pictures/*/         pictures whose names start with the digits that they show
    not_digits/         pictures of anything else
"""

import gzip
import json
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np

import ova_desktop as ova
from ova_desktop.ink.strokes import render_framed, segments

from .common import report


def read_strokes(path):
    """Each drawing as the canvas would render it, its label, and its writer."""
    with gzip.open(path, "rt") as lines:
        drawings = [json.loads(line) for line in lines]
    images = []
    for drawing in drawings:
        path = np.concatenate([segments(np.array(each, float)) for each in drawing["strokes"]])
        images.append(render_framed(path * 15 / max(np.ptp(path, axis=(0, 1)).max(), 1))[0])
    labels, writers = (np.array([each[key] for each in drawings]) for key in ("label", "writer"))
    return np.array(images), labels, writers


def share_right(model, images, labels):
    return np.mean(model.predict(images) == labels)


def share_unsure(model, images):
    return np.mean([bool(model.answer(image).doubt) for image in images])


def models(digits, mnist, pens):
    default = ova.load_model()
    for name, model in (
        ("default", default),
        ("strokes, on the 5,000 digits alone", ova.train(digits)),
        ("pixels", ova.train(digits, features="pixels")),
    ):
        report(f"{name}: MNIST test", f"{share_right(model, mnist.images, mnist.labels):.2%}")
        for source, (images, labels, _) in pens.items():
            report(f"{name}: {source}", f"{share_right(model, images, labels):.2%}")
    for source, (images, *_) in pens.items():
        report(f"default: not sure of {source}", f"{share_unsure(default, images):.2%}")


def pictures(folder):
    model = ova.load_model()
    for kind in sorted(folder.glob("pictures/*")):
        files, right = sorted(kind.iterdir()), 0
        for file in files:
            with suppress(ova.InputError):
                right += str(model.answer(ova.load_picture(file)).digit) == file.name.split("_")[0]
        report(f"pictures: {kind.name}", f"{right} of {len(files)}")
    others = []
    for file in folder.glob("not_digits/*"):
        with suppress(ova.InputError):
            others.append(ova.load_picture(file))
    report(f"not sure of {len(others)} pictures of no digit", f"{share_unsure(model, others):.0%}")


def teaching(digits, mnist, pens):
    """The five writers with the most errors each teach three of each digit, five times over."""
    default, rng, extra = ova.load_model(), np.random.default_rng(0), ova.load_letterforms()
    hands = [
        (images[writers == writer], labels[writers == writer])
        for images, labels, writers in pens.values()
        for writer in np.unique(writers)
    ]
    hands.sort(key=lambda hand: -np.sum(default.predict(hand[0]) != hand[1]))
    errors, on_mnist = [], []
    for images, labels in hands[:5] * 5:
        taught = np.concatenate(
            [rng.permutation(np.flatnonzero(labels == k))[:3] for k in range(10)]
        )
        mine = ova.Dataset(images[taught], labels[taught], source=ova.Source.MINE)
        model = ova.train(digits, extra=[mine, extra])
        wrong = [each.predict(images) != labels for each in (default, model)]
        errors.append(np.delete(wrong, taught, axis=1).sum(axis=1))
        on_mnist.append(share_right(model, mnist.images, mnist.labels))
    before, after = np.sum(errors, axis=0)
    drops = 100 * (share_right(default, mnist.images, mnist.labels) - np.array(on_mnist))
    report("teaching: errors on the writers' other drawings", f"fall by {1 - after / before:.0%}")
    report(
        "teaching: MNIST test falls by", f"{drops.mean():.2f} points, {drops.max():.2f} at worst"
    )


def run(folder):
    digits, mnist = ova.load_dataset(), ova.load_dataset(min(folder.glob("mnist/*images*")))
    pens = {
        path.name.split(".")[0]: read_strokes(path) for path in sorted(folder.glob("strokes/*.gz"))
    }
    models(digits, mnist, pens)
    pictures(folder)
    teaching(digits, mnist, pens)


if __name__ == "__main__":
    run(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
