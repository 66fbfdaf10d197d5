"""Playing a game so that one answer is given in one turn, to see if it wins on the spot."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.director import BotDirector
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.log import words
from kibitz.lab.stats.topics import Kind, Topic


class Declaration(NamedTuple):
    """An answer to a prompt, in its own words, and the turn in which it is given."""

    turn: int
    prompt: str
    answer: str

    @property
    def topic(self) -> Topic:
        return (Kind.DOMINANT, self.prompt)


def answers_to(question: Question) -> list[str]:
    """The options in words, if just one is to be chosen."""
    return list(map(words, question.shape.options)) if question.shape.kind == "one" else []


def won_alone(match: Match, seat: int) -> bool:
    """Whether that seat has won, and nobody else but its team."""
    if not match.finished or not match.outcome or seat not in match.outcome.winners:
        return False
    teams = match.teams
    return all(teams[winner] == teams[seat] for winner in match.outcome.winners)


class Declaring(BotDirector):
    """The first seat that is offered the answer gives it, and no other seat does.

    If that is before its turn, the game does not count: a win that was left lying is no free one.
    """

    def __init__(self, setup: Setup, bots: Sequence[Bot], seed: int, wanted: Declaration) -> None:
        super().__init__(setup, bots, seed)
        self.wanted = wanted
        self.declarer: int | None = None
        self.decisions_before = 0
        self.is_spoilt = False

    @property
    def won_on_the_spot(self) -> bool:
        if self.declarer is None or self.is_spoilt:
            return False
        return self.match.turns == self.wanted.turn and won_alone(self.match, self.declarer)

    def answer(self, question: Question) -> Picks:
        match, wanted, seat = self.match, self.wanted, question.player.seat
        # Sealed answers are settled together, so those who give them have had no chance to reply.
        if self.declarer not in (None, seat) and match.decisions > self.decisions_before:
            self.is_spoilt = True
        is_in_time = match.turns <= wanted.turn and question.prompt == wanted.prompt
        answers = answers_to(question) if is_in_time else []
        if wanted.answer not in answers:
            return super().answer(question)
        if self.declarer is None:
            self.declarer, self.decisions_before = seat, match.decisions
            self.is_spoilt = match.turns < wanted.turn
            return (answers.index(wanted.answer),)
        picks = super().answer(question)
        others = [at for at, answer in enumerate(answers) if answer != wanted.answer]
        if picks and others and picks[0] not in others:
            return (others[int(self.bot_random() * len(others))],)
        return picks

    intend = answer
