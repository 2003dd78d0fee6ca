"""A picture of several digits: what each is read as, and the user's corrections."""

import numpy as np
from PyQt6.QtCore import QObject, pyqtSignal

from ..files.pictures import Page
from .workspace import Workspace

SPACE = 0.8  # a gap of this many digit heights separates two numbers


class Sheet(QObject):
    changed = pyqtSignal()

    def __init__(self, workspace: Workspace, page: Page, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workspace, self.page = workspace, page
        self.corrections: dict[int, int | None] = {}  # None leaves a mark out
        self._images = np.array([digit.image for digit in page.digits])
        workspace.state.model_changed.connect(self._read)
        self._read()

    def label(self, index: int) -> int | None:
        return self.corrections.get(index, self.answers[index].digit)

    def is_unsure(self, index: int) -> bool:
        return index not in self.corrections and bool(self.answers[index].doubt)

    @property
    def kept(self) -> dict[int, int]:
        labels = {index: self.label(index) for index in range(len(self.answers))}
        return {index: label for index, label in labels.items() if label is not None}

    @property
    def text(self) -> str:
        text, last = "", None
        for index, label in self.kept.items():
            digit = self.page.digits[index]
            left, top, _, bottom = digit.box
            if last and last.line != digit.line:
                text += "\n"
            elif last and left - last.box[2] > SPACE * (bottom - top):
                text += " "
            text, last = text + str(label), digit
        return text

    def correct(self, index: int, label: int | None) -> None:
        self.corrections[index] = label
        self.changed.emit()

    def teach(self) -> None:
        if kept := self.kept:
            self._workspace.drawings.teach(list(self._images[list(kept)]), list(kept.values()))

    def _read(self) -> None:
        self.answers = self._workspace.state.model.answers(self._images)
        self.changed.emit()
