"""Which data sets are open, in which role, and what this puts on each shelf."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from ..core.dataset import Dataset
from ..files.corrections import Correction


class Shelf(StrEnum):
    """A role for samples, whatever their `Source`."""

    DATA = "data"
    MINE = "mine"
    GENERATED = "generated"
    TEST = "test"
    CORRECTED = "corrected"  # all that were relabelled or left out, to be looked over


@dataclass(frozen=True)
class Origin:
    """Where a data set came from, so that it can be opened again."""

    path: Path | None  # None for the course's digits
    transpose: bool = False
    invert: bool = False


COURSE = Origin(None)


@dataclass(frozen=True)
class Choice:
    """The data sets that the user chose, even those that are away at the moment."""

    train: tuple[Origin, ...] = (COURSE,)
    test: tuple[Origin, ...] = ()  # with none, the training files' own test parts serve
    corrected: bool = True  # whether the training samples are used with the user's corrections


@dataclass(frozen=True, eq=False)
class Arrangement:
    shelves: dict[Shelf, Dataset] = field(default_factory=dict)
    files: dict[Dataset, str] = field(default_factory=dict)  # of each data set as it was read
    corrections: dict[Dataset, dict[int, Correction]] = field(default_factory=dict)  # by its row
    trained: tuple[Dataset, ...] = ()  # those of them that are for training

    @property
    def training_corrections(self) -> int:
        return sum(len(self.corrections[data]) for data in self.trained)

    @property
    def moved(self) -> dict[Correction, Correction]:
        """The corrections whose file has a new path or content, and what they should now say."""
        now = {
            each: replace(each, file=self.files[data], checksum=data.fingerprint.checksum)
            for data, rows in self.corrections.items()
            for each in rows.values()
        }
        return {old: new for old, new in now.items() if old != new}
