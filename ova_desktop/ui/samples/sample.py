"""One tile of the grid: what it says, and how it is painted."""

from dataclasses import dataclass
from pathlib import Path

from PyQt6.QtCore import QRect, QRectF
from PyQt6.QtGui import QPainter

from ...core.arrays import NO_DIGIT
from ...core.dataset import Dataset, Source
from ...files.corrections import Correction
from ...workspace.predictions import Predictions
from ..common.theme import Theme
from ..common.widgets import paint_badge, paint_frame, paint_tile


@dataclass(frozen=True)
class Sample:
    data: Dataset
    row: int
    predictions: Predictions | None
    rival: Predictions | None = None  # the pinned model's, while the two are being compared
    inspected: int | None = None  # the digit whose classifier is being looked into
    correction: Correction | None = None  # the user's, if it is in effect

    @property
    def label(self) -> int | None:
        return None if self.data.labels is None else int(self.data.labels[self.row])

    @property
    def name(self) -> str:
        """A picture's file, or else the row in the user's own data set."""
        original, row = self.data.traced(self.row)
        if original.files:
            return "/".join(Path(original.files[row]).parts[-3:])
        return f"Sample {row}" + f" of {original.name}" * (len(self.data.pieces) > 1)

    @property
    def is_left_out(self) -> bool:
        return self.correction is not None and self.correction.label is None

    @property
    def badge(self) -> tuple[str, bool]:
        """The text in its corner, and whether that marks a mistake."""
        if self.is_left_out:
            return "out", False
        if self.correction:
            return f"now {self.label}", False
        if self.data.blank[self.row]:
            return "blank", False
        if self.predictions is None:
            return "", False
        label, digit = self.label, self.predictions.digits[self.row]
        name = "×" if label == NO_DIGIT else label
        if self.inspected is not None:
            z = self.predictions.scores_for(self.inspected)
            if z is None or (z[self.row] > 0) == (label == self.inspected):
                return "", False
            return f"{name} {'yes' if z[self.row] > 0 else 'no'}", True
        if self.rival:
            return f"{self.rival.digits[self.row]}≠{digit}", False
        if label is None:
            return str(digit), False
        if self.predictions.mistaken[self.row]:
            return f"{name}→{digit}", True
        return "×" * (label == NO_DIGIT), False

    def __str__(self) -> str:
        label = "no label" if self.label is None else f"label {self.label}"
        label = "not a digit" if self.label == NO_DIGIT else label
        if self.is_left_out:
            label += ", left out"
        elif self.correction:
            label += f" (was {'×' if self.correction.was == NO_DIGIT else self.correction.was})"
        text, ours = f"{self.name}, {label}.", self.predictions
        if self.data.blank[self.row]:
            return f"{text} It is blank."
        if ours and self.label == NO_DIGIT and not ours.mistaken[self.row]:
            text += " All ten classifiers say no."
        elif ours:
            digit, confidence = ours.digits[self.row], ours.confidence[self.row]
            text += f" Read as {digit} at {confidence:.0%}, {ours.kind(self.row)}."
        return text + (f" Pinned: {self.rival.digits[self.row]}." if self.rival else "")

    def paint(self, painter: QPainter, cell: QRect, theme: Theme) -> None:
        """A computer-drawn sample is paler than one that a person wrote, as is one left out."""
        tile, image = cell.adjusted(1, 1, -1, -1), self.data.images[self.row]
        text, is_mistake = self.badge
        is_pale = self.is_left_out or self.data.traced(self.row)[0].source is Source.GENERATED
        paint_tile(painter, tile, image * 0.55 if is_pale else image, theme, lifted=bool(text))
        if is_mistake:
            paint_frame(painter, QRectF(tile), theme.orange, 1)
        if text:
            colour = theme.orange if is_mistake else theme.blue if self.correction else theme.muted
            paint_badge(painter, tile, text, colour, theme)
