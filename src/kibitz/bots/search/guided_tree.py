"""A tree of information sets, with a policy as its prior and a value at its leaves (PUCT)."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import inf, sqrt
from typing import Any

from kibitz.bots.base.evaluation import shares
from kibitz.bots.learning.play.learned import LearnedBot, Weighing, leads, running_odds
from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import Pause
from kibitz.engine.decisions.clock import Offer
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import SINGLE, Question
from kibitz.engine.decisions.shapes import WAIT, Picks
from kibitz.engine.rules.match import Match

EXPLORATION = 1.0
LONGEST_PLAYOUT = 150


class InfoSet:
    __slots__ = ("priors", "totals", "value", "visits")

    def __init__(self, scores: list[float], value: float) -> None:
        odds = running_odds(scores, 1)
        self.priors = [(high - low) / odds[-1] for low, high in pairwise([0, *odds])]
        self.value, self.totals, self.visits = value, [0.0] * len(odds), [0] * len(odds)

    def most_promising(self, lost: Sequence[int]) -> int:
        count = sum(self.visits)
        usual, reach = (self.value + sum(self.totals)) / (count + 1), EXPLORATION * sqrt(count + 1)
        bounds = [
            (total / visits if visits else usual) + reach * prior / (visits + 1)
            for prior, total, visits in zip(self.priors, self.totals, self.visits, strict=True)
        ]
        for at in lost:
            bounds[at] = -inf
        return bounds.index(max(bounds))


class TreeBot(LearnedBot):
    """Plays every seat of one playout after another. Each seat goes by what it can see there.

    The critic knows only positions in which its seat is asked, so a playout goes on past the tree
    until each seat on its path has been asked again. Only the `planners` learn from the playouts.
    Others would learn the searching seat's secrets, which are the same in all of them.
    """

    patience = LONGEST_PLAYOUT + 1

    def __init__(self, policy: Policy, seat: int, planners: Sequence[int]) -> None:
        super().__init__(policy)
        assert policy.weights
        self._seat, self._planners = seat, planners
        self._greed = policy.weights.greed / policy.weights.spread
        self._tree: dict[Hashable, InfoSet] = {}

    def restart(self) -> None:
        self._path: list[tuple[int, InfoSet, int]] = []
        self._values: dict[int, float] = {}
        self._unvalued, self._is_in_tree = {self._seat}, True

    def pick(
        self,
        match: Match,
        question: Question,
        options: Sequence[Any],
        picked: Sequence[Any],
        random: Stream,
    ) -> int:
        weighing = self.weigh(match, question, options, picked)
        if (node := self._visit(match, question, weighing)) and self._is_in_tree:
            return self._descend(question.player.seat, node)
        if not self._unvalued:
            raise Pause
        return self.draw(match, question, weighing, random)

    def proved(self, wins: float) -> list[Picks]:
        """The first answers that are sure to give this share of the win."""
        return []

    def finish(self, world: Match) -> float:
        """Credit the path, and return what the playout was worth to the searching seat."""
        worths = self._worths(world)
        for seat, node, at in self._path:
            node.visits[at] += 1
            node.totals[at] += worths[seat]
        return worths[self._seat]

    def _visit(self, match: Match, question: Question, weighing: Weighing) -> InfoSet | None:
        """Find the position in the tree, or else add it as a leaf, or value it past the leaf."""
        seat, name, node = question.player.seat, None, None
        may_plan = seat in self._planners and (seat == self._seat or question.timing == SINGLE)
        if self._is_in_tree and may_plan:
            name = (seat, tuple(weighing.bags), *sorted(weighing.facts))
            if node := self._tree.get(name):
                return node
        if name or (not self._is_in_tree and seat in self._unvalued):
            assert self.network
            value = self.network.value(weighing.facts) + self._greed * leads(match)[seat]
            self._values[seat] = value
            self._unvalued.discard(seat)
            if name:
                node = self._tree[name] = InfoSet(weighing.scores, value)
                self._is_in_tree = False
        return node

    def _descend(self, seat: int, node: InfoSet, lost: Sequence[int] = ()) -> int:
        self._path.append((seat, node, at := node.most_promising(lost)))
        self._unvalued.add(seat)
        return at

    def _worths(self, world: Match) -> dict[int, float]:
        results = self._results(world) if self._unvalued else []
        return self._values | {seat: results[seat] for seat in self._unvalued}

    def _results(self, world: Match) -> list[float]:
        pairs = zip(shares(world), leads(world), strict=True)
        return [wins + self._greed * lead for wins, lead in pairs]


class GuidedPlayout(Director):
    """Gives one answer at the root, and leaves the rest to the tree."""

    def __init__(self, bot: TreeBot, seat: int, chance: Stream, random: Stream) -> None:
        super().__init__(chance, random)
        self.bot, self.seat = bot, seat
        self.first: Picks | None = None
        self._waiting_at: Question | None = None

    def begin(self, world: Match) -> Director:
        self.world = world
        self.bot.restart()
        turns = min(world.turns + LONGEST_PLAYOUT, max(world.setup.max_turns, world.turns))
        world.limit(turns, world.decisions + world.steps + LONGEST_PLAYOUT)
        return self

    def answer(self, question: Question) -> Picks:
        if question is self._waiting_at:
            return WAIT
        if self.first is None or question.player.seat != self.seat:
            return self.bot.choose(self.world, question, self.bot_random)
        picks, self.first = self.first, None
        self._waiting_at = question if picks is WAIT else None
        return picks

    intend = answer

    def first_to_hold(self, offer: Offer) -> int:
        seats = [question.player.seat for question in offer.questions]
        return super().first_to_hold(offer) if self.first is None else seats.index(self.seat)
