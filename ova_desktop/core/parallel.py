"""Spread independent pieces of numerical work over the processor's cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from .watch import UNWATCHED, Watch

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_THREADS = 4  # more only queue for Python's interpreter lock


@cache
def _blas() -> Any:
    import scipy.linalg  # noqa: F401  # slow to import, and its BLAS must be loaded to be found
    from threadpoolctl import OpenBLASController, ThreadpoolController, register

    class NumpyOnWindows(OpenBLASController):  # type: ignore[misc]
        """From numpy 2.6, its BLAS on Windows has a file name that threadpoolctl does not know."""

        filename_prefixes = ("scipy_openblas",)

    register(NumpyOnWindows)
    return ThreadpoolController()


_lock, _limit, _users = Lock(), ExitStack(), 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """numpy and scipy each bring a BLAS thread pool; left alone, they fight each other and ours.

    The limit is process-wide, so it is set by the first thread in and lifted by the last one out.
    """
    global _users
    with _lock:
        if _users == 0:
            _limit.enter_context(_blas().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _limit.close()


def map_in_threads(
    work: Callable[[Item], Result], items: Sequence[Item], watch: Watch
) -> list[Result]:
    """`work(item)` for every item, in order. The first failure drops the items not yet begun."""
    watch.check()
    if len(items) <= 1:
        return [work(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor  # not needed to start the window

    results = []
    with one_blas_thread():
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))
        try:
            for result in pool.map(work, items):
                results.append(result)
                watch.report(len(results) / len(items))
        except KeyboardInterrupt:
            if watch.cancel is not UNWATCHED.cancel:
                watch.cancel.set()  # or the threads would finish their items first
            raise
        finally:
            pool.shutdown(cancel_futures=True)
    return results


def blocks(count: int, size: int) -> list[slice]:
    """Slices of at most `size` rows that cover `count` rows."""
    return [slice(start, start + size) for start in range(0, count, size)]
