"""The window that shows a picture of several digits, with a box and an answer on each."""

from functools import partial

from PyQt6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, pyqtSignal
from PyQt6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QSizePolicy, QWidget

from ...core.arrays import DIGITS
from ...files.pictures import Page
from ...workspace.sheet import Sheet
from ...workspace.workspace import Workspace
from ..common.actions import LINE, Key, action, menu_of, typed_digit
from ..common.buttons import Button
from ..common.theme import Theme
from ..common.widgets import (
    STRETCH,
    Label,
    column,
    describe,
    fit_to_screen,
    line_height,
    paint_marked_box,
    row,
)
from ..common.words import article


class PageView(QWidget):
    chosen = pyqtSignal(int)

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet, self.current = sheet, 0
        height, width = sheet.page.preview.shape[:2]
        pixels = sheet.page.preview.tobytes()
        self._image = QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888).copy()
        self.setAccessibleName("The picture")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(300, 160)
        # Only the part with writing is shown, so that small digits on a large sheet can be seen.
        self._boxes = [QRectF(QPointF(*d.box[:2]), QPointF(*d.box[2:])) for d in sheet.page.digits]
        written, margin = QRectF(), max(box.height() for box in self._boxes)
        for box in self._boxes:
            written |= box.adjusted(-margin, -margin, margin, margin)
        self._part = written & QRectF(0, 0, *sheet.page.size)

    def place(self, box: QRectF) -> QRectF:
        """Where a box of the picture lies in this widget."""
        part = self._part
        zoom = min(self.width() / part.width(), self.height() / part.height())
        corner = QRectF(self.rect()).center() + (box.topLeft() - part.center()) * zoom
        return QRectF(corner, box.size() * zoom)

    def box(self, index: int) -> QRectF:
        return self.place(self._boxes[index]).adjusted(-3, -3, 3, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        def distance(index: int) -> float:
            return (self.box(index).center() - event.position()).manhattanLength()

        self.chosen.emit(min(range(len(self._boxes)), key=distance))

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet, theme = self._sheet, Theme.for_print()  # the colours lie on paper, in any palette
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setClipRect(self.place(self._part))
            painter.drawImage(self.place(QRectF(QPointF(), QSizeF(*sheet.page.size))), self._image)
            painter.setClipping(False)
            for index in range(len(self._boxes)):
                label, is_unsure = sheet.label(index), sheet.is_unsure(index)
                text = "×" if label is None else f"{label}{'?' * is_unsure}"
                colour = theme.muted if label is None else theme.orange if is_unsure else theme.blue
                width = 3 if index == self.current else 1
                paint_marked_box(
                    painter, self.box(index), QRectF(self.rect()), text, colour, theme, width
                )


class SheetDialog(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, name: str, page: Page) -> None:
        super().__init__(parent)
        self.setWindowTitle(name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFont(parent.font())
        self._workspace, self.sheet = workspace, Sheet(workspace, page, self)
        self.view, self.text, self.summary = PageView(self.sheet), QPlainTextEdit(), Label(lines=2)
        describe(self.text, "The digits as text", "Select and copy any part of it.")
        self.text.setReadOnly(True)
        self.text.setAcceptDrops(False)
        self.text.setTabChangesFocus(True)
        lines = min(page.digits[-1].line + 1, 4)
        self.text.setFixedHeight(lines * self.fontMetrics().lineSpacing() + line_height(self))

        new = partial(action, self)
        labels = [new(f"This is {article(n)}", partial(self._correct, n)) for n in DIGITS]
        menu = menu_of(self, [*labels, LINE, new("This is no digit", partial(self._correct, None))])
        correct = Button.for_menu("Correct", "Or type the digit. Delete leaves a mark out.", menu)
        explain = new("Put on the canvas", self._explain, tip="See why it is read as it is.")
        copy = new("Copy the text", self._copy, Key.Copy, tip="To paste into any program.")
        self._teach = new("Add", self._add, tip="Train on them, with the labels that are shown.")
        close = Button(new("Close", self.close, tip="Nothing is added."))
        buttons = row(correct, Button(explain), STRETCH, Button(copy), Button(self._teach), close)
        layout = column(self.summary, self.view, self.text, buttons, gap=8)
        layout.setContentsMargins(12, 10, 12, 12)
        self.setLayout(layout)
        self.resize(QSize(60, 44) * line_height(self))
        fit_to_screen(self)

        self.view.chosen.connect(self._choose)
        self.sheet.changed.connect(self._refresh)
        self.view.current = next(filter(self.sheet.is_unsure, range(len(page.digits))), 0)
        self.view.setFocus()
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if (digit := typed_digit(event)) is not None:
            self._correct(digit)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._correct(None)
        elif step:
            self._choose((self.view.current + step) % len(self.sheet.answers))
        else:
            super().keyPressEvent(event)

    def _choose(self, index: int) -> None:
        self.view.current = index
        self.view.update()

    def _correct(self, label: int | None) -> None:
        self.sheet.correct(self.view.current, label)

    def _explain(self) -> None:
        self._workspace.sketch.put_picture(self.sheet.page.digits[self.view.current].image)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.sheet.text)
        self.summary.setText("The text is on the clipboard.")

    def _add(self) -> None:
        self.sheet.teach()
        self.close()

    def _refresh(self) -> None:
        kept = self.sheet.kept
        unsure = sum(map(self.sheet.is_unsure, kept))
        found = f"{len(kept):,} digits" + f", of which {unsure:,} not sure (orange)" * bool(unsure)
        self.summary.setText(f"{found}.\nTo correct one, click it and type the right digit.")
        self.text.setPlainText(self.sheet.text)
        self._teach.setText(f"Add all {len(kept):,} to My drawings")
        self._teach.setEnabled(bool(kept))
        self.view.update()
