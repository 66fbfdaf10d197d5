"""One playout of a search: down the tree, on at random, and what the result is worth."""

from collections.abc import Sequence
from typing import Any

from kibitz.bots.base.evaluation import worth
from kibitz.bots.search.tree import Tree
from kibitz.engine.base.errors import Pause
from kibitz.engine.decisions.clock import Offer
from kibitz.engine.decisions.directors import Director, RandomDirector
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import WAIT, Picks, Shape
from kibitz.engine.replay.determinization import Determinizer
from kibitz.engine.rules.match import Match
from kibitz.engine.state.observers import EachStep

SHORT_GAME = 120
LONGEST_PLAYOUT = 300
_PROBES = 2


def _limit(world: Match, length: int) -> None:
    world.limit(world.turns + length, world.decisions + world.steps + length)


def reaches_the_end(determinizer: Determinizer) -> bool:
    """Whether random play ends the game soon, so that playouts can afford to go all the way.

    Stopping at the next score would make a bot spend its best card on the smallest prize.
    """
    random = determinizer.bot_random

    def begin(world: Match) -> Director:
        _limit(world, SHORT_GAME)
        return RandomDirector(random, random)

    for _ in range(_PROBES):
        if not determinizer.play_on(begin) or not determinizer.world.finished:
            return False
    return True


class Rollout(Director):
    def __init__(self, tree: Tree, seat: int, root: Shape[Any], to_the_end: bool) -> None:
        super().__init__(tree.random, tree.random)
        self.tree = tree
        self.seat = seat
        self.root = root
        self.to_the_end = to_the_end
        self._waiting_at: Question | None = None
        self._observer = EachStep(self._stop_at_a_score)

    def begin(self, world: Match) -> Director:
        self.world = world
        self.standing = world.objectives
        self._at_root, self.plays_at_random, self.pick_from_list = True, False, None
        self.tree.restart()
        _limit(world, LONGEST_PLAYOUT)
        if not self.to_the_end:
            world.observe(self._observer)
        return self

    def _stop_at_a_score(self) -> None:
        if self.world.objectives != self.standing:
            raise Pause

    def finish(self) -> None:
        self.tree.learn(worth(self.world), self.seat)

    def _descend(self, question: Question) -> Picks:
        seat = question.player.seat
        shape = self.root if self._at_root and seat == self.seat else question.shape
        return self.tree.answer(question, shape)

    def _moved_on(self) -> None:
        self._at_root, self.pick_from_list = False, self._pick
        self.plays_at_random = self.tree.at is None
        self.world.direct(self)

    def _pick(self, seat: int, prompt: str, options: Sequence[Any]) -> int:
        """Like `answer`, for one of a list, without the cost of making a question."""
        position = self.tree.pick_one(seat, prompt, options)
        if self.tree.at is None:
            self.plays_at_random = True
            self.world.direct(self)
        return position

    def answer(self, question: Question) -> Picks:
        if self.tree.at is None:
            return question.shape.at_random(self.bot_random)
        picks = self._descend(question)
        self._moved_on()
        return picks

    def answer_all(self, questions: Sequence[Question]) -> list[Picks]:
        """Each seat picks from the same node, so that none reacts to another's sealed answer."""
        tree, start = self.tree, self.tree.at
        if start is None:
            return [question.shape.at_random(self.bot_random) for question in questions]
        answers, reached = [], []
        for question in questions:
            tree.at = start
            answers.append(self._descend(question))
            reached.append(tree.at)
        tree.at = None if None in reached else start
        tree.observe((None, *map(id, reached)))
        self._moved_on()
        return answers

    def intend(self, question: Question) -> Picks:
        """In races and windows only the searching seat plans: the tree cannot order them."""
        if question is self._waiting_at:
            return WAIT  # To wait is worth nothing if the next glance undoes it.
        if self.tree.at is None or question.player.seat != self.seat:
            return question.at_random(self.bot_random)
        picks = self.answer(question)
        self._waiting_at = question if picks is WAIT else None
        return picks

    def first_to_hold(self, offer: Offer) -> int:
        seats = [question.player.seat for question in offer.questions]
        return seats.index(self.seat) if self._at_root else super().first_to_hold(offer)

    def roll(self, sides: int) -> int:
        result = super().roll(sides)
        self.tree.observe(result)
        return result
