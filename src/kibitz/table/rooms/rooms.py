"""A table in use. Every change is stored first, then made, then shown."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.decisions.questions import RACE, SEALED, WINDOW
from kibitz.table.base import limits
from kibitz.table.base.messages import Brief, Event, History, LogPoint, Status, View, Viewpoint
from kibitz.table.base.settings import Settings
from kibitz.table.base.stopwatch import ServerTime, Stopwatch
from kibitz.table.game_host.host import GameHost, StaleCheckpoint
from kibitz.table.game_host.link import Link
from kibitz.table.rooms.chat import ChatLine, chat_line
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.histories import latest_history, seal_of, whole_history
from kibitz.table.rooms.results import write_up
from kibitz.table.rooms.shelf import Box, Shelf
from kibitz.table.rooms.sitters import rewound
from kibitz.table.storage import rows, schema
from kibitz.table.storage.copies import place_of_copy
from kibitz.table.storage.database import Database, NotSaved
from kibitz.table.storage.rows import AT_THE_LIMIT, FINISHED, PLAYING, WAITING, Design, TableRow

EVENTS_A_CHECKPOINT = 500
EVENTS_WORTH_A_WARNING = 10_000
BROKEN_COPY = (
    "This table's copy of the game no longer runs. Its moves are kept: the host can "
    "restore the data folder's `games` from a backup."
)
READ_DIFFERENTLY = (
    "This version of Kibitz reads this game's cards differently, so the table cannot go on. Its "
    "moves are kept. The changelog says what changed, and how to finish the game."
)


def brief_of(row: TableRow, settings: Settings) -> Brief:
    folder = str(place_of_copy(settings.data, row.copy, row.game))
    return Brief(row.id, folder, row.config, row.seed, row.revision)


class Room:
    """Hold `lock` from checking a change until it is made. `show` is called after each one.

    The game itself is the host's. The room has its `status`, and the `views` asked for so far.

    A design table may have `held` events after the ones that count, and a `refusal` of the rules
    that were last saved. It has no checkpoints, since each edit replays its whole history.
    """

    def __init__(
        self,
        row: TableRow,
        database: Database,
        settings: Settings,
        host: Link,
        server_time: ServerTime,
        send: Callable[["Room", bool], Awaitable[None]],
    ) -> None:
        self.row, self.database, self.settings, self._send = row, database, settings, send
        self.lock = asyncio.Lock()
        self.changed = asyncio.Event()
        self.stopwatch = Stopwatch(server_time, settings.pace)
        self.host = host
        self.guests: list[Guest] = []
        self.box: Box | None = None
        self.status: Status | None = None
        self.views: dict[Viewpoint, View] = {}
        self.trouble: str | None = None
        self.history = History(None, [])
        self.absences_in_a_row = 0
        self.held: list[Event] = []
        self.refusal: dict[str, Any] | None = None
        self.clicks: set[tuple[int | None, str | None]] = set()
        self.chat: list[ChatLine] = []
        self.holding: set[int] = set()
        self.going_on: set[int] = set()
        self.stopping: set[int] = set()

    @property
    def brief(self) -> Brief:
        return brief_of(self.row, self.settings)

    @property
    def moves(self) -> int:
        return self.history.length

    @property
    def log_end(self) -> LogPoint:
        return self.status.log_end if self.status else (0, 0)

    @property
    def live(self) -> Status:
        if self.row.status != PLAYING or self.status is None or self.status.is_over:
            raise BadInput(self.trouble or "This game is not being played now.")
        return self.status

    @property
    def is_paused(self) -> bool:
        return self.row.design is not None and self.row.design.kept is not None

    @property
    def awaits_mending(self) -> bool:
        """A fault in the rules does not finish a design table."""
        is_open = self.row.design is not None and self.row.status == PLAYING
        return is_open and self.status is not None and self.status.fault is not None

    def seats_of(self, guest: Guest) -> list[int]:
        return [
            at for at, seat in enumerate(self.row.seats) if seat.holder in guest.visitor.holders
        ]

    def is_present(self, seat: int) -> bool:
        return any(self.row.seats[seat].holder in guest.visitor.holders for guest in self.guests)

    def can_undo(self, seat: int) -> bool:
        """An undo never reaches back to before a seat was freed: that move may be another's."""
        if self.status is None or seat not in self.status.undoers:
            return False
        if not (freed := [each.events for seat in self.row.seats for each in seat.former]):
            return True
        since = self.history.between(max(freed), self.moves).events
        kinds = [event.kind for event in since if event.seat == seat]
        return kinds.count("answer") > kinds.count("undo")

    def is_run_by(self, guest: Guest) -> bool:
        return guest.visitor.is_host or self.row.owner in guest.visitor.holders

    async def show(self, with_stills: bool = False) -> None:
        await self._send(self, with_stills)
        self.changed.set()

    def tell(self, message: str) -> None:
        for guest in self.guests:
            guest.send("notice", message=message)

    async def wake(self, shelf: Shelf) -> None:
        """Catch up with what is stored. If the rules will not run, the rest still opens."""
        table, history = self.row.id, await latest_history(self.database, self.row)
        kept = history.events[: self.row.design.kept if self.row.design else None]
        self.history, self.held = History(history.checkpoint, kept), history.events[len(kept) :]
        self.clicks, self.chat = await self.database.run(
            lambda db: (
                rows.clicks_from(db, table, history.start - EVENTS_A_CHECKPOINT),
                rows.rows_of(db, schema.chat, table),
            )
        )
        self.trouble = None
        try:
            self.box = await shelf.box(self.row.copy, self.row.game)
            has_crashed = self.row.result and self.row.result.get("fault")
            if self.row.status != WAITING and self.row.kind != "record" and not has_crashed:
                await self.catch_up()
                self.stopwatch.set(max(self.row.clock, self.stopwatch.now))
        except (BadInput, Failure):
            if self.row.status != FINISHED:
                differs = self.box and self.box.lid.fingerprint != self.row.fingerprint
                self.trouble = READ_DIFFERENTLY if differs else BROKEN_COPY

    async def catch_up(self) -> None:
        count = -1
        if self.history.checkpoint:
            with suppress(StaleCheckpoint):
                status, count = await self.host.work(GameHost.open, self.brief, self.history)
            if count < len(self.history.events):
                self.history, count = await whole_history(self.database, self.row.id), -1
        if count < 0:
            status, count = await self.host.work(GameHost.open, self.brief, self.history)
        if count < len(self.history.events):
            raise BadInput(BROKEN_COPY)
        await self.take_up(status)
        if len(self.history.events) >= EVENTS_A_CHECKPOINT:
            await self._keep_checkpoint()

    async def _keep_checkpoint(self) -> None:
        """If there can be none, or it is not saved, the table only takes longer to reopen."""
        if self.row.design or self.status is None or self.status.is_over:
            return
        checkpoint = await self.host.ask(GameHost.checkpoint, self.brief, self.moves)
        if checkpoint:
            values = {
                **checkpoint._asdict(),
                "seal": seal_of(checkpoint, self.row, self.history.events[-1]),
            }
            self.history = History(checkpoint, [])
            with suppress(NotSaved):
                await self.database.run(
                    lambda db: rows.add_row(db, schema.checkpoints, self.row.id, **values)
                )

    async def take_up(self, status: Status) -> None:
        self.status, self.views = status, {}
        self.holding, self.going_on = set(), set()
        self._reset_clock(status)
        with suppress(NotSaved):
            await self.file_result()

    async def _store(self, work: Callable[[Connection], object], line: ChatLine | None) -> None:
        """A change and the line of chat that tells of it are saved together, or not at all."""

        def both(db: Connection) -> None:
            work(db)
            if line:
                rows.add_row(db, schema.chat, self.row.id, **line)

        await self.database.run(both)
        if line:
            self.chat.append(line)
            for guest in self.guests:
                guest.send("chat", lines=[line])

    async def change(self, notice: str | None = None, **values: Any) -> None:
        line = chat_line(notice) if notice else None
        await self._store(lambda db: rows.change_table(db, self.row.id, **values), line)
        self.row = replace(self.row, **values)

    async def play_on(self) -> None:
        """End a design table's pause, and drop the events that it held."""
        if not (self.is_paused and self.row.design):
            return
        design = Design(self.row.design.options, self.row.revision)
        seats = [rewound(seat, self.moves, self.log_end) for seat in self.row.seats]

        def drop(db: Connection) -> None:
            rows.drop_events(db, self.row.id, self.moves)
            rows.change_table(db, self.row.id, design=design, seats=seats)

        await self.database.run(drop)
        self.row, self.held = replace(self.row, design=design, seats=seats), []

    async def commit(
        self,
        event: Event,
        click: str | None = None,
        by_bot: bool = False,
        time_given_to: float | None = None,
        notice: str | None = None,
    ) -> None:
        """The event must fit. An absence is stored with the time it reaches, so it counts once."""
        before, table, now = self.live, self.row.id, self.settings.wall_clock()
        await self.play_on()
        if self.moves >= limits.EVENTS_A_TABLE:
            event, notice = Event("stop", parts=[AT_THE_LIMIT]), None
        values = {**event._asdict(), "number": self.moves, "click": click, "by_bot": by_bot}

        def store(db: Connection) -> None:
            rows.add_row(db, schema.events, table, at=now, **values)
            if time_given_to is not None:
                rows.change_table(db, table, time_given_to=time_given_to)

        await self._store(store, chat_line(notice) if notice else None)
        if time_given_to is not None:
            self.row = replace(self.row, time_given_to=time_given_to)
        self.history.events.append(event)
        self.clicks.add((event.seat, click))
        after = await self.host.ask(GameHost.apply, self.brief, event)
        self.status, self.views = after, {}
        is_seamless = before.timing == after.timing == RACE and event.time == after.now
        is_partial = before.timing == SEALED and before.decisions == after.decisions
        if after.stills_ms or not (is_seamless or is_partial):
            self._reset_clock(after)
        self.going_on.clear()
        if event.kind == "pass" or after.timing != WINDOW:
            self.holding.clear()
        with suppress(NotSaved):  # The answer itself is stored. The table's pacer tries again.
            await self.file_result()
        await self.show(with_stills=True)
        if self.moves % EVENTS_A_CHECKPOINT == 0:
            await self._keep_checkpoint()

    def _reset_clock(self, status: Status) -> None:
        """The game's time stands still while people are shown what led up to the question."""
        self.stopwatch.set(status.now - status.stills_ms)

    async def say(self, text: str, name: str | None = None, seat: int | None = None) -> None:
        """With no name, it is the table that speaks."""
        await self._store(lambda _: None, chat_line(text, name, seat))

    async def file_result(self) -> None:
        if not (self.status and self.status.is_over and self.row.status == PLAYING):
            return
        if self.awaits_mending:
            return
        if self.moves >= EVENTS_WORTH_A_WARNING:
            self.tell("The game is over. It was a long one, so its record takes a moment to write.")
        ended = await write_up(self.database, self.host, self.row, self.brief)
        await self.database.run(
            lambda db: rows.change_table(db, self.row.id, status=FINISHED, **ended)
        )
        self.row = replace(self.row, status=FINISHED, result=ended["result"])
