"""Giving real time to a game that goes on while closed."""

from kibitz.engine.decisions.away import OneOrAway
from kibitz.engine.decisions.questions import Question
from kibitz.table.game_host.live_game import Event
from kibitz.table.rooms.rooms import Room
from kibitz.table.storage.rows import PLAYING

SHORTEST_SECONDS = 60
# A page that is left open for months must not use up its table's moves.
UNTOUCHED_AFTER, UNTOUCHED_SECONDS = 120, 15 * 60


def waiting_for_time(room: Room) -> Question | None:
    """A person's question that real time can answer. A bot has its own way to leave."""
    if room.row.status != PLAYING or room.play is None or room.is_paused:
        return None
    asked = (q for q in room.play.pending if not room.row.seats[q.player.seat].bot)
    return next((question for question in asked if isinstance(question.shape, OneOrAway)), None)


async def pass_time(room: Room, unprompted: bool = False) -> bool:
    """Give all that is owed as one answer, if it is enough. Hold the room's lock."""
    if (question := waiting_for_time(room)) is None:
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
    shape = question.shape
    assert isinstance(shape, OneOrAway)
    absence = Event("away", question.player.seat, shape.parts(shape.absence(seconds)))
    await room.commit(absence, time_given_to=given_to + seconds)
    room.absences_in_a_row += 1
    return True
