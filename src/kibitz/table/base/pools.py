"""Worker processes that share many games' calls, so that no slow call holds up another."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from kibitz.table.base import limits
from kibitz.table.base.workers import Died, Displaced, Halted, Worker

T = TypeVar("T")

TRIES = 3
SHUNNED_SECONDS = IDLE_SECONDS = 30
RESTART_SECONDS = 0.5
ENDED = (
    "The game's code ended the process that it runs in. "
    "Look for a call such as os._exit, or a library that crashes."
)


class Pool:
    """It keeps `size` workers free of slow calls, and starts more in place of those that are not.

    No worker starts until one is needed, or `fill` is called.
    """

    def __init__(
        self,
        preload: Callable[..., object],
        patience: float,
        size: int = 1,
        on_note: Callable[[Any], None] = lambda _: None,
    ) -> None:
        self.size = size
        self.workers: list[Worker] = []
        self._preload, self._patience, self._on_note = preload, patience, on_note
        self._shunned_until: dict[Worker, float] = {}
        self._waiters: list[asyncio.Future[None]] = []
        self._may_start_at, self._is_closed = 0.0, False

    async def run(
        self,
        job: Callable[[Worker], Awaitable[T]],
        home: Worker | None = None,
        cost: Callable[[Worker], int] = lambda worker: len(worker.holds),
    ) -> T:
        """On `home` if that is free, or else where the `cost` is least. It may be begun again."""
        deaths = 0
        while True:
            worker = await (self._unused() if deaths else self._free(home, cost))
            try:
                return await job(worker)
            except Displaced:
                home = None
            except Died:  # It may have been killed from outside, so the job is tried on its own.
                if (deaths := deaths + 1) == TRIES:
                    raise Halted(ENDED) from None

    def shun(self, worker: Worker) -> None:
        """For a while, give it no job that another could take."""
        self._shunned_until[worker] = time.monotonic() + SHUNNED_SECONDS

    def fill(self) -> None:
        """Also stop those that were started to stand in, once they are idle."""
        now, sound = time.monotonic(), [each for each in self.workers if self._is_sound(each)]
        idlest = min(sound, key=lambda each: each.called_at, default=None)
        if len(sound) > self.size and idlest and now - idlest.called_at > IDLE_SECONDS:
            idlest.stop()
        for _ in range(self.size - len(sound)):
            self._start()

    def close(self) -> None:
        self._is_closed = True
        for worker in [*self.workers]:
            worker.stop()

    def _is_sound(self, worker: Worker) -> bool:
        return not worker.is_held and self._shunned_until.get(worker, 0) < time.monotonic()

    def _start(self) -> Worker | None:
        if self._is_closed:
            raise asyncio.CancelledError
        is_full = len(self.workers) >= self.size + limits.SPARE_WORKERS
        if is_full or time.monotonic() < self._may_start_at:
            return None
        try:
            worker = Worker(self._preload, self._patience, self._changed, self._on_note)
        except OSError as error:  # A stored move must still be made, so its call waits.
            logging.getLogger("kibitz").error("A worker process cannot start: %s", error)
            self._may_start_at = time.monotonic() + RESTART_SECONDS
            return None
        self.workers.append(worker)
        return worker

    async def _free(self, home: Worker | None, cost: Callable[[Worker], int]) -> Worker:
        while True:
            self.fill()
            if free := [each for each in self.workers if each.is_ready and not each.is_held]:
                if home is not None and home in free:
                    return home
                return min(free, key=lambda each: (not self._is_sound(each), cost(each)))
            await self._change()

    async def _unused(self) -> Worker:
        """If the pool is full, any worker has to do."""
        if worker := self._start():
            self.shun(worker)
            while worker.is_alive and not worker.is_ready:
                await self._change()
        return await self._free(worker, lambda each: len(each.holds))

    async def _change(self) -> None:
        self._waiters.append(waiter := asyncio.get_running_loop().create_future())
        with suppress(TimeoutError):
            async with asyncio.timeout(RESTART_SECONDS):
                await waiter

    def _changed(self) -> None:
        for worker in [each for each in self.workers if not each.is_alive]:
            self.workers.remove(worker)
            self._shunned_until.pop(worker, None)
            if not worker.is_ready:  # Whatever stopped it may stop the next.
                self._may_start_at = time.monotonic() + RESTART_SECONDS
        while self._waiters:
            if not (waiter := self._waiters.pop()).done():
                waiter.set_result(None)
