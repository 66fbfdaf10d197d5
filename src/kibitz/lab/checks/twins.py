"""A step run again in another match, where some cards have traded places."""

from collections.abc import Sequence
from typing import Any, NoReturn

from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import Pause
from kibitz.engine.decisions.clock import Offer
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import Answered, Offered, Question
from kibitz.engine.observation.json_view import view
from kibitz.engine.replay.step_replay import AtTrailsEnd, Diverged, StepReplay
from kibitz.engine.rules.match import Match
from kibitz.engine.state.faults import Place, caller
from kibitz.engine.state.snapshots import restore
from kibitz.engine.state.state import Relabel


class Twin(AtTrailsEnd):
    """The real match's step so far, with cards relabelled, stopped at the next question."""

    def __init__(self, real: Match, relabellings: Sequence[Relabel]) -> None:
        super().__init__(float, float)
        assert real.step_start is not None and real.trail is not None
        self.retrace = StepReplay(real.trail, self, relabellings)
        self.match = Match(real.setup, self.retrace).keep(trail=True)
        restore(self.match, real.step_start, relabellings[0])
        self.offer: Offer | None = None
        self.pending: Sequence[Question] = ()
        self.asked_at: Place | None = None
        self.fits = True

    def run(self) -> "Twin":
        try:
            self.match.step()
        except (Diverged, Exception):
            self.fits = False
        return self

    def run_to_the_steps_end(self, random: Stream) -> "Twin":
        self.retrace.onward = Director(random, random)
        return self.run()

    def answer_all(self, questions: Sequence[Question]) -> NoReturn:
        self.pending, self.asked_at = questions, caller()
        raise Pause

    def answer(self, question: Question) -> NoReturn:
        self.answer_all([question])

    def reply(self, offer: Offer) -> NoReturn:
        self.offer = offer
        self.answer_all(offer.questions)

    def shown(self, seat: int | None) -> dict[str, Any]:
        seen = view(self.match, seat, self.pending, self.offer)
        return {
            part: seen[part] for part in ("game", "players", "zones", "supplies", "log", "question")
        }

    def seats_asked(self) -> set[int]:
        seats = set(self.offer.seats if self.offer else (q.player.seat for q in self.pending))
        for event in self.match.trail or ():
            if isinstance(event, Answered | Offered):
                seats.update([event.seat] if isinstance(event, Answered) else event.seats)
        return seats

    def announced(self, seat_mask: int) -> list[str]:
        return [line.text(seat_mask) for line in self.match.log or () if line.kind == "announce"]

    @property
    def is_comparable(self) -> bool:
        """Whether it went as the real step did, and the game goes on."""
        return self.fits and self.match.outcome is None
