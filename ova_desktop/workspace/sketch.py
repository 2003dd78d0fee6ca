"""What is on the canvas, and what the models make of it."""

import numpy as np
from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QUndoStack

from ..core.arrays import Matrix
from ..core.classifier import Answer, Explanation
from ..core.dataset import Dataset
from ..ink.drawing import Drawing
from .state import State
from .undo import Step

DOT = 1.5  # cells. A smaller mark says nothing, whatever it looks like once enlarged


class Sketch(QObject):
    changed = pyqtSignal()

    def __init__(self, state: State, undo: QUndoStack) -> None:
        super().__init__(state)
        self._state, self._undo = state, undo
        self.drawing = Drawing()
        self.centred = True  # whether it is scaled and centred like the training digits
        self._sample: tuple[Drawing, Dataset, int] | None = None
        state.model_changed.connect(self._read)
        state.inspected_changed.connect(self._read)
        self._read()

    @property
    def sample(self) -> tuple[Dataset, int] | None:
        """The data set and row, while the canvas holds a sample that has not been touched."""
        return self._sample[1:] if self._sample and self._sample[0] is self.drawing else None

    @property
    def doubt(self) -> str:
        """Why the answer is not sure, or "" if it is."""
        if self.answer is None:
            return ""
        path = self.drawing.path
        is_dot = self.drawing.picture is None and np.ptp(path, axis=(0, 1)).max() < DOT
        return "it is only a dot" if is_dot else self.answer.doubt

    def show(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self._read()

    def record(self, name: str, before: Drawing) -> None:
        """Make the change since `before` one step that can be undone."""
        after = self.drawing
        if after is not before and not (after.is_blank and before.is_blank):
            self._undo.push(Step(name, lambda: self.show(before), lambda: self.show(after)))

    def clear(self) -> None:
        self._replace(Drawing(), "clear")

    def put_picture(self, image: Matrix) -> None:
        self._replace(Drawing(picture=image), "picture")

    def put_sample(self, data: Dataset, row: int) -> None:
        if self.sample != (data, row):
            self._sample = Drawing(picture=data.images[row].copy()), data, row
            self._replace(self._sample[0], "sample")

    def set_centred(self, centred: bool) -> None:
        self.centred = centred
        self._read()

    def _replace(self, drawing: Drawing, name: str) -> None:
        before = self.drawing
        self.show(drawing)
        self.record(name, before)

    def _read(self) -> None:
        state, drawing = self._state, self.drawing
        self.image, self.framing = drawing.framed if self.centred else drawing.as_drawn
        self.answer: Answer | None = None
        self.rival_answer: Answer | None = None
        self.explained: tuple[int, Explanation] | None = None  # the inspected digit, or the winner
        if not drawing.is_blank:
            self.answer = state.model.answer(self.image)
            self.rival_answer = rival.answer(self.image) if (rival := state.rival) else None
            digit = self.answer.digit if state.inspected is None else state.inspected
            self.explained = digit, state.model.explain(self.image, digit)
        self.changed.emit()
