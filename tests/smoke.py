"""Open the installed app's window and classify a stroke. CI runs this against the built wheel."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gestures import SEVEN, draw, settle
from PyQt6.QtWidgets import QApplication

import ova_desktop
from ova_desktop.ui import create_window

assert Path(ova_desktop.__file__).is_relative_to(sys.prefix), "this is the checkout, not the wheel"
app = QApplication([])
with TemporaryDirectory() as home:
    window = create_window(Path(home))
    window.show()
    settle(window)
    draw(window.home.draw.canvas, SEVEN)
    assert window.home.draw.answer.prediction.text() == "7"
    assert not window.windowIcon().pixmap(32).isNull()
    window.close()
print("The installed wheel opens and classifies.")
