"""One look on every machine, whatever fonts it has. Offscreen Qt on Windows has none."""

from importlib.util import find_spec
from pathlib import Path

from PyQt6.QtGui import QFont, QFontDatabase

FOLDER = Path(find_spec("matplotlib").origin).parent / "mpl-data" / "fonts" / "ttf"


def use_bundled_font(app):
    """matplotlib's DejaVu Sans, the widest of the usual desktop fonts, in the app's own style."""
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        assert QFontDatabase.addApplicationFont(str(FOLDER / name)) >= 0
    app.setStyle("Fusion")
    app.setFont(QFont("DejaVu Sans", 9))
