"""Ask where to save."""

from collections.abc import Callable
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ...workspace.documents import Documents


def save_as(
    parent: QWidget,
    documents: Documents,
    title: str,
    name: str,
    kinds: dict[str, str],
    write: Callable[[Path], object],
) -> None:
    """`kinds` maps suffixes to their descriptions. The path always has one of those suffixes."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    suggested = str(Path(documents.folder, name))
    typed, chosen = QFileDialog.getSaveFileName(parent, title, suggested, ";;".join(filters))
    if Path(typed).suffix.lower() in kinds:
        documents.save(Path(typed), write)
    elif typed:  # the dialog asked only about the name without its suffix
        path = Path(typed + filters.get(chosen, next(iter(kinds))))

        def save_unless_refused(exists: bool) -> None:
            if not exists or _may_replace(parent, title, path):
                documents.save(path, write)

        documents.check_exists(path, save_unless_refused)


def _may_replace(parent: QWidget, title: str, path: Path) -> bool:
    box = QMessageBox(QMessageBox.Icon.Question, title, f"Replace {path.name}?", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
    return box.exec() == QMessageBox.StandardButton.Yes
