"""Editing the plan, and the jobs that carry it out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PyQt6.QtCore import QObject, pyqtSignal

from ..core.errors import InputError
from ..core.one_vs_all import Diverged, Fit
from ..core.record import Record
from ..core.replay import Film
from ..core.settings import Settings
from ..core.watch import Watch
from ..files.model import Model
from ..files.text import number
from .feature_cache import FeatureCache
from .jobs import Jobs, Lane, Task, Turn, one_shot
from .shelves import COURSE
from .state import Entry, State

if TYPE_CHECKING:
    from .fitting import Prepared

TRAIN = Task(Lane.TRAINING, Turn.INTERRUPT)
FOLLOW_SLIDER = Task(Lane.TRAINING, Turn.FOLLOW)
END_DRAG = Task(Lane.TRAINING, Turn.INTERRUPT)
FILM = Task(Lane.TRAINING, Turn.INTERRUPT)
CANCELLABLE = (Lane.DATA_SETS, Lane.TRAINING)  # the lanes of the jobs that the user asks for

TYPED_SETTINGS = {"lam": "Lambda", "iterations": "Iterations", "rate": "The learning rate"}
QUICK_SAMPLES = 30_000  # with more, a refit is too slow to follow the slider
PAUSE = 350  # milliseconds for which the slider must rest before its model is cross-validated


class TrainingControl(QObject):
    changed = pyqtSignal()  # one of the properties below may have, or `problem`

    def __init__(
        self, state: State, jobs: Jobs, cache: FeatureCache, ready_made: dict[str, Model]
    ) -> None:
        super().__init__(state)
        self._state, self._jobs, self._cache = state, jobs, cache
        self.ready_made = ready_made  # by their features
        self.problem = ""  # why the last request was refused, or failed
        self.failed_run: Fit | None = None  # and its costs, if it diverged
        self.mistyped: dict[str, str] = {}  # the settings whose text is unusable, and why
        self.awaits_release = False  # whether the slider is held, and a fit too slow to follow it
        self._waiting: Callable[[], object] | None = None  # until the samples have been read
        self._prepared: Prepared | None = None
        self._pause = one_shot(self, PAUSE, self.end_drag)
        jobs.changed.connect(self._resume)
        state.samples_changed.connect(self._samples_changed)

    @property
    def busy(self) -> bool:
        return self._jobs.busy(*CANCELLABLE) or self._waiting is not None or self._pause.isActive()

    @property
    def is_training(self) -> bool:
        return self._jobs.has(TRAIN) or self.is_following

    @property
    def is_owed(self) -> bool:
        """Whether a model has been asked for and has not yet come."""
        return self._waiting is not None or (self._jobs.has(TRAIN) and bool(self._state.outdated()))

    @property
    def is_following(self) -> bool:
        """From the slider's first move until its last model has been cross-validated."""
        return self._jobs.has(FOLLOW_SLIDER, END_DRAG) or self._pause.isActive()

    @property
    def is_live(self) -> bool:
        """Whether the model is keeping up with the slider, too quickly to need a progress bar."""
        return self.is_following and self.is_quick

    @property
    def is_passing(self) -> bool:
        """Whether the model is a step of a drag: begun near its optimum, with no evaluation."""
        return self.is_live and self._state.model.evaluation is None

    @property
    def is_quick(self) -> bool:
        """Whether the plan can be fitted as fast as the slider moves."""
        count = sum(map(len, self._state.training_sets))
        return self._state.plan.settings.has_unique_result and count <= QUICK_SAMPLES

    # The plan

    def change_settings(self, **changes: Any) -> None:
        plan = self._state.plan
        settings = replace(plan.settings, **changes)
        for name in changes:
            self.mistyped.pop(name, None)
        self.change_plan(settings=settings)

    def change_plan(self, **changes: Any) -> None:
        self._state.set_plan(replace(self._state.plan, **changes))
        self._complain("")

    def type_setting(self, name: str, text: str) -> None:
        """Take what is typed so far. Unusable text gets its complaint from `check_typing`."""
        try:
            value = number(text)
            whole = name == "iterations" and value.is_integer()
            self.change_settings(**{name: int(value) if whole else value})
        except InputError as error:
            self.mistyped[name] = str(error)
        except ValueError:
            typed = f"“{text}” is not one" if text.strip() else "the field is empty"
            self.mistyped[name] = f"{TYPED_SETTINGS[name]} must be a number, and {typed}."

    def check_typing(self) -> bool:
        self._complain(next(iter(self.mistyped.values()), ""))
        return not self.mistyped

    def choose_features(self, features: str) -> None:
        self.change_settings(features=features)
        if COURSE in self._state.choice.train:
            self.choose_extras()
        self.apply()

    def choose_extras(self) -> None:
        """Other samples join only the course's digits, and with pixels its exercise has none."""
        state = self._state
        is_course = COURSE in state.choice.train
        extras = is_course and state.plan.settings.features == "strokes"
        self.change_plan(letterforms=extras, mine=extras or (is_course and not len(state.mine)))

    def choose_solver(self, solver: str) -> None:
        self.change_settings(solver=solver, iterations=None, rate=Settings().rate)

    # Jobs

    def train(self) -> None:
        """Fit the plan, hand the model over at once, and then cross-validate it."""
        if self.check_typing():
            self._when_ready(partial(self._train, TRAIN, announce=True))

    def apply(self) -> None:
        """Make the model match the plan: with one that is at hand, or else by training."""
        self._when_ready(self._apply)

    def _apply(self) -> None:
        state = self._state
        at_hand = [state.model, *(entry.model for entry in state.history[::-1])]
        for model in (*at_hand, *self.ready_made.values()):
            if model.evaluation and not state.outdated(model):
                if self.check_typing():
                    self._choose(self._entry_of(model))
                return
        if self.check_typing():
            self._train(TRAIN)

    def follow_samples(self) -> None:
        """The samples are about to change, and the model should follow."""
        self._jobs.cancel(Lane.TRAINING)
        self.apply()

    def slide(self, lam: float, *, held: bool) -> None:
        """The slider has moved. `held` is whether `end_drag` will follow, when it is let go."""
        self.awaits_release = held and not self.is_quick
        if not self.awaits_release:
            self._pause.start()
        self.change_settings(lam=lam)
        if self.is_quick and self._is_ready:
            self._refit()
        else:
            self._jobs.cancel(Lane.TRAINING)  # it is for a λ that has been left

    def end_drag(self) -> None:
        """Train in full, so that the last model has its own cost curves and held-out figures."""
        state, self.awaits_release = self._state, False
        is_unfinished = state.outdated() or self._pause.isActive() or not state.model.evaluation
        if is_unfinished and not self._jobs.has(END_DRAG):
            self._when_ready(partial(self._train, END_DRAG))
        self._pause.stop()
        self.changed.emit()

    def make_film(self, take: Callable[[Film], object]) -> None:
        """Run the plan again from scratch, and keep its stages. The current model stays."""

        def start() -> None:
            work = partial(self._prepare().film, self._state.plan.settings)
            self._jobs.start(FILM, work, take, title="Recording the training")

        if self.check_typing():
            self._when_ready(start)

    def learn_drawings(self) -> bool:
        """Retrain after a change to My drawings, if the plan uses them.

        False if that would put a data set that is only being browsed in the place of the one
        that the model knows.
        """
        state = self._state
        if not state.plan.mine:
            return True
        if not self._is_ready:
            self._waiting = self._waiting or self.learn_drawings
        elif state.model.learned_from(state.data) or self.is_training:
            self._train(TRAIN)
        else:
            return False
        return True

    def cancel(self) -> None:
        if self.busy:
            self._waiting = None
            self._pause.stop()
            self._jobs.cancel(*CANCELLABLE)
            self._state.noticed.emit("Cancelled.")
            self.changed.emit()

    def adopt(self, model: Model) -> None:
        """Make a finished model current, with its settings."""
        self.restore(self._entry_of(model))

    def restore(self, entry: Entry) -> None:
        self.mistyped.clear()
        self._state.set_plan(self._state.plan_of(entry.model))
        self._choose(entry)

    def _entry_of(self, model: Model) -> Entry:
        for entry in self._state.history[::-1]:
            if entry.holds(model) and (entry.model.evaluation or not model.evaluation):
                return entry
        return self._state.add(model)

    def _choose(self, entry: Entry) -> None:
        self._waiting = None
        self._pause.stop()
        self._jobs.cancel(Lane.TRAINING)  # its model would arrive later and undo this choice
        self._state.make_current(entry, self._state.mine.fingerprint.checksum)
        self._complain("")

    @property
    def _is_ready(self) -> bool:
        """A data set that is being read is about to replace the samples."""
        return self._state.has_samples and not self._jobs.busy(Lane.DATA_SETS, Lane.SAMPLES)

    def _when_ready(self, start: Callable[[], object]) -> None:
        self._waiting = start
        self._resume()

    def _resume(self) -> None:
        if self._waiting and self._is_ready:
            start, self._waiting = self._waiting, None
            start()
        self.changed.emit()

    def _samples_changed(self) -> None:
        self._prepared = None
        self._complain("")

    def _complain(self, problem: str, run: Fit | None = None) -> None:
        self.problem, self.failed_run = problem, run
        self.changed.emit()

    def _prepare(self) -> "Prepared":
        from .fitting import Prepared  # not needed to start the window

        key = self._state.training_sets, self._state.plan.settings.features
        prepared = self._prepared
        if prepared is None or prepared.key != key:
            prepared = Prepared(*key, self._cache)
        self._prepared = prepared if self.is_quick else None  # large samples are not worth keeping
        return prepared

    def _refit(self) -> None:
        settings, last = self._state.plan.settings, self._state.model.record
        self._start(FOLLOW_SLIDER, partial(self._prepare().refit, settings, last))

    def _train(self, task: Task, *, announce: bool = False) -> None:
        self._pause.stop()
        self._start(task, partial(self._prepare().train, self._state.plan.settings), announce)

    def _start(
        self, task: Task, work: Callable[[Watch], Iterator[Record]], announce: bool = False
    ) -> None:
        state, drawings = self._state, self._state.mine.fingerprint.checksum

        def take(record: Record) -> None:
            if record.evaluation is None:
                state.make_current(state.add(Model.of(record), dragged=task is not TRAIN), drawings)
                if announce:
                    state.noticed.emit(f"Trained in {record.fit.seconds:.2f} s.")
            else:
                state.add_evaluation(Model.of(record))

        def fail(error: InputError) -> None:
            self._complain(str(error), error.fit if isinstance(error, Diverged) else None)

        self._jobs.start(task, work, take, fail, "Training")
