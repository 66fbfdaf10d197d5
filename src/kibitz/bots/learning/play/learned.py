"""The bot that plays a policy."""

from bisect import bisect
from collections.abc import Sequence
from math import exp
from operator import add
from typing import Any, NamedTuple

from kibitz.bots.base.bot import Bot, Needs
from kibitz.bots.base.evaluation import against_the_rest
from kibitz.bots.learning.encoding.encoder import EncodedOption, Encoder, encoder_for
from kibitz.bots.learning.encoding.features import squash
from kibitz.bots.learning.play.circles import Circles, reluctance
from kibitz.bots.learning.play.network import Network, network_for
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.play.tactics import Constraint
from kibitz.engine.base.chance import Stream
from kibitz.engine.decisions.questions import WINDOW, Question
from kibitz.engine.decisions.shapes import WAIT, Free, Picker, Picks
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.match import Match

ACT, WAITING = "(act)", "(wait)"
RELUCTANCE = 2.0
LONG_STRETCH = 16  # Decisions with no new turn or roll.
LEAD_KNEE = 1024


class Weighing(NamedTuple):
    """One pick as the network saw it. The `scores` include the unlearned `leanings`."""

    facts: list[int]
    options: list[EncodedOption]
    bags: list[int]
    starts: list[int]
    scores: list[float]
    leanings: list[float] | None
    taken_before: list[int] | None
    is_optional: bool  # Whether this is a window, which the last option lets go by.


def leads(match: Match) -> list[float]:
    """Each seat's objective against the rest. One that runs away is reined in."""
    return against_the_rest(match, [squash(each, LEAD_KNEE) for each in match.objectives])


def answer_by(question: Question, pick: Picker) -> Picks:
    """Build an answer from single picks, the first of which may be to wait."""
    shape = question.shape
    if question.may_wait and shape.kind == "one":
        at = pick([*shape.options, WAITING])
        return WAIT if at == len(shape.options) else (at,)
    return WAIT if question.may_wait and pick((ACT, WAITING)) else shape.build(pick)


def running_odds(scores: list[float], sharpness: float) -> list[float]:
    """The odds of each option and all those before it."""
    best, total, sums = max(scores), 0.0, []
    for score in scores:
        total += exp((score - best) * sharpness)
        sums.append(total)
    return sums


def drawn(odds: list[float], random: Stream) -> int:
    return bisect(odds, random() * odds[-1], 0, len(odds) - 1)


class LearnedBot(Bot):
    needs = Needs.KNOWLEDGE
    about = "Taught itself by playing against itself, from what its seat can see."
    patience = 4  # After so many answers in a turn, it starts to look out for circles.

    encoder: Encoder
    network: Network | None
    restriction: Constraint | None

    def __init__(self, policy: Policy) -> None:
        self.policy, self.sharpness, self.restriction = policy, policy.sharpness, policy.restriction
        self._match: Match | None = None
        self._question: Question | None = None
        self._position: list[int] = []

    def sit(self, match: Match, encoder: Encoder | None = None) -> None:
        self._match, self.encoder = match, encoder or encoder_for(match.setup)
        weights = self.policy.weights
        self.network = network_for(weights, self.encoder) if weights else None

    def choose(self, match: Match, question: Question, random: Stream) -> Picks:
        shape = question.shape
        if shape.kind == "one" and not question.may_wait:
            options = shape.options
            return (self.pick(match, question, options, (), random) if len(options) > 1 else 0,)
        if isinstance(shape, Free):
            return super().choose(match, question, random)
        picked: list[Any] = []

        def pick(options: Sequence[Any]) -> int:
            at = self.pick(match, question, options, picked, random) if len(options) > 1 else 0
            picked.append(options[at])
            return at

        return answer_by(question, pick)

    def pick(
        self,
        match: Match,
        question: Question,
        options: Sequence[Any],
        picked: Sequence[Any],
        random: Stream,
    ) -> int:
        weighing = self.weigh(match, question, options, picked)
        at = self.draw(match, question, weighing, random)
        if weighing.taken_before is not None:
            weighing.taken_before.append(at)
        return at

    def draw(self, match: Match, question: Question, weighing: Weighing, random: Stream) -> int:
        scores = weighing.scores
        if weighing.is_optional:
            # What is worth doing in one of many windows may be unlikely in each. Sharpened, it
            # would never be done.
            if drawn(running_odds(scores, 1), random) == len(scores) - 1:
                return len(scores) - 1
            scores = scores[:-1]
        return drawn(running_odds(scores, self.sharpness), random)

    def weigh(
        self, match: Match, question: Question, offered: Sequence[Any], picked: Sequence[Any]
    ) -> Weighing:
        if match is not self._match:
            self.sit(match)
        seat, encoder = question.player.seat, self.encoder
        seen, reader = observation_of(match, seat), encoder.readers[seat]
        if not (picked and question is self._question):  # Nothing changes while an answer is built.
            self._question, self._position = question, encoder.read(seat, seen, question)
        facts = self._position + (encoder.picks_so_far(seat, picked) if picked else [])
        circles, taken, leanings = seen.notes, None, None
        if circles is None:
            circles = seen.notes = Circles()
        if (stretch := circles.length(match, reader.history.rolls)) >= self.patience:
            taken = circles.at(match, facts)
            leanings = reluctance(taken, len(offered)) if taken else None
        reader.read_past(facts)
        options = encoder.look_up(question, offered)
        if self.restriction:
            facts += [encoder.tell(seat, "(told)", each) for each in self.restriction.told]
            bars = self.restriction.bars(
                match, question, offered, [each.traits for each in options]
            )
            leanings = _plus(leanings, bars)
        if question.may_wait or question.rare:
            leanings = _plus(leanings, _caution(question, offered, stretch))
        is_optional = question.timing == WINDOW and offered[-1] is WAITING
        bags, starts = encoder.relate(question, facts, options)
        scores = self.network.scores(facts, bags, starts) if self.network else [0.0] * len(starts)
        if leanings:
            scores = [*map(add, scores, leanings)]
        return Weighing(facts, options, bags, starts, scores, leanings, taken, is_optional)


def _plus(one: list[float] | None, other: list[float] | None) -> list[float] | None:
    return [*map(add, one, other)] if one and other else one or other


def _caution(question: Question, options: Sequence[Any], stretch: int) -> list[float] | None:
    """Before it learns anything, a bot is as slow as `random` to use a window or a rare option.

    It also tires of a window, in which gifts could go round for ever and never repeat a position.
    """
    if question.timing == WINDOW and options[-1] is WAITING:
        weariness = max(stretch - LONG_STRETCH, 0) / 4
        return [0.0] * (len(options) - 1) + [RELUCTANCE + len(options).bit_length() / 2 + weariness]
    if question.rare:
        return [-RELUCTANCE if option in question.rare else 0.0 for option in options]
    return None
