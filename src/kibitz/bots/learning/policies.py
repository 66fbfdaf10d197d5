"""A softmax policy, and the bot that plays it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat
from math import exp, fsum
from typing import Any, NamedTuple

from kibitz.bots.base.bot import Bot, Needs
from kibitz.bots.learning.features import Features, Outlook
from kibitz.bots.learning.traits import Traits, traits_of
from kibitz.engine.base.chance import Stream
from kibitz.engine.decisions.questions import WINDOW, Question
from kibitz.engine.decisions.shapes import WAIT, Free, Picks
from kibitz.engine.rules.match import Match

Weights = dict[str, float]

SHARPNESS = 2.0
RELUCTANCE, LEAST_PATIENCE = 2.0, 0.3
WAITING = Traits("“wait”", ["“wait”"])
_ACTING = Traits("“act”", ["“act”"])
_ZEROS = repeat(0.0)


class Tactic(NamedTuple):
    """Answering a prompt with an option that has a feature."""

    prompt: str
    feature: str


class Habit(NamedTuple):
    """Of the times when a tactic was one choice among others, how often it was taken."""

    offered: int
    taken: int
    by_chance: float
    fixed: bool


class Restriction(NamedTuple):
    """Always, or never, use a tactic, whenever there is a choice about it."""

    tactic: Tactic
    always: bool


@dataclass(frozen=True)
class Policy:
    """`weights` are by prompt, then by feature. `work` is how much training it had."""

    weights: dict[str, Weights] = field(default_factory=dict)
    habits: dict[Tactic, Habit] = field(default_factory=dict)
    restriction: Restriction | None = None
    work: int = 0


@dataclass(slots=True)
class Pick:
    """What a bot weighed, and which it took. A learner adds the `reward` that followed."""

    question: Question
    options: Sequence[Traits]
    features: Sequence[Features]
    chances: Sequence[float]
    chosen: int
    reward: float = 0.0


class LearnedBot(Bot):
    needs = Needs.KNOWLEDGE
    about = "Taught itself by playing against itself, from what the options and its own cards show."
    sharpness = SHARPNESS

    def __init__(self, policy: Policy) -> None:
        self.policy = policy

    def choose(self, match: Match, question: Question, random: Stream) -> Picks:
        if isinstance(question.shape, Free):
            return super().choose(match, question, random)
        outlook, shape, picked = Outlook(match, question), question.shape, -1

        def among(options: Sequence[Traits]) -> int:
            nonlocal picked
            picked += 1
            if len(options) == 1:
                return 0
            return self._pick(question, outlook, options, picked, random)

        def pick(options: Sequence[Any]) -> int:
            return among([outlook.traits(option) for option in options])

        if question.timing == WINDOW and random() < LEAST_PATIENCE:
            return WAIT  # Whatever it has learned, a window must close some time.
        if question.may_wait and shape.kind == "one":
            position = among([*map(outlook.traits, shape.options), WAITING])
            return WAIT if position == len(shape.options) else (position,)
        if question.may_wait and among([_ACTING, WAITING]):
            return WAIT
        return shape.build(pick)

    def _pick(
        self,
        question: Question,
        outlook: Outlook,
        options: Sequence[Traits],
        picked: int,
        random: Stream,
    ) -> int:
        features = outlook.features(options, picked)
        allowed: Sequence[int] = range(len(options))
        if (rule := self.policy.restriction) and rule.tactic.prompt == question.prompt:
            kept = [
                at for at in allowed if (rule.tactic.feature in features[at].own) == rule.always
            ]
            allowed = kept or allowed
            features = [features[at] for at in allowed]
        leanings = _leanings(question, options)
        weights = self.policy.weights.get(question.prompt, {})
        chances = self._chances(weights, features, leanings and [leanings[at] for at in allowed])
        draw, chosen = random(), 0
        while chosen < len(chances) - 1 and (draw := draw - chances[chosen]) >= 0:
            chosen += 1
        self.note(Pick(question, [options[at] for at in allowed], features, chances, chosen))
        return allowed[chosen]

    def _chances(
        self, weights: Weights, features: Sequence[Features], leanings: list[float]
    ) -> list[float]:
        by_kind: dict[int, float] = {}
        scores = []
        for own, shared in features:
            if (base := by_kind.get(id(shared))) is None:
                base = by_kind[id(shared)] = _total(weights, shared)
            scores.append(base + _total(weights, own))
        if leanings:
            scores = [score + leaning for score, leaning in zip(scores, leanings, strict=True)]
        best = max(scores)
        # Rounded, because the last digit of exp differs between computers.
        odds = [round(exp((score - best) * self.sharpness), 9) for score in scores]
        whole = fsum(odds)
        return [share / whole for share in odds]

    def note(self, pick: Pick) -> None:
        """Called at each pick, for a learner to remember it."""


def _leanings(question: Question, options: Sequence[Traits]) -> list[float]:
    """Before it learns anything, a bot is as slow as `random` to use a window or a rare option."""
    if question.timing == WINDOW and options[-1] is WAITING:
        return [0.0] * (len(options) - 1) + [RELUCTANCE + len(options).bit_length() / 2]
    if not question.rare:
        return []
    rare = list(map(traits_of, question.rare))
    return [-RELUCTANCE * (traits in rare) for traits in options]


def _total(weights: Weights, features: Sequence[str]) -> float:
    """`sum` rounds differently from one Python to the next; `fsum` does not."""
    return fsum(map(weights.get, features, _ZEROS))
