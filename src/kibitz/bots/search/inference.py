"""Reading rivals' past moves: a redeal counts for more if the policy would have made them in it."""

import time

from kibitz.bots.learning.play.learned import LearnedBot, drawn, running_odds
from kibitz.engine.base.chance import Stream, shuffle
from kibitz.engine.components.cards import identity
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.replay.determinization import Determinizer
from kibitz.engine.replay.hindsight import Hindsight
from kibitz.engine.rules.match import Match
from kibitz.engine.state.state import Relabel

WHIM = 0.15  # How often a rival is taken to choose at random, since it need not play as we do.
MISFIT = 0.01


class Inference:
    def __init__(self, model: LearnedBot, random: Stream) -> None:
        self._model, self._random, self._chance = model, random, 1.0

    def steer(
        self, determinizer: Determinizer, real: Match, seat: int, samples: int, deadline: float
    ) -> None:
        """From now on, rivals' hands are dealt as in one of some samples, chosen by its weight."""
        hands = [z for z in real.zones if z.seen_by == "owner" and z.owner and z.owner.seat != seat]
        held, pools = {card for hand in hands for card in hand}, determinizer.redeals.lying.values()
        if all(held.isdisjoint(pool) for pool in pools):
            return
        if not (hindsight := Hindsight(real, seat, random := self._random)):
            return
        deals, weights = [], list[float]()
        for _ in range(samples):
            if time.monotonic() < deadline and (sample := determinizer.deal()):
                deals.append(sample)
                weights.append(sum(weights[-1:]) + self._likelihood(hindsight, sample))
        if not (weights and weights[-1]):
            return
        rests = [[card for card in pool if card not in held] for pool in pools]

        def deal() -> Relabel:
            relabel = {**deals[drawn(weights, random)]}
            for rest in rests:  # Or the same few draws would come up again and again.
                shuffle(cards := sorted((relabel.get(c, c) for c in rest), key=identity), random)
                relabel.update(zip(rest, cards, strict=True))
            return relabel

        determinizer.deal = deal

    def _likelihood(self, hindsight: Hindsight, deal: Relabel) -> float:
        self._chance = 1.0
        misfits = hindsight.replay(deal, self._witness)
        return self._chance * MISFIT**misfits

    def _witness(self, world: Match, question: Question, picks: Picks) -> None:
        options = question.shape.options
        if question.shape.kind == "one" and len(options) > 1 and not question.may_wait:
            odds = [0.0, *running_odds(self._model.weigh(world, question, options, ()).scores, 1)]
            chance = (odds[picks[0] + 1] - odds[picks[0]]) / odds[-1]
            self._chance *= (1 - WHIM) * chance + WHIM / len(options)
