"""The parts of a panel's look that are kept between runs. Each panel lists its own."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

Remembered: TypeAlias = dict[str, tuple[Callable[[], Any], Callable[[Any], object]]]  # get and set


def read_layout(parts: Remembered) -> dict[str, Any]:
    return {name: read() for name, (read, _) in parts.items()}


def apply_layout(parts: Remembered, layout: dict[str, Any]) -> None:
    for name, (_, write) in parts.items():
        with suppress(KeyError, TypeError, ValueError, AttributeError, OverflowError):
            write(layout[name])  # a missing or mangled entry keeps its default
