"""The controls that say which samples to show. They hold one `Query` between them."""

import random
from dataclasses import replace
from functools import partial
from typing import Any

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QWidget

from ...core.arrays import DIGITS, NO_DIGIT
from ...workspace.query import Order, Query
from ...workspace.shelves import Shelf
from ..common.actions import LINE, action, menu_of
from ..common.buttons import Button
from ..common.remembered import Remembered
from ..common.widgets import STRETCH, row

CHOICES: dict[str, dict[Any, str]] = {
    "label": {None: "All digits"}
    | {digit: f"Only {digit}s" for digit in DIGITS}
    | {NO_DIGIT: "Non-digits"},
    "predicted": {None: "Anything"} | {digit: str(digit) for digit in DIGITS},
    "shelves": {
        (Shelf.DATA,): "The data set",
        (Shelf.TEST,): "The test set",
        (Shelf.MINE,): "My drawings",
        (Shelf.GENERATED,): "Computer-drawn digits",
        (Shelf.DATA, Shelf.MINE): "All handwritten",
        (Shelf.DATA, Shelf.MINE, Shelf.GENERATED): "Everything to train on",
        (Shelf.CORRECTED,): "Relabelled or left out",
    },
    "order": {
        Order.RANDOM: "In random order",
        Order.INDEX: "In the file’s order",
        Order.UNSURE: "Least confident first",
        Order.SUSPECT: "Likely mislabelled first",
    },
}

MAIN = ((Shelf.DATA,), (Shelf.TEST,))  # the shelves that have a switch of their own


class Filters(QWidget):
    changed = pyqtSignal()

    def __init__(self, more: list[QAction]) -> None:
        """`more` are other commands for the menu."""
        super().__init__()
        self.query = Query(seed=random.getrandbits(32))
        self.choices = {
            field: {
                value: action(self, text, partial(self.change, **{field: value}), checkable=True)
                for value, text in options.items()
            }
            for field, options in CHOICES.items()
        }
        label, predicted, shelves, orders = (list(each.values()) for each in self.choices.values())
        self.mistakes = action(
            self,
            "Mistakes",
            lambda: self.change(mistakes=not self.query.mistakes),
            tip="Show only the samples that the model gets wrong.",
            checkable=True,
        )
        self.disagreements = action(
            self,
            "Where the two models disagree",
            lambda: self.change(disagreements=not self.query.disagreements),
            tip="Show only the samples that the pinned and the current model read differently.",
            checkable=True,
        )
        self._digit = Button.for_menu("Digits", "Show only one digit.", menu_of(self, label))
        read_as = menu_of(self, predicted, "Read as")
        self._more = Button.for_menu(
            "More",
            "Other samples, other orders, and the size of the tiles.",
            menu_of(self, [*shelves, LINE, *orders, LINE, read_as, LINE, *more]),
        )
        self.setLayout(row(self._digit, Button(self.mistakes), STRETCH, self._more, gap=4))
        self.remembered: Remembered = {
            **{name: self._remember(name) for name in ("label", "predicted", "order")},
            "source": (
                lambda: " ".join(self.query.shelves),
                lambda text: self._restore("shelves", tuple(text.split())),
            ),
            "mistakes": (self.mistakes.isChecked, lambda on: self.change(mistakes=bool(on))),
        }
        self._show()

    @property
    def is_narrowed(self) -> bool:
        """Whether something that only the menu shows is hiding the data set's samples."""
        return self.query.predicted is not None or self.query.shelves not in MAIN

    def change(self, **changes: Any) -> None:
        if changes == {"label": NO_DIGIT}:  # only the computer draws those
            changes["shelves"] = (Shelf.GENERATED,)
        self.query = replace(self.query, **changes)
        self._show()
        self.changed.emit()

    def show_only(self, **changes: Any) -> None:
        """Drop every filter, keep the order, and then make these changes."""
        self.change(**vars(Query(order=self.query.order, seed=self.query.seed, **changes)))

    def _show(self) -> None:
        for field, commands in self.choices.items():
            for value, command in commands.items():
                command.setChecked(value == getattr(self.query, field))
        self.mistakes.setChecked(self.query.mistakes)
        self.disagreements.setChecked(self.query.disagreements)
        self._digit.setText(CHOICES["label"][self.query.label])
        self._more.set_lit(self.is_narrowed or self.query.order is not Order.RANDOM)
        self._digit.set_lit(self.query.label is not None)

    def _remember(self, field: str) -> tuple[Any, Any]:
        return lambda: getattr(self.query, field), partial(self._restore, field)

    def _restore(self, field: str, stored: object) -> None:
        (value,) = (value for value in CHOICES[field] if value == stored)
        self.change(**{field: value})
