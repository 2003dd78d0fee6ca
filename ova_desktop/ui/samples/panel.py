"""The Samples panel."""

import random
from functools import partial

from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QWidget

from ...core.arrays import DIGITS
from ...core.dataset import Source
from ...workspace.query import Order, Query
from ...workspace.workspace import Workspace
from ..common.actions import action, button, native
from ..common.remembered import Remembered
from ..common.widgets import (
    STRETCH,
    Label,
    Tile,
    choice,
    choose,
    column,
    heading,
    row,
    switch,
)
from .grid import ZOOMS, Sample, SampleGrid

_SOURCES = {
    "Data set": (Source.DATA,),
    "My drawings": (Source.MINE,),
    "Generated letterforms": (Source.GENERATED,),
    "All handwritten": (Source.DATA, Source.MINE),
    "Everything": tuple(Source),
}
ANY = -1


class SamplesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        state = self._state = workspace.state
        self._drawings, self._scoring = workspace.drawings, workspace.scoring
        self._seed = random.getrandbits(32)
        self.grid = SampleGrid(workspace)
        self.source = choice(
            "Source",
            "Which samples to show. Letterforms are generated from templates: they help to train "
            "the model, but never count in an accuracy.",
            [(name, name) for name in _SOURCES],
        )
        self.order = choice(
            "Order",
            "A sample is likely mislabelled when the model is sure that it is another digit.",
            [(order.value, order.value) for order in Order],
        )
        self.label, self.predicted = (
            choice(name, tip, [(every, ANY), *((f"{word} {digit}", digit) for digit in DIGITS)])
            for name, tip, every, word in (
                ("True digit", "Show only samples with this label.", "Any label", "Label"),
                (
                    "Predicted digit",
                    "Show only samples read as this.",
                    "Any prediction",
                    "Predicted",
                ),
            )
        )
        self.mistakes = switch("Mistakes", "Show only the samples that the model gets wrong.")
        self.count = Label(tone="muted", wrap=True)
        self.tile = Tile(80, "Selected sample")
        self.title, self.detail = Label(bold=True, wrap=True), Label(wrap=True)
        self.relabel = choice(
            "Relabel",
            "Change this drawing’s label. In the grid, type the digit.",
            [(f"Label as {digit}", digit) for digit in DIGITS],
        )
        new, grid = partial(action, self), self.grid
        self.delete = new("Delete", self._delete, tip="Remove from My drawings, with undo.")
        self.send = new("Put on canvas", self._open, tip="See why it is read as it is.")
        self.shuffle = new(
            "Shu&ffle samples", self._shuffle, "Ctrl+R", tip="A new random order.", short="Shuffle"
        )
        self.zoom_in = new(
            "Zoom &in on samples",
            lambda: grid.zoom(1),
            "Ctrl++",
            "Ctrl+=",
            tip="Larger tiles.",
            short="+",
        )
        self.zoom_out = new(
            "Zoom &out of samples", lambda: grid.zoom(-1), "Ctrl+-", tip="Smaller tiles.", short="−"
        )
        boxes = {name: getattr(self, name) for name in ("source", "order", "label", "predicted")}
        self.remembered: Remembered = {
            **{name: (box.currentText, box.setCurrentText) for name, box in boxes.items()},
            "mistakes": (self.mistakes.isChecked, self.mistakes.setChecked),
            "columns": (
                lambda: grid.table.columns,
                lambda columns: grid.zoom(ZOOMS.index(grid.table.columns) - ZOOMS.index(columns)),
            ),
        }
        self._lay_out()

        for box in (self.source, self.order, self.label, self.predicted):
            box.currentIndexChanged.connect(self._filter_changed)
        self.mistakes.toggled.connect(self._filter_changed)
        self.relabel.activated.connect(self._relabel)
        self.grid.digit_typed.connect(self._relabel)
        self.grid.delete_typed.connect(self._delete)
        self.grid.opened.connect(self._open)
        self.grid.selectionModel().selectionChanged.connect(self._describe_selected)
        for change in (state.samples_changed, self._scoring.changed):
            change.connect(self._refresh)
        state.model_changed.connect(self._describe_matches)
        state.data_opened.connect(self.set_filter)
        state.cell_chosen.connect(self._show_cell)
        self._refresh()

    def _lay_out(self) -> None:
        self._delete_button, self._send_button = button(self.delete), button(self.send)
        self.count.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.count.setAlignment(Qt.AlignmentFlag.AlignTop)
        about = column(
            self.title,
            self.detail,
            STRETCH,
            row(self.relabel, self._delete_button),
            row(self._send_button, STRETCH),
            gap=2,
        )
        layout = column(
            row(
                heading("Samples"),
                STRETCH,
                button(self.zoom_out),
                button(self.zoom_in),
                Label(" "),
                button(self.shuffle),
                gap=3,
            ),
            row(self.source, self.order),
            row(self.label, self.predicted, self.mistakes),
            self.grid,
            self.count,
            row(column(self.tile, STRETCH), about, gap=10),
        )
        layout.setStretchFactor(self.grid, 1)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The grid is a square of 10×10, unless the panel is tall enough to leave a gap."""
        margins, bar = self.layout().contentsMargins(), self.grid.verticalScrollBar()
        width = self.width() - margins.left() - margins.right() - bar.sizeHint().width()
        tall = self.height() > width + 360
        self.grid.setMaximumHeight(self.height() if tall else max(200, width // 10 * 10))
        side = 20 * max(4, min(self.width() // 54, (self.height() - width - 150) // 20))
        self.tile.setFixedSize(side, side)

    @property
    def query(self) -> Query:
        label, predicted = (
            None if box.currentData() == ANY else box.currentData()
            for box in (self.label, self.predicted)
        )
        sources, order = _SOURCES[self.source.currentData()], Order(self.order.currentData())
        return Query(sources, label, predicted, self.mistakes.isChecked(), order, self._seed)

    def _shuffle(self) -> None:
        self._seed += 1
        choose(self.order, Order.RANDOM.value)
        self._filter_changed()

    def set_filter(self, source: str = "Data set", label: int = ANY, predicted: int = ANY) -> None:
        for box, value in ((self.source, source), (self.label, label), (self.predicted, predicted)):
            with QSignalBlocker(box):
                choose(box, value)
        with QSignalBlocker(self.mistakes):
            self.mistakes.setChecked(False)
        self._filter_changed()

    def _show_cell(self, label: int, predicted: int) -> None:
        state = self._state
        with_mine = state.model.record.learned_from(state.samples[Source.MINE])
        self.set_filter("All handwritten" if with_mine else "Data set", label, predicted)

    def _filter_changed(self) -> None:
        self._refresh(from_top=True)

    def _refresh(self, *, from_top: bool = False) -> None:
        matches = self.query.run(self._state.samples, self._scoring)
        self.grid.show_matches(matches, self.grid.table.columns, from_top=from_top)
        self._describe_matches()
        self._describe_selected()

    def _describe_matches(self) -> None:
        state, query = self._state, self.query
        sets = [state.samples[source] for source in query.sources if len(state.samples[source])]
        total, shown = sum(map(len, sets)), len(self.grid.table.matches)
        count = f"{total:,}" if shown == total else f"{shown:,} of {total:,}"
        scored = [self._scoring.latest(data) for data in sets]
        waiting = any(
            predictions is None or predictions.model is not state.model for predictions in scored
        )
        if waiting:
            marks = "Updating the predictions…"
        elif all(data.labels is None for data in sets):
            marks = "They have no labels, so each shows its predicted digit."
        else:
            kinds = {self._kind(Sample(r.data, 0, r)) for r in scored if r}
            kind = f" ({kinds.pop()})" if len(kinds) == 1 else ""
            marks = f"A mistake shows the digit predicted{kind}."
        name = f" in {sets[0].name}" if len(sets) == 1 else ""
        self.count.setText(f"{count} sample{'s' * (total != 1)}{name}\n{marks}" if total else "")
        if not state.has_samples:
            self.grid.empty_text = ""
        elif not total:
            self.grid.empty_text = (
                "No drawings yet. Draw a digit, then press its number key to teach it."
            )
        elif waiting:
            self.grid.empty_text = marks
        elif query.mistakes:
            self.grid.empty_text = "No mistakes here. Untick Mistakes, or choose another digit."
        else:
            self.grid.empty_text = "No sample matches. Choose Any label or Any prediction."

    @staticmethod
    def _kind(sample: Sample) -> str:
        """Whether a prediction is a fair test."""
        if sample.predictions and sample.predictions.held_out:
            return "held out"
        seen = sample.predictions and sample.predictions.model.record.learned_from(sample.data)
        return "seen in training" if seen else "by the current model"

    def _describe_selected(self) -> None:
        sample = self.grid.selected
        self.tile.set_image(sample.image if sample else None)
        self.title.setText(
            f"Sample {sample.row} of {sample.data.name}" if sample else "No sample selected"
        )
        if sample is None:
            self.detail.setText("Click one for its details. Double-click to put it on the canvas.")
        else:
            self.detail.setText(
                f"{sample}, {self._kind(sample)}" if sample.predictions else str(sample)
            )
            self.relabel.setCurrentIndex(sample.label or 0)
        self._send_button.setVisible(sample is not None)
        for editor in (self.relabel, self._delete_button):
            editor.setVisible(bool(self._selected_drawings()))

    def _selected_drawings(self) -> list[int]:
        sample = self.grid.selected
        return [sample.row] if sample and sample.data.source is Source.MINE else []

    def _open(self) -> None:
        if sample := self.grid.selected:
            self._state.picture_offered.emit(sample.image.copy())
            if sample.is_mistake and sample.predictions and sample.predictions.held_out:
                self._state.noticed.emit(
                    "The canvas’s model was trained on this sample, so it may now read it right."
                )

    def _relabel(self, digit: int) -> None:
        if rows := self._selected_drawings():
            self._drawings.relabel(rows, digit)
        else:
            self._state.noticed.emit(
                "Only My drawings can be relabelled. "
                f"To teach the canvas, press {native('Ctrl+1')} first."
            )

    def _delete(self) -> None:
        if rows := self._selected_drawings():
            table = self.grid.table
            place = table.place(self.grid.currentIndex())
            self.grid.clearSelection()
            self._drawings.delete(rows)
            if len(table.matches):
                self.grid.setCurrentIndex(
                    table.index(*divmod(min(place, len(table.matches) - 1), table.columns))
                )
