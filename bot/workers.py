"""Other processes, for thinking that would hold the interpreter, and so every server, for seconds."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

WORKERS = 2
"""Each costs about 70 MB, and is started only when it is first needed."""
NICENESS = 10

_waiters = ThreadPoolExecutor(4 * WORKERS, "patient")
_starting = threading.Lock()


def pool_of(workers: int, niceness: int = 0) -> ProcessPoolExecutor:
    """Spawned, because a fork would copy the locks that other threads hold."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _serve, (niceness,))


def _serve(niceness: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive one that is killed."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=follow_parent, daemon=True).start()


@cache
def _pool() -> ProcessPoolExecutor:
    return pool_of(WORKERS, NICENESS)


def apart(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a module's function in a worker. It blocks, so call it inside ``patiently``."""
    with _starting:
        pool = _pool()
    try:
        return pool.submit(work, *args, **kwargs).result()
    except BrokenProcessPool:
        _pool.cache_clear()
        raise


async def patiently(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Like ``asyncio.to_thread``, but slow work queues behind its own kind and never ahead of a map."""
    return await asyncio.get_running_loop().run_in_executor(_waiters, partial(work, *args, **kwargs))


async def in_worker(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await patiently(lambda: apart(work, *args, **kwargs))
