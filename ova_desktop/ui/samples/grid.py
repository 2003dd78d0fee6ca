"""The scrolling grid: a table whose cells are painted straight from the arrays."""

from dataclasses import dataclass

import numpy as np
from PyQt6.QtCore import QAbstractTableModel, QModelIndex, QRect, QRectF, Qt, pyqtSignal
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

from ...core.arrays import DIGITS, Matrix
from ...core.dataset import Dataset, Source
from ...workspace.predictions import Predictions
from ...workspace.query import SOURCES
from ...workspace.workspace import Workspace
from ..common.theme import Theme
from ..common.widgets import describe, paint_frame, paint_tile

ZOOMS = (4, 5, 7, 10, 14, 20)  # tiles across
NOTCH = 120  # one click of a mouse wheel
TOP = QModelIndex()


@dataclass(frozen=True)
class Sample:
    data: Dataset
    row: int
    predictions: Predictions | None

    @property
    def image(self) -> Matrix:
        return self.data.images[self.row]

    @property
    def label(self) -> int | None:
        return None if self.data.labels is None else int(self.data.labels[self.row])

    @property
    def predicted(self) -> int | None:
        return int(self.predictions.digits[self.row]) if self.predictions else None

    @property
    def is_mistake(self) -> bool:
        return None not in (self.label, self.predicted) and self.label != self.predicted

    def __str__(self) -> str:
        label = "No label" if self.label is None else f"Label {self.label}"
        if self.predictions is None:
            return label
        return f"{label}, predicted {self.predicted} ({self.predictions.confidence[self.row]:.0%})"


class SampleTable(QAbstractTableModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._state, self._scoring = workspace.state, workspace.scoring
        self._samples = dict(self._state.samples)
        self.matches, self.columns = np.zeros((0, 2), int), 10

    def show(self, matches: Matrix, columns: int) -> None:
        self.beginResetModel()
        self.matches, self.columns, self._samples = matches, columns, dict(self._state.samples)
        self.endResetModel()

    def shows(self, matches: Matrix) -> bool:
        return self._samples == self._state.samples and np.array_equal(matches, self.matches)

    def place(self, index: QModelIndex) -> int:
        return index.row() * self.columns + index.column() if index.isValid() else -1

    def sample(self, place: int) -> Sample | None:
        if not 0 <= place < len(self.matches):
            return None
        source, row = self.matches[place].tolist()
        data = self._samples[SOURCES[source]]
        return Sample(data, row, self._scoring.latest(data))

    def rowCount(self, parent: QModelIndex = TOP) -> int:
        return 0 if parent.isValid() else -(-len(self.matches) // self.columns)

    def columnCount(self, parent: QModelIndex = TOP) -> int:
        return 0 if parent.isValid() else self.columns

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:
        return _USABLE if self.place(index) < len(self.matches) else Qt.ItemFlag.NoItemFlags

    def data(self, index: QModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            sample = self.sample(self.place(index))
            return f"Sample {sample.row}. {sample}" if sample else None
        return None


_USABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


def paint_sample(painter: QPainter, cell: QRect, sample: Sample, theme: Theme) -> None:
    """A mistake gets the predicted digit in one corner, and a generated sample a G in another."""
    tile = cell.adjusted(1, 1, -1, -1)
    paint_tile(painter, tile, sample.image, theme)
    size = max(10, tile.width() // 3)

    def badge(x: int, y: int, text: str, colour: str) -> None:
        font = painter.font()
        font.setPixelSize(size - 1)
        font.setBold(True)
        painter.setFont(font)
        painter.fillRect(x, y, size, size, QColor(colour))
        painter.setPen(QColor(theme.paper))
        painter.drawText(QRect(x, y, size, size), Qt.AlignmentFlag.AlignCenter, text)

    if sample.is_mistake:
        paint_frame(painter, QRectF(tile), theme.orange, 1)
    if sample.is_mistake or (sample.label is None and sample.predictions):
        colour = theme.orange if sample.is_mistake else theme.muted
        badge(tile.right() + 1 - size, tile.bottom() + 1 - size, str(sample.predicted), colour)
    if sample.data.source is Source.GENERATED:
        badge(tile.left(), tile.top(), "G", theme.muted)


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: "SampleGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        table, theme = self._grid.table, self._grid.theme
        if sample := table.sample(table.place(index)):
            paint_sample(painter, option.rect, sample, theme)
            if option.state & QStyle.StateFlag.State_Selected:
                paint_frame(painter, QRectF(option.rect), theme.blue, 3)
            elif option.state & QStyle.StateFlag.State_HasFocus:
                paint_frame(painter, QRectF(option.rect), theme.blue, 1)


class SampleGrid(QTableView):
    opened = pyqtSignal()
    digit_typed = pyqtSignal(int)
    delete_typed = pyqtSignal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.table, self.theme, self.empty_text = SampleTable(workspace), Theme.of(self), ""
        self._turned = 0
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
        self.setMinimumHeight(200)
        self.doubleClicked.connect(self.opened)

    @property
    def selected(self) -> Sample | None:
        chosen = self.selectionModel().selectedIndexes()
        return self.table.sample(self.table.place(chosen[0])) if chosen else None

    def show_matches(self, matches: Matrix, columns: int, *, from_top: bool) -> None:
        """Show other samples. The selected one stays selected if it is among them."""
        table, was, scrolled = self.table, self.selected, self.verticalScrollBar().value()
        if columns != table.columns or not table.shows(matches):
            table.show(matches, columns)
            self._fit_tiles()
            self.verticalScrollBar().setValue(0 if from_top else scrolled)
            if was and not from_top:
                key = SOURCES.index(was.data.source), was.row
                for place in np.flatnonzero((matches == key).all(axis=1)):
                    self.setCurrentIndex(table.index(*divmod(int(place), columns)))
        self.viewport().update()

    def zoom(self, step: int) -> None:
        """1 for larger tiles, −1 for smaller."""
        columns = ZOOMS[min(max(ZOOMS.index(self.table.columns) - step, 0), len(ZOOMS) - 1)]
        first = self.verticalScrollBar().value() * self.table.columns
        self.show_matches(self.table.matches, columns, from_top=False)
        if not self.selected:
            self.verticalScrollBar().setValue(first // columns)

    def picture(self, cell: int = 64) -> QImage:
        """The rows in view, as an image."""
        table, first = self.table, max(0, self.rowAt(0))
        rows = max(1, min(self.viewport().height() // self._tile(), table.rowCount() - first))
        image = QImage(table.columns * cell, rows * cell, QImage.Format.Format_RGB32)
        image.fill(self.palette().window().color())
        with QPainter(image) as painter:
            for y, x in np.ndindex(rows, table.columns):
                if sample := table.sample((first + y) * table.columns + x):
                    paint_sample(
                        painter,
                        QRect(x * cell + 1, y * cell + 1, cell - 2, cell - 2),
                        sample,
                        self.theme,
                    )
        return image

    def _tile(self) -> int:
        return max(1, self.viewport().width() // self.table.columns)

    def _fit_tiles(self) -> None:
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setDefaultSectionSize(self._tile())
        self.updateGeometries()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tiles()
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
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_typed.emit()
        elif event.text() in map(str, DIGITS):
            self.digit_typed.emit(int(event.text()))
        elif not event.text().strip():  # letters would start Qt's search through every cell
            super().keyPressEvent(event)
