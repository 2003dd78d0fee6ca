"""Timing, reporting and large inputs."""

import statistics
import time
from functools import cache

import numpy as np
from scipy import ndimage

from ova_desktop import Dataset, load_dataset
from ova_desktop.files import bundled


def timed(work, repeats=1):
    """The median seconds, and the last result."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result


def report(what, figure):
    print(f"  {what:<58}{figure}", flush=True)


def distort(images, count):
    """`count` new images, each a random turn, stretch, shear and shift of one of `images`."""
    rng, centre = np.random.default_rng(1), np.full(2, (images.shape[1] - 1) / 2)
    sources = rng.permutation(count) % len(images)
    made = np.empty((count, *images.shape[1:]), images.dtype)
    for out, source in zip(made, sources, strict=True):
        matrix = np.eye(2) + rng.normal(0, 0.08, (2, 2))
        offset = centre - matrix @ centre + rng.normal(0, 0.5, 2)
        ndimage.affine_transform(images[source], matrix, offset, output=out, order=1)
    return made, sources


@cache
def digits(count):
    """A random part of the bundled digits, or distortions of them if there are too few."""
    data = load_dataset()
    if count <= len(data):
        rows = np.random.default_rng(0).permutation(len(data))[:count]
        return Dataset(data.images[rows], data.labels[rows])
    images, sources = distort(data.images, count)
    return Dataset(images, data.labels[sources])


def write_kaggle_csv(path, count):
    with np.load(bundled.DIGITS_FILE) as stored:
        images, sources = distort(stored["images"], count)
        table = np.column_stack([stored["labels"][sources], images.reshape(count, -1)])
    header = ",".join(["label", *(f"pixel{n}" for n in range(784))])
    np.savetxt(path, table, "%d", ",", header=header, comments="")
