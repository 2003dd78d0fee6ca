"""Let one panel or chart fill the window, and put it back."""

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QWidget

from .actions import action, native
from .buttons import Button
from .widgets import Label, column, row


class Stage(QWidget):
    """It takes the place of `home` while it has a guest."""

    changed = pyqtSignal()

    def __init__(self, home: QWidget) -> None:
        super().__init__()
        self.guest: QWidget | None = None
        self._home, self._seat = home, QWidget(self)  # the seat keeps the guest's place at home
        self.caption = Label(tone="muted", lines=1)
        self.back = action(
            self, "Back to the whole window", self.leave, tip=f"Or press {native('Esc')}."
        )
        bar = row(Button(self.back), self.caption, gap=12)
        bar.setStretchFactor(self.caption, 1)
        self._layout = column(bar, self._seat)
        self._layout.setStretch(1, 1)
        self._layout.setContentsMargins(8, 6, 8, 2)
        self.setLayout(self._layout)
        self.hide()

    def enter(self, guest: QWidget) -> None:
        was_guest = guest is self.guest
        self.leave()
        if not was_guest:
            self.guest = guest
            _swap(guest, self._seat)
            self._home.hide()
            self.show()
            self.changed.emit()

    def leave(self) -> None:
        guest, self.guest = self.guest, None
        if guest is not None:
            _swap(guest, self._seat)
            self.hide()
            self._home.show()
            self.changed.emit()


def fill_window(widget: QWidget) -> None:
    """Or bring it back, if it already does."""
    widget.window().findChild(Stage).enter(widget)


def _swap(a: QWidget, b: QWidget) -> None:
    home_of_a, home_of_b, spare = a.parentWidget().layout(), b.parentWidget().layout(), QWidget()
    home_of_a.replaceWidget(a, spare)
    home_of_b.replaceWidget(b, a)
    home_of_a.replaceWidget(spare, b)
    spare.setParent(None)
    a.show()
    b.show()
