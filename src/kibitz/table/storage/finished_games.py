"""The games that people have finished at the table."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, exists, select

from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.setups import Configuration
from kibitz.folder.loading import GameFolder
from kibitz.folder.played_games import (
    ENDED_BY_HOST,
    OUT_OF_MOVES,
    Conditions,
    People,
    PeoplesGames,
    PlayedGame,
)
from kibitz.table.storage.home import FILE, data_folder
from kibitz.table.storage.reading import reading
from kibitz.table.storage.rows import AT_THE_LIMIT, DELETED, FINISHED, INSISTED, Seat
from kibitz.table.storage.schema import events, tables

IS_OVER = tables.c.status.in_([FINISHED, DELETED]) & (tables.c.kind != "record")
_STOPS = {INSISTED: ENDED_BY_HOST, AT_THE_LIMIT: OUT_OF_MOVES}


class Sitting(NamedTuple):
    """A table that is over. It `counts` if a person made a move in it, and it is not deleted."""

    game: str
    title: str
    reference: str
    copy: str
    opened_at: float
    counts: bool
    is_deleted: bool
    seats: list[Seat]
    helped: list[int]
    stopped_by: list[str]
    conditions: Conditions
    played: PlayedGame


def people_of(folder: GameFolder, data: Path | None = None) -> People:
    """People's games of every version of this folder's rules, the present version first.

    The data folder is only read, and one that is missing or damaged raises nothing.
    """
    place = data_folder(data)
    if not os.path.isfile(place / FILE):  # noqa: PTH113  Path's raises if it may not look.
        return People([], f"{place} holds no tables. Check --data." if data else None)
    try:
        with reading(place) as db:
            found = sittings(db, folder.id)
    except BadInput as error:
        return People([], str(error))
    groups = grouped(
        each
        for each in found
        if each.reference == folder.reference or each.conditions.fingerprint == folder.fingerprint
    )
    return People(sorted(groups, key=lambda g: g.conditions.fingerprint != folder.fingerprint))


def sittings(db: Connection, game: str | None = None) -> list[Sitting]:
    """The newest first."""
    names = ("id", "game", "title", "reference", "copy", "opened_at", "kind", "seats", "result")
    names_of_setup = ("status", "fingerprint", "edition", "options", "max_turns")
    bot_moved = exists().where(
        events.c.table_id == tables.c.id, events.c.by_bot, events.c.kind == "answer"
    )
    query = select(*(tables.c[name] for name in names + names_of_setup), bot_moved.label("bots"))
    query = query.where(IS_OVER, *([] if game is None else [tables.c.game == game]))
    return [_sitting(row) for row in db.execute(query.order_by(tables.c.opened_at.desc()))]


def _sitting(row: Any) -> Sitting:
    result, seats = dict(row.result), [Seat.stored_as(seat) for seat in row.seats]
    helped, stop = list(result.get("helped", ())), dict(result.get("stop", ()))
    conditions = Conditions(
        fingerprint=str(row.fingerprint),
        config=Configuration(len(seats), str(row.edition), {**row.options}, int(row.max_turns)),
        cooperative=bool(result["cooperative"]),
        with_bots=bool(row.bots or helped) or any(seat.bot and not seat.holder for seat in seats),
        design=row.kind == "design",
    )
    hash(conditions)  # Damage must show while it is being read.
    winners, turns, seconds = tuple(map(int, result["winners"])), result["turns"], result["seconds"]
    sides = int(result.get("sides") or (1 if conditions.cooperative else len(winners)))
    ending = _STOPS.get(stop.get("how", ""), str(result["ending"]))
    return Sitting(
        *(row.game, row.title, row.reference, row.copy, row.opened_at),
        counts=bool(result["people"]) and row.status != DELETED,
        is_deleted=row.status == DELETED,
        seats=seats,
        helped=helped,
        stopped_by=stop.get("by", []),
        conditions=conditions,
        played=PlayedGame(row.id, ending, winners, int(turns), int(seconds), sides),
    )


def grouped(found: Iterable[Sitting]) -> list[PeoplesGames]:
    games: defaultdict[Conditions, list[PlayedGame]] = defaultdict(list)
    for sitting in found:
        if sitting.counts:
            games[sitting.conditions].append(sitting.played)
    return [PeoplesGames(*group) for group in games.items()]
