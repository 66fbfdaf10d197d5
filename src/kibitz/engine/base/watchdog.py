"""Interrupts rules that loop without asking anything.

A thread looks at the running match now and then, so the rules themselves pay nothing for it.
"""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from kibitz.engine.base.errors import Looping

PATIENCE_SECONDS = 2.0
LOADING_SECONDS = 10.0
_GLANCE_SECONDS = 0.1


class Counting(Protocol):
    turns: int
    steps: int
    decisions: int


class Pulse:
    """What the watched thread is running. Each start or resumption of a match is a beat.

    A card is shared by all matches, so it finds its state here: in `match`, or else in the
    match that a test has left `at_rest`. While code reads for one seat, `onlooker` is its mask.
    """

    __slots__ = ("at_rest", "beats", "loading", "match", "onlooker")

    def __init__(self) -> None:
        self.beats = self.onlooker = 0
        self.loading = False
        self.match: Counting | None = None
        self.at_rest: Counting | None = None

    def read(self) -> tuple[int, ...] | None:
        match = self.match
        if match is None:
            return (self.beats,) if self.loading else None
        return self.beats, match.turns, match.steps, match.decisions


pulse = Pulse()
_watching = threading.Lock()


@contextmanager
def watchdog() -> Iterator[None]:
    """Within this block, a match that makes no progress gets `Looping` raised in it."""
    if not _watching.acquire(blocking=False):
        yield
        return
    done = threading.Event()
    thread = threading.Thread(target=_watch, args=(threading.get_ident(), done), daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        _watching.release()


@contextmanager
def watching(match: Counting, onlooker: int = 0) -> Iterator[None]:
    """Watch a designer's code that reads a match without running it."""
    outer, pulse.match, pulse.onlooker = (pulse.match, pulse.onlooker), match, onlooker
    pulse.beats += 1
    try:
        yield
    finally:
        pulse.match, pulse.onlooker = outer


@contextmanager
def loading() -> Iterator[None]:
    """Watch code that runs before there is a match, with more patience."""
    pulse.beats += 1
    pulse.loading = True
    try:
        with watchdog():
            yield
    finally:
        pulse.loading = False


def _watch(thread_id: int, done: threading.Event) -> None:
    # Processor time, so that a busy or sleeping computer raises no alarm.
    last, since = None, time.process_time()
    while not done.wait(_GLANCE_SECONDS):
        now = pulse.read()
        if now is None or now != last:
            last, since = now, time.process_time()
        elif time.process_time() - since > (LOADING_SECONDS if pulse.loading else PATIENCE_SECONDS):
            interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
            interrupt(ctypes.c_ulong(thread_id), ctypes.py_object(Looping))
            last = None
