"""The Draw panel."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeyEvent, QResizeEvent, QUndoStack
from PyQt6.QtWidgets import QSizePolicy, QWidget

from ...core.arrays import DIGITS, Matrix
from ...ink.drawing import Drawing
from ...workspace.workspace import Workspace
from ..common.actions import Key, action, button
from ..common.remembered import Remembered
from ..common.widgets import (
    GAP,
    STRETCH,
    Label,
    Tile,
    column,
    describe,
    heading,
    row,
    switch,
)
from .bars import Bars
from .canvas import Canvas
from .neighbours import Neighbours


class DrawPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        state = self._state = workspace.state
        self._drawings = workspace.drawings
        self._asked: int | None = None  # the digit whose bar was chosen
        self.canvas, self.bars, self.neighbours = (
            Canvas(workspace.undo),
            Bars(),
            Neighbours(workspace),
        )

        self.prediction = Label(scale=6, bold=True)
        self.prediction.setObjectName("prediction")
        describe(self.prediction, "Predicted digit", "The digit whose classifier scores highest.")
        self.doubt, self.reason = Label(tone="orange", bold=True), Label(tone="muted", wrap=True)
        self.preview = Tile(80, "What the model sees")
        describe(self.preview, "What the model sees", "The 20×20 image that is classified.")
        self.centred = switch(
            "Scale and centre",
            "Make the drawing the size and place of the training digits. Turn it off, with the "
            "classic model, to see how much that matters.",
            on=True,
        )
        self.evidence = switch(
            "Colour the evidence", "Tint the ink by how it counts for or against a digit.", on=True
        )
        self.ink_for, self.ink_against = Label(tone="blue"), Label(tone="orange")
        self.intercept = Label(tone="muted")
        tip = "Save this drawing in My drawings as the digit {}, and retrain."
        self.teach_actions = [
            action(self, f"Teach as {n}", partial(self.teach, n), tip=tip.format(n), short=str(n))
            for n in DIGITS
        ]
        self.remembered: Remembered = {
            "centred": (self.centred.isChecked, self.centred.setChecked),
            "evidence": (self.evidence.isChecked, self.evidence.setChecked),
        }
        self._lay_out(self._tools(workspace.undo))

        self.canvas.changed.connect(self._drawing_changed)
        self.bars.chosen.connect(self._ask_about)
        for source in (self.centred.toggled, self.evidence.toggled, state.model_changed):
            source.connect(self._answer)
        state.picture_offered.connect(self._show_picture)
        self._answer()

    def _lay_out(self, tools: list[QWidget]) -> None:
        self._side = QWidget()
        caption = Label("Model sees", tone="muted")
        for label in (self.prediction, self.doubt, self.reason, caption):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        for label in (self.ink_for, self.ink_against, self.intercept):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.intercept.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._side.setLayout(
            column(
                self.prediction, self.doubt, self.reason, STRETCH, caption, row(self.preview), gap=2
            )
        )
        self._surface = row(self.canvas, self._side)
        teach_buttons = [button(teach) for teach in self.teach_actions]
        for teach in teach_buttons:
            teach.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        layout = column(
            row(heading("Draw"), STRETCH, *tools, gap=3),
            self._surface,
            row(self.ink_for, self.ink_against, self.intercept),
            row(self.centred, self.evidence, STRETCH, gap=14),
            self.bars,
            Label(
                "Ten separate yes-or-no answers: they need not add up to 100%.",
                tone="muted",
                scale=0.9,
                wrap=True,
            ),
            self.neighbours,
            row(Label("Teach it as "), *teach_buttons, gap=2),
        )
        layout.setStretchFactor(self._surface, 100)
        layout.setStretchFactor(self.bars, 1)
        self.setLayout(layout)

    def _tools(self, stack: QUndoStack) -> list[QWidget]:
        new = partial(action, self)
        self.undo = new("&Undo", stack.undo, Key.Undo, tip="Take back the last stroke or change.")
        self.redo = new("&Redo", stack.redo, "Ctrl+Shift+Z", "Ctrl+Y", tip="Do it again.")
        self.clear = new("&Clear canvas", self._clear, Key.New, tip="Start again.", short="Clear")
        self.pen = new("Pen", lambda: self._set_erasing(False), tip="Draw with anything.")
        self.eraser = new(
            "&Eraser",
            lambda: self._set_erasing(not self.canvas.erasing),
            "Ctrl+E",
            tip="Rub ink out. Dragging with the right button does too.",
        )
        for step, possible in (
            (self.undo, stack.canUndoChanged),
            (self.redo, stack.canRedoChanged),
        ):
            step.setEnabled(False)
            possible.connect(step.setEnabled)
        for tool in (self.pen, self.eraser):
            tool.setCheckable(True)
        self._set_erasing(False)
        pen, eraser, undo, redo = map(button, (self.pen, self.eraser, self.undo, self.redo))
        return [pen, eraser, Label(" "), undo, redo, Label(" "), button(self.clear, "clear")]

    def _clear(self) -> None:
        self.canvas.replace(Drawing(), "clear")
        self._set_erasing(False)

    def _set_erasing(self, erasing: bool) -> None:
        self.canvas.erasing = erasing
        self.pen.setChecked(not erasing)
        self.eraser.setChecked(erasing)

    def teach(self, digit: int) -> None:
        if not self.canvas.drawing.is_blank:
            self._drawings.teach(self.canvas.drawing.framed[0], digit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in map(str, DIGITS) and not event.isAutoRepeat():
            self.teach(int(event.text()))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._clear()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The answer grows with the panel, to be read from the back of a room."""
        side = max(90, self.width() // 5)
        self._side.setFixedWidth(side)
        preview = (side - 10) // 20 * 20
        self.preview.setFixedSize(preview, preview)
        font = self.prediction.font()
        font.setPixelSize(int(min(side, self.height() / 7) * 0.9))
        self.prediction.setFont(font)
        margins = self.layout().contentsMargins()
        square = max(200, self.width() - side - GAP - margins.left() - margins.right())
        for widget in (self.canvas, self._side):  # height that is left over goes to the bars
            widget.setMaximumHeight(square)

    def _show_picture(self, image: Matrix) -> None:
        self.canvas.replace(Drawing(picture=image), "picture")

    def _drawing_changed(self) -> None:
        self._asked = None
        self._answer()

    def _ask_about(self, digit: int) -> None:
        if digit in self.bars.probabilities:
            self._asked = digit
            self.evidence.setChecked(True)
            self._answer()

    def _answer(self) -> None:
        drawing, model = self.canvas.drawing, self._state.model
        image, framing = drawing.framed if self.centred.isChecked() else drawing.as_drawn
        answer = None if drawing.is_blank else model.answer(image)
        self.prediction.setText(str(answer.digit) if answer else "")
        self.doubt.setText("Not sure" if answer and answer.doubt else "")
        self.reason.setText(answer.doubt if answer else "")
        self.preview.set_image(image if answer else None)
        self.neighbours.set_image(image if answer else None)
        for teach in self.teach_actions:
            teach.setEnabled(answer is not None)

        digit, texts = None, ("", "", "")
        if answer and self.evidence.isChecked():
            digit = (
                self._asked
                if self._asked in model.classes.tolist() and self._asked is not None
                else answer.digit
            )
            why = model.explain(image, digit)
            cells = why.contributions
            texts = (
                f"■ for {digit}: {cells.clip(min=0).sum():+.1f}",
                f"■ against {digit}: {cells.clip(max=0).sum():z.1f}",
                f"intercept: {why.intercept:+.1f}",
            )
        self.canvas.set_evidence(None if digit is None else (cells, framing))
        self.bars.set_answer(answer, digit)
        for label, text in zip(
            (self.ink_for, self.ink_against, self.intercept), texts, strict=True
        ):
            label.setText(text.replace("-", "−"))
