"""What runs in a worker's process: calls from the server, one at a time and in order."""

import faulthandler
import gc
import io
import os
import pickle
import socket
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from types import GeneratorType
from typing import Any, NoReturn

from kibitz.engine.base.errors import BadInput, Failure, Looping
from kibitz.engine.base.processes import serve_parent
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.state.faults import Place, fault_from

HEADER = struct.Struct("!Q")
SLICE_SECONDS = 0.02
GLANCE_SECONDS = 0.1
ORPHAN_SECONDS = 60
GAME_MODULES = "kibitz_game_"
NOWHERE = Place("", 0)
_PLAIN: tuple[type, ...] = (int, float, tuple, list, dict)


class Kind(Enum):
    """The first five answer a call. The last two may come at any time."""

    DONE = auto()
    UNFINISHED = auto()
    REFUSED = auto()
    ESCAPED = auto()
    FAULT = auto()
    NOTE = auto()
    PLACE = auto()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """The server has none of a game's classes, so their values go as plain ones."""
        if not type(value).__module__.startswith(GAME_MODULES):
            return NotImplemented
        if isinstance(value, str):
            return str, (str.__str__(value),)
        plain: type = next((kind for kind in _PLAIN if isinstance(value, kind)), str)
        return plain, (plain(value),)


def framed(message: object) -> bytes:
    _Pickler(pickled := io.BytesIO()).dump(message)
    return HEADER.pack(pickled.tell()) + pickled.getvalue()


_connection: socket.socket
_sending = threading.Lock()
_unfinished: dict[int, Generator[None, None, Any]] = {}
_numbers = count()
_call_began: float | None = None


def serve(connection: socket.socket) -> NoReturn:
    global _connection, _call_began
    serve_parent()
    _connection = connection
    connection.setblocking(True)
    threading.Thread(target=_report_places, args=(threading.get_ident(),), daemon=True).start()
    with suppress(OSError), connection.makefile("rb") as calls, watchdog():
        while len(header := calls.read(HEADER.size)) == HEADER.size:
            call = calls.read(*HEADER.unpack(header))
            _call_began = time.monotonic()
            reply = _reply_to(call)
            _call_began = None
            _send(reply)
    os._exit(0)  # A game may have left a thread running.


def post(note: object) -> None:
    """It reaches the server even if the call that is running has been given up."""
    _send(framed((Kind.NOTE, note)))


def _send(frame: bytes) -> None:
    with _sending:
        _connection.sendall(frame)


def _reply_to(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        result = function(*arguments)
        return framed(_slice_of(result) if type(result) is GeneratorType else (Kind.DONE, result))
    except (BadInput, Failure) as error:
        return framed((Kind.REFUSED, error))
    except (Looping, SystemExit, MemoryError, KeyboardInterrupt) as error:
        return framed((Kind.ESCAPED, fault_from(error, NOWHERE)))
    except Exception:
        return framed((Kind.FAULT, traceback.format_exc()))


def _slice_of(steps: Generator[None, None, Any]) -> tuple[Kind, Any]:
    until = time.monotonic() + SLICE_SECONDS
    try:
        while time.monotonic() < until:
            next(steps)
    except StopIteration as done:
        return Kind.DONE, done.value
    _unfinished[number := next(_numbers)] = steps
    return Kind.UNFINISHED, number


def resume(number: int) -> Generator[None, None, Any]:
    return _unfinished.pop(number)


def abandon(number: int) -> None:
    _unfinished.pop(number, None)


def warm_up(modules: Callable[..., object]) -> None:
    """To unpickle the argument was to import all that it needs."""
    gc.freeze()


def _report_places(thread: int) -> None:
    """Say which of a designer's lines a long call is at, in case it has to be killed."""
    with suppress(OSError), open(os.devnull, "w") as nowhere:  # noqa: PTH123
        for glance in count():
            if glance % 10 == 0:
                # If the server is gone, nothing else ends a C call that never lets a thread run.
                faulthandler.dump_traceback_later(ORPHAN_SECONDS, file=nowhere, exit=True)
            time.sleep(GLANCE_SECONDS)
            if (began := _call_began) is None or time.monotonic() - began < GLANCE_SECONDS:
                continue
            for frame, line in traceback.walk_stack(sys._current_frames()[thread]):
                if frame.f_globals.get("__name__", "").startswith(GAME_MODULES):
                    _send(framed((Kind.PLACE, Place(frame.f_code.co_filename, line or 1))))
                    break
