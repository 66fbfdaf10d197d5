"""Information-set Monte Carlo tree search."""

from collections.abc import Hashable
from copy import copy
from random import Random
from typing import Any

from kibitz.bots.base.bot import Bot, Needs
from kibitz.bots.search.rollouts import Rollout, reaches_the_end
from kibitz.bots.search.tree import Tree
from kibitz.engine.base.chance import SEED_LIMIT, Stream
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Free, Picks, Shape
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.replay.determinization import Determinizer
from kibitz.engine.rules.match import Match

DEFAULT_PLAYOUTS = 100
DEALS_PER_PLAYOUT = 10
DEALS_BEFORE_GIVING_UP = 60
# Each playout retraces the step so far, so a step that never ends would cost ever more.
LONGEST_TRAIL = 300


class SearchBot(Bot):
    """`deals` and `dropped` count the worlds that it dealt, and those that did not fit."""

    needs = Needs.TRAIL

    def __init__(self, playouts: int = DEFAULT_PLAYOUTS) -> None:
        self.playouts = playouts
        self.about = f"Before each move, plays on {playouts} times from what its seat knows."
        self.deals = self.dropped = 0

    def choose(self, match: Match, question: Question, random: Stream) -> Picks:
        if isinstance(question.shape, Free):
            return super().choose(match, question, random)
        random = Random(int(random() * SEED_LIMIT)).random
        root = _as_seen(match, question)
        alike = root.kind != "number" and len(set(root.options)) <= 1 and root.kind != "some"
        if alike and not question.may_wait:
            return question.at_random(random)
        if len(match.trail or ()) > LONGEST_TRAIL:
            self.guesses += 1
            return question.at_random(random)
        determinizer = Determinizer(match, question, random)
        tree = Tree(random)
        playout = Rollout(tree, question.player.seat, root, reaches_the_end(determinizer))
        played = 0
        for deal in range(self.playouts * DEALS_PER_PLAYOUT + DEALS_BEFORE_GIVING_UP):
            if played == self.playouts or (not played and deal == DEALS_BEFORE_GIVING_UP):
                break
            if determinizer.play_on(playout.begin):
                playout.finish()
                played += 1
        self.deals += played + determinizer.dropped
        self.dropped += determinizer.dropped
        self.guesses += not played
        return tree.favourite(question, root)


def _as_seen(match: Match, question: Question) -> Shape[Any]:
    """The question's shape over numbers, with one number for options that look alike."""
    shape = copy(question.shape)
    keys = list(map(observation_of(match, question.player.seat).key, shape.options))
    if keys:
        first: dict[Hashable, int] = {}
        shape.options = [first.setdefault(seen, position) for position, seen in enumerate(keys)]
    return shape
