"""Noticing that a design table's folder has been saved."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from watchfiles import DefaultFilter, awatch

from kibitz.table.lobby.reloading import reload
from kibitz.table.rooms.rooms import Room
from kibitz.table.rooms.shelf import Shelf
from kibitz.table.storage.rows import FINISHED

GLANCE_MS = 500


@contextmanager
def watching_folder(room: Room, shelf: Shelf) -> Iterator[None]:
    is_wanted = room.row.design is not None and room.row.status != FINISHED
    task = asyncio.create_task(_watch(room, shelf)) if is_wanted else None
    try:
        yield
    finally:
        if task:
            task.cancel()


async def _watch(room: Room, shelf: Shelf) -> None:
    async def check() -> None:
        async with room.lock:
            await reload(room, shelf)

    source, must_poll = Path(room.row.reference), None
    folder = source.parent if source.is_file() else source  # A sheet's own may hold anything.
    while True:
        await asyncio.shield(check())  # A change that is stored must also be made.
        try:
            watched, is_first = _identity(folder), True
            async for changes in awatch(
                folder,
                watch_filter=DefaultFilter(ignore_paths=[f"{shelf.data}{os.sep}"]),
                rust_timeout=GLANCE_MS,
                yield_on_timeout=True,
                recursive=folder == source,
                force_polling=must_poll,
                ignore_permission_denied=True,
            ):
                if _identity(folder) != watched:
                    break
                if changes or is_first:  # A save may have come just before the watch began.
                    await asyncio.shield(check())
                is_first = False
        except (OSError, RuntimeError):  # The folder is gone, or the system has no watches left.
            must_poll = True
            await asyncio.sleep(GLANCE_MS / 1000)


def _identity(folder: Path) -> int | None:
    """A folder that is replaced by another of its name must be watched afresh."""
    with suppress(OSError):
        return folder.stat().st_ino
    return None
