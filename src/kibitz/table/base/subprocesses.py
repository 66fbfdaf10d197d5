"""Long work, in a process that yields to the tables and dies with the server."""

import asyncio
import contextlib
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from typing import IO, Any, TypeVar

import psutil

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.table.base import limits

T = TypeVar("T")
Progress = Callable[[str, float], None]

PROGRESS, DONE, REFUSED, FAULT = range(4)
NICENESS = 10
GLANCE_SECONDS = 0.25
OUR_FAULT = "That hit a fault in Kibitz. The server's terminal has the details."


async def run_errand(work: Callable[[Progress], T], progress: Progress = lambda *_: None) -> T:
    """Whatever stops `work` is raised as a BadInput. To cancel this call kills the process."""
    try:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError as error:
        raise BadInput(f"Its process could not start: {error.strerror}. Try again.") from None
    following = asyncio.create_task(asyncio.to_thread(_follow, process, work, progress))
    try:
        while not (await asyncio.wait([following], timeout=GLANCE_SECONDS))[0]:
            await asyncio.to_thread(_limit_memory, process.pid)
        kind, content = following.result()
    finally:
        process.kill()
        await asyncio.to_thread(process.wait)
    if kind == FAULT:
        logging.getLogger("kibitz").error("An errand stopped.\n%s", content)
        raise BadInput(OUR_FAULT)
    if kind == REFUSED:
        raise BadInput(content)
    result: T = content
    return result


def _limit_memory(errand: int) -> None:
    """An errand runs a game's code, and may have workers of its own."""
    with contextlib.suppress(psutil.Error):
        for each in [first := psutil.Process(errand), *first.children(recursive=True)]:
            if each.memory_info().rss > limits.JOB_MEGABYTES * 2**20:
                each.kill()
                raise BadInput(
                    f"That took over {limits.JOB_MEGABYTES:,} MB of memory, and was stopped. "
                    "The command line has no such limit."
                )


def _follow(process: subprocess.Popen[bytes], work: object, progress: Progress) -> tuple[int, Any]:
    assert process.stdin and process.stdout
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), process:
        pickle.dump(work, process.stdin)
        process.stdin.flush()
        while True:
            kind, content = pickle.load(process.stdout)
            if kind != PROGRESS:
                return kind, content
            progress(*content)
    return REFUSED, "Its process died, perhaps for lack of memory. Try again."


# What follows runs in the errand's process.


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):  # Rules may print.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def reply(kind: int, content: object) -> None:
        replies.write(pickle.dumps((kind, content)))
        replies.flush()

    try:
        work = pickle.load(orders)
        threading.Thread(target=_leave_with_server, args=(orders,), daemon=True).start()
        reply(DONE, work(lambda what, share: reply(PROGRESS, (what, share))))
    except (BadInput, Failure) as error:
        reply(REFUSED, str(error))
    except Exception:
        reply(FAULT, traceback.format_exc())
    finally:
        os._exit(0)


def _leave_with_server(orders: IO[bytes]) -> None:
    """The pipe closes however the server ends."""
    orders.read()
    os._exit(1)


if __name__ == "__main__":
    _serve()
