"""A finished game that can be wound to any step, without starting from its first each time."""

from collections.abc import Generator

from kibitz.engine.base.errors import BadInput
from kibitz.engine.replay.records import Record
from kibitz.engine.replay.resume import Mark, RecordDirector, Replay
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.table.base.messages import LINES_KEPT
from kibitz.table.game_host.endings import TURNS_AT_A_TIME

ANSWERS_A_MARK = 1000
NO_LONGER_RUNS = (
    "This table's copy of the game no longer runs as it did, so it cannot be stepped through. "
    "Its log, result and feedback are kept."
)


class ReplayCursor:
    def __init__(self, setup: Setup, record: Record) -> None:
        self.setup, self.record = setup, record
        self._marks: dict[int, Mark] = {}

    def wind_to(self, step: int) -> Generator[None, None, Match]:
        """The match after so many answers."""
        director = RecordDirector(self.record.seed, self.record.answers[:step])
        marked = max((used for used in self._marks if used <= step), default=0)
        again = Replay(self.setup, director, self._marks.get(marked))
        while again.resume(again.match.turns + TURNS_AT_A_TIME):
            if director.used >= marked + ANSWERS_A_MARK:
                self._marks[marked := director.used] = again.mark(LINES_KEPT)
            yield
        if again.divergence and director.misfit:
            raise BadInput(NO_LONGER_RUNS)
        return again.match
