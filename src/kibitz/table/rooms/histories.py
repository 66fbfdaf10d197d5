"""What has happened at a table: its latest checkpoint, and the events since."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from kibitz.table.game_host.checkpoints import Checkpoint
from kibitz.table.game_host.live_game import Event
from kibitz.table.storage import rows, schema
from kibitz.table.storage.database import Database, NotSaved
from kibitz.table.storage.rows import TableRow

EVENTS_A_READ = 2000  # Other tables' writes wait for each read.


class History(NamedTuple):
    checkpoint: Checkpoint | None
    events: list[Event]

    @property
    def start(self) -> int:
        return self.checkpoint.number if self.checkpoint else 0

    @property
    def length(self) -> int:
        return self.start + len(self.events)

    def between(self, known: int, wanted: int) -> "History":
        """What takes a follower from so many events to so many."""
        events = self.events[max(known - self.start, 0) : wanted - self.start]
        return History(self.checkpoint if known < self.start else None, events)


async def stored_events(database: Database, table: str, first: int = 0) -> Sequence[Any]:
    found: list[Any] = []
    while True:
        read = partial(rows.events_from, table=table, first=first + len(found), most=EVENTS_A_READ)
        found += (page := await database.run(read))
        if len(page) < EVENTS_A_READ:
            return found


def events_in(stored: Sequence[Any]) -> list[Event]:
    return [Event(*each[:4]) for each in stored]


async def whole_history(database: Database, table: str) -> History:
    return History(None, events_in(await stored_events(database, table)))


async def latest_history(database: Database, row: TableRow) -> History:
    """From the checkpoint on, if there is a sound one."""
    try:
        [kept] = await database.run(lambda db: rows.rows_of(db, schema.checkpoints, row.id))
        checkpoint = Checkpoint(kept["number"], kept["data"])
        latest, *events = events_in(await stored_events(database, row.id, checkpoint.number - 1))
        if checkpoint.seal(row, latest) == kept["seal"]:
            return History(checkpoint, events)
    except (NotSaved, TypeError, ValueError):
        pass
    return await whole_history(database, row.id)
