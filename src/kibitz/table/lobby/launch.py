"""Tables that are opened from the command line, for the host."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kibitz.engine.base.chance import check_seed
from kibitz.engine.base.errors import BadInput
from kibitz.engine.replay.records import Record
from kibitz.engine.rules.setups import Configuration
from kibitz.folder.catalogue import is_bundled, reference_to
from kibitz.folder.designs.stock import STOCK
from kibitz.table.base import limits
from kibitz.table.base.auth import hashed
from kibitz.table.game_host.host import GameHost
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.lobby.replays import shelve_record
from kibitz.table.rooms.shelf import Box
from kibitz.table.storage import rows
from kibitz.table.storage.rows import PLAYING, Design, Seat, TableRow
from kibitz.table.storage.schema import tables


class TableRequest(NamedTuple):
    source: Path
    box: Box
    config: Configuration
    bots: list[str]
    seed: int | None
    name: str
    overridden: list[str]
    names_players: bool = False

    @property
    def is_design(self) -> bool:
        """A designer's own folder gets a design table."""
        return not is_bundled(self.source)


async def plan_game(
    lobby: Lobby,
    source: Path,
    players: int | None,
    edition: str | None,
    options: Mapping[str, object],
    bots: list[str] | None,
    seed: int | None,
    name: str,
) -> TableRequest:
    """Check what was asked for, before a table is stored."""
    box = await lobby.shelf.latest(source.name)
    bots = bots or [box.lid.usual_bot]
    for bot in bots:
        box.bot(bot)
    check_seed(seed or 0)
    if len(name) > limits.NAME_LENGTH:
        raise BadInput(f"--name takes at most {limits.NAME_LENGTH} characters.")
    if players is None and len(bots) > 1:
        players = len(bots) + 1
    edition = edition or box.lid.listing["edition"]
    config = await lobby.host.ask(GameHost.configure, box.folder, players, edition, options)
    if len(bots) not in (1, config.players - 1):
        raise BadInput(
            f"{len(bots)} bots were named for the {config.players - 1} seats after yours. "
            "Name one for each, or one for all, or change --players."
        )
    bots = (bots * config.players)[: config.players - 1]
    overridden = await lobby.host.ask(GameHost.spellings, box.folder, list(options))
    return TableRequest(source, box, config, bots, seed, name, overridden, players is not None)


async def game_to_resume(lobby: Lobby, request: TableRequest) -> str | None:
    """The host's unfinished solo game or free table with this setup, the one last played."""
    setup, host = request.config, hashed(lobby.host_key)
    is_free = bool(request.box.lid.cards)
    is_alike = (tables.c.reference == reference_to(request.source)) & (
        tables.c.edition == setup.edition
    )
    found = [
        row
        for row in await lobby.database.run(
            lambda db: rows.list_tables(db, is_alike, tables.c.status == PLAYING)
        )
        if (_is_like(row, request, host) if is_free else row.is_solo_game_of([host]))
        and all(row.config.options.get(name) == setup.options[name] for name in request.overridden)
    ]
    if request.seed is not None or (setup.players > 1 and not is_free) or not found:
        return None
    played = await lobby.database.run(lambda db: rows.last_played(db, found))
    return max(played, key=played.__getitem__)


def _is_like(row: TableRow, request: TableRequest, host: str) -> bool:
    has_the_seats = not request.names_players or len(row.seats) == request.config.players
    return row.owner == host and has_the_seats and STOCK in row.config.options


async def open_table(lobby: Lobby, request: TableRequest) -> str:
    host, setup = hashed(lobby.host_key), request.config
    sitting = [Seat(request.name or "Host", host), *[Seat(bot=bot) for bot in request.bots]]
    if request.box.lid.cards:
        sitting[1:] = [Seat() for _ in request.bots]
    box, reference = request.box, reference_to(request.source)
    row = await lobby.draft(
        box, reference, host, sitting, setup.edition, setup.options, request.seed
    )
    if request.is_design:
        design = Design({name: setup.options[name] for name in request.overridden})
        row = replace(row, kind="design", design=design)
    await lobby.open(row, by_host=True)
    return row.id


async def open_replay(lobby: Lobby, source: Path, record: Record, file: str) -> str:
    return await shelve_record(lobby, await lobby.shelf.latest(source.name), record, file)
