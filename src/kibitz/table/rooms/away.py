"""Giving real time to a game that goes on while closed."""

from kibitz.table.game_host.host import GameHost
from kibitz.table.rooms.rooms import Room
from kibitz.table.storage.rows import PLAYING

SHORTEST_SECONDS = 60
# A page that is left open for months must not use up its table's moves.
UNTOUCHED_AFTER, UNTOUCHED_SECONDS = 120, 15 * 60


def waiting_for_time(room: Room) -> int | None:
    """The seat of a person whose question real time can answer."""
    if room.row.status != PLAYING or room.status is None or room.is_paused:
        return None
    waiting = (seat for seat, asked in room.status.asked.items() if asked.lets_time_pass)
    return next((seat for seat in waiting if not room.row.seats[seat].bot), None)


async def pass_time(room: Room, unprompted: bool = False) -> bool:
    """Give all that is owed as one answer, if it is enough. Hold the room's lock."""
    if (seat := waiting_for_time(room)) is None:
        return False
    now, given_to = room.settings.wall_clock(), room.row.time_given_to
    if not unprompted:
        room.absences_in_a_row = 0
    if given_to is None or now < given_to:  # The clock has been set back.
        await room.change(time_given_to=now)
        return False
    is_untouched = room.absences_in_a_row >= UNTOUCHED_AFTER
    if (seconds := int(now - given_to)) < (UNTOUCHED_SECONDS if is_untouched else SHORTEST_SECONDS):
        return False
    absence = await room.host.ask(GameHost.absence, room.brief, seat, seconds)
    await room.commit(absence, time_given_to=given_to + seconds)
    room.absences_in_a_row += 1
    return True
