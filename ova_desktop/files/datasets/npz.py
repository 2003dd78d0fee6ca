"""numpy's .npz archives, Keras's mnist.npz among them."""

from dataclasses import replace
from pathlib import Path

from ...core.errors import InputError
from ...core.watch import Watch
from ..archive import UPRIGHT_MARK, Archive
from ..model import HEADER
from .raw import Raw
from .variables import Picker


def starts(start: bytes) -> bool:
    return start.startswith((b"PK\3\4", b"PK\5\6"))


def read(path: Path, watch: Watch, pick: Picker) -> Raw:
    with Archive(path) as archive:
        names = archive.names
        if HEADER in names:
            raise InputError("it is a model, not a data set")
        if any(name.endswith(".pkl") for name in archive.namelist()):
            raise InputError("it is a PyTorch pickle, so save its tensors with numpy.savez")
        if not names:
            raise InputError("it is a zip archive or a workbook, so unpack it or save it as CSV")
        raw = pick(
            [name for name in names if name != UPRIGHT_MARK],
            lambda name: archive.array(name, watch, of_samples=True),
        )
    return replace(raw, upright=UPRIGHT_MARK in names, is_ours=UPRIGHT_MARK in names)
