"""Features, loading, and how the whole command grows with the data."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from ova_desktop import Watch, find_digits, load_dataset, train
from ova_desktop.core.features import feature_table

from .common import digits, report, timed, write_kaggle_csv

# Linux's own record of the process's peak memory. getrusage would count the parent's too.
TRAIN = """import sys, time
import scipy.linalg
from ova_desktop.cli import main
start = time.perf_counter()
main(["train", sys.argv[1]])
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(time.perf_counter() - start, peak)"""


def train_command(path):
    """Seconds and peak megabytes to load, train and cross-validate in a new process."""
    done = subprocess.run([sys.executable, "-c", TRAIN, path], capture_output=True, check=True)
    seconds, kilobytes = done.stdout.split()[-2:]
    return float(seconds), int(kilobytes) / 1000


def photo(path):
    """A 12-megapixel JPEG of 100 digits, ten to a line."""
    ink = load_dataset().images[::50].clip(0, 1).reshape(10, 10, 20, 20)
    ink = np.pad(np.hstack(np.hstack(ink)), ((10, 10), (46, 47)))
    paper = Image.fromarray((220 - 180 * ink).astype("u1")).resize((4000, 3000))
    grain = np.random.default_rng(0).normal(0, 3, (3000, 4000, 3))
    Image.fromarray((np.asarray(paper)[..., None] + grain).clip(0, 255).astype("u1")).save(path)
    decoding = timed(lambda: Image.open(path).load(), 3)[0]
    seconds, found = timed(lambda: find_digits(path), 3)
    report(
        f"{len(found)} digits in a 12-megapixel photo",
        f"{seconds:.2f} s; decoding {decoding:.2f} s",
    )


def run():
    many = digits(60_000)
    seconds = timed(lambda: feature_table(many, "strokes", Watch()), 3)[0]
    report("stroke features", f"{len(many) / seconds:,.0f} images a second")

    model, test = train(many, features="pixels"), digits(10_000)
    scoring, testing = (
        timed(work, 3)[0] for work in (lambda: model.scores(test.images), lambda: model.test(test))
    )
    report(
        "testing on 10,000 after 60,000",
        f"{1000 * testing:.0f} ms, {1000 * scoring:.0f} of them scoring",
    )

    with TemporaryDirectory() as folder:
        photo(Path(folder, "sheet.jpg"))
        files = {count: Path(folder, f"{count}.csv") for count in (5000, 42_000, 50_000)}
        for count, path in files.items():
            write_kaggle_csv(path, count)
        ours = timed(lambda: load_dataset(files[42_000]), 3)[0]
        theirs = timed(lambda: np.loadtxt(files[42_000], delimiter=",", skiprows=1), 3)[0]
        report("loading a 42,000-row Kaggle CSV", f"{ours / theirs:.2f}× np.loadtxt ({ours:.2f} s)")
        if sys.platform == "linux":
            (small, _), (large, memory) = train_command(files[5000]), train_command(files[50_000])
            report(
                "`train` on 50,000 samples against 5,000",
                f"{large / small:.1f}× the time ({large:.1f} s), {memory:.0f} MB",
            )
