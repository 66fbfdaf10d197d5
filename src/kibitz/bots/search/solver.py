"""Search along lines of play that no chance or secret bears on, and what they prove.

This is an MCTS solver, for two sides. Each line also remembers its place in the tree, so that
the network need not read the positions on the way to it again.
"""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from kibitz.bots.base.evaluation import shares
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.search.guided_tree import GuidedPlayout, InfoSet, TreeBot
from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import Pause
from kibitz.engine.decisions.questions import SINGLE, Question
from kibitz.engine.decisions.shapes import Free, Picks
from kibitz.engine.rules.match import Match


class Proof(NamedTuple):
    """By seat, how the game ends with best play."""

    wins: list[float]
    worths: list[float]


class Line:
    """A position that the same picks always lead to. In it, `seat` picks one of `count` options."""

    __slots__ = ("count", "following", "info_set", "parent", "proof", "seat")

    def __init__(self, parent: "Line | None" = None, seat: int = 0) -> None:
        self.parent, self.seat, self.count = parent, seat, 0
        self.following: dict[Hashable, Line] = {}
        self.info_set: InfoSet | None = None
        self.proof: Proof | None = None

    def after(self, pick: Hashable) -> "Line":
        if (line := self.following.get(pick)) is None:
            line = self.following[pick] = Line(self)
        return line

    def proved(self, wins: float) -> list[Any]:
        """The picks that are proved to give the seat this share of the win."""
        lines = self.following.items()
        return [at for at, line in lines if line.proof and line.proof.wins[self.seat] == wins]

    def prove(self, proof: Proof) -> "Line":
        """Return the earliest line that this settles: by one pick that wins, or by its last."""
        self.proof = proof
        if (parent := self.parent) and parent.count:
            proofs = [line.proof for line in parent.following.values() if line.proof]
            if proof.wins[parent.seat] == 1 or len(proofs) == parent.count:
                return parent.prove(max(proofs, key=lambda each: [of[parent.seat] for of in each]))
        return self


class Solver(TreeBot):
    """`line` is where the playout stands, until chance or a secret comes into it."""

    def __init__(self, policy: Policy, seat: int, planners: Sequence[int]) -> None:
        super().__init__(policy, seat, planners)
        self.root = Line(seat=seat)

    def restart(self) -> None:
        super().restart()
        self.line: Line | None = None

    def proved(self, wins: float) -> list[Picks]:
        return self.root.proved(wins)

    def pick(
        self,
        match: Match,
        question: Question,
        options: Sequence[Any],
        picked: Sequence[Any],
        random: Stream,
    ) -> int:
        if not (line := self.line):
            return super().pick(match, question, options, picked, random)
        if line.proof:
            raise Pause
        line.seat, line.count = question.player.seat, len(options)
        if not line.info_set:
            weighing = self.weigh(match, question, options, picked)
            line.info_set = self._visit(match, question, weighing)
        if line.info_set and self._is_in_tree:
            at = self._descend(line.seat, line.info_set, line.proved(0))
        elif self._unvalued:
            at = self.draw(match, question, weighing, random)
        else:
            raise Pause
        self.line = line.after(at)
        return at

    def _worths(self, world: Match) -> dict[int, float]:
        if self.line and world.finished and world.outcome and not world.outcome.fault:
            self.line = self.line.prove(Proof(shares(world), self._results(world)))
        if self.line and self.line.proof:
            return dict(enumerate(self.line.proof.worths))
        return super()._worths(world)


class SolverPlayout(GuidedPlayout):
    """Starts the solver's line at the first answer, and ends it at anything uncertain."""

    bot: Solver

    def __init__(self, bot: Solver, seat: int, chance: Stream, random: Stream) -> None:
        def draw() -> float:
            bot.line = None
            return chance()

        super().__init__(bot, seat, draw, random)

    def answer(self, question: Question) -> Picks:
        if question.timing != SINGLE or question.private or isinstance(question.shape, Free):
            self.bot.line = None
        elif self.first is not None:
            self.bot.line = self.bot.root.after(self.first)
        return super().answer(question)

    intend = answer
