"""A process that runs a designer's code for the server, which holds it to its limits."""

import asyncio
import logging
import multiprocessing
import pickle
import socket
import time
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

import psutil

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.processes import interrupts_held
from kibitz.engine.state.faults import Place
from kibitz.table.base import limits, worker_process
from kibitz.table.base.worker_process import HEADER, NOWHERE, Kind, framed

GLANCE_SECONDS = 0.05
ASLEEP_SHARE = 0.03  # Of a core. A process that uses less is waiting, and not being kept waiting.
MEGABYTE = 2**20


class Halted(BadInput):
    """A game's code passed a limit, or ended its process. `place` is where it was last seen."""

    def __init__(self, cause: str, place: Place = NOWHERE) -> None:
        where = f"{Path(place.file).name}, line {place.line}: " if place.line else ""
        super().__init__(where + cause)
        self.cause, self.place = cause, place


class Displaced(Exception):
    """Another call holds up the worker, or has ended it. This one must be made elsewhere."""


class Died(Exception):
    """The process ended during this call, which may not be to blame."""


class WorkerFault(Exception):
    """A fault in Kibitz. The message is its traceback."""


class Budget(NamedTuple):
    """What one call may take: seconds of running or sleeping, and more memory."""

    seconds: float
    megabytes: int = limits.CALL_MEGABYTES


STARTING = Budget(seconds=120, megabytes=1024)


class _Call(NamedTuple):
    reply: asyncio.Future[tuple[Kind, Any]]
    budget: Budget


class _Meter:
    """What a call has taken. Time in which a busy computer kept it waiting does not count."""

    def __init__(self, process: psutil.Process, first_bytes: int) -> None:
        self._process, self.seconds, self.first_bytes = process, 0.0, first_bytes
        self._at, self._used = time.monotonic(), self._processor_seconds()

    def _processor_seconds(self) -> float:
        return float(sum(self._process.cpu_times()[:2]))

    def update(self) -> None:
        if (now := time.monotonic()) - self._at >= 1:
            used = self._processor_seconds() - self._used
            self.seconds += used if used > ASLEEP_SHARE else 1
            self._at, self._used = now, self._used + used


class Worker(asyncio.Protocol):
    """It lasts no longer than the event loop that made it.

    Once a call has run for `patience` seconds the worker `is_held`, and the calls behind that one
    are displaced. `holds` is for callers to note what the process has been given.
    """

    def __init__(
        self,
        preload: Callable[..., object],
        patience: float,
        on_change: Callable[[], None] = lambda: None,
        on_note: Callable[[Any], None] = lambda _: None,
    ) -> None:
        self.is_alive, self.is_ready, self.is_held = True, False, False
        self.times_held = 0
        self.holds: dict[Hashable, Any] = {}
        self.called_at = self._began = time.monotonic()
        self._patience, self._on_change, self._on_note = patience, on_change, on_note
        self._calls: deque[_Call] = deque()
        self._received, self._unsent = bytearray(), bytearray()
        self._transport: asyncio.WriteTransport | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._meter: _Meter | None = None
        self._place, self._bytes = NOWHERE, 0
        self._loop = asyncio.get_running_loop()
        self._socket, theirs = socket.socketpair()
        self.process = multiprocessing.get_context("spawn").Process(
            target=worker_process.serve, args=(theirs,)
        )
        with theirs, interrupts_held():
            self.process.start()
        self._usage = psutil.Process(self.process.pid)
        self._life = self._loop.create_task(self._live())
        self._life.add_done_callback(lambda _: self.stop())
        self._send(worker_process.warm_up, (preload,), STARTING).cancel()

    async def _live(self) -> None:
        await self._loop.create_connection(lambda: self, sock=self._socket)
        await self._loop.create_future()

    async def call(self, budget: Budget, function: Callable[..., Any], *arguments: Any) -> Any:
        """A generator is run a slice at a time, between other calls. Each slice has the budget."""
        kind, content = await self._queued(function, arguments, budget)
        while kind is Kind.UNFINISHED:
            try:
                kind, content = await self._queued(worker_process.resume, (content,), budget)
            except BaseException:
                self.tell(worker_process.abandon, content)
                raise
        if kind is Kind.REFUSED:
            raise content
        if kind is Kind.ESCAPED:
            raise Halted(content.message, content.place)
        if kind is Kind.FAULT:
            raise WorkerFault(content)
        return content

    def tell(self, function: Callable[..., Any], *arguments: Any) -> None:
        """A call that nobody waits for."""
        if self.is_alive:
            self._send(function, arguments, Budget(limits.CALL_SECONDS)).cancel()

    def _queued(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], budget: Budget
    ) -> asyncio.Future[tuple[Kind, Any]]:
        if self.is_held or not self.is_alive:
            raise Displaced
        self.called_at = time.monotonic()
        return self._send(function, arguments, budget)

    def _send(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], budget: Budget
    ) -> asyncio.Future[tuple[Kind, Any]]:
        frame = framed((function, arguments))
        if not self._calls:
            self._began = time.monotonic()
        self._calls.append(call := _Call(self._loop.create_future(), budget))
        if self._transport:
            self._transport.write(frame)
        else:
            self._unsent += frame
        self._timer = self._timer or self._loop.call_later(GLANCE_SECONDS, self._glance)
        return call.reply

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.WriteTransport, transport)
        self._transport.write(bytes(self._unsent))

    def data_received(self, data: bytes) -> None:
        self._received += data
        while self.is_alive and len(self._received) >= HEADER.size:
            end = HEADER.size + HEADER.unpack_from(self._received)[0]
            if len(self._received) < end:
                break
            message = pickle.loads(self._received[HEADER.size : end])
            del self._received[:end]
            self._hear(*message)

    def _hear(self, kind: Kind, content: Any) -> None:
        if kind is Kind.NOTE:
            return self._on_note(content)
        if kind is Kind.PLACE:
            self._place = content
            return
        if not (reply := self._calls.popleft().reply).done():
            reply.set_result((kind, content))
        self._began, self._meter, self._place = time.monotonic(), None, NOWHERE
        if self.is_held or not self.is_ready:
            self.is_ready, self.is_held = True, False
            self._on_change()

    def connection_lost(self, error: Exception | None) -> None:
        if self.is_alive and not self.is_ready:
            logging.getLogger("kibitz").error("A worker process ended before it was ready.")
        self.stop()

    def _glance(self) -> None:
        self._timer, bytes_before = None, self._bytes
        with suppress(psutil.Error):
            self._bytes = self._usage.memory_info().rss
        if not self._calls:
            return
        self._timer = self._loop.call_later(GLANCE_SECONDS, self._glance)
        if self.is_ready and not self.is_held and time.monotonic() - self._began > self._patience:
            self.is_held, self.times_held = True, self.times_held + 1
            self._displace_waiting()
            self._on_change()
        with suppress(psutil.Error):  # It has just died, as its connection is about to tell.
            self._meter = self._meter or _Meter(self._usage, bytes_before)
            self._enforce(self._calls[0].budget, self._meter)

    def _enforce(self, budget: Budget, meter: _Meter) -> None:
        meter.update()
        if meter.seconds >= budget.seconds:
            cause = (
                f"The game's code took over {budget.seconds:g} seconds for one step, and was "
                "stopped. Look for a loop, a wait or a huge calculation."
            )
            self.stop(Halted(cause, self._place))
        elif self._bytes - meter.first_bytes > budget.megabytes * MEGABYTE:
            cause = (
                f"The game's code took over {budget.megabytes:,} MB of memory in one step, and "
                "was stopped. Look for a list or a board that grows too large."
            )
            self.stop(Halted(cause, self._place))
        elif meter.first_bytes > 2 * budget.megabytes * MEGABYTE:
            self.stop()  # It filled up bit by bit, so any of its games may be the cause.

    def _displace_waiting(self) -> None:
        for call in [*self._calls][1:]:
            if not call.reply.done():
                call.reply.set_exception(Displaced())

    def stop(self, cause: Halted | None = None) -> None:
        if not self.is_alive:
            return
        self.is_alive = False
        self.process.kill()
        if self._calls and not (running := self._calls[0].reply).done():
            running.set_exception(cause or Died())
        self._displace_waiting()
        self._calls.clear()
        self._life.cancel()
        if self._transport:
            self._transport.abort()
        self._on_change()
