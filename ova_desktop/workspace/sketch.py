"""What is on the canvas, and what the models make of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QUndoStack

from ..core.arrays import Matrix
from ..core.classifier import Answer, Classifier, Explanation
from ..core.dataset import Dataset
from ..ink.drawing import Drawing
from ..ink.numbers import split
from ..ink.strokes import Framing
from .state import State
from .undo import Step

DOT = 1.5  # cells. A smaller mark says nothing, whatever it looks like once enlarged


@dataclass(frozen=True, eq=False)
class Digit:
    """One digit on the canvas, as the models see and read it."""

    drawing: Drawing
    image: Matrix
    framing: Framing
    answer: Answer
    rival_answer: Answer | None  # the pinned model's

    @cached_property
    def doubt(self) -> str:
        """Why the answer is not sure, or "" if it is."""
        is_dot = self.drawing.picture is None and np.ptp(self.drawing.path, axis=(0, 1)).max() < DOT
        return "it is only a dot" if is_dot else self.answer.doubt


class Sketch(QObject):
    changed = pyqtSignal()

    def __init__(self, state: State, undo: QUndoStack, judge: Classifier) -> None:
        """`judge` cuts a number into digits, so that every model reads the same ones."""
        super().__init__(state)
        self._state, self._undo, self._judge = state, undo, judge
        self._choice: int | None = None
        self.drawing = Drawing()
        self.centred = True  # whether it is scaled and centred like the training digits
        self._sample: tuple[Drawing, Dataset, int] | None = None
        state.model_changed.connect(self._read)
        state.inspected_changed.connect(self._read)
        state.frame_changed.connect(self._read)
        self._read()

    @property
    def sample(self) -> tuple[Dataset, int] | None:
        """The data set and row, while the canvas holds a sample that has not been touched."""
        return self._sample[1:] if self._sample and self._sample[0] is self.drawing else None

    @property
    def chosen(self) -> Digit | None:
        """The digit that is explained and taught: the user's choice, an unsure one, or the last."""
        if self._choice is not None:
            return self.digits[self._choice]
        return next(
            (each for each in self.digits if each.doubt), self.digits[-1] if self.digits else None
        )

    @property
    def text(self) -> str:
        return "".join(str(each.answer.digit) for each in self.digits)

    def show(self, drawing: Drawing) -> None:
        self.drawing, self._choice = drawing, None
        self._read()

    def choose(self, digit: Digit) -> None:
        self._choice = self.digits.index(digit)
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
        """It is a step to undo only if it takes the place of something that the user made."""
        if self.sample != (data, row):
            before, is_loss = self.drawing, self.sample is None and not self.drawing.is_blank
            self._sample = Drawing(picture=data.images[row].copy()), data, row
            self.show(self._sample[0])
            if is_loss:
                self.record("sample", before)

    def set_centred(self, centred: bool) -> None:
        self.centred, self._choice = centred, None
        self._read()

    def _replace(self, drawing: Drawing, name: str) -> None:
        before = self.drawing
        self.show(drawing)
        self.record(name, before)

    def _read(self) -> None:
        state, drawing, rival = self._state, self.drawing, self._state.rival
        parts = [] if drawing.is_blank else [drawing]
        if parts and self.centred and drawing.picture is None:
            parts = [Drawing(path) for path in split(drawing.path, self._judge)]
        self.digits: list[Digit] = []
        for part in parts:
            image, framing = part.framed if self.centred else part.as_drawn
            theirs = rival.answer(image) if rival else None
            self.digits.append(Digit(part, image, framing, state.answering.answer(image), theirs))
        self.explained: tuple[int, Explanation] | None = None  # the inspected digit, or the winner
        if chosen := self.chosen:
            digit = chosen.answer.digit if state.inspected is None else state.inspected
            self.explained = digit, state.answering.explain(chosen.image, digit)
        self.changed.emit()
