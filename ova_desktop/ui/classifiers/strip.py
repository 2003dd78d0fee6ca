"""The strip of ten cards."""

from dataclasses import replace
from functools import partial

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtGui import QImage
from PyQt6.QtWidgets import QGridLayout, QWidget

from ...core.arrays import DIGITS
from ...core.classifier import Answer
from ...core.portraits import Portraits
from ...workspace.workspace import Workspace
from ..charts.plot import Export
from ..charts.view import copy_chart, save_chart
from ..common.actions import action
from ..common.stage import fill_window
from ..common.theme import Theme
from ..common.widgets import GAP, Label, column, line_height, row
from ..common.words import contrast, summary
from .card import Card, Face

IDEA = "One-vs-all: ten classifiers each tell one digit from all the rest. The surest wins."


class Strip(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._state, self._sketch = workspace, workspace.state, workspace.sketch
        self.setObjectName("classifiers")
        self.cards = [Card(digit) for digit in DIGITS]
        self._grid, self._across = QGridLayout(), 0
        self._grid.setSpacing(GAP)
        self.caption, self.legend = Label(lines=1), Label(tone="muted")
        heading = row(self.caption, self.legend)
        self.legend.setMinimumWidth(1)
        heading.setStretchFactor(self.caption, 1)
        heading.setContentsMargins(4, 0, 4, 0)
        layout = column(heading, self._grid, gap=3)
        layout.setStretchFactor(self._grid, 1)
        self.setLayout(layout)
        self._arrange(len(DIGITS))

        self.fill = action(self, "The ten classifiers", lambda: fill_window(self))
        self.copy = action(self, "Copy the ten classifiers", lambda: self._export(save=False))
        self.save = action(self, "Save the ten classifiers…", lambda: self._export(save=True))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addActions(
            [action(self, "Fill the window, or go back", self.fill.trigger), self.copy, self.save]
        )
        for digit, card in enumerate(self.cards):
            card.clicked.connect(partial(self._toggle, digit))
        for change in (
            self._state.model_changed,
            self._state.frame_changed,
            workspace.scoring.changed,
        ):
            change.connect(self._paint_portraits)
        self._sketch.changed.connect(self._refresh)
        self._paint_portraits()

    def sizeHint(self) -> QSize:
        line = line_height(self)
        return QSize(0, round(line + 5 + max(4.5 * line, self.window().height() / 6.8)))

    def resizeEvent(self, event: QEvent) -> None:
        self._arrange(5 if self.height() > self.width() / 3 else 10)
        self._describe()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._paint_portraits()

    def _arrange(self, across: int) -> None:
        if across != self._across:
            self._across = across
            for n, card in enumerate(self.cards):
                self._grid.removeWidget(card)
                self._grid.addWidget(card, *divmod(n, across))

    def _toggle(self, digit: int) -> None:
        self._state.inspect(None if self._state.inspected == digit else digit)

    def _images(self, found: Portraits | None) -> dict[int, QImage]:
        digits, theme = found.classes.tolist() if found else [], Theme.of(self)
        return {digit: theme.shaded(found.shades(k)) for k, digit in enumerate(digits)}

    def _paint_portraits(self) -> None:
        state, portraits, film = (
            self._state,
            self._workspace.scoring.portraits,
            self._workspace.replay.film,
        )
        ours = portraits(state.model, state.answering)
        if ours and film and (last := portraits(state.model, film.frames[-1].classifier)):
            ours = replace(ours, limits=last.limits)  # one scale throughout, so that they grow
        self._ours = self._images(ours)
        self._theirs = self._images(portraits(state.rival) if state.rival else None)
        self._refresh()
        self._describe()

    def _refresh(self) -> None:
        state, chosen = self._state, self._sketch.chosen
        ours, theirs = (chosen.answer, chosen.rival_answer) if chosen else (None, None)
        sides = [partial(_face, self._ours, ours, bool(chosen and chosen.doubt))]
        if state.rival:
            sides.insert(0, partial(_face, self._theirs, theirs, bool(theirs and theirs.doubt)))
        for digit, card in enumerate(self.cards):
            card.show_faces(tuple(face_for(digit) for face_for in sides))
            card.setChecked(digit == state.inspected)
            card.setEnabled(digit in state.model.classes)

    def _describe(self) -> None:
        """Say as much as there is room for."""
        model, rival, width_of = (
            self._state.model,
            self._state.rival,
            self.fontMetrics().horizontalAdvance,
        )
        kinds = {"pixels": "Weights", "strokes": "Patterns, not weights"}
        what, room = kinds[model.features], self.width() - 30
        captions = [f"{IDEA} Click one to look inside.", IDEA]
        if rival:
            captions = [
                f"Left, pinned: {contrast(rival, model)}. Right, now: {contrast(model, rival)}."
            ]
            what = what if rival.features == model.features else "Weights or patterns"
        caption = next((text for text in captions if width_of(text) < room), captions[-1])
        legends = [
            f"{what}. Ink on blue says yes, on orange no.",
            f"{what}. Blue: yes, orange: no.",
            what,
        ]
        self.legend.setText(next((t for t in legends if width_of(t + caption) < room), ""))
        self.caption.setText(
            self.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, room)
        )

    def _export(self, *, save: bool) -> None:
        from ..charts.portraits import PortraitsPlot  # not needed to start the window

        workspace, model = self._workspace, self._state.model
        if portraits := workspace.scoring.portraits(model):
            export = Export(PortraitsPlot(model, portraits), "The ten classifiers", summary(model))
            save_chart(self, workspace, export) if save else copy_chart(workspace, export)


def _face(portraits: dict[int, QImage], answer: Answer | None, unsure: bool, digit: int) -> Face:
    portrait = portraits.get(digit)
    if answer is None or digit not in answer.classes:
        return Face(portrait, None, "muted")
    percent = round(100 * answer.probabilities[answer.classes == digit].item())
    return Face(
        portrait, percent, "muted" if digit != answer.digit else "orange" if unsure else "blue"
    )
