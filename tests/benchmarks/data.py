"""Features, loading, and how the whole command grows with the data."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ova_desktop import Watch, load_dataset
from ova_desktop.core.problem import feature_table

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


def run():
    many = digits(60_000)
    seconds = timed(lambda: feature_table(many, "strokes", Watch()), 3)[0]
    report("stroke features", f"{len(many) / seconds:,.0f} images a second")

    with TemporaryDirectory() as folder:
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
