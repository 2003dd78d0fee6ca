"""Play, or scrub through, the iterations of a run."""

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from ..core.replay import Film
from .state import State
from .training import TrainingControl

DURATION = 8000  # milliseconds for a whole film, unless that is slower than one frame in
SLOWEST = 600


class Replay(QObject):
    changed = pyqtSignal()

    def __init__(self, state: State, training: TrainingControl) -> None:
        super().__init__(state)
        self._state, self._training = state, training
        self.film: Film | None = None
        self.position = 0
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._advance)
        for change in (state.plan_changed, state.model_changed, state.samples_changed):
            change.connect(self.close)

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    def open(self) -> None:
        plan = self._state.plan
        self._state.inspect(None)

        def take(film: Film) -> None:
            if plan == self._state.plan:
                self.film = film
                self.go_to(0)
                self.play_or_pause()

        self._training.make_film(take)

    def close(self) -> None:
        if self.film:
            self.film = None
            self.go_to(0)

    def play_or_pause(self) -> None:
        if self.is_playing or not self.film:
            self._clock.stop()
        else:
            count = len(self.film.frames)
            self._clock.start(min(DURATION // count, SLOWEST))
            if self.position == count - 1:
                self._show(0)
        self.changed.emit()

    def go_to(self, position: int) -> None:
        self._clock.stop()
        self._show(position)

    def _advance(self) -> None:
        is_last = not self.film or self.position + 1 >= len(self.film.frames)
        self.go_to(self.position) if is_last else self._show(self.position + 1)

    def _show(self, position: int) -> None:
        self.position = position
        self._state.frame = self.film.frames[position] if self.film else None
        self._state.frame_changed.emit()
        self.changed.emit()
