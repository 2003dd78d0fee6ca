"""Read a data set. One module per format gives `Raw` arrays; `interpret` makes digits of them."""

from dataclasses import replace
from pathlib import Path

from ...core.dataset import Dataset
from ...core.watch import UNWATCHED, Watch
from ..disk import AnyPath, reading


def read_dataset(path: AnyPath, watch: Watch = UNWATCHED) -> Dataset:
    """Upright 20×20 digits from any supported file."""
    from .formats import read_raw  # the readers are not needed to start the window
    from .interpret import interpret

    path = Path(path)
    with reading(path):
        raw = read_raw(path, watch.part(0, 0.85))
        return interpret(raw, path.name or path.resolve().name, watch.part(0.85, 1))


def adjusted(data: Dataset, *, transpose: bool, invert: bool) -> Dataset:
    """`data` with rows and columns swapped, or ink and paper."""
    if not (transpose or invert):
        return data
    from .orientation import warning_about

    images = data.images.transpose(0, 2, 1).copy() if transpose else data.images
    test = data.test_part and adjusted(data.test_part, transpose=transpose, invert=invert)
    data = replace(data, images=1 - images if invert else images, test_part=test)
    return replace(data, warning=warning_about(data))


def files_of(path: Path) -> list[Path]:
    """The file itself, and the one beside it that may hold its labels or images."""
    from .pair import partner_of

    return [each.resolve() for each in (path, partner_of(path)) if each]
