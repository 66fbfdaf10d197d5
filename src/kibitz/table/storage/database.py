"""SQLite on a thread of its own. Work that arrives together is committed together."""

import asyncio
import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from kibitz.engine.base.errors import BadInput
from kibitz.table.storage.damage import how_to_restore, is_damage
from kibitz.table.storage.engines import engine_for
from kibitz.table.storage.home import FILE

T = TypeVar("T")
_Job = tuple[Callable[[Connection], Any], Future[Any]]


class NotSaved(BadInput):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"That could not be saved, so it was not done: {cause}. Nothing earlier is lost. "
            "The host should check that the disk has room, and then it can be tried again."
        )


class Damaged(NotSaved):
    """Guests read this too, so it leaves out where the data folder is."""

    def __init__(self) -> None:
        BadInput.__init__(
            self,
            f"The server's database is damaged, so that was not done. The host should stop the "
            f"server, and restore {FILE} in its data folder from a backup. Its terminal says how.",
        )


def open_engine(folder: Path) -> Engine:
    """The database in a data folder, checked and brought up to this version's schema."""
    from kibitz.table.storage.migrating import migrate

    migrate(folder)
    return engine_for(folder / FILE)


class Database:
    def __init__(self, folder: Path) -> None:
        self.engine = open_engine(folder)
        self._file, self._has_told_of_damage = folder / FILE, False
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Returns once the work is on disk. If it fails, none of it was done."""
        done: Future[T] = Future()
        done.set_running_or_notify_cancel()
        self._jobs.put((work, done))
        return await asyncio.wrap_future(done)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
        self.engine.dispose()

    def _work(self) -> None:
        while True:
            batch = [self._jobs.get()]
            while not self._jobs.empty():
                batch.append(self._jobs.get())
            if jobs := [job for job in batch if job]:
                self._commit(jobs)
            if None in batch:
                return

    def _commit(self, jobs: list[_Job]) -> None:
        try:
            self._require_file()
            with self.engine.begin() as connection:
                results = [work(connection) for work, _ in jobs]
        except Exception as error:
            if len(jobs) == 1:
                return jobs[0][1].set_exception(self._explained(error))
            for job in jobs:  # One table's trouble must not be another's.
                self._commit([job])
        else:
            for (_, done), result in zip(jobs, results, strict=True):
                done.set_result(result)

    def _require_file(self) -> None:
        """SQLite would go on writing to a file that was deleted or emptied under it."""
        if not (self._file.is_file() and self._file.stat().st_size):
            raise Damaged

    def _explained(self, error: Exception) -> Exception:
        if isinstance(error, Damaged) or is_damage(error):
            if not self._has_told_of_damage:
                self._has_told_of_damage = True
                advice = how_to_restore(self._file.parent)
                logging.getLogger("kibitz").error("%s is damaged. %s", self._file, advice)
            return Damaged()
        return NotSaved(error.orig) if isinstance(error, DBAPIError) else error
