"""A finished game or a record, at any step and from any seat."""

import json
import re
from typing import Any, NamedTuple

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.replay.records import PERSON, Record
from kibitz.engine.state.faults import LOOP_MESSAGE
from kibitz.folder.catalogue import reference_to
from kibitz.table.base.auth import Forbidden, hashed
from kibitz.table.game_host.host import GameHost
from kibitz.table.game_host.replay_cursor import NO_LONGER_RUNS
from kibitz.table.lobby.lobby import Lobby, new_table_id
from kibitz.table.rooms import seats
from kibitz.table.rooms.results import stored_as
from kibitz.table.rooms.rooms import brief_of
from kibitz.table.rooms.shelf import Box
from kibitz.table.rooms.sitters import credited, former_names
from kibitz.table.storage import rows
from kibitz.table.storage.rows import FINISHED, Seat, TableRow


class Witness(NamedTuple):
    """A game that shows a `finding` of the lab's. It leads `back` there, and no lobby lists it."""

    table: str
    finding: str
    back: str


def _require_finished(row: TableRow) -> None:
    if row.status != FINISHED:
        raise Forbidden("A game can be replayed once it is over. Until then its cards are secret.")


async def record_text(lobby: Lobby, row: TableRow) -> str:
    """It gives the game's name, not the host's path."""
    _require_finished(row)
    text = await lobby.database.run(lambda db: rows.long_column(db, row.id, "record"))
    named = f' "game": {json.dumps(row.game)},'
    return re.sub(r'(?m)^ "game": .*', lambda _: named, text, count=1)


async def frame(
    lobby: Lobby, row: TableRow, step: int, seat: int | None, everything: bool
) -> dict[str, Any]:
    """The position after `step` answers. With `everything`, all that any seat knew shows."""
    _require_finished(row)
    if seat is not None and not 0 <= seat < len(row.seats):
        raise BadInput(f"This game has {len(row.seats)} seats.")
    last = max(step, 0)
    if (result := row.result) and (result.get("fault") or {}).get("message") == LOOP_MESSAGE:
        # The loop is not run again.
        if not result["steps"]:
            raise BadInput("The rules looped before the first move, so there is none to show.")
        last = min(last, result["steps"] - 1)
    brief, moment = brief_of(row, lobby.settings), (last, seat, everything)
    try:
        box = await lobby.shelf.box(row.copy, row.game)
        if not (found := await lobby.host.work(GameHost.frame, brief, None, *moment)):
            record = await record_text(lobby, row)
            found = await lobby.host.work(GameHost.frame, brief, record, *moment)
    except (BadInput, Failure):
        raise BadInput(NO_LONGER_RUNS) from None
    assert found is not None
    shown, lines, log_end = found
    names = former_names(row.seats, log_end)
    return {
        "view": None,
        **shown,
        "box": box.data,
        "lines": credited(lines, row.seats),
        "names": names,
    }


async def shelve_record(
    lobby: Lobby, box: Box, record: Record, source: str, witness: Witness | None = None
) -> str:
    """Keep a record as a finished table, which counts for nothing among people's games."""
    config, ending = await lobby.host.ask(GameHost.replay, box.folder, record, source)
    if witness:
        shown = {"finding": witness.finding, "back": witness.back}
        ending = ending._replace(result=ending.result | {"witness": shown})
    names = [*record.bots, *[PERSON] * config.players][: config.players]
    sitting = [
        Seat(f"Player {at + 1}", bot=None if name == PERSON else name)
        for at, name in enumerate(names)
    ]
    row = TableRow(
        id=witness.table if witness else new_table_id(),
        game=box.lid.id,
        title=box.lid.name,
        reference=reference_to(lobby.shelf.sources.get(box.lid.id, box.path)),
        copy=box.copy,
        fingerprint=box.lid.fingerprint,
        config=config,
        seed=record.seed,
        owner=hashed(lobby.host_key),
        kind="record",
        status=FINISHED,
        seats=seats.named(sitting),
        opened_at=lobby.settings.wall_clock(),
    )
    await lobby.database.run(lambda db: rows.add_table(db, row, **stored_as(ending, row)))
    return row.id
