"""2,000 random actions, watching for exceptions, threads and memory that stay."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PyQt6.QtWidgets import QApplication

from ..soak import soak
from .common import report


def resident_megabytes():
    status = Path("/proc/self/status")
    return int(status.read_text().split("VmRSS:")[1].split()[0]) // 1000 if status.exists() else "?"


def run():
    app, raised = QApplication.instance() or QApplication([]), []
    sys.excepthook = lambda *error: (raised.append(error), sys.__excepthook__(*error))
    with TemporaryDirectory() as folder:
        for done, left in enumerate(soak(Path(folder), actions=2000, rounds=10), 1):
            report(f"after {200 * done:,} actions", f"{resident_megabytes()} MB, {left}")
    app.processEvents()
    report("exceptions", len(raised))
