"""Who sits where: joining, stand-ins, and starting the game."""

import re
from dataclasses import replace

from kibitz.engine.base.chance import derive_seed, shuffle, stream
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.table.base import limits
from kibitz.table.base.auth import Forbidden
from kibitz.table.rooms.chat import notices_in
from kibitz.table.rooms.connections import Guest
from kibitz.table.rooms.rooms import Room
from kibitz.table.rooms.shelf import Box
from kibitz.table.rooms.sitters import vacated
from kibitz.table.storage.rows import FINISHED, PLAYING, WAITING, Seat

BOT_NAMES = ("Ada", "Bolt", "Cog", "Dot", "Echo", "Fizz", "Gizmo", "Hex", "Ion", "Jet")


def checked_bot(name: str, box: Box) -> str:
    """A page may name a bot and its speed, but not how hard it is to think."""
    if (plain := name.partition("@")[0]) not in (offered := box.lid.listing["bots"]):
        raise unknown("bot", plain, offered)
    return box.bot(name).name


def named(seats: list[Seat]) -> list[Seat]:
    """Give each bot a name, and tell apart people who share one."""
    result: list[Seat] = []
    for at, seat in enumerate(seats):
        name = seat.name or (BOT_NAMES[at % len(BOT_NAMES)] if seat.bot else "")
        if seat.holder and not name:
            name = f"Player {at + 1}"
        if name and any(name == other.name for other in result):
            name = f"{name} {at + 1}"
        result.append(replace(seat, name=name))
    return result


def renumbered(seats: list[Seat]) -> list[Seat]:
    """After a change of places, whoever gave no name is called by their new seat."""
    return [
        replace(seat, name=f"Player {at + 1}") if re.fullmatch(r"Player \d+", seat.name) else seat
        for at, seat in enumerate(seats)
    ]


async def _put(room: Room, at: int, seat: Seat, news: str) -> None:
    """Of two who share a name, it is the newcomer who gets a number."""
    before, after = room.row.seats[:at], room.row.seats[at + 1 :]
    if seat.name and any(seat.name == other.name for other in after):
        seat = replace(seat, name=f"{seat.name} {at + 1}")
    is_playing = room.row.status == PLAYING
    await room.change(news if is_playing else None, seats=named([*before, seat, *after]))
    if seat.is_open:
        room.stopping.discard(at)  # Whoever comes next has not agreed to stop.
    if room.people <= room.stopping:
        room.stopping.clear()  # Nobody is left to ask. Whoever proposed it can now just stop.
    if is_playing:
        await room.show()
    else:
        await start_if_ready(room)


async def join(room: Room, guest: Guest, name: str) -> None:
    """Sent again after a dropped link, it takes no second seat."""
    if any(room.row.seats[at].name in (name, f"{name} {at + 1}") for at in room.seats_of(guest)):
        return
    free = [at for at, seat in enumerate(room.row.seats) if seat.is_open]
    if not free or room.row.status == FINISHED:
        raise BadInput("Every seat is taken. You can watch, or ask the host to free one.")
    seat = replace(room.row.seats[free[0]], name=name, holder=guest.visitor.holder)
    await _put(room, free[0], seat, f"{name} takes seat {free[0] + 1}.")


async def reseat(room: Room, guest: Guest, at: int, to: str, bot: str | None) -> None:
    """Give a seat to a "bot", "back" to its person, or leave it "open" for anyone with the link."""
    if not 0 <= at < len(room.row.seats) or room.row.status == FINISHED or room.box is None:
        raise BadInput("That seat cannot be changed now.")
    seat = room.row.seats[at]
    if not (room.is_run_by(guest) or at in room.seats_of(guest)):
        raise Forbidden("Only the host can change another player's seat.")
    if notices_in(room.chat) >= limits.NOTICES and not guest.visitor.is_host:
        raise BadInput(
            f"This table has had {limits.NOTICES:,} notices. Only the host can change a seat now."
        )
    if to == "bot":
        bot = checked_bot(bot, room.box) if bot else seat.last_bot or room.box.lid.usual_bot
        changed, news = replace(seat, bot=bot), f"A bot plays for {seat.name or f'seat {at + 1}'}."
    elif to == "back":
        if not seat.holder:
            raise BadInput("Nobody has sat there. Open the seat, and someone can take it.")
        changed, news = replace(seat, bot=None), f"{seat.name} has their seat back."
    else:
        if room.row.status == PLAYING and room.guards_hand(at, guest):
            raise Forbidden(
                f"{seat.name}'s seat cannot be freed until they have been away for "
                f"{limits.AWAY_SECONDS} seconds. A bot can play for them meanwhile."
            )
        changed = vacated(seat, room.moves, room.log_end) if room.row.status == PLAYING else Seat()
        changed = replace(changed, last_bot=seat.bot or seat.last_bot)
        news = f"Seat {at + 1} is open to anyone with the link."
    await _put(room, at, changed, news)


async def start_if_ready(room: Room) -> None:
    seats = enumerate(room.row.seats)
    is_ready = room.is_free or all(seat.bot or room.is_present(at) for at, seat in seats)
    if room.row.status == WAITING and is_ready:
        await start(room)
    await room.show(with_stills=not room.moves and not room.stopwatch.running)


async def start(room: Room) -> None:
    """Bots fill the seats that are still open. At a free table, latecomers take them."""
    if room.row.status != WAITING or room.box is None:
        raise BadInput(room.trouble or "This game has already begun.")
    lid = room.box.lid
    stand_in = None if room.is_free else lid.usual_bot
    seats = named([replace(s, bot=stand_in) if s.is_open else s for s in room.row.seats])
    if lid.shuffles_seats:
        shuffle(seats, stream(derive_seed(room.row.seed, "seats"), 0))
        seats = renumbered(seats)
    await room.change(status=PLAYING, seats=seats, time_given_to=room.settings.wall_clock())
    await room.catch_up()
