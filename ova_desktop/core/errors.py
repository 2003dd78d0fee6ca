"""The ways in which a job ends early."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Data, a setting or a file cannot be used. The message is a sentence meant for the user."""


class TooFewSamples(InputError):
    """There are enough samples to train on, but not to hold any out."""


class Cancelled(Exception):
    """The caller asked for the job to stop."""


class OutOfMemory(InputError, MemoryError):
    """The job is too large for this machine."""


@contextmanager
def within_memory() -> Iterator[None]:
    """Turn running out of memory into a sentence. It also works as a decorator."""
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and "start new thread" not in str(error):
            raise
        raise OutOfMemory(
            "There is not enough memory for this. Close other programs, or use fewer samples."
        ) from None
