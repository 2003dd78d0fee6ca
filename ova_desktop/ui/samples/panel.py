"""The Samples panel."""

from functools import partial

from ...core.arrays import Vector
from ...core.dataset import Dataset
from ...files.text import counted
from ...workspace.query import Order
from ...workspace.shelves import Shelf
from ...workspace.workspace import Workspace
from ..common.actions import action
from ..common.buttons import Button, Look
from ..common.panel import Panel
from ..common.remembered import Remembered
from ..common.widgets import TOP, Label, boxed, row
from ..common.words import question
from .editors import Editors
from .filters import MAIN, Filters
from .grid import SampleGrid

_WHEN = {
    "held out": " when it is held out of training",
    "seen in training": ", though it was seen in training",
    "perhaps seen in training": "",
    "partly seen in training": "",
    "new to the model": "",
}
_EMPTY = {
    Shelf.MINE: "No drawings yet. Draw a digit, and press Teach it.",
    Shelf.TEST: "No test set yet. Open a data set, and choose Test on it.",
    Shelf.CORRECTED: "Nothing has been corrected. Select a sample to relabel it or leave it out.",
}


class SamplesPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Samples")
        state = self._state = workspace.state
        self._workspace, self._scoring = workspace, workspace.scoring
        self._held: Vector | None = None
        grid = self.grid = SampleGrid(workspace)
        new = partial(action, self)
        self.shuffle = new(
            "Shu&ffle samples", self._shuffle, "Ctrl+R", tip="A new random order.", short="Shuffle"
        )
        self.zoom_in = new("Larger tiles", lambda: grid.zoom(1), "Ctrl+]")
        self.zoom_out = new("Smaller tiles", lambda: grid.zoom(-1), "Ctrl+[")
        self.filters = filters = Filters([self.zoom_in, self.zoom_out])
        self.show_all = new(
            "Back to all of the data set", filters.show_only, tip="Drop the filters."
        )
        self.editors = Editors(workspace, grid)
        self._roles = {
            shelves: new(text, partial(filters.change, shelves=shelves), tip=tip, checkable=True)
            for shelves, text, tip in zip(
                MAIN,
                ("Training set", "Test set"),
                ("The samples that it learns from.", "The samples that it is only tested on."),
                strict=True,
            )
        }
        halves = map(Button, self._roles.values(), ("", ""), (Look.LEFT, Look.RIGHT))
        self._switch = boxed(row(*halves, gap=0))
        self._compare, self._show_all = (
            Button(filters.disagreements),
            Button(self.show_all, look=Look.QUIET),
        )
        self._fooled = Label(bold=True, lines=2)
        self.caption = Label(tone="muted", lines=3, align=TOP)
        self.remembered: Remembered = filters.remembered | {
            "zoom": (lambda: grid.zoom_step, lambda step: grid.zoom(int(step) - grid.zoom_step))
        }
        parts = (
            self._switch,
            filters,
            self._fooled,
            self._compare,
            self._show_all,
            grid,
            self.editors,
            self.caption,
        )
        self.lay_out([Button(self.shuffle)], *parts).setStretchFactor(grid, 1)

        for change in (filters.changed, state.inspected_changed):
            change.connect(partial(self._refresh, from_top=True))
        for change in (state.samples_changed, self._scoring.changed):
            change.connect(self._refresh)
        grid.opened.connect(self._open)
        grid.selectionModel().selectionChanged.connect(self._follow_selection)
        workspace.library.correcting.connect(self._hold)
        state.plan_changed.connect(self._release)
        grid.selectionModel().selectionChanged.connect(self._describe)
        self._drawing = workspace.sketch.drawing
        workspace.sketch.changed.connect(self._follow_canvas)
        state.model_changed.connect(self._describe)
        state.data_opened.connect(self._show_opened)
        state.cell_chosen.connect(self._show_cell)
        self._refresh()

    def _shuffle(self) -> None:
        self.filters.change(order=Order.RANDOM, seed=self.filters.query.seed + 1)

    @property
    def shown(self) -> Dataset:
        """The test set, if that is what the grid shows, or else the data set."""
        shows_test = self.filters.query.shelves == (Shelf.TEST,) and len(self._state.test)
        return self._state.test if shows_test else self._state.data

    @property
    def _sets(self) -> list[Dataset]:
        """Those on the chosen shelves that have any samples."""
        chosen = (self._state.samples[shelf] for shelf in self.filters.query.shelves)
        return [data for data in chosen if len(data)]

    def _show_opened(self, shelf: Shelf) -> None:
        self.grid.clearSelection()
        self.filters.show_only(shelves=(shelf,))

    def _show_cell(self, shelves: tuple[Shelf, ...], label: int, predicted: int) -> None:
        self.filters.show_only(shelves=shelves, label=label, predicted=predicted)

    def _refresh(self, *, from_top: bool = False) -> None:
        state, query, grid = self._state, self.filters.query, self.grid
        if query.disagreements and state.rival is None:
            self.filters.change(disagreements=False)
            return
        was_closed = len(grid.table.samples[Shelf.TEST]) and not len(state.test)
        if was_closed and query.shelves == (Shelf.TEST,):
            self.filters.show_only()
            return
        if from_top:
            self._held = None
        grid.table.compares = query.disagreements
        is_marked = query.mistakes or query.disagreements or query.predicted is not None
        is_marked |= query.order is Order.SUSPECT
        grid.least_tile = 3 if is_marked or state.inspected is not None else 0
        grid.reflow()
        is_held = self._held is not None
        if not is_held or all(map(self._scoring.latest, self._sets)):  # or the marks would blink
            matches = query.run(state, self._scoring, self._held)
            grid.show_matches(state.samples, matches, from_top=from_top, moves_on=is_held)
        self._describe()

    def _hold(self) -> None:
        """While labels are being corrected, the tiles keep their places."""
        is_log = self.filters.query.shelves == (Shelf.CORRECTED,)
        if self._held is None and len(self.grid.table.matches) and not is_log:
            self._held = self.grid.table.identities

    def _release(self) -> None:
        self._held = None

    def _follow_selection(self) -> None:
        """A sample on the canvas is always the one that a key would correct."""
        if self._workspace.sketch.sample:
            self._open()

    def _describe(self) -> None:
        state, sample, inspected = self._state, self.grid.selected, self._state.inspected
        is_plain = inspected is None and len(self.grid.table.matches) == len(state.data) > 0
        self._fooled.show_text(
            "" if inspected is None else f"The samples that most fool\n“{question(inspected)}”"
        )
        self.filters.setVisible(inspected is None)
        self.shuffle.setEnabled(inspected is None)
        self._compare.setVisible(inspected is None and state.rival is not None)
        self._show_all.setVisible(inspected is None and self.filters.is_narrowed)
        self._switch.setVisible(len(state.test) > 0)
        for shelves, command in self._roles.items():
            command.setChecked(shelves == self.filters.query.shelves)
        self.editors.refresh()
        self.caption.setText(
            str(sample) if sample else self.summary() + " Click one to try it." * is_plain
        )
        self.caption.set_tone("" if sample else "muted")
        if not state.has_samples:
            self.grid.empty_text = ""
        elif not self._sets:
            self.grid.empty_text = _EMPTY.get(self.filters.query.shelves[0], "")
        else:
            self.grid.empty_text = "No sample matches."

    def summary(self) -> str:
        """What the grid holds, and what its marks mean."""
        state, query = self._state, self.filters.query
        sets = self._sets
        if not sets:
            return ""
        total, shown = sum(map(len, sets)), len(self.grid.table.matches)
        count = f"{total:,}" if shown == total else f"{shown:,} of {total:,}"
        name = sets[0].name if len(sets) == 1 else "samples"
        count += f" {name}" if name.endswith(("digits", "samples")) else f" in {name}"
        count += " are misread" * query.mistakes
        count += "" if query.predicted is None else f", read as {query.predicted}"
        found = [self._scoring.latest(data) for data in sets]
        kinds = {each.kind() for each in found if each}
        if any(each is None or each.model is not state.model for each in found):
            return f"{count}. Updating the marks…"
        if all(data.labels is None for data in sets):
            return f"{count}. They have no labels, so each shows what it is read as."
        if state.inspected is not None:
            return "“5 yes” marks a 5 to which it wrongly says yes. Unmarked ones nearly fool it."
        if query.disagreements:
            return f"{count}. 4≠9: the pinned model reads 4, and the current one 9."
        if query.shelves == (Shelf.GENERATED,):
            return f"{count}: the hardest of many. × marks one that is no digit at all."
        if query.shelves == (Shelf.CORRECTED,):
            off = "" if state.choice.corrected else " For training, they are switched off."
            return f"{counted(shown, 'correction')}. Select one to restore it.{off}"
        if query.order is Order.SUSPECT:
            return f"{count}, likeliest wrong labels first. Click one, and type a digit or Delete."
        when = _WHEN[kinds.pop()] if len(kinds) == 1 else ""
        paler = " Pale ones are computer-drawn." * (
            len(sets) > 1 and Shelf.GENERATED in query.shelves
        )
        return f"{count}. 4→9: a 4 that is read as 9{when}.{paler}"

    def _follow_canvas(self) -> None:
        """A sample's details go when something else is drawn."""
        sketch = self._workspace.sketch
        if sketch.sample is None and sketch.drawing is not self._drawing:
            self.grid.clearSelection()
        self._drawing = sketch.drawing

    def _open(self) -> None:
        if sample := self.grid.selected:
            self._workspace.sketch.put_sample(sample.data, sample.row)
