"""Progress and cancellation for long jobs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from threading import Event
from typing import TypeVar

from .errors import Cancelled

Item = TypeVar("Item")


@dataclass(frozen=True)
class Watch:
    """A progress callback and a cancel flag.

    `progress` gets the fraction done, from 0 to 1, and may be called from any thread. Once
    `cancel` is set, the job raises `Cancelled` at its next checkpoint.
    """

    progress: Callable[[float], object] = lambda fraction: None
    cancel: Event = field(default_factory=Event)

    def check(self) -> None:
        if self.cancel.is_set():
            raise Cancelled

    def report(self, fraction: float) -> None:
        self.check()
        self.progress(fraction)

    def part(self, start: float, end: float) -> "Watch":
        """The watch for a step that takes the whole job from `start` to `end`."""
        return replace(self, progress=lambda done: self.progress(start + done * (end - start)))

    def steps(self, items: Sequence[Item]) -> Iterator[tuple[Item, "Watch"]]:
        """Each item, with the watch for its equal share of the job."""
        for done, item in enumerate(items):
            yield item, self.part(done / len(items), (done + 1) / len(items))

    def quiet(self) -> "Watch":
        """The watch for a step that can be cancelled but reports no progress."""
        return Watch(cancel=self.cancel)


UNWATCHED = Watch()
