"""The Draw panel."""

from functools import partial

from PyQt6.QtCore import QEvent, Qt
from PyQt6.QtGui import QKeyEvent

from ...workspace.workspace import Workspace
from ..common.actions import Key, action, typed_digit
from ..common.buttons import Button
from ..common.panel import Panel
from ..common.remembered import Remembered
from ..common.widgets import Label, boxed, line_height, row
from .answer import AnswerColumn
from .canvas import Canvas
from .neighbours import Neighbours
from .objection import Objection


class DrawPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Draw")
        sketch = self._sketch = workspace.sketch
        self._scoring = workspace.scoring
        self.canvas, self.answer = Canvas(sketch), AnswerColumn(workspace)
        self.note, self.neighbours = Label(tone="muted", lines=2), Neighbours(workspace)

        new, stack = partial(action, self), workspace.undo
        self.undo = new("&Undo", stack.undo, Key.Undo, tip="Take back the last stroke or change.")
        self.redo = new("&Redo", stack.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self.clear = new("&Clear canvas", self._clear, Key.New, tip="Start again.", short="Clear")
        tip = "Rub ink out. Dragging with the right button does too."
        self.eraser = new("&Eraser", self._apply_options, "Ctrl+E", tip=tip, checkable=True)
        self.centred = new("Scale and ce&ntre the drawing", self._apply_options, checkable=True)
        self.evidence = new("Colour the &evidence", self._apply_options, checkable=True)
        for option in (self.centred, self.evidence):
            option.setChecked(True)
            option.toggled.connect(self._apply_options)
        for step, possible in (
            (self.undo, stack.canUndoChanged),
            (self.redo, stack.canRedoChanged),
        ):
            step.setEnabled(False)
            possible.connect(step.setEnabled)
        self.remembered: Remembered = {
            "centred": (self.centred.isChecked, self.centred.setChecked),
            "evidence": (self.evidence.isChecked, self.evidence.setChecked),
        }

        surface, footer = row(self.canvas, self.answer, gap=8), row(self.note, self.neighbours)
        footer.setStretchFactor(self.note, 1)
        self._footer = boxed(footer)
        tools = [Button(self.eraser), Button(self.undo), Button(self.clear, "clear")]
        self.objection = Objection(workspace.drawings)
        workspace.drawings.objection_changed.connect(self._explain)
        self.lay_out([*tools], surface, self._footer, self.objection).setStretchFactor(surface, 1)
        for change in (sketch.changed, self._scoring.changed):
            change.connect(self._explain)
        self._explain()

    def width_for(self, height: int) -> int:
        """The width at which the canvas is square."""
        line, margins = line_height(self), self.layout().contentsMargins()
        side = height - margins.top() - margins.bottom() - (line + 12) - self._footer.height() - 12
        return side + 8 + self.answer.sizeHint().width() + margins.left() + margins.right()

    def resizeEvent(self, event: QEvent) -> None:
        for footer in (self._footer, self.objection):
            footer.setFixedHeight(round(2.3 * line_height(self)) + 2)
        self.neighbours.search_soon.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (digit := typed_digit(event)) is not None:
            self.answer.teach(digit)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._clear()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and (chosen := self._sketch.chosen):
            digits, step = self._sketch.digits, 1 if event.key() == Qt.Key.Key_Right else -1
            self._sketch.choose(digits[(digits.index(chosen) + step) % len(digits)])
        else:
            super().keyPressEvent(event)

    def _clear(self) -> None:
        self._sketch.clear()
        self.eraser.setChecked(False)
        self.canvas.erasing = False

    def _apply_options(self) -> None:
        self.canvas.erasing = self.eraser.isChecked()
        self.canvas.shows_evidence = self.evidence.isChecked()
        self._sketch.set_centred(self.centred.isChecked())

    def _explain(self) -> None:
        explained, contrast = self._sketch.explained, self._held_out_contrast()
        if explained is None:
            text = "A digit or a number, at any size. You can also paste or drop a photo."
        elif len(self._sketch.digits) > 1:
            text = "Click a digit to see its evidence, or to teach it."
        elif self.evidence.isChecked():
            text = f"Blue ink says “{explained[0]}”, and orange ink “not {explained[0]}”."
        else:
            text = ""
        self._footer.setVisible(self.objection.isHidden())
        self.note.setText(contrast or text)
        self.note.set_tone("orange" if contrast else "muted")

    def _held_out_contrast(self) -> str:
        """Why the canvas reads a sample differently from the grid, if it does."""
        sample, chosen = self._sketch.sample, self._sketch.chosen
        predictions = self._scoring.latest(sample[0]) if sample else None
        if not (sample and chosen and predictions and predictions.held_out):
            return ""
        label, digit = predictions.data.known_labels[sample[1]], predictions.digits[sample[1]]
        if digit == chosen.answer.digit:
            return ""
        return (
            f"While held out of training, this {label} was read as {digit}. The canvas uses the "
            f"final model, which was trained on it, and reads {chosen.answer.digit}."
        )
