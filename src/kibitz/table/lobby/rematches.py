"""The next game for the same people, with everyone moved up a seat."""

from contextlib import suppress
from dataclasses import replace

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.folder.catalogue import reference_to
from kibitz.table.base.auth import Forbidden, hashed
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.rooms import seats
from kibitz.table.rooms.rooms import Room
from kibitz.table.rooms.shelf import Box
from kibitz.table.storage.rows import Design, Seat, TableRow

NEW_RULES = "The game has been edited since the last one. This rematch has the new rules."
OLD_RULES = (
    "The game's folder no longer gives this setup, so this rematch has the last game's rules."
)


async def open_rematch(lobby: Lobby, room: Room, by_host: bool) -> None:
    row = room.row
    if row.result is None or row.kind == "record" or room.box is None:
        raise BadInput(room.trouble or "A rematch comes after the game.")
    if row.rematch is None:
        if lobby.settings.public_url and not by_host:
            raise Forbidden("Only the host opens tables here. Ask them for a rematch.")
        again, notice = await _draft(lobby, row, room.box)
        design = row.design and Design(row.design.options)
        is_hosts = by_host or row.owner == hashed(lobby.host_key)
        await lobby.open(replace(again, kind=row.kind, design=design), is_hosts, notice)
        await room.change(rematch=again.id)
    await room.show()


async def _draft(lobby: Lobby, row: TableRow, played: Box) -> tuple[TableRow, str | None]:
    """Under the rules as they are now, where an option that nobody chose follows its default."""
    sitting = [
        Seat(each.name, each.holder, None if each.holder else each.bot) for each in row.seats
    ]
    sitting = seats.renumbered(sitting[1:] + sitting[:1])
    chosen = played.changed_options(row.config)

    async def under(box: Box) -> TableRow:
        return await lobby.draft(box, row.reference, row.owner, sitting, row.config.edition, chosen)

    source = lobby.shelf.sources.get(row.game)
    if row.design or source is None or reference_to(source) != row.reference:
        return await under(played), None  # A design table takes up its folder by itself.
    with suppress(BadInput, Failure):
        again = await under(await lobby.shelf.latest(row.game))
        return again, None if again.fingerprint == row.fingerprint else NEW_RULES
    return await under(played), OLD_RULES
