"""A table in use. Every change is stored first, then made, then shown."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from kibitz.engine.base.errors import BadInput, Failure, Looping
from kibitz.engine.decisions.questions import RACE, SEALED, WINDOW
from kibitz.engine.rules.setups import Setup, configure
from kibitz.engine.state.log import Line
from kibitz.table.base import limits
from kibitz.table.base.settings import Settings
from kibitz.table.base.stopwatch import ServerTime, Stopwatch
from kibitz.table.game_host.answers import STALE
from kibitz.table.game_host.checkpoints import checkpoint_of
from kibitz.table.game_host.live_game import Event, LiveGame
from kibitz.table.game_host.shelf import Box, Shelf
from kibitz.table.game_host.thinkers import Brief
from kibitz.table.rooms.chat import ChatLine, chat_line
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.histories import History, latest_history, whole_history
from kibitz.table.rooms.results import write_up
from kibitz.table.rooms.sitters import rewound
from kibitz.table.storage import rows, schema
from kibitz.table.storage.copies import place_of_copy
from kibitz.table.storage.database import Database, NotSaved
from kibitz.table.storage.rows import AT_THE_LIMIT, FINISHED, PLAYING, WAITING, Design, TableRow

EVENTS_AT_A_TIME = 10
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
    options = tuple(row.options.items())
    return Brief(
        row.id, folder, len(row.seats), row.edition, options, row.max_turns, row.seed, row.revision
    )


def setup_of(row: TableRow, box: Box) -> Setup:
    return configure(box.folder.rules, len(row.seats), row.edition, row.options, row.max_turns)


class Room:
    """Hold `lock` from checking a change until it is made. `show` is called after each one.

    A design table may have `held` events after the ones that count, and a `refusal` of the rules
    that were last saved. It has no checkpoints, since each edit replays its whole history.
    """

    def __init__(
        self,
        row: TableRow,
        database: Database,
        settings: Settings,
        server_time: ServerTime,
        show: Callable[["Room", bool], None],
    ) -> None:
        self.row, self.database, self.settings, self._show = row, database, settings, show
        self.lock = asyncio.Lock()
        self.changed = asyncio.Event()
        self.stopwatch = Stopwatch(server_time, settings.pace)
        self.running_rules = server_time.running_rules
        self.guests: list[Guest] = []
        self.box: Box | None = None
        self.play: LiveGame | None = None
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
    def log(self) -> list[Line]:
        return (self.play and self.play.match.log) or []

    @property
    def live(self) -> LiveGame:
        if self.row.status != PLAYING or self.play is None or self.play.match.outcome:
            raise BadInput(self.trouble or "This game is not being played now.")
        return self.play

    @property
    def is_paused(self) -> bool:
        return self.row.design is not None and self.row.design.kept is not None

    @property
    def awaits_mending(self) -> bool:
        """A fault in the rules does not finish a design table."""
        is_open = self.row.design is not None and self.row.status == PLAYING
        return is_open and self.play is not None and self.play.fault is not None

    def seats_of(self, guest: Guest) -> list[int]:
        return [
            at for at, seat in enumerate(self.row.seats) if seat.holder in guest.visitor.holders
        ]

    def is_present(self, seat: int) -> bool:
        return any(self.row.seats[seat].holder in guest.visitor.holders for guest in self.guests)

    def can_undo(self, seat: int) -> bool:
        """An undo never reaches back to before a seat was freed: that move may be another's."""
        if self.play is None or not self.play.can_undo(seat):
            return False
        if not (freed := [each.events for seat in self.row.seats for each in seat.former]):
            return True
        kinds = [event.kind for event in self.history.between(max(freed), self.moves).events]
        return kinds.count("answer") > kinds.count("undo")

    def is_run_by(self, guest: Guest) -> bool:
        return guest.visitor.is_host or self.row.owner in guest.visitor.holders

    def show(self, with_stills: bool = False) -> None:
        self._show(self, with_stills)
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
            self.box = shelf.box(self.row.copy, self.row.game)
            has_crashed = self.row.result and self.row.result.get("fault")
            if self.row.status != WAITING and self.row.kind != "record" and not has_crashed:
                await self.catch_up(self.box)
                self.stopwatch.set(max(self.row.clock, self.stopwatch.now))
        except (BadInput, Failure):
            if self.row.status != FINISHED:
                differs = self.box and self.box.folder.fingerprint != self.row.fingerprint
                self.trouble = READ_DIFFERENTLY if differs else BROKEN_COPY

    async def follow(
        self, setup: Setup, events: Sequence[Event], revision: int
    ) -> tuple[LiveGame, int]:
        """A game after as many of the events as fit, and how many did."""
        with self.running_rules():
            play = LiveGame(setup, self.row.seed, revision)
        return play, await self._apply(play, events)

    async def _apply(self, play: LiveGame, events: Sequence[Event]) -> int:
        for number, event in enumerate(events):
            if not play.fits(event):
                return number
            with self.running_rules():
                play.apply(event)
            if (number + 1) % EVENTS_AT_A_TIME == 0:
                await asyncio.sleep(0)
        return len(events)

    async def catch_up(self, box: Box) -> None:
        setup = setup_of(self.row, box)
        if (play := await self._resume(box, setup)) is None:
            if self.history.checkpoint:
                self.history = await whole_history(self.database, self.row.id)
            play, count = await self.follow(setup, self.history.events, self.row.revision)
            if count < self.moves:
                raise BadInput(BROKEN_COPY)
        await self.take_up(play)
        if len(self.history.events) >= EVENTS_A_CHECKPOINT:
            await self._keep_checkpoint()

    async def _resume(self, box: Box, setup: Setup) -> LiveGame | None:
        checkpoint, events = self.history
        if checkpoint:
            with suppress(Exception, Looping):
                with self.running_rules():
                    play = checkpoint.open(box.folder, setup, self.row.seed)
                if await self._apply(play, events) == len(events):
                    return play
        return None

    async def _keep_checkpoint(self) -> None:
        """If there can be none, or it is not saved, the table only takes longer to reopen."""
        if self.row.design or not (self.play and self.box) or self.play.match.outcome:
            return
        with self.running_rules():
            checkpoint = checkpoint_of(self.play, self.moves, self.box.folder)
        if checkpoint:
            values = {
                **checkpoint._asdict(),
                "seal": checkpoint.seal(self.row, self.history.events[-1]),
            }
            self.history = History(checkpoint, [])
            with suppress(NotSaved):
                await self.database.run(
                    lambda db: rows.add_row(db, schema.checkpoints, self.row.id, **values)
                )

    async def take_up(self, play: LiveGame) -> None:
        self.play = play
        self.holding, self.going_on = set(), set()
        self._reset_clock(play)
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
        seats = [rewound(seat, self.moves, self.log) for seat in self.row.seats]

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
        """An absence is stored together with the time that it reaches, so that it counts once."""
        play, table, now = self.live, self.row.id, self.settings.wall_clock()
        if not play.fits(event):
            raise BadInput(STALE)
        await self.play_on()
        if by_bot and play.lets_time_pass(event):
            time_given_to = now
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
        timing, decisions = play.timing, play.match.decisions
        with self.running_rules():
            play.apply(event)
        is_seamless = timing == play.timing == RACE and event.time == play.match.clock.now
        is_partial = timing == SEALED and decisions == play.match.decisions
        if play.stills or not (is_seamless or is_partial):
            self._reset_clock(play)
        self.going_on.clear()
        if event.kind == "pass" or play.timing != WINDOW:
            self.holding.clear()
        with suppress(NotSaved):  # The answer itself is stored. The table's pacer tries again.
            await self.file_result()
        self.show(with_stills=True)
        if self.moves % EVENTS_A_CHECKPOINT == 0:
            await self._keep_checkpoint()

    def _reset_clock(self, play: LiveGame) -> None:
        """The game's time stands still while people are shown what led up to the question."""
        self.stopwatch.set(play.match.clock.now - sum(still.milliseconds for still in play.stills))

    async def say(self, text: str, name: str | None = None, seat: int | None = None) -> None:
        """With no name, it is the table that speaks."""
        await self._store(lambda _: None, chat_line(text, name, seat))

    async def file_result(self) -> None:
        play = self.play
        if not (play and self.box and play.match.outcome and self.row.status == PLAYING):
            return
        if self.awaits_mending:
            return
        if self.moves >= EVENTS_WORTH_A_WARNING:
            self.tell("The game is over. It was a long one, so its record takes a moment to write.")
        ended = await write_up(self.database, self.row, self.box.folder, play)
        await self.database.run(
            lambda db: rows.change_table(db, self.row.id, status=FINISHED, **ended)
        )
        self.row = replace(self.row, status=FINISHED, result=ended["result"])
