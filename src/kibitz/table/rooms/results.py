"""What is stored of a finished game, and whose doing it was."""

import asyncio
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from kibitz.engine.base.data import Json
from kibitz.engine.replay.records import PERSON
from kibitz.table.base.messages import Brief, Ending
from kibitz.table.game_host.host import GameHost
from kibitz.table.game_host.link import Link
from kibitz.table.rooms.histories import events_in, stored_events
from kibitz.table.rooms.sitters import credited
from kibitz.table.storage.database import Database
from kibitz.table.storage.rows import Seat, TableRow

LONGEST_THINK_SECONDS = 300  # A longer gap is a break, and is left out of the playing time.


async def write_up(database: Database, host: Link, row: TableRow, brief: Brief) -> Json:
    """The table's `result`, `story` and `record`. An absence is not a move."""
    stored = await stored_events(database, row.id)
    credits = await asyncio.to_thread(_credits, row.seats, stored)
    bots = [
        seat.bot if seat.bot and not (seat.holder and at in credits["people"]) else PERSON
        for at, seat in enumerate(row.seats)
    ]
    events = events_in(stored[: row.halt.events if row.halt else None])
    ending = await host.work(GameHost.ending, brief, events, bots, row.reference)
    times = [each.at for each in stored if each.kind != "away"]
    gaps = (after - before for before, after in pairwise(times))
    seconds = round(sum(gap for gap in gaps if 0 < gap < LONGEST_THINK_SECONDS))
    return stored_as(ending._replace(result=ending.result | credits | {"seconds": seconds}), row)


def stored_as(ending: Ending, row: TableRow) -> Json:
    story = [(turn, text) for turn, _, text in credited(ending.story, row.seats)]
    return {"result": ending.result, "story": story, "record": ending.record}


def _credits(seats: Sequence[Seat], stored: Sequence[Any]) -> dict[str, Any]:
    """The seats in which `people` moved, people's seats that a bot `helped`, and who stopped it."""
    answers = []
    for event in stored:
        if event.kind == "answer":
            answers.append(event)
        elif event.kind == "undo":
            answers.pop()
    credits: dict[str, Any] = {
        "people": sorted({answer.seat for answer in answers if not answer.by_bot}),
        "helped": sorted({a.seat for a in answers if a.by_bot and seats[a.seat].holder}),
    }
    if stored and stored[-1].kind == "stop" and stored[-1].parts:
        how, *names = stored[-1].parts
        credits["stop"] = {"how": how, "by": names}
    return credits
