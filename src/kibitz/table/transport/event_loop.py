"""An event loop that holds thousands of sockets, and keeps listening, on every system."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from socket import socket
from typing import Any, TypeVar

from kibitz.table.base import limits

T = TypeVar("T")

OPEN_FILES = 2 * limits.SOCKETS
PAUSE_SECONDS = 0.01
NETWORK_NAME_DELETED = 64  # Windows' error for a visitor who left while being accepted.


async def until_accepted(accept: Callable[[socket], Awaitable[T]], listener: socket) -> T:
    """At one error, Windows' loop would close the listener for good (CPython issue 93821)."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(PAUSE_SECONDS)


def report_unless_a_visitor_left(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows' loop prints a traceback for a phone that drops off the network."""
    error = context.get("exception")
    has_left = getattr(error, "winerror", None) == NETWORK_NAME_DELETED
    if not (has_left or isinstance(error, ConnectionResetError | ConnectionAbortedError)):
        loop.default_exception_handler(context)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(until_accepted(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        """Not the selector loop, which stops at 512 sockets there."""
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(report_unless_a_visitor_left)
        return loop

else:
    import resource

    def new_loop() -> asyncio.AbstractEventLoop:
        """A Mac allows a program 256 open files, until it asks for more."""
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, most))
        return asyncio.new_event_loop()
