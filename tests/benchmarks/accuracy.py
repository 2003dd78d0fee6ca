"""The accuracy tables of docs/benchmarks.md: python -m tests.benchmarks.accuracy FOLDER

FOLDER holds data that the project does not ship:

    mnist/              MNIST test digits, as a pair of IDX files
    strokes/*.gz        JSON lines of {"label", "writer", "strokes": [[[x, y], ...], ...]}
    letters/*.gz        the same, with letters
    pictures/*/         pictures whose names start with the digits that they show, and a _
    numbers/            the same, with several digits each and a - between lines
"""

import gzip
import json
import sys
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

import ova_desktop as ova
from ova_desktop.ink.numbers import split
from ova_desktop.ink.strokes import render_framed, segments

from .common import report


def read_paths(file):
    with gzip.open(file, "rt") as lines:
        drawings = [json.loads(line) for line in lines]
    for drawing in drawings:
        path = np.concatenate([segments(np.array(each, float)) for each in drawing["strokes"]])
        drawing["path"] = path * 15 / max(np.ptp(path, axis=(0, 1)).max(), 1)
    return drawings


def read_strokes(file):
    """Each drawing as the canvas would render it, its label, and its writer."""
    drawings = read_paths(file)
    images = [render_framed(drawing["path"])[0] for drawing in drawings]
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
    for kind in (*sorted(folder.glob("pictures/*")), folder / "numbers"):
        shares = []
        for file in kind.iterdir():
            truth, read = file.name.split("_")[0].replace("-", ""), ""
            with suppress(ova.InputError):
                read = "".join(str(each.digit) for each in ova.find_digits(file, model))
            changes = SequenceMatcher(None, truth, read, autojunk=False).get_opcodes()
            errors = sum(max(b - a, d - c) for how, a, b, c, d in changes if how != "equal")
            shares.append(max(0, 1 - errors / len(truth)))
        report(f"pictures: {kind.name} ({len(shares)})", f"{np.mean(shares):.1%} of digits")


def numbers(path, count=500):
    """Three of one writer's digits side by side, up to a third of their height apart."""
    model, rng, drawings, right = ova.load_model(), np.random.default_rng(0), read_paths(path), 0
    for first in rng.choice(drawings, count):
        chosen = rng.choice([each for each in drawings if each["writer"] == first["writer"]], 3)
        parts, left = [], 0
        for each in chosen:
            part = each["path"] - each["path"].min(axis=(0, 1))
            parts.append(
                part * rng.uniform(4.5, 5.5) / max(part[..., 1].max(), 1)
                + (left, rng.normal(0, 0.25))
            )
            left = parts[-1][..., 0].max() + rng.uniform(0, 1.75)
        read = [
            model.answer(render_framed(part)[0]).digit
            for part in split(np.concatenate(parts), model)
        ]
        right += read == [each["label"] for each in chosen]
    report(f"three-digit numbers: {path.name.split('.')[0]}", f"{right / count:.1%}")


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
    for path in folder.glob("letters/*.gz"):
        report(
            "default: not sure of letters",
            f"{share_unsure(ova.load_model(), read_strokes(path)[0]):.0%}",
        )
    for path in sorted(folder.glob("strokes/*.gz")):
        numbers(path)
    pictures(folder)
    teaching(digits, mnist, pens)


if __name__ == "__main__":
    run(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
