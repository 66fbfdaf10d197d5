"""Redeals that agree with what the rules announced in earlier steps.

Each such step is run again on the redeal, to see whether it announces the same.
"""

from random import Random
from typing import NamedTuple

from kibitz.engine.base.chance import SEED_LIMIT, Stream
from kibitz.engine.base.errors import Signal
from kibitz.engine.components.memory import Announced, Recollection
from kibitz.engine.decisions.questions import Shuffled
from kibitz.engine.replay.redeals import Redeals, Stages, before_an_event
from kibitz.engine.replay.step_replay import AtTrailsEnd, StepReplay
from kibitz.engine.rules.match import Match, PastStep
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.snapshots import restore
from kibitz.engine.state.state import Relabel

# In steps that are run again for one decision. Past the first, redeals that fitted are used again.
USUAL_REPLAYS, MOST_REPLAYS = 100, 3000
FRESH_TRIES, SWAPS_A_CLIMB = 4, 60


class _Clue(NamedTuple):
    step: PastStep
    stages: Stages
    said: list[str]


class Announcements:
    def __init__(
        self, setup: Setup, recalled: Recollection, redeals: Redeals, random: Stream
    ) -> None:
        self._redeals, self._random, self._seat_mask = redeals, random, recalled.seat_mask
        self._first, self._events = min(recalled.clues), recalled.events
        self._clues = {
            at: _clue(event, recalled.seat_mask)
            for at in recalled.clues
            if isinstance(event := recalled.events[at], Announced)
        }
        self._end = AtTrailsEnd(random, random)
        self._world = Match(setup, self._end).keep(log=True)
        self._world.limit()
        self._fitting: list[Relabel] = []
        self._replays = 0

    def deal(self) -> Relabel | None:
        while self._replays < (USUAL_REPLAYS if self._fitting else MOST_REPLAYS):
            if (relabel := self._find()) is not None:
                self._fitting.append(relabel)
                return relabel
        return self._fitting[int(self._random() * len(self._fitting))] if self._fitting else None

    def _find(self) -> Relabel | None:
        """If no fresh redeal fits, the last is mended by swaps that make it no worse."""
        random = self._random
        for _ in range(FRESH_TRIES):
            self._replays += 1
            if (relabel := self._redeals.deal(random)) is None:
                return None
            if not self._misfits(relabel, seed := int(random() * SEED_LIMIT), 0):
                return relabel
        assert relabel is not None
        misfits = self._misfits(relabel, seed, len(self._clues))
        pools = [lying for lying in self._redeals.lying.values() if len(lying) > 1]
        places = [(card, lying) for lying in pools for card in lying]
        for _ in range(SWAPS_A_CLIMB * misfits if places else 0):
            one, lying = places[int(random() * len(places))]
            other = lying[int(random() * len(lying))]
            swapped = relabel | {one: relabel[other], other: relabel[one]}
            if (fewer := self._misfits(swapped, seed, misfits)) <= misfits:
                relabel, misfits = swapped, fewer
            if not misfits or self._replays >= MOST_REPLAYS:
                break
        return None if misfits else relabel

    def _misfits(self, relabel: Relabel, seed: int, most: int) -> int:
        """How many announcements it contradicts. Counting stops past `most`."""
        random, count = Random(seed).random, 0
        for at in range(len(self._events) - 1, self._first - 1, -1):
            relabel = before_an_event(relabel, self._events[at], self._seat_mask, random)
            if at in self._clues and not self._fits(self._clues[at], relabel, random):
                count += 1
                if count > most:
                    break
        return count

    def _fits(self, clue: _Clue, relabel: Relabel, random: Stream) -> bool:
        self._replays += 1
        world, stages = self._world, clue.stages.of(relabel, random)
        restore(world, clue.step.start, stages[0])
        world.cut_log(0)
        world.direct(StepReplay(clue.step.trail, self._end, stages, ~self._seat_mask))
        try:
            world.step()
        except (Signal, Exception):
            return False
        said = [line for line in world.log or () if line.kind == "announce"]
        return [line.text(self._seat_mask) for line in said] == clue.said


def _clue(event: Announced, seat_mask: int) -> _Clue:
    step: PastStep = event.step
    shuffles = [entry for entry in step.trail if isinstance(entry, Shuffled)]
    said = [line.text(seat_mask) for line in step.announced]
    return _Clue(step, Stages(shuffles, (), seat_mask), said)
