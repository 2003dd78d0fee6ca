"""One-vs-all logistic regression on handwritten digits. The public names are those of `api`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403

__version__ = "1.0.0"


def __getattr__(name: str) -> Any:
    """`api` is imported on first use, since the window starts sooner without it."""
    from importlib import import_module

    api = import_module(".api", __name__)
    if name not in (*api.__all__, "__all__"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(api, name)


def __dir__() -> list[str]:
    return [*globals(), *__getattr__("__all__")]
