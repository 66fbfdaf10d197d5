"""Running the last few steps again on a redeal, to see what rivals would have faced in it."""

from collections.abc import Callable, Sequence

from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import Pause, Signal
from kibitz.engine.components.knowledge import mask_of
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import Answered, Question, Shuffled, TrailEntry
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.replay.redeals import Stages, before_an_event
from kibitz.engine.replay.step_replay import StepReplay
from kibitz.engine.rules.match import Match, PastStep
from kibitz.engine.state.snapshots import restore
from kibitz.engine.state.state import Relabel

MOST_ANSWERS = 10

Witness = Callable[[Match, Question, Picks], None]


class _AtTheQuestion(Director):
    def answer(self, question: Question) -> Picks:
        raise Pause

    def reply(self, offer: Offer) -> Reply | None:
        raise Pause


class _Witnessed(StepReplay):
    witness: Callable[[Question, Picks], None]

    def answer(self, question: Question) -> Picks:
        picks = super().answer(question)
        self.witness(question, picks)
        return picks


class Hindsight:
    """It is false if no rival has lately answered in the open."""

    def __init__(self, real: Match, seat: int, random: Stream) -> None:
        assert real.step_start and real.trail is not None and real.knowledge.memory
        self._seat, self._random, self._events = seat, random, real.knowledge.memory.events
        self._world = Match(real.setup, end := _AtTheQuestion(random, random)).keep()
        self._end, self._steps = end, list[tuple[PastStep, int, Stages]]()
        self._world.limit()
        if real.setup.equipment and real.setup.equipment.screened:
            return  # The steps would be run again with what the rivals really have.
        ended, answers = len(self._events), 0
        for step in reversed([*(real.past or ()), PastStep(real.step_start, real.trail, ())]):
            if count := self._rivals_answers(step.trail):
                shuffles = [entry for entry in step.trail if isinstance(entry, Shuffled)]
                self._steps.append((step, ended, Stages(shuffles, (), mask_of(seat))))
            ended, answers = len(earlier := step.start.events), answers + count
            hands = [
                c for z, c in step.start.zones if z.seen_by == "owner" and z._viewers != 1 << seat
            ]
            # What they chose before they held any of their present cards tells nothing of those.
            if answers >= MOST_ANSWERS or not any(hands) or self._events[:ended] != earlier:
                break

    def __bool__(self) -> bool:
        return bool(self._steps)

    def _rivals_answers(self, trail: Sequence[TrailEntry]) -> int:
        answers = (entry for entry in trail if isinstance(entry, Answered))
        return sum(entry.seat != self._seat and not entry.private for entry in answers)

    def replay(self, relabel: Relabel, witness: Witness) -> int:
        """Show each rival's open answer to the `witness`. Returns how many steps did not fit."""
        world, mask, at, misfits = self._world, mask_of(self._seat), len(self._events), 0

        def show(question: Question, picks: Picks) -> None:
            if question.player.seat != self._seat and not question.private:
                witness(world, question, picks)

        for step, ended, stages in self._steps:
            for event in reversed(self._events[ended:at]):
                relabel = before_an_event(relabel, event, mask, self._random)
            at, relabellings = ended, stages.of(relabel, self._random)
            restore(world, step.start, relabellings[0])
            world.direct(replay := _Witnessed(step.trail, self._end, relabellings, ~mask))
            replay.witness = show
            try:
                world.step()
            except (Signal, Exception):
                misfits += 1
        return misfits
