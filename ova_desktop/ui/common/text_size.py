"""Larger text, for the back of a room. Most of the window measures itself in lines of it."""

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtWidgets import QApplication, QWidget

from .actions import action
from .widgets import Label, scaled

SIZES = (1, 1.15, 1.3, 1.5, 1.75, 2)


class TextSize(QObject):
    changed = pyqtSignal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window, self.step = window, 0
        self.larger = action(
            self, "Larger &text", lambda: self.set_step(self.step + 1), "Ctrl++", "Ctrl+="
        )
        self.smaller = action(self, "Smaller te&xt", lambda: self.set_step(self.step - 1), "Ctrl+-")
        self.normal = action(self, "Text of normal size", lambda: self.set_step(0), "Ctrl+0")

    def set_step(self, step: int) -> None:
        step = min(max(int(step), 0), len(SIZES) - 1)
        if step != self.step:
            self.step = step
            self._window.setFont(scaled(QApplication.font(), SIZES[step]))
            for label in self._window.findChildren(Label):
                label.follow_window_font()
            self.changed.emit()
