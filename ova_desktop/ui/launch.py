"""Start Qt and the window, or say why that cannot be done."""

import gc
import os
import signal
import sys
from pathlib import Path

from . import create_window

NO_DISPLAY = (
    "OvA Desktop found no display for its window. Run it in a desktop session, or connect with "
    "ssh -X."
)
REINSTALL = "In the app's environment, run: python -m pip install --force-reinstall PyQt6"
REMEDIES = {
    "win32": "Install Microsoft's Visual C++ Redistributable, and check that this is a 64-bit "
    f"Python on Windows 10 or later. If that does not help, reinstall Qt.\n{REINSTALL}",
    "darwin": "Check that macOS is up to date and that you are logged in at its desktop. If that "
    f"does not help, reinstall Qt.\n{REINSTALL}",
    "linux": """\
System libraries are probably missing. Install them with your package manager.

Debian, Ubuntu:
  sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 \\
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
Fedora:
  sudo dnf install libglvnd-egl libxkbcommon-x11 xcb-util-cursor xcb-util-keysyms xcb-util-wm""",
}


def advice(cause: str, system: str = sys.platform) -> str:
    """What to tell the user of a `system` on which Qt does not start."""
    remedy = REMEDIES.get(system, REINSTALL)
    return f"OvA Desktop could not start Qt. {remedy}" + (f"\n\nThe cause: {cause}" * bool(cause))


def _give_up(text: str) -> int:
    text += "\n\n`ova-desktop train` and `ova-desktop classify` need no window."
    if sys.platform == "win32" and sys.stderr is None:  # started without a console
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "OvA Desktop", 0x10)
    print(text, file=sys.stderr, flush=True)
    return 1


def load_libraries() -> None:
    """Import what start-up put off, and spare it from garbage collection for good.

    Scanning those modules' objects would stall the window for three frames each time.
    """
    import matplotlib.backends.backend_agg
    import matplotlib.figure  # noqa: F401
    import scipy.optimize  # noqa: F401

    gc.freeze()


def run(file: str | None) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        return _give_up(NO_DISPLAY)
    try:
        from PyQt6.QtCore import QTimer, QtMsgType, qInstallMessageHandler
        from PyQt6.QtWidgets import QApplication
    except ImportError as error:
        return _give_up(advice(str(error)))

    said: list[str] = []

    def instead_of_abort(kind: QtMsgType, context: object, message: str | None) -> None:
        if kind != QtMsgType.QtFatalMsg:
            said.append(message or "")
            return
        no_display = any("could not connect" in line for line in said)
        os._exit(_give_up(NO_DISPLAY if no_display else advice(said[0] if said else "")))

    qInstallMessageHandler(instead_of_abort)
    app = QApplication(["ova-desktop"])
    qInstallMessageHandler(None)
    app.setStyle("Fusion")
    app.setApplicationDisplayName("OvA Desktop")
    from .common.widgets import scaled, screen_zoom
    from .dialogs.messages import show_exception

    app.setFont(scaled(app.font(), screen_zoom()))
    sys.excepthook = show_exception
    window = create_window()
    window.show()
    QTimer.singleShot(100, lambda: window.workspace.in_background(load_libraries))
    if file:
        window.workspace.documents.open(Path(file))

    # Python handles signals only while it runs, so a timer lets it run now and then.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: QTimer.singleShot(0, app.closeAllWindows))
    heartbeat = QTimer()
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start(200)
    return app.exec()
