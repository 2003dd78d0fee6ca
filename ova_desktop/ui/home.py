"""The window's usual face: three panels above the ten classifiers."""

from PyQt6.QtCore import QEvent
from PyQt6.QtWidgets import QSplitter, QSplitterHandle, QWidget

from ..workspace.workspace import Workspace
from .classifiers.strip import Strip
from .common.panel import Panel
from .common.remembered import Remembered
from .common.widgets import Label, boxed, column
from .draw.panel import DrawPanel
from .samples.panel import SamplesPanel
from .training.panel import TrainingPanel

GAP = 8


class _Splitter(QSplitter):
    def createHandle(self) -> QSplitterHandle:
        return _Gap(self.orientation(), self)


class _Gap(QSplitterHandle):
    def paintEvent(self, event: QEvent) -> None:
        """The gap between two panels is handle enough."""


class Home(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.draw, self.samples = DrawPanel(workspace), SamplesPanel(workspace)
        self.training, self.strip = TrainingPanel(workspace), Strip(workspace)
        self.inside: Panel | None = None  # made when it is first wanted
        self._widths: list[int] = []  # the user's own, once they have dragged a gap
        self._splitter = _Splitter()
        self._splitter.setChildrenCollapsible(False)
        self._splitter.setHandleWidth(GAP)
        for panel in (self.draw, self.samples, self.training):
            self._splitter.addWidget(boxed(column(panel)))
        layout = column(self._splitter, self.strip)
        layout.setStretchFactor(self._splitter, 1)
        layout.setContentsMargins(GAP, 4, GAP, 0)
        self.setLayout(layout)
        self.remembered: Remembered = {
            "widths": (lambda: self._widths, self._set_widths),
            **self.draw.remembered,
            **self.samples.remembered,
            **self.training.remembered,
        }
        self._splitter.splitterMoved.connect(lambda: self._set_widths(self._splitter.sizes()))

    def show_inspected(self) -> None:
        """The look inside a classifier takes the Training panel's place."""
        is_inside = self._workspace.state.inspected is not None
        if is_inside and self.inside is None:
            from .classifiers.inside import InsidePanel

            self.inside = InsidePanel(self._workspace)
            self._splitter.widget(2).layout().addWidget(self.inside)
            for label in self.inside.findChildren(Label):
                label.follow_window_font()
        self.training.setVisible(not is_inside)
        if self.inside:
            self.inside.setVisible(is_inside)
        self.share_width()

    def share_width(self) -> None:
        """The canvas gets what it needs to be square, and the charts most of the rest."""
        self.strip.updateGeometry()
        self.layout().activate()
        width, height = self._splitter.width() - 2 * GAP, self._splitter.height()
        least = [self._splitter.widget(n).minimumSizeHint().width() for n in range(3)]
        draw = min(self.draw.width_for(height), round(0.48 * width), width - least[1] - least[2])
        share = 0.47 if self._workspace.state.inspected is None else 0.33
        samples = max(least[1], min(round(share * (width - draw)), width - draw - least[2]))
        self._splitter.setSizes(self._widths or [draw, samples, width - draw - samples])

    def resizeEvent(self, event: QEvent) -> None:
        self.share_width()

    def _set_widths(self, widths: list[int]) -> None:
        self._splitter.setSizes(widths)
        self._widths = widths
        if not widths:
            self.share_width()
