"""numpy's .npz archives, Keras's mnist.npz among them."""

from dataclasses import replace
from pathlib import Path

from ...core.errors import InputError
from ...core.watch import Watch
from ..archive import UPRIGHT_MARK, Archive
from ..model import HEADER
from .raw import Picker, Raw, from_variables


def starts(start: bytes) -> bool:
    return start.startswith((b"PK\3\4", b"PK\5\6"))


def read(path: Path, watch: Watch, pick: Picker = from_variables) -> Raw:
    with Archive(path) as archive:
        names = archive.names
        if HEADER in names:
            raise InputError("it is a model, not a data set")
        if not names:
            raise InputError("it is a zip archive or a workbook, so unpack it or save it as CSV")
        raw = pick(
            [name for name in names if name != UPRIGHT_MARK],
            lambda name: archive.array(name, watch, of_samples=True),
        )
    return replace(raw, upright=UPRIGHT_MARK in names)
