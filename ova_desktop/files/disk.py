"""What every reader and writer shares: the size limits, error messages and atomic saves."""

import json
import math
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from errno import EINVAL
from pathlib import Path
from typing import BinaryIO, TypeAlias

from ..core.errors import Cancelled, InputError

AnyPath: TypeAlias = str | os.PathLike[str]

MAX_SAMPLES = 200_000
MAX_VALUES = 160_000_000  # that many samples of 28×28, and their labels
MAX_BYTES = 3 * 1024**3 // 2  # all of MNIST, as np.savetxt writes it, takes 1.3 GiB
MAX_PIXELS = 100_000_000
NO_MEMORY = "there is not enough memory to read it"


class FileError(InputError):
    """One sentence: the file's name and what is wrong."""

    def __init__(self, path: AnyPath, cause: str) -> None:
        super().__init__(f"{Path(path).name or path}: {cause.rstrip('.')}.")


def check_samples(count: int) -> None:
    if count > MAX_SAMPLES:
        raise InputError(f"it has more than the limit of {MAX_SAMPLES:,} samples")


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise InputError(f"unpacked, it is larger than the limit of {MAX_BYTES / 1024**3:g} GiB")


def check_shape(shape: Sequence[int], item_size: int) -> None:
    """Refuse an array by its header, before any memory is set aside for it."""
    check_samples(max(shape, default=0))
    check_bytes(math.prod(shape) * item_size)
    if math.prod(shape) > MAX_VALUES:
        raise InputError(f"it has more than the limit of {MAX_VALUES // 10**6} million numbers")


@contextmanager
def reading(path: AnyPath) -> Iterator[None]:
    """Turn whatever goes wrong into a `FileError`.

    Libraries raise nearly any type of exception for damaged bytes, and some of their messages
    give bad advice, such as unpickling the file. So only our own causes are passed on.
    """
    try:
        yield
    except (FileError, Cancelled):
        raise
    except InputError as error:
        raise FileError(path, str(error)) from None
    except MemoryError:
        raise FileError(path, NO_MEMORY) from None
    except (FileNotFoundError, NotADirectoryError):
        raise FileError(path, "there is no such file") from None
    except Exception as error:
        if {"*", "?"} & set(str(path)) and not os.path.lexists(path):  # invalid on Windows
            raise FileError(path, "there is no such file") from None
        # A bad offset in a damaged file is an OSError too, but one that names no file.
        if isinstance(error, OSError) and (error.filename or error.errno not in (None, EINVAL)):
            raise FileError(path, f"it cannot be read ({error.strerror})") from None
        raise FileError(path, "the file is damaged or cut short") from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path, f"the folder could not be made ({error.strerror})") from None


@contextmanager
def saving(path: AnyPath) -> Iterator[BinaryIO]:
    """A file that replaces `path` in one step once it is complete, and never otherwise."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not target.is_file():
            raise FileError(path, "it could not be saved (that name is a folder or a device)")
        if target.exists() and not os.access(target, os.W_OK):
            raise FileError(path, "it could not be saved (the file is read-only)")
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"it could not be saved ({error.strerror or error})") from None


def save_json(content: object, path: Path) -> None:
    with saving(path) as file:
        file.write(json.dumps(content, indent=1, default=str).encode())
