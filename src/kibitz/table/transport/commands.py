"""What a page can ask of a table. Each command runs with the room's lock held."""

import asyncio
from typing import Literal

from pydantic import JsonValue
from sqlalchemy import Connection

from kibitz.engine.base.errors import BadInput
from kibitz.engine.decisions.questions import RACE, WINDOW
from kibitz.table.base import limits
from kibitz.table.base.auth import Forbidden
from kibitz.table.base.messages import STALE, Event, MoveRequest
from kibitz.table.game_host.host import GameHost
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.lobby.rematches import open_rematch
from kibitz.table.rooms import seats
from kibitz.table.rooms.away import pass_time
from kibitz.table.rooms.chat import require_room_in
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.rooms import Room
from kibitz.table.rooms.showing import look_from
from kibitz.table.storage import rows, schema
from kibitz.table.storage.rows import AGREED, INSISTED, PLAYING
from kibitz.table.transport.texts import Line, Message, Name, Word

LONGEST_EARLY_SECONDS = 15  # An answer that is early by less than this waits for its moment.
HAIR_SECONDS = 0.05


class Command(Message):
    """`id` is the page's own name for this click, and comes back in the reply."""

    id: Word

    async def prepare(self, room: Room) -> None:
        """Anything that must wait, and so cannot hold the lock."""

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        raise NotImplementedError


class SeatCommand(Command):
    seat: int

    def require_seat(self, room: Room, guest: Guest) -> None:
        if self.seat not in room.seats_of(guest):
            raise Forbidden("That is not your seat.")

    def require_playing(self, room: Room, guest: Guest) -> None:
        self.require_seat(room, guest)
        if room.row.seats[self.seat].bot:
            raise BadInput("A bot is playing for you. Take your seat back first.")


class Answer(SeatCommand):
    """Picking nothing names no key, so it must give the question's own as `asked`.

    So does a free answer, which is either `made` or left to a `stand_in`.
    """

    type: Literal["answer"]
    keys: list[Word]
    number: int | None = None
    asked: Word | None = None
    made: JsonValue = None
    stand_in: bool = False

    async def prepare(self, room: Room) -> None:
        if (game := room.status) and game.timing == RACE and self.seat in game.asked:
            early = room.stopwatch.seconds_until(game.asked[self.seat].earliest)
            if 0 < early <= LONGEST_EARLY_SECONDS:
                await asyncio.sleep(early)

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        self.require_seat(room, guest)
        if (self.seat, self.id) in room.clicks:
            return
        self.require_playing(room, guest)
        await pass_time(room)  # Or the move would be made in the past.
        game, time = room.live, None
        asked, keys = game.asked.get(self.seat), self.keys or [self.asked or ""]
        if not (asked and set(keys) <= set(asked.shown)) or (self.stand_in and not asked.is_free):
            raise BadInput(STALE)
        if game.timing == RACE:
            opens = asked.earliest
            if opens > game.now and room.stopwatch.seconds_until(opens) > HAIR_SECONDS:
                raise BadInput("Too early: the race is not open to you yet.")
            time = max(room.stopwatch.now, opens)
            if game.deadline is not None and time >= game.deadline:
                raise BadInput("Too late: time ran out.")
        move = MoveRequest(self.seat, self.keys, self.number, self.made, self.stand_in, time)
        event = await room.host.ask(GameHost.event_for, room.brief, move)
        name = room.row.seats[self.seat].name
        notice = f"A bot made a move for {name}." if self.stand_in else None
        await room.commit(event, self.id, self.stand_in, notice=notice)


class Undo(SeatCommand):
    type: Literal["undo"]

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        self.require_seat(room, guest)
        if (self.seat, self.id) in room.clicks:
            return
        self.require_playing(room, guest)
        _ = room.live  # It refuses unless the game is being played.
        if not room.can_undo(self.seat):
            raise BadInput(
                "That cannot be taken back: dice, a reveal or another player came after it."
            )
        await room.commit(Event("undo", self.seat), self.id)


class Hold(SeatCommand):
    """Keep a window open, or let it close early."""

    type: Literal["hold"]
    on: bool

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        self.require_playing(room, guest)
        if room.live.timing != WINDOW or self.seat not in room.live.invited:
            return
        if self.on and self.seat in room.live.asked:
            room.holding.add(self.seat)
        elif not self.on:
            room.holding -= set(room.seats_of(guest))
            room.going_on |= set(room.seats_of(guest))
        await room.show()


class Stop(Command):
    """The game stops when every person who plays agrees, or when the host insists."""

    type: Literal["stop"]
    on: bool = True
    insist: bool = False

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        _ = room.live  # It refuses unless the game is being played.
        mine = set(room.seats_of(guest))
        if not (room.is_run_by(guest) or (mine and not self.insist)):
            raise Forbidden("Only the players, or the host, can stop this game.")
        room.stopping = room.stopping | mine if self.on else set()
        if self.on and (self.insist or room.stopping >= room.people):
            await room.commit(Event("stop", parts=self._account(room, guest)))
        await room.show()

    def _account(self, room: Room, guest: Guest) -> list[str]:
        """How the game was stopped, and by whom."""
        sitting, mine = room.row.seats, room.seats_of(guest)
        if room.stopping and not self.insist:
            return [AGREED, *(sitting[at].name for at in sorted(room.stopping))]
        if len(mine) == 1:
            return [INSISTED, sitting[mine[0]].name]
        return [INSISTED, "The host" if guest.visitor.is_host else "Whoever opened the table"]


class Sit(Command):
    """Look from another of one's own seats, or with none from behind the cover."""

    type: Literal["sit"]
    seat: int | None

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        if self.seat is not None and self.seat not in room.seats_of(guest):
            raise Forbidden("That is not your seat.")
        look_from(guest, self.seat)
        await room.show()


class Join(Command):
    type: Literal["join"]
    name: Name

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        if not self.name:
            raise BadInput("Type a name first.")
        await seats.join(room, guest, self.name)


class Reseat(Command):
    type: Literal["reseat"]
    seat: int
    to: Literal["bot", "back", "open"]
    bot: Word | None = None

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        await seats.reseat(room, guest, self.seat, self.to, self.bot)


class Start(Command):
    type: Literal["start"]

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        if not room.is_run_by(guest):
            raise Forbidden("Only the host can start before everyone is here.")
        await seats.start(room)
        await room.show(with_stills=True)


class Rematch(Command):
    type: Literal["rematch"]

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        if not (room.seats_of(guest) or room.is_run_by(guest)):
            raise Forbidden("Only those who played can ask for a rematch.")
        await open_rematch(lobby, room, guest.visitor.is_host)


class Chat(Command):
    type: Literal["chat"]
    text: Line
    name: Name = ""

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        require_room_in(room.chat)
        mine = room.seats_of(guest)
        if guest.seat is not None and room.row.status == PLAYING:
            mine = [guest.seat]  # Otherwise anyone at a shared screen may be holding it.
        name = " or ".join(room.row.seats[at].name for at in mine) or self.name or "Someone"
        if self.text:
            await room.say(self.text, name, mine[0] if len(mine) == 1 else None)


class Flag(SeatCommand):
    """Mark this moment. With a `note`, describe the moment that was last marked."""

    type: Literal["flag"]
    note: Line | None = None

    async def run(self, lobby: Lobby, room: Room, guest: Guest) -> None:
        self.require_seat(room, guest)
        if room.status is None:
            raise BadInput("There is no game here to flag a moment of.")
        game, table, seat = room.status, room.row.id, room.row.seats[self.seat]
        moment = {
            "name": seat.name,
            "sitter": seat.sitter,
            "step": game.decisions,
            "turn": game.turns,
        }

        def add(db: Connection) -> None:
            if self.note is not None:
                return rows.note_latest_moment(db, table, self.seat, seat.sitter, self.note)
            if len(rows.rows_of(db, schema.moments, table)) >= limits.MOMENTS:
                raise BadInput(f"This game has {limits.MOMENTS} flags, which is the most.")
            rows.add_row(db, schema.moments, table, seat=self.seat, note="", **moment)

        await room.database.run(add)


TableCommand = Answer | Undo | Hold | Stop | Sit | Join | Reseat | Start | Rematch | Chat | Flag
