"""Tables that are opened from the command line, for the host."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from kibitz.bots.base.specs import BotKind, parse_bot
from kibitz.engine.base.chance import check_seed
from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.setups import Setup, configure, spelling, usual_edition
from kibitz.folder.catalogue import BUNDLED
from kibitz.folder.loading import GameFolder
from kibitz.folder.saved_games import SavedGame
from kibitz.table.base import limits
from kibitz.table.base.auth import hashed
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.lobby.replays import shelve_record
from kibitz.table.storage import rows
from kibitz.table.storage.rows import PLAYING, Design, Seat
from kibitz.table.storage.schema import tables


class TableRequest(NamedTuple):
    folder: GameFolder
    setup: Setup
    bots: list[str]
    seed: int | None
    name: str
    overridden: tuple[str, ...]

    @property
    def is_design(self) -> bool:
        """A designer's own folder gets a design table."""
        return self.folder.path.parent != BUNDLED


def plan_game(
    folder: GameFolder,
    players: int | None,
    edition: str | None,
    options: Mapping[str, object],
    bots: list[str] | None,
    seed: int | None,
    name: str,
) -> TableRequest:
    """Check what was asked for, before anything is stored."""
    bots = bots or [folder.look.bot or BotKind.NORMAL.value]
    for bot in bots:
        parse_bot(bot, folder.personas)
    check_seed(seed or 0)
    if len(name) > limits.NAME_LENGTH:
        raise BadInput(f"--name takes at most {limits.NAME_LENGTH} characters.")
    if players is None and len(bots) > 1:
        players = len(bots) + 1
    setup = configure(folder.rules, players, edition or usual_edition(folder.rules), options)
    if len(bots) not in (1, setup.players - 1):
        raise BadInput(
            f"{len(bots)} bots were named for the {setup.players - 1} seats after yours. "
            "Name one for each, or one for all, or change --players."
        )
    bots = (bots * setup.players)[: setup.players - 1]
    overridden = tuple(spelling(folder.rules, setting) for setting in options)
    return TableRequest(folder, setup, bots, seed, name, overridden)


async def game_to_resume(lobby: Lobby, request: TableRequest) -> str | None:
    """The host's unfinished solo game with this setup. Of several, the one last played."""
    setup, host = request.setup, hashed(lobby.host_key)
    is_alike = (tables.c.reference == request.folder.reference) & (
        tables.c.edition == setup.edition
    )
    found = [
        row
        for row in await lobby.database.run(
            lambda db: rows.list_tables(db, is_alike, tables.c.status == PLAYING)
        )
        if row.is_solo_game_of([host])
        and all(row.config.options.get(name) == setup.options[name] for name in request.overridden)
    ]
    if request.seed is not None or setup.players > 1 or not found:
        return None
    played = await lobby.database.run(lambda db: rows.last_played(db, found))
    return max(played, key=played.__getitem__)


async def open_table(lobby: Lobby, request: TableRequest) -> str:
    host, setup = hashed(lobby.host_key), request.setup
    sitting = [Seat(request.name or "Host", host), *[Seat(bot=bot) for bot in request.bots]]
    box = await lobby.shelf.latest(request.folder.id)
    row = await lobby.draft(
        box, request.folder.reference, host, sitting, setup.edition, setup.options, request.seed
    )
    if request.is_design:
        design = Design({name: setup.options[name] for name in request.overridden})
        row = replace(row, kind="design", design=design)
    await lobby.open(row, by_host=True)
    return row.id


async def open_replay(lobby: Lobby, saved: SavedGame) -> str:
    box = await lobby.shelf.latest(saved.folder.id)
    return await shelve_record(lobby, box, saved.record, "That record")
