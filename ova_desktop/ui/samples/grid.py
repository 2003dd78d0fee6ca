"""The scrolling grid: a table whose cells are painted straight from the arrays."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from PyQt6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QRect,
    QRectF,
    Qt,
    pyqtSignal,
)
from PyQt6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PyQt6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from ...core.arrays import Matrix, Vector
from ...core.dataset import Dataset, Source
from ...workspace.query import SHELVES
from ...workspace.shelves import Shelf
from ...workspace.workspace import Workspace
from ..common.actions import typed_digit
from ..common.theme import Theme
from ..common.widgets import describe, line_height, paint_frame
from .sample import Sample

TILES = (1.15, 1.65, 2.3, 3.3, 4.6, 5.8)  # their sides at each step of zoom, in lines of text
NOTCH = 120  # one click of a mouse wheel
TOP = QModelIndex()

Samples: TypeAlias = Mapping[Shelf, Dataset]


class SampleTable(QAbstractTableModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._state, self._scoring = workspace.state, workspace.scoring
        self.samples = dict(self._state.samples)  # those that `matches` counts in
        self.matches, self.columns = np.zeros((0, 2), int), 10
        self.compares = False

    def show(self, samples: Samples, matches: Matrix, columns: int) -> None:
        self.beginResetModel()
        self.samples, self.matches, self.columns = dict(samples), matches, columns
        self.endResetModel()

    def place_of(self, sample: Sample) -> int | None:
        """Where a sample from before the last change is now."""
        original, at = sample.data.traced(sample.row)
        for shelf, data in self.samples.items():
            is_drawing = data.source is original.source is Source.MINE  # which is made anew
            row = at if is_drawing else data.row_of(original, at)
            if row is not None:
                for place in np.flatnonzero(
                    (self.matches == (SHELVES.index(shelf), row)).all(axis=1)
                ):
                    return int(place)
        return None

    @property
    def identities(self) -> Vector:
        """Of the samples that it shows, in order."""
        found, (shelves, rows) = np.zeros(len(self.matches), np.uint64), self.matches.T
        for shelf in np.unique(shelves):
            found[shelves == shelf] = self.samples[SHELVES[shelf]].identities[
                rows[shelves == shelf]
            ]
        return found

    def place(self, index: QModelIndex) -> int:
        return index.row() * self.columns + index.column() if index.isValid() else -1

    def sample(self, place: int) -> Sample | None:
        if not 0 <= place < len(self.matches):
            return None
        state, (shelf, row) = self._state, self.matches[place].tolist()
        data = self.samples[SHELVES[shelf]]
        correction = state.correction_of(*data.traced(row)) if data.pieces else None
        if not (state.choice.corrected or SHELVES[shelf] in (Shelf.TEST, Shelf.CORRECTED)):
            correction = None
        rival = self._scoring.rival(data) if self.compares else None
        return Sample(data, row, self._scoring.latest(data), rival, state.inspected, correction)

    def rowCount(self, parent: QModelIndex = TOP) -> int:
        return 0 if parent.isValid() else -(-len(self.matches) // self.columns)

    def columnCount(self, parent: QModelIndex = TOP) -> int:
        return 0 if parent.isValid() else self.columns

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:
        return _USABLE if self.place(index) < len(self.matches) else Qt.ItemFlag.NoItemFlags

    def data(self, index: QModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            sample = self.sample(self.place(index))
            return str(sample) if sample else None
        return None


_USABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: "SampleGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        table, theme = self._grid.table, self._grid.theme
        if sample := table.sample(table.place(index)):
            sample.paint(painter, option.rect, theme)
            if option.state & QStyle.StateFlag.State_Selected:
                paint_frame(painter, QRectF(option.rect), theme.blue, 2)
            elif option.state & QStyle.StateFlag.State_HasFocus:
                paint_frame(painter, QRectF(option.rect), theme.blue, 1)


class SampleGrid(QTableView):
    opened = pyqtSignal()
    digit_typed = pyqtSignal(int)
    delete_typed = pyqtSignal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.table, self.theme, self.empty_text = SampleTable(workspace), Theme.of(self), ""
        self.zoom_step, self._turned = 2, 0
        self.least_tile = 0.0  # in lines of text, for when nearly every tile carries a mark
        self.setModel(self.table)
        self.setItemDelegate(_Painter(self))
        describe(self, "Samples", "Arrow keys move. Enter puts the sample on the canvas.")
        self.setToolTip("")
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setShowGrid(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self.setMinimumHeight(60)
        self.clicked.connect(self.opened)

    @property
    def selected(self) -> Sample | None:
        chosen = self.selectionModel().selectedIndexes()
        return self.table.sample(self.table.place(chosen[0])) if chosen else None

    def show_matches(
        self, samples: Samples, matches: Matrix, *, from_top: bool, moves_on: bool
    ) -> None:
        """Show other samples. The selected one stays selected if it is still in view.

        If it has gone and `moves_on` is set, the one that takes its place is selected.
        """
        table, bar = self.table, self.verticalScrollBar()
        was, cursor, scrolled = self.selected, table.place(self.currentIndex()), bar.value()
        if samples != table.samples or not np.array_equal(matches, table.matches):
            table.show(samples, matches, table.columns)
            self._fit_tiles()
            place = table.place_of(was) if was and not from_top else None
            if was and moves_on and place is None:
                place = min(cursor, len(matches) - 1)
            in_view = range(scrolled, scrolled + self.viewport().height() // self._tile() + 1)
            if place is not None and place // table.columns in in_view:
                self.setCurrentIndex(table.index(*divmod(place, table.columns)))
            bar.setValue(0 if from_top else scrolled)
        self.viewport().update()

    def zoom(self, steps: int) -> None:
        """Positive for larger tiles, negative for smaller."""
        self.zoom_step = min(max(self.zoom_step + steps, 0), len(TILES) - 1)
        self.reflow()

    def reflow(self) -> None:
        side = max(TILES[self.zoom_step], self.least_tile)
        columns = max(1, round(self.viewport().width() / (side * line_height(self))))
        first = self.verticalScrollBar().value() * self.table.columns
        if columns != self.table.columns:
            was = self.selected
            self.table.show(self.table.samples, self.table.matches, columns)
            self._fit_tiles()
            if was and (place := self.table.place_of(was)) is not None:
                self.setCurrentIndex(self.table.index(*divmod(place, columns)))
            else:
                self.verticalScrollBar().setValue(first // columns)
        self._fit_tiles()

    def picture(self, caption: str, cell: int = 64) -> QImage:
        """The rows in view, as an image on white."""
        table, first, theme = self.table, max(0, self.rowAt(0)), Theme.for_print()
        rows = max(1, min(self.viewport().height() // self._tile(), table.rowCount() - first))
        image = QImage(max(table.columns, 8) * cell, (rows + 1) * cell, QImage.Format.Format_RGB32)
        image.fill(QColor(theme.paper))
        font = self.font()
        font.setPixelSize(cell // 5)
        with QPainter(image) as painter:
            painter.setFont(font)
            painter.setPen(QColor(theme.ink))
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(QRect(4, rows * cell, image.width() - 8, cell), flags, caption)
            for y, x in np.ndindex(rows, table.columns):
                if sample := table.sample((first + y) * table.columns + x):
                    sample.paint(painter, QRect(x * cell, y * cell, cell, cell), theme)
        return image

    def _tile(self) -> int:
        return max(1, self.viewport().width() // self.table.columns)

    def _fit_tiles(self) -> None:
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setDefaultSectionSize(self._tile())
        self.updateGeometries()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.reflow()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.theme = Theme.of(self)
        super().paintEvent(event)
        if not len(self.table.matches):
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(self.theme.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.viewport().rect().adjusted(24, 0, -24, 0), flags, self.empty_text
                )

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._turned += event.angleDelta().y()  # a trackpad sends many small turns
            if steps := int(self._turned / NOTCH):
                self._turned -= steps * NOTCH
                self.zoom(steps)
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not event.isAutoRepeat():
            self.delete_typed.emit()
        elif (digit := typed_digit(event)) is not None:
            self.digit_typed.emit(digit)
        elif not event.text().strip():  # letters would start Qt's search through every cell
            super().keyPressEvent(event)
