"""Blind playtests: one link, at which each visitor gets a table of their own against bots."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from kibitz.engine.base.errors import BadInput
from kibitz.folder.catalogue import reference_to
from kibitz.table.base.auth import Missing, hashed
from kibitz.table.lobby.lobby import Lobby, add_table, new_table_id
from kibitz.table.rooms.seats import checked_bot
from kibitz.table.storage import playtests
from kibitz.table.storage.playtests import Playtest
from kibitz.table.storage.rows import Seat

FULL = "This playtest has all the players that it needs. Thank you for coming."


async def open_playtest(
    lobby: Lobby,
    game: str,
    edition: str | None,
    options: Mapping[str, object],
    bots: Sequence[str | None],
    cap: int,
) -> Playtest:
    """Every visitor plays the game as it is now, whatever becomes of its folder."""
    if list(bots).count(None) != 1:
        raise BadInput("A blind playtest has one seat for the visitor. Give the others to bots.")
    box, reference = await lobby.shelf.latest(game), reference_to(lobby.shelf.sources[game])
    checked = [None if bot is None else checked_bot(bot, box) for bot in bots]
    row = await lobby.draft(box, reference, "", [Seat(bot=b) for b in checked], edition, options)
    about = (row.game, row.title, reference, row.copy, row.config.edition, row.config.options)
    playtest = Playtest(new_table_id(), *about, checked, cap, row.opened_at)
    await lobby.database.run(lambda db: playtests.add(db, playtest))
    return playtest


def require(db: Connection, playtest: str) -> Playtest:
    if found := playtests.find(db, playtest):
        return found
    raise Missing("There is no such playtest. Check the link: the playtest may have been closed.")


def _require_room(db: Connection, link: str) -> Playtest:
    playtest = require(db, link)
    if playtests.turnout(db, link).visitors >= playtest.cap:
        raise BadInput(FULL)
    return playtest


async def seat_visitor(lobby: Lobby, link: str, holder: str, name: str) -> str:
    """The table is the host's, so that the visitor cannot delete it or look at a bot's hand."""
    playtest = await lobby.database.run(lambda db: _require_room(db, link))
    box, host = await lobby.shelf.box(playtest.copy, playtest.game), hashed(lobby.host_key)
    sitting = [Seat(bot=bot) if bot else Seat(name, holder) for bot in playtest.bots]
    row = await lobby.draft(
        box, playtest.reference, host, sitting, playtest.edition, playtest.options
    )

    def add(db: Connection) -> str:
        if theirs := playtests.table_of(db, link, holder):  # They pressed twice.
            return theirs
        _require_room(db, link)
        add_table(db, row, by_host=True)
        playtests.add_visit(db, link, holder, row.id)
        return row.id

    return await lobby.database.run(add)
