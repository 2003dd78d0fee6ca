"""A file's bytes or lines, gzipped or not, within the size limits."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeAlias, cast

from ...core.errors import InputError
from ...core.watch import Watch
from ..disk import check_bytes

MAX_LINE = 2 * 1024**2  # enough for one pixel of all of MNIST, as np.savetxt writes it
MAX_LINES = 1_100_000  # a spreadsheet may save all of its empty rows

Lines: TypeAlias = Iterator[tuple[int, str]]  # each with its number


def is_gzip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def unpacked(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if is_gzip(path) else path.open("rb")


def start_of(path: Path) -> bytes:
    with unpacked(path) as stream:
        return stream.read(1024)


def unpacked_size(path: Path) -> int:
    """For a gzip file this is what its last bytes claim, so it serves only as a hint."""
    if not is_gzip(path):
        return path.stat().st_size
    with path.open("rb") as file:
        file.seek(-4, io.SEEK_END)
        return int.from_bytes(file.read(4), "little")


def count_lines(path: Path, watch: Watch, limit: int = MAX_LINES) -> int:
    """A quick pass that needs no memory, and refuses text that is too large to parse."""
    check_bytes(unpacked_size(path))
    size, count, unbroken = 0, 1, 0
    with io.TextIOWrapper(unpacked(path), "latin-1") as text:
        while block := text.read(1 << 18):
            watch.check()
            check_bytes(size := size + len(block))
            if unbroken + len(block.partition("\n")[0]) > MAX_LINE:
                raise InputError(f"line {count} is longer than the limit of {MAX_LINE >> 20} MiB")
            breaks = block.count("\n")
            unbroken = len(block.rpartition("\n")[2]) + (0 if breaks else unbroken)
            count += breaks
            if count > limit:
                raise InputError(f"it has more than the limit of {limit:,} lines")
    return count


@contextmanager
def numbered_lines(path: Path, watch: Watch) -> Iterator[Lines]:
    """The lines of a text file that has passed `count_lines`."""
    size = max(unpacked_size(path), 1)

    def lines(text: io.TextIOWrapper) -> Lines:
        read = reported = 0
        for number, line in enumerate(text, 1):
            read += len(line)
            if read > reported + 50_000:
                watch.report(min((reported := read) / size, 1))
            yield number, line

    with io.TextIOWrapper(unpacked(path), "utf-8-sig", errors="replace") as text:
        yield lines(text)
