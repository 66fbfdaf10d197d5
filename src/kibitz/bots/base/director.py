"""A match with a bot in every seat."""

from collections.abc import Sequence
from typing import Any

from kibitz.bots.base.bot import Bot, Needs
from kibitz.engine.base.chance import BOTS, CHANCE, REACTIONS, Stream, restart, stream
from kibitz.engine.components.values import face_key
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import RACE, WINDOW, Question
from kibitz.engine.decisions.reactions import reaction_time
from kibitz.engine.decisions.shapes import WAIT, Free, Picks, Shape
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup


def is_a_choice(shape: Shape[Any]) -> bool:
    """Whether there is more than one answer, taking identical copies of a card as one."""
    if shape.kind != "one":
        if isinstance(shape, Free):
            return True
        low, high = shape.limits()
        if low != high or shape.kind == "number":
            return low != high
        if shape.kind == "some" and low in (0, len(shape.options)):
            return False
    options = shape.options
    if len(options) < 2 or type(options[0]) is not type(options[-1]):
        return len(options) > 1
    first = face_key(options[0])
    return any(face_key(option) != first for option in reversed(options))


class BotDirector(Director):
    """Its `match` keeps no more than these bots need."""

    def __init__(self, setup: Setup, bots: Sequence[Bot], seed: int) -> None:
        super().__init__(self._first_chance, stream(seed, BOTS))
        self.bots, self.needs = bots, max(bot.needs for bot in bots)
        self.plays_at_random = not self.needs and type(self).answer is BotDirector.answer
        self.match = Match(setup, self)
        if needs := self.needs:
            self.match.keep(
                memory=needs >= Needs.MEMORY, trail=needs >= Needs.TRAIL, past=needs >= Needs.PAST
            )
        self.seed, self.counts_choices, self.choices = seed, False, 0
        self.reactions: Stream | None = None
        self._chance: Stream | None = None

    def restart(self, seed: int) -> None:
        """Play another game in the same `match`. It is only for bots that need nothing kept."""
        restart(self.bot_random, seed, BOTS)
        if self._chance:
            restart(self._chance, seed, CHANCE)
        self.seed, self.reactions = seed, None
        self.match.restart()

    def _first_chance(self) -> float:
        """Seeding a stream takes as long as several moves, and some games never need this one."""
        if self._chance is None:
            self._chance = self.chance = stream(self.seed, CHANCE)
            self.match.direct(self.match.director)
        return self._chance()

    def answer(self, question: Question) -> Picks:
        picks = self.bots[question.player.seat].choose(self.match, question, self.bot_random)
        if self.counts_choices and (question.timing != WINDOW or picks is not WAIT):
            self.choices += question.timing in (RACE, WINDOW) or is_a_choice(question.shape)
        return picks

    intend = answer

    def react(self, seat: int, things: int) -> float:
        self.reactions = self.reactions or stream(self.seed, REACTIONS)
        return reaction_time(self.reactions, things, self.bots[seat].speed)
