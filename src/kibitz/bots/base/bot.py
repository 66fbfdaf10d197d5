"""What every bot is, and the simplest one."""

from enum import IntEnum

from kibitz.engine.base.chance import Stream
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.rules.match import Match


class Needs(IntEnum):
    """How much a match must keep for a bot. Each level includes those before it."""

    NOTHING = 0
    KNOWLEDGE = 1
    MEMORY = 2
    TRAIL = 3
    PAST = 4


class Bot:
    """Chooses uniformly among the options. A bot keeps nothing from one question to the next.

    `guesses` counts the moves that it meant to think about, and had to make at random.
    """

    guesses = 0
    needs = Needs.NOTHING
    seconds = float("inf")  # How long it may think, for a bot that can stop early.
    speed = 1.0
    about = "Picks any legal move, each as likely as the next."

    def choose(self, match: Match, question: Question, random: Stream) -> Picks:
        return question.at_random(random, self.speed)
