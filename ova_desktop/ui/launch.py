"""Start Qt and the window, or say why that cannot be done."""

import os
import signal
import sys
from pathlib import Path

from . import create_window

NO_DISPLAY = """\
OvA Desktop found no display for its window. Run it in a desktop session, or connect with ssh -X.
`ova-desktop train` and `ova-desktop classify` need no display."""

NO_LIBRARIES = """\
OvA Desktop could not start Qt, which usually means that system libraries are missing.
On Debian or Ubuntu, install them with:

  sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 \\
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0

`ova-desktop train` and `ova-desktop classify` work without them."""


def run(file: str | None) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        print(NO_DISPLAY, file=sys.stderr)
        return 1
    try:
        from PyQt6.QtCore import QTimer, QtMsgType, qInstallMessageHandler
        from PyQt6.QtWidgets import QApplication
    except ImportError as error:
        print(f"{NO_LIBRARIES}\n\nThe cause: {error}", file=sys.stderr)
        return 1

    said: list[str] = []

    def instead_of_abort(kind: QtMsgType, context: object, message: str | None) -> None:
        if kind != QtMsgType.QtFatalMsg:
            said.append(message or "")
            return
        advice = NO_DISPLAY if any("could not connect" in line for line in said) else NO_LIBRARIES
        print(
            advice,
            *(["\nQt said:", said[0]] if said else []),
            sep="\n",
            file=sys.stderr,
            flush=True,
        )
        os._exit(1)

    qInstallMessageHandler(instead_of_abort)
    app = QApplication(["ova-desktop"])
    qInstallMessageHandler(None)
    app.setStyle("Fusion")
    app.setApplicationDisplayName("OvA Desktop")
    from .widgets import scaled, screen_zoom

    app.setFont(scaled(app.font(), screen_zoom()))
    window = create_window()
    window.show()
    if file:
        window.documents.open(Path(file))

    # Python handles signals only while it runs, so a timer lets it run now and then.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: QTimer.singleShot(0, app.closeAllWindows))
    heartbeat = QTimer()
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start(200)
    return app.exec()
