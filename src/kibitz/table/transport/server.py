"""Starting a server, or finding the one that already uses a data folder."""

import errno
import gc
import socket
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

import uvicorn
from fastapi import FastAPI
from filelock import FileLock, Timeout

from kibitz.engine.base.errors import BadInput
from kibitz.table.base import limits
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.storage.home import ADDRESS_FILE, LOCK_FILE
from kibitz.table.transport import event_loop
from kibitz.table.transport.addresses import LOOPBACK, network_address

PING_SECONDS = 10
USUAL_PORTS = range(8357, 8377)


class Addresses(NamedTuple):
    """`is_ours` is false when an earlier command is already serving the data folder."""

    hosts: str
    local: str
    shared: str | None
    is_ours: bool


def serve(
    lobby: Lobby,
    port: int | None,
    announce: Callable[[Addresses], None],
    make_app: Callable[[Lobby, str | None], FastAPI],
) -> None:
    """Runs until it is interrupted. Two servers never share a data folder."""
    settings = lobby.settings
    data, share, public = settings.data, settings.share, settings.public_url
    if public and port is None:
        port = USUAL_PORTS[0]  # The proxy would not find it on another.
    lock = FileLock(data / LOCK_FILE)
    try:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            running = _running_address(lobby)
            return announce(Addresses(running, running, None, is_ours=False))
        with _listen(port, share) as listener:
            port = listener.getsockname()[1]
            local = f"http://{LOOPBACK}:{port}"
            shared = f"http://{settings.address or network_address()}:{port}" if share else public
            (data / ADDRESS_FILE).write_text(public or local, encoding="ascii")
            app = make_app(lobby, shared)
            announce(Addresses(public or local, local, shared, is_ours=True))
            _run(app, listener)
    except OSError as error:
        raise BadInput(f"The server cannot use {data}: {error.strerror}.") from None
    finally:
        lock.release()
        lobby.close()


def _run(app: FastAPI, listener: socket.socket) -> None:
    sys.setswitchinterval(0.001)  # Or each step of a write waits 5 ms for its turn.
    gc.freeze()  # Or every table waits while the libraries are swept for garbage.
    uvicorn.Server(server_config(app)).run([listener])


def server_config(app: FastAPI) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        loop=f"{event_loop.__name__}:new_loop",
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=bool(app.state.lobby.settings.public_url),
        forwarded_allow_ips=LOOPBACK,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=2 * PING_SECONDS,
        timeout_graceful_shutdown=2,
    )


def _running_address(lobby: Lobby) -> str:
    file = lobby.settings.data / ADDRESS_FILE
    if not file.exists():
        time.sleep(1)  # It has only just started.
    return file.read_text(encoding="ascii")


def _listen(port: int | None, share: bool) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise BadInput(f"--port must be from 0 (any free port) to 65535, not {port}.")
    for candidate in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            listener = socket.create_server(
                ("0.0.0.0" if share else LOOPBACK, candidate), backlog=2048
            )
        except OSError as error:
            why = "another program has it" if error.errno == errno.EADDRINUSE else error.strerror
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise BadInput(f"Port {candidate} cannot be used: {why}. Choose another with --port.")
