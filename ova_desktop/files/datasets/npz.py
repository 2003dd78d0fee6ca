"""numpy's .npz archives, Keras's mnist.npz among them."""

from dataclasses import replace
from pathlib import Path

from ...core.errors import InputError
from ...core.watch import Watch
from ..archive import UPRIGHT_MARK, Archive
from ..model import HEADER
from .raw import Raw, from_variables


def read(path: Path, watch: Watch) -> Raw:
    with Archive(path) as archive:
        names = archive.names
        if HEADER in names:
            raise InputError("it is a model, not a data set")
        if not names:
            raise InputError("it is a zip archive or a workbook, so unpack it or save it as CSV")
        raw = from_variables(
            [name for name in names if name != UPRIGHT_MARK],
            lambda name: archive.array(name, watch, of_samples=True),
        )
    return replace(raw, upright=UPRIGHT_MARK in names)
