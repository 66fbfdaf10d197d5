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
from kibitz.table.base.messages import (
    HALTED,
    Brief,
    Event,
    History,
    LogPoint,
    Status,
    View,
    Viewpoint,
)
from kibitz.table.base.settings import Settings
from kibitz.table.base.stopwatch import Stopwatch
from kibitz.table.base.workers import Halted
from kibitz.table.game_host.host import GameHost, StaleCheckpoint
from kibitz.table.game_host.link import Link
from kibitz.table.rooms.chat import ChatLine, chat_line
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.grants import Grants
from kibitz.table.rooms.histories import latest_history, seal_of, whole_history
from kibitz.table.rooms.results import write_up
from kibitz.table.rooms.shelf import Box, Shelf
from kibitz.table.rooms.sitters import rewound
from kibitz.table.storage import rows, schema
from kibitz.table.storage.copies import place_of_copy
from kibitz.table.storage.database import Database, NotSaved
from kibitz.table.storage.rows import (
    AT_THE_LIMIT,
    FINISHED,
    PLAYING,
    WAITING,
    Design,
    Halt,
    TableRow,
)

EVENTS_A_CHECKPOINT = 500
EVENTS_WORTH_A_WARNING = 10_000
BROKEN_COPY = (
    "This table's copy of the game no longer runs. Its moves are kept: the host can "
    "restore the data folder's `games` from a backup."
)
CANNOT_GO_ON = "This table cannot go on. Its moves are kept."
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
        grants: Grants,
        send: Callable[["Room", bool], Awaitable[None]],
    ) -> None:
        self.row, self.database, self.settings, self._send = row, database, settings, send
        self.lock = asyncio.Lock()
        self.changed = asyncio.Event()
        self.stopwatch = Stopwatch(settings.seconds, settings.pace)
        self.host, self.grants = host, grants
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
        self._woke_at, self._left_at = settings.seconds(), dict[str, float]()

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

    @property
    def is_free(self) -> bool:
        """Whether it is a free table, where nobody has to wait for anybody."""
        return self.box is not None and bool(self.box.lid.cards)

    @property
    def people(self) -> set[int]:
        """The seats that a person is playing, with no bot standing in."""
        return {at for at, seat in enumerate(self.row.seats) if seat.holder and not seat.bot}

    def seats_of(self, guest: Guest) -> list[int]:
        return [
            at for at, seat in enumerate(self.row.seats) if seat.holder in guest.visitor.holders
        ]

    def is_present(self, seat: int) -> bool:
        return any(self.row.seats[seat].holder in guest.visitor.holders for guest in self.guests)

    def see_out(self, guest: Guest) -> None:
        self.guests.remove(guest)
        for seat in self.seats_of(guest):
            self._left_at[self.row.seats[seat].holder or ""] = self.settings.seconds()

    def guards_hand(self, seat: int, guest: Guest) -> bool:
        """On a public server, nobody else may look while its player is here or is coming back.

        A room that has just woken cannot know who was here before a restart.
        """
        holder = self.row.seats[seat].holder
        if not (self.settings.public_url and holder) or holder in guest.visitor.holders:
            return False
        away = self.settings.seconds() - self._left_at.get(holder, self._woke_at)
        return self.is_present(seat) or away < limits.AWAY_SECONDS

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
        except Halted as error:
            if self.row.status != FINISHED:
                self.trouble = f"{CANNOT_GO_ON} {error}"
        except (BadInput, Failure):
            if self.row.status != FINISHED:
                differs = self.box and self.box.lid.fingerprint != self.row.fingerprint
                self.trouble = READ_DIFFERENTLY if differs else BROKEN_COPY

    async def catch_up(self) -> None:
        try:
            status = await self._open(self.row.halt)
        except Halted as error:
            if self.row.halt or not self.history.events:
                raise
            # The server was stopped while the latest event ran, before it could store why.
            status = await self._open(Halt(self.moves - 1, error.cause, *error.place))
            await self._keep_halt(error, self.moves - 1)
        await self.take_up(status)
        if len(self.history.events) >= EVENTS_A_CHECKPOINT:
            await self._keep_checkpoint()

    async def _open(self, halt: Halt | None) -> Status:
        runs = self.history.between(-1, halt.events if halt else self.moves)
        try:
            status, count = await self.host.work(GameHost.open, self.brief, runs)
        except StaleCheckpoint:
            count = -1
        if count < len(runs.events):
            if not runs.checkpoint:
                raise BadInput(BROKEN_COPY)
            self.history = await whole_history(self.database, self.row.id)
            return await self._open(halt)
        return await self._ended_by(halt) if halt and not status.is_over else status

    async def _keep_halt(self, error: Halted, events: int, in_look: bool = False) -> Halt:
        halt = Halt(events, error.cause, *error.place, in_look)
        self.row = replace(self.row, halt=halt)
        with suppress(NotSaved):  # It is then found again when the table reopens.
            await self.change(halt=halt)
        return halt

    async def _ended_by(self, halt: Halt) -> Status:
        stop = Event("stop", parts=[HALTED, halt.cause, halt.file, halt.line])
        return await self.host.ask(GameHost.apply, self.brief, stop)

    async def halt(self, error: Halted, in_look: bool) -> None:
        """End the game with its cause. Unless the look was at fault, the latest event was."""
        events = self.row.halt.events if self.row.halt else self.moves - (not in_look)
        halt = await self._keep_halt(error, events, in_look)
        if self.status and not self.status.is_over:
            try:
                await self.take_up(await self._ended_by(halt))
            except Halted as again:
                self._give_up(again)

    def _give_up(self, error: Halted) -> None:
        self.status, self.trouble = None, f"{CANNOT_GO_ON} {error}"

    async def _keep_checkpoint(self) -> None:
        """If there can be none, or it is not saved, the table only takes longer to reopen."""
        if self.row.design or self.status is None or self.status.is_over:
            return
        with suppress(Halted, NotSaved):
            if made := await self.host.ask(GameHost.checkpoint, self.brief, self.moves):
                (checkpoint, self.status), self.views = made, {}
                for guest in self.guests:
                    guest.lines = None  # The log has lost its beginning.
                seal = seal_of(checkpoint, self.row, self.history.events[-1])
                values = {**checkpoint._asdict(), "seal": seal}
                self.history = History(checkpoint, [])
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
        try:
            after = await self.host.ask(GameHost.apply, self.brief, event)
        except Halted as error:
            await self.halt(error, in_look=False)
            return await self.show()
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
        if self.moves % EVENTS_A_CHECKPOINT == 0:
            await self._keep_checkpoint()
        await self.show(with_stills=True)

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
        try:
            ended = await write_up(self.database, self.host, self.row, self.brief)
        except Halted as error:
            return self._give_up(error)
        await self.database.run(
            lambda db: rows.change_table(db, self.row.id, status=FINISHED, **ended)
        )
        self.row = replace(self.row, status=FINISHED, result=ended["result"])
