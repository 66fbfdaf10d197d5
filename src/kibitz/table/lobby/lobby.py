"""All of a server's tables: opening, finding, entering and leaving them."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection

from kibitz.engine.base.errors import BadInput
from kibitz.table.base import limits
from kibitz.table.base.auth import Missing, Visitor
from kibitz.table.base.messages import Brief, History
from kibitz.table.base.settings import Settings
from kibitz.table.game_host.host import GameHost
from kibitz.table.game_host.link import Link
from kibitz.table.game_host.thinkers import Thinkers
from kibitz.table.lobby.watching import watching_folder
from kibitz.table.rooms import seats, showing
from kibitz.table.rooms.away import pass_time
from kibitz.table.rooms.chat import chat_line, latest_of
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.grants import Grants
from kibitz.table.rooms.pacing import Pacer
from kibitz.table.rooms.rooms import Room
from kibitz.table.rooms.shelf import Box, Shelf
from kibitz.table.storage import home, rows, schema
from kibitz.table.storage.database import Database, NotSaved
from kibitz.table.storage.deleting import drop_table
from kibitz.table.storage.rows import WAITING, Design, Seat, TableRow

EMPTY_ROOMS_KEPT = 50
FAULT = "This table hit a fault in Kibitz. The host's terminal has the details. Reload to go on."

log = logging.getLogger("kibitz")


class Lobby:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.host = Link()
        self.shelf = Shelf(settings.data, self.host, settings.folders)
        self.database = Database(settings.data)
        self.host_key = home.host_key(settings.data)
        self.thinkers, self.grants = Thinkers(), Grants()
        self.rooms: dict[str, Room] = {}
        self._doors: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._pacers: dict[str, asyncio.Task[None]] = {}

    def start_workers(self) -> None:
        """All of them, so that a table that is held up has a warm one to go to."""
        self.host.pool.size = self.settings.workers
        self.host.pool.fill()

    def close(self) -> None:
        while self._pacers:
            self._pacers.popitem()[1].cancel()
        self.host.pool.close()
        self.thinkers.close()
        self.shelf.close()
        self.database.close()

    def restricts(self, visitor: Visitor) -> bool:
        """On a public server, a guest has only what an invitation leads to."""
        return bool(self.settings.public_url) and not visitor.is_host

    async def draft(
        self,
        box: Box,
        reference: str,
        owner: str,
        sitting: list[Seat],
        edition: str | None,
        options: Mapping[str, object],
        seed: int | None = None,
    ) -> TableRow:
        """A table that is known to set up, not yet stored."""
        config = await self.host.ask(GameHost.configure, box.folder, len(sitting), edition, options)
        seed = self.settings.seeds() if seed is None else seed
        brief = Brief(new_table_id(), box.folder, config, seed)
        try:
            await self.host.work(GameHost.open, brief, History(None, []))
        finally:
            self.host.forget(brief)
        return TableRow(
            id=brief.table,
            game=box.lid.id,
            title=box.lid.name,
            reference=reference,
            copy=box.copy,
            fingerprint=box.lid.fingerprint,
            config=config,
            seed=seed,
            owner=owner,
            kind="design" if box.lid.cards else "game",  # A free table follows its sheet.
            design=Design({}) if box.lid.cards else None,
            status=WAITING,
            seats=seats.named(sitting),
            opened_at=self.settings.wall_clock(),
        )

    async def open(self, row: TableRow, by_host: bool, notice: str | None = None) -> None:
        def add(db: Connection) -> None:
            add_table(db, row, by_host)
            if notice:
                rows.add_row(db, schema.chat, row.id, **chat_line(notice))

        await self.database.run(add)

    async def row(self, table: str, even_deleted: bool = False) -> TableRow:
        if row := await self.database.run(lambda db: rows.find_table(db, table, even_deleted)):
            return row
        raise Missing("There is no such table. Check the link: the table may have been deleted.")

    async def enter(self, table: str, guest: Guest) -> Room:
        if table not in self.rooms:
            await self.row(table)
        async with self._doors[table]:
            if (room := self.rooms.get(table)) is None:
                row = await self.row(table)
                room = Room(row, self.database, self.settings, self.host, self.grants, showing.show)
            if table not in self.rooms or room.trouble:
                async with room.lock:
                    await room.wake(self.shelf)
                self.rooms[table] = room
            async with room.lock:
                with suppress(NotSaved):  # The table's pacer tries again, and says why.
                    await pass_time(room)
                if len(room.guests) >= limits.SOCKETS_A_TABLE:
                    raise BadInput(
                        f"{limits.SOCKETS_A_TABLE} pages have this table open, which is the most."
                    )
                room.guests.append(guest)
        if room.row.design and guest.visitor.is_host:  # A second `play` may have opened it.
            self.shelf.add(Path(room.row.reference))
        guest.send("chat", lines=latest_of(room.chat), fresh=True)
        if table not in self._pacers or self._pacers[table].done():
            self._pacers[table] = asyncio.create_task(self._pace(room))
        return room

    async def _pace(self, room: Room) -> None:
        try:
            with watching_folder(room, self.shelf):
                await Pacer(room, self.thinkers).run()
        except Exception:
            log.exception("The table %s stopped.", room.row.id)
            room.stopwatch.run(False)
            room.tell(FAULT)

    def leave(self, room: Room, guest: Guest) -> None:
        room.see_out(guest)
        showing.send(room)
        room.changed.set()
        done = {table for table, pacer in self._pacers.items() if pacer.done()}
        is_idle = [t for t, each in self.rooms.items() if not each.guests and t in done]
        for table in is_idle[:-EMPTY_ROOMS_KEPT]:
            if not (self._doors[table].locked() or self.rooms[table].lock.locked()):
                self.host.forget(self.rooms.pop(table).brief)
                del self._pacers[table], self._doors[table]

    async def delete(self, table: str, with_feedback: bool) -> None:
        async with self._doors[table]:
            room = self.rooms.get(table)
            async with room.lock if room else asyncio.Lock():
                await self.database.run(lambda db: drop_table(db, table, with_feedback))
                if room:
                    room.status = None
                    self.host.forget(room.brief)
                    for guest in self.rooms.pop(table).guests:
                        guest.send("closed", message="This table has been deleted.")
                        guest.dismiss()
                    if pacer := self._pacers.pop(table, None):
                        pacer.cancel()
        self._doors.pop(table, None)
        for earlier in [each for each in self.rooms.values() if each.row.rematch == table]:
            earlier.row = replace(earlier.row, rematch=None)
            showing.send(earlier)


def add_table(db: Connection, row: TableRow, by_host: bool) -> None:
    if rows.count_unfinished(db) >= limits.OPEN_TABLES:
        raise BadInput(
            f"{limits.OPEN_TABLES} tables are open, which is the most. "
            "The host can end or delete some in the lobby."
        )
    if not by_host and rows.count_unfinished(db, [row.owner]) >= limits.OPEN_TABLES_A_GUEST:
        raise BadInput(
            f"You have {limits.OPEN_TABLES_A_GUEST} tables open. End or delete one first."
        )
    rows.add_table(db, row)


def new_table_id() -> str:
    """It is the invitation, so it cannot be guessed."""
    return secrets.token_hex(8)
