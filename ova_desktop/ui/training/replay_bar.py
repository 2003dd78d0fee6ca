"""The controls of a replay, which take the λ slider's place."""

from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtWidgets import QSlider, QWidget

from ...workspace.replay import Replay
from ..common.actions import action
from ..common.buttons import Button
from ..common.widgets import TOP, Label, column, describe, row


class ReplayBar(QWidget):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay = replay
        self.play = action(self, "Pause", replay.play_or_pause, tip="Play or pause the replay.")
        done = action(self, "Done", replay.close, tip="Go back to the finished model.")
        self.scrubber, self.text = QSlider(Qt.Orientation.Horizontal), Label(lines=3, align=TOP)
        describe(self.scrubber, "Iteration", "Drag to see the classifiers at any point of the run.")
        self.setLayout(column(row(Button(self.play), self.scrubber, Button(done)), self.text))
        self.scrubber.valueChanged.connect(replay.go_to)
        replay.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        replay, film = self._replay, self._replay.film
        self.setVisible(film is not None)
        if film:
            frame = film.frames[replay.position]
            with QSignalBlocker(self.scrubber):
                self.scrubber.setRange(0, len(film.frames) - 1)
                self.scrubber.setValue(replay.position)
            self.play.setText("Pause" if replay.is_playing else "Play")
            self.text.setText(
                f"Iteration {frame.iteration:,} of {film.frames[-1].iteration:,}. The mean cost is "
                f"{frame.cost:.4g}. The cards and the answer are as they were then."
            )
