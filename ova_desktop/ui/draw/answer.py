"""The column beside the canvas: the answer, how sure it is, and what the model sees."""

from functools import partial

from PyQt6.QtCore import QEvent, QSize
from PyQt6.QtWidgets import QSizePolicy, QWidget

from ...core.arrays import DIGITS
from ...core.classifier import Answer
from ...workspace.workspace import Workspace
from ..common.actions import action, menu_of
from ..common.buttons import Button
from ..common.widgets import (
    CENTRED,
    STRETCH,
    Label,
    Tile,
    boxed,
    column,
    describe,
    line_height,
    row,
)
from ..common.words import article

WIDTH = 7.4  # in lines of text


class AnswerColumn(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._sketch, self._drawings = workspace.sketch, workspace.drawings
        self.prediction = Label(align=CENTRED)
        self.prediction.setObjectName("prediction")
        describe(self.prediction, "The answer", "The digit whose classifier is most confident.")
        self.doubt = Label(tone="orange", bold=True, scale=1.2, align=CENTRED)
        self.doubt.setObjectName("doubt")
        self.confidence = Label(tone="blue", bold=True, scale=1.2, align=CENTRED)
        self.reason = Label(tone="muted", lines=2, align=CENTRED)
        self.rival = Label(tone="muted", lines=2, align=CENTRED)
        self.teach_actions = [
            action(self, f"This is {article(n)}", partial(self.teach, n)) for n in DIGITS
        ]
        self.teach_button = Button.for_menu(
            "Teach it",
            "Say what you drew. It is saved in My drawings, and the model learns your hand. "
            "The keys 0 to 9 do the same.",
            menu_of(self, self.teach_actions),
        )
        self.preview = Tile(80, "What the model sees")
        describe(self.preview, "What the model sees", "The 20×20 image that is classified.")
        caption = Label("Model sees", tone="muted", align=CENTRED)
        self._seen = boxed(column(caption, row(self.preview), gap=2))
        self.setLayout(
            column(
                self.doubt,
                self.prediction,
                self.confidence,
                self.reason,
                self.rival,
                row(self.teach_button),
                STRETCH,
                self._seen,
                gap=4,
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self._sketch.changed.connect(self._refresh)
        self._refresh()

    def teach(self, digit: int) -> None:
        if chosen := self._sketch.chosen:
            self._sketch.choose(chosen)  # so that it stays chosen once it is no longer unsure
            self._drawings.teach([chosen.drawing.framed[0]], [digit])

    def sizeHint(self) -> QSize:
        return QSize(round(max(WIDTH * line_height(self), self.window().height() / 7)), 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(round(WIDTH * line_height(self)), 0)

    def resizeEvent(self, event: QEvent) -> None:
        side = max(40, min(self.width() - 4, self.height() // 5) // 20 * 20)
        self.preview.setFixedSize(side, side)
        self.updateGeometry()
        self._refresh()

    def _refresh(self) -> None:
        """An answer that is not sure is small and pale, under a warning."""
        digits, chosen, text = self._sketch.digits, self._sketch.chosen, self._sketch.text
        doubts = [
            f"digit {place}: {each.doubt}" if len(digits) > 1 else each.doubt
            for place, each in enumerate(digits, 1)
            if each.doubt
        ]
        size = min(0.8 * self.width(), self.height() / 5) * (0.5 if doubts else 1)
        size = min(size, 1.55 * self.width() / max(len(text), 1))
        self.prediction.set_type(max(0.5, size / line_height(self)), bold=not doubts)
        self.prediction.set_tone("muted" if doubts else "")
        self.prediction.show_text(text)
        self.doubt.show_text("Not sure" if doubts else "")
        self.confidence.show_text("" if doubts else _sureness([each.answer for each in digits]))
        self.reason.show_text(next(iter(doubts), "") if digits else "The answer appears here")
        theirs = [each.rival_answer for each in digits if each.rival_answer]
        their_text = "".join(str(answer.digit) for answer in theirs)
        self.rival.show_text(f"Pinned model:\n{their_text}, {_sureness(theirs)}" if theirs else "")
        self.teach_button.setVisible(chosen is not None)
        self.preview.set_image(chosen.image if chosen else None)
        self._seen.setVisible(chosen is not None)


def _sureness(answers: list[Answer]) -> str:
    """A number is as sure as its least sure digit."""
    if any(answer.doubt for answer in answers):
        return "not sure"
    return f"{min(answer.confidence for answer in answers):.0%}" if answers else ""
