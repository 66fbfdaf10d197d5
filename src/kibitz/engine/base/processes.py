"""Worker processes that never outlive their parent."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")

GLANCE_SECONDS = 0.2
NICENESS = 10


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int


class InProcess(Executor):
    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(work(*args, **kwargs))
        return future


THIS_PROCESS = Workers(InProcess(), 1)


def result_of(future: Future[T]) -> T:
    """On Windows, Ctrl-C cannot end a wait, so it is heard between short ones."""
    while not future.done():
        wait([future], GLANCE_SECONDS)
    return future.result()


def start_pool(count: int) -> ProcessPoolExecutor:
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), serve_parent)
    try:
        with interrupts_held():
            for _ in range(count):
                pool.submit(os.getpid)
    except BaseException:
        stop_pool(pool)
        raise
    return pool


def stop_pool(pool: ProcessPoolExecutor) -> None:
    """At once, whatever the workers are doing."""
    for process in list((pool._processes or {}).values()):
        process.kill()
    pool.shutdown(cancel_futures=True)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Workers started here inherit the mask, so Ctrl-C cannot catch one half started."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def collect_seldom() -> None:
    """Games make many short-lived objects, and Python would sweep them far too often."""
    gc.set_threshold(20_000)


def lower_priority() -> None:
    """For long work, so that the tables stay quick."""
    import psutil

    with suppress(psutil.AccessDenied):  # It is lower already.
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", NICENESS))


def serve_parent() -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
