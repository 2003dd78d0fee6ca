"""MATLAB's binary .mat files, and HDF5, read in a child process.

scipy's and HDF5's readers can crash or spin on a damaged file, and no thread survives that.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...core.errors import InputError
from ...core.watch import Watch
from .raw import Raw
from .variables import Picker

HDF5 = b"\x89HDF"
REFUSED = 3  # the child's exit code when it has written a cause for the user


def starts(start: bytes) -> bool:
    version_5 = start[124:128] in (b"\0\1IM", b"\1\0MI")
    return version_5 or start.startswith((b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT", HDF5))


def read(path: Path, watch: Watch, pick: Picker) -> Raw:
    patience = 20 + path.stat().st_size / 1e6  # seconds
    with TemporaryDirectory() as name:
        folder, began = Path(name), time.monotonic()
        child = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                f"{__package__}.mat_child",
                path.resolve(),
                folder,
                f"{pick.__module__}:{pick.__name__}",
            ],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        try:
            while child.poll() is None and (waited := time.monotonic() - began) < patience:
                watch.report(waited / (waited + 1))
                watch.cancel.wait(0.01)
        finally:
            child.kill()
            child.wait()
        if child.returncode == REFUSED:
            raise InputError((folder / "cause").read_text("utf-8"))
        if child.returncode:
            raise ChildProcessError(child.returncode)
        return _unpacked(folder)


def _unpacked(folder: Path) -> Raw:
    labels, test = folder / "labels.npy", folder / "test"
    return Raw(
        np.load(folder / "pixels.npy"),
        np.load(labels) if labels.exists() else None,
        notes=tuple((folder / "notes").read_text("utf-8").splitlines()),
        test=_unpacked(test) if test.exists() else None,
    )
