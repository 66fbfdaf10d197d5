"""A game as a chain of single picks, each by one seat among named options."""

from collections.abc import Sequence
from typing import Any

from kibitz.engine.base.errors import BadInput, Pause
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.decisions.questions import RACE, WINDOW, Question
from kibitz.engine.decisions.shapes import Amount, Free, Picks
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.replay.sessions import Session
from kibitz.engine.rules.setups import Setup

ACT, PASS = "(act)", "(pass)"

_WHY_NOT = {
    RACE: "its players race in real time, and an environment takes turns",
    "compose": "its players write or make answers, which no list of actions can hold",
    "attempt": "it asks for feats of dexterity, which no list of actions can hold",
}


class Picking:
    """`offered` names what `question`'s seat can pick now, of `options`, after those `picked`.

    A set, an ordering or a number takes several picks. Seats answer a sealed question, or get
    their chance in a window, one after another.
    """

    def __init__(self, setup: Setup, seed: int) -> None:
        self.session = Session(setup, seed)
        self.match = self.session.match
        self.offered: list[str] = []
        self.options: Sequence[Any] = ()
        self.picked: list[Any] = []
        self._positions: list[int] = []
        self._passed: list[int] = []
        with watchdog():
            self.session.advance()
            self._go_on()

    @property
    def question(self) -> Question | None:
        return next((q for q in self.session.pending if q.player.seat not in self._passed), None)

    def pick(self, name: str) -> None:
        """Among options that look alike, such as face-down cards, chance picks."""
        alike = [at for at, offered in enumerate(self.offered) if offered == name]
        self._positions.append(alike[int(self.session.bot_random() * len(alike))])
        self.picked.append(self.options[self._positions[-1]])
        with watchdog():
            self._go_on()

    def _go_on(self) -> None:
        session = self.session
        while not self.match.outcome:
            if session.offer and session.offer.timing == RACE:
                raise _refusal(RACE)
            if (question := self.question) is None:
                self._passed = []
                session.let_pass()
                continue
            try:
                picks = self._answer_to(question)
            except Pause:
                return
            self._positions, self.picked = [], []
            if picks is None:
                self._passed.append(question.player.seat)
            else:
                self._passed = []
                session.give(question.player.seat, picks)
        self.offered = []

    def _answer_to(self, question: Question) -> Picks | None:
        """Raises Pause at the first pick that has not been made."""
        if isinstance(question.shape, Free):
            raise _refusal(question.shape.kind)
        positions = iter(self._positions)

        def pick(options: Sequence[Any]) -> int:
            if (position := next(positions, None)) is None:
                self.offered = [self._name(option, question) for option in options]
                self.options = options
                raise Pause
            return position

        if question.timing == WINDOW and pick((ACT, PASS)):
            return None
        return question.shape.build(pick)

    def _name(self, option: Any, question: Question) -> str:
        if isinstance(option, Amount):
            low, high = option
            return str(low) if low == high else f"{low} to {high}"
        return observation_of(self.match, question.player.seat).words(option)


def _refusal(kind: str) -> BadInput:
    return BadInput(f"This game cannot be a PettingZoo environment: {_WHY_NOT[kind]}.")
