"""Ask where to save, and write there without holding up the window."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ..core.watch import Watch
from .state import State
from .worker import Worker


def save_as(
    parent: QWidget,
    state: State,
    title: str,
    name: str,
    kinds: dict[str, str],
    write: Callable[[Path], object],
) -> None:
    """`kinds` maps suffixes to their descriptions. The path always has one of those suffixes."""
    path = _ask(parent, title, name, kinds)
    if path is None:
        return

    def job(watch: Watch) -> Iterator[str]:
        write(path)
        yield f"Saved {path.name}."

    saver = _Saver(state)  # its own, so that no later request can displace a save
    saver.start(job, state.noticed.emit, state.failed.emit)
    saver.changed.connect(saver.deleteLater)


class _Saver(Worker):
    pass


def finish_saves(state: State) -> bool:
    """Wait for the saves under way. False if one failed, which the user has then been told."""
    failures: list[str] = []
    listener = state.failed.connect(failures.append)
    for saver in state.findChildren(_Saver):
        saver.wait()
    state.failed.disconnect(listener)
    return not failures


def _ask(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    typed, chosen = QFileDialog.getSaveFileName(parent, title, name, ";;".join(filters))
    if not typed or Path(typed).suffix.lower() in kinds:
        return Path(typed) if typed else None
    path = Path(typed + filters.get(chosen, next(iter(kinds))))
    if not path.exists():
        return path
    # The dialog asked only about the name without its suffix.
    box = QMessageBox(QMessageBox.Icon.Question, title, f"Replace {path.name}?", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
    return path if box.exec() == QMessageBox.StandardButton.Yes else None
