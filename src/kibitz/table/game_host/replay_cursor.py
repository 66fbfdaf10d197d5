"""A finished game that can be wound to any step, without starting from its first each time."""

import asyncio
from contextlib import suppress
from typing import Any, NamedTuple

from kibitz.engine.base.chance import state_of, stream_at
from kibitz.engine.base.errors import BadInput, Pause
from kibitz.engine.replay.records import Record
from kibitz.engine.replay.resume import RecordDirector
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.log import Line
from kibitz.engine.state.snapshots import Snapshot, restore, take_snapshot
from kibitz.table.game_host.live_game import LINES_KEPT
from kibitz.table.rooms.results import TURNS_AT_A_TIME

ANSWERS_A_MARK = 1000
NO_LONGER_RUNS = (
    "This table's copy of the game no longer runs as it did, so it cannot be stepped through. "
    "Its log, result and feedback are kept."
)


class _Mark(NamedTuple):
    snapshot: Snapshot
    chance: Any
    log: list[Line]


class ReplayCursor:
    def __init__(self, setup: Setup, record: Record) -> None:
        self.setup, self.record = setup, record
        self._marks: dict[int, _Mark] = {}

    async def wind_to(self, step: int) -> Match:
        """The match after so many answers. Other tables go on meanwhile."""
        follower = RecordDirector(self.record.seed, self.record.answers[:step])
        match = Match(self.setup, follower).keep(log=True)
        marked = follower.used = max((used for used in self._marks if used <= step), default=0)
        if mark := self._marks.get(marked):
            restore(match, mark.snapshot)
            follower.chance, match.log = stream_at(mark.chance), mark.log[:]
        with suppress(Pause):
            while not match.play(match.turns + TURNS_AT_A_TIME):
                if follower.used >= marked + ANSWERS_A_MARK:
                    marked, match.log = follower.used, (match.log or [])[-LINES_KEPT:]
                    chance = state_of(follower.chance)
                    self._marks[marked] = _Mark(take_snapshot(match), chance, match.log[:])
                await asyncio.sleep(0)
        if follower.misfit and follower.used < len(follower.answers):
            raise BadInput(NO_LONGER_RUNS)
        return match
