"""My drawings: the samples that the user taught, in an SQLite file.

Every change is one transaction on a fresh connection, so a crash loses nothing that was saved,
and several windows can share the file.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from ..core.arrays import DIGITS, SIDE, Matrix
from ..core.dataset import Dataset, Source
from .disk import FileError

VERSION = 1
APPLICATION_ID = 0x4F764144  # "OvAD"
NAME = "My drawings"

_SCHEMA = """CREATE TABLE drawings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    label INTEGER NOT NULL CHECK (label BETWEEN 0 AND 9),
    image BLOB NOT NULL
)"""
_PUT = "INSERT OR REPLACE INTO drawings VALUES (?, ?, ?)"
_PIXEL = np.dtype("<f4")


@dataclass(frozen=True)
class Taught:
    id: int
    label: int
    image: bytes


@dataclass(frozen=True)
class Edit:
    """A change to the store: the drawings that it takes out, and those that it puts in."""

    before: Sequence[Taught]
    after: Sequence[Taught]

    def reversed(self) -> "Edit":
        return Edit(self.after, self.before)


def as_dataset(drawings: Sequence[Taught]) -> Dataset:
    images = np.frombuffer(b"".join(drawing.image for drawing in drawings), _PIXEL)
    labels = np.array([drawing.label for drawing in drawings], int)
    return Dataset(images.reshape(-1, SIDE, SIDE), labels, NAME, Source.MINE)


class DrawingStore:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> list[Taught]:
        if not self.path.exists():
            return []
        with self._transaction(writes=False) as db:
            return self._sound_rows(db) or []

    def teach(self, images: Sequence[Matrix], labels: Sequence[int]) -> Edit:
        """Add drawings, or relabel those that are there already."""
        contents = (np.asarray(image, _PIXEL).reshape(SIDE, SIDE).tobytes() for image in images)
        before, after = [], []
        with self._transaction(writes=True) as db:
            for content, label in dict(zip(contents, labels, strict=True)).items():
                same = db.execute("SELECT * FROM drawings WHERE image = ?", (content,)).fetchone()
                before += [Taught(*same)] if same else []
                row = db.execute(_PUT, (same[0] if same else None, label, content))
                after.append(Taught(row.lastrowid or 0, label, content))
        return Edit(before, after)

    def apply(self, edit: Edit) -> Edit:
        with self._transaction(writes=True) as db:
            db.executemany("DELETE FROM drawings WHERE id = ?", [(d.id,) for d in edit.before])
            db.executemany(_PUT, map(astuple, edit.after))
        return edit

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=3, isolation_level=None)) as db, db:
                db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                if writes and self._sound_rows(db) is None:
                    db.execute(_SCHEMA)
                    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    db.execute(f"PRAGMA user_version = {VERSION}")
                yield db
        except (sqlite3.OperationalError, OSError) as error:
            raise FileError(self.path, f"{NAME} could not be read or saved ({error})") from None
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            raise self._damaged() from None

    def _sound_rows(self, db: sqlite3.Connection) -> list[Taught] | None:
        """All drawings, or None for a new file. Anything unsound stops the transaction here."""
        application, version, schema = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "schema_version")
        )
        if (application, version, schema) == (0, 0, 0) and self.path.stat().st_size == 0:
            return None
        if application == APPLICATION_ID and version > VERSION:
            raise FileError(
                self.path, f"{NAME} was saved by a newer OvA Desktop, so update the app"
            )
        if application != APPLICATION_ID or db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise self._damaged()
        rows = [
            Taught(*row) for row in db.execute("SELECT id, label, image FROM drawings ORDER BY id")
        ]
        for row in rows:
            whole = isinstance(row.image, bytes) and len(row.image) == SIDE**2 * _PIXEL.itemsize
            if not (whole and row.label in DIGITS):
                raise self._damaged()
        if not (np.abs(np.frombuffer(b"".join(row.image for row in rows), _PIXEL)) < 100).all():
            raise self._damaged()
        return rows

    def _damaged(self) -> FileError:
        return FileError(
            self.path,
            f"{NAME} is damaged and has been left untouched in {self.path.parent}; restore a "
            "backup, or move the file away to start anew",
        )
