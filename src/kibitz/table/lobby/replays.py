"""A finished game or a record, at any step and from any seat."""

import asyncio
import json
import re
from dataclasses import replace
from typing import Any

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.components.knowledge import EVERYONE, mask_of
from kibitz.engine.replay.records import PERSON, Record, parse_record
from kibitz.engine.state.faults import LOOP_MESSAGE
from kibitz.folder.saved_games import SavedGame
from kibitz.table.base.auth import Forbidden, hashed
from kibitz.table.game_host.live_game import LINES_KEPT
from kibitz.table.game_host.replay_cursor import NO_LONGER_RUNS, ReplayCursor
from kibitz.table.game_host.shelf import Box
from kibitz.table.lobby.lobby import Lobby, new_table_id
from kibitz.table.rooms import seats
from kibitz.table.rooms.results import result_of, story_of
from kibitz.table.rooms.rooms import setup_of
from kibitz.table.rooms.showing import box_data, lines_data, view_for_widget
from kibitz.table.rooms.sitters import former_names
from kibitz.table.scenes.scene import scene_of
from kibitz.table.storage import rows
from kibitz.table.storage.rows import FINISHED, Seat, TableRow

REELS_KEPT = 4


async def record_text(lobby: Lobby, row: TableRow) -> str:
    """It gives the game's name, not the host's path."""
    if row.status != FINISHED:
        raise Forbidden("A game can be replayed once it is over. Until then its cards are secret.")
    text = await lobby.database.run(lambda db: rows.long_column(db, row.id, "record"))
    named = f' "game": {json.dumps(row.game)},'
    return re.sub(r'(?m)^ "game": .*', lambda _: named, text, count=1)


async def _stored_record(lobby: Lobby, row: TableRow) -> Record:
    text = await record_text(lobby, row)
    return await asyncio.to_thread(parse_record, text.encode(), "This table's record")


async def frame(
    lobby: Lobby, row: TableRow, step: int, seat: int | None, everything: bool
) -> dict[str, Any]:
    """The position after `step` answers. With `everything`, all that any seat knew shows."""
    reel = lobby.reels.get(row.id)
    record = reel.record if reel else await _stored_record(lobby, row)
    if seat is not None and not 0 <= seat < len(row.seats):
        raise BadInput(f"This game has {len(row.seats)} seats.")
    try:
        box = lobby.shelf.box(row.copy, row.game)
        setup = replace(setup_of(row, box), max_turns=record.max_turns)
    except (BadInput, Failure):
        raise BadInput(NO_LONGER_RUNS) from None
    lobby.reels[row.id] = reel = reel or ReplayCursor(setup, record)
    if len(lobby.reels) > REELS_KEPT:
        del lobby.reels[next(iter(lobby.reels))]
    last = max(step, 0)
    if (result := row.result) and (result.get("fault") or {}).get("message") == LOOP_MESSAGE:
        # To run the loop again would hold up every table.
        if not result["steps"]:
            raise BadInput("The rules looped before the first move, so there is none to show.")
        last = min(last, result["steps"] - 1)
    match = await reel.wind_to(last)
    seat_mask, log = EVERYONE if everything else mask_of(seat), match.log or []
    return {
        "box": box_data(box),
        "scene": scene_of(match, seat_mask, box.gallery),
        "view": view_for_widget(match, seat, box) if box.has_widget else None,
        "next": record.answers[step][0] if 0 <= step < len(record.answers) else None,
        "lines": lines_data(match, -LINES_KEPT, seat_mask, row.seats),
        "names": former_names(row.seats, log, len(log)),
    }


async def shelve_record(lobby: Lobby, box: Box, saved: SavedGame) -> str:
    """Keep a record as a finished table, which counts for nothing among people's games."""
    record, match = saved.record, saved.replay.match
    names = [*record.bots, *[PERSON] * record.players][: record.players]
    sitting = [
        Seat(f"Player {at + 1}", bot=None if name == PERSON else name)
        for at, name in enumerate(names)
    ]
    ended = result_of(match) or {
        "ending": None,
        "winners": [],
        "scores": match.scores,
        "turns": match.turns,
    }
    row = TableRow(
        id=new_table_id(),
        game=box.folder.id,
        title=box.folder.name,
        reference=saved.folder.reference,
        copy=box.copy,
        fingerprint=box.folder.fingerprint,
        edition=match.setup.edition,
        options=match.setup.options,
        max_turns=record.max_turns,
        seed=record.seed,
        owner=hashed(lobby.host_key),
        kind="record",
        status=FINISHED,
        seats=seats.named(sitting),
        opened_at=lobby.settings.wall_clock(),
        result={
            **ended,
            "steps": min(match.decisions, len(record.answers)),
            "warnings": saved.warnings,
        },
    )
    told = story_of(match)
    await lobby.database.run(
        lambda db: rows.add_table(db, row, story=told, record=record.to_text())
    )
    return row.id
