"""What has happened at a table: its latest checkpoint, and the events since."""

import hashlib
import json
from collections.abc import Sequence
from functools import partial
from typing import Any

from kibitz.engine.base.package import code_version, python_version
from kibitz.table.base.messages import Checkpoint, Event, History
from kibitz.table.storage import rows, schema
from kibitz.table.storage.database import Database, NotSaved
from kibitz.table.storage.rows import TableRow

EVENTS_A_READ = 2000  # Other tables' writes wait for each read.


def seal_of(checkpoint: Checkpoint, row: TableRow, latest: Event) -> str:
    """It differs if the data is damaged, or is of another game, moment or Kibitz."""
    code = code_version("engine", "kit", "table/base", "table/game_host"), python_version()
    about = [code, row.id, row.copy, row.seed, checkpoint.number, latest]
    return hashlib.sha256(json.dumps(about).encode() + checkpoint.data).hexdigest()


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
        if seal_of(checkpoint, row, latest) == kept["seal"]:
            return History(checkpoint, events)
    except (NotSaved, TypeError, ValueError):
        pass
    return await whole_history(database, row.id)
