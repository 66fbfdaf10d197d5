"""From treated games to each subject's figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from kibitz.lab.balance.figures.effects import Effects, normal, wins_of
from kibitz.lab.balance.figures.reliance import Reliance, reliance_on
from kibitz.lab.balance.games.results import Count, Results
from kibitz.lab.balance.games.subjects import Subject
from kibitz.lab.balance.games.treated_games import PRE_EMPTED, Design
from kibitz.lab.balance.games.treatments import PLACEBO, Factor, forbidding, forcing
from kibitz.lab.stats.estimates import Mean

PLACEBOS, PLACEBO_CHANCE = 12, 0.08
HARDLY_TAKEN, MOSTLY_TAKEN, NEARLY_ALWAYS, ALWAYS_TAKEN = 0.04, 0.55, 0.85, 0.95
ALWAYS_WANTED, AMONG_SEVERAL = 0.9, 0.3
OFTEN_PREFERRED, FEW_OFFERS = 0.25, 10
# The share of its offers that it must be taken at, and how many times a random player's that is.
CROWDING, CROWDING_AS_AN_ACTION = (0.6, 2.0), (0.45, 2.3)
FORBIDDEN, FORCED, DEALT = "forbidden", "forced", "dealt"


class Usage(NamedTuple):
    """`offered` is the share of players who ever were, and `taken` that of the offers.

    `when` is how far into the game it was first taken. `used` is the share of the takers who chose
    it again for something else, of those who could. `wanted` is the share of those offered it who
    went for it sooner or later. `over_dearer` is how often it was taken in place of a card of at
    least twice its price. `by_chance` is how often a random player would have taken it.
    """

    offered: float
    taken: float | None
    when: float | None
    used: float | None
    copies: float
    offers: int
    wanted: float
    over_dearer: float
    by_chance: float


@dataclass(frozen=True)
class Measured:
    """Each effect is on the wins of a player who was offered it, or for each copy that is dealt."""

    number: int
    subject: Subject
    usage: Usage
    effects: dict[str, Mean]
    reliance: Reliance

    @property
    def is_left(self) -> bool:
        return self.usage.taken is not None and self.usage.taken < HARDLY_TAKEN

    @property
    def beats_dearer_cards(self) -> bool:
        return self.usage.over_dearer >= max(OFTEN_PREFERRED, self.usage.by_chance)

    @property
    def is_automatic(self) -> bool:
        """It is all but always taken from among several, and no high price explains that."""
        usage = self.usage
        is_always_taken = (usage.taken or 0) >= ALWAYS_TAKEN and usage.by_chance <= AMONG_SEVERAL
        return is_always_taken and (self.subject.cost is None or self.beats_dearer_cards)

    @property
    def crowds_out_rivals(self) -> bool:
        taken, by_chance = self.usage.taken or 0, self.usage.by_chance
        bars = [CROWDING, CROWDING_AS_AN_ACTION] if self.subject.word else [CROWDING]
        return any(taken >= max(share, times * by_chance) for share, times in bars)

    @property
    def is_a_favourite(self) -> bool:
        """The bots mostly take it, or all take it in the end, or would do better if they did."""
        if (self.usage.taken or 0) >= MOSTLY_TAKEN:
            return True
        always, is_wanted = self.effects.get(FORCED), self.usage.wanted >= ALWAYS_WANTED
        return always is not None and always.value > (-always.error if is_wanted else always.error)

    @property
    def edge(self) -> Mean | None:
        """What a player gains over one who may not have it, by taking it always or at will."""
        if FORBIDDEN not in self.effects:
            return None
        never, always = self.effects[FORBIDDEN], self.effects.get(FORCED)
        if always is None or always.value <= always.error:
            return normal(-never.value, never.error, never.observations)
        error = (always.error**2 + never.error**2) ** 0.5
        return normal(always.value - never.value, error, never.observations)


def with_placebos(factors: Sequence[Factor]) -> list[Factor]:
    return [*factors, *[PLACEBO._replace(chance=PLACEBO_CHANCE)] * PLACEBOS]


class Measurement:
    """`counts_wins` is false if a win had to mean an objective above the median."""

    def __init__(self, design: Design, results: Results) -> None:
        self.design, self.results, self._firsts = design, results, design.firsts
        self.wins, self.counts_wins = wins_of(results.rows, design.trial.setup.competitive)
        self._numbers = {_kind_of(factor): at for at, factor in enumerate(design.factors)}
        self._placebos = [self._firsts[at] for at, f in enumerate(design.factors) if not f.subjects]
        self._placebos = self._placebos[-PLACEBOS:]
        self.effects = Effects(results.rows, self.wins, len(design.policies), self._placebos)
        self.subject = cache(self._measure)

    @property
    def fair(self) -> float:
        """A side's usual share of the wins. A whole table is treated at once, which does more."""
        return self.effects.fair if self.design.trial.setup.competitive else 0.5

    @property
    def placebos(self) -> list[Mean]:
        return [self.effects.of({column: 1}) for column in self._placebos]

    @cached_property
    def on_leads(self) -> Effects | None:
        """Wins level off near 0, so only leads show whether two effects add up."""
        leads = np.array([row.lead for row in self.results.rows])
        if not leads.std():
            return None
        scaled = (leads - leads.mean()) / leads.std() / 2
        return Effects(self.results.rows, scaled, len(self.design.policies), self._placebos)

    def has(self, factor: Factor) -> bool:
        return _kind_of(factor) in self._numbers

    def for_every_side(self, factor: Factor, arm: int = 0) -> tuple[int, float]:
        """An arm's column, and what turns its effect into the average over all sides."""
        sides = len(self.results.rows) - self._pre_empted(factor)
        return self.columns_of(factor)[arm], self.chances_of(factor) / max(sides, 1)

    def _pre_empted(self, factor: Factor) -> int:
        """The sides that were treated otherwise before its lot could be drawn."""
        count = PRE_EMPTED.get(factor.trigger)
        return self.results.usage[factor.subjects[0], count] if count else 0

    def columns_of(self, factor: Factor) -> range:
        at = self._numbers[_kind_of(factor)]
        return range(self._firsts[at], self._firsts[at + 1])

    def chances_of(self, factor: Factor) -> int:
        return self.results.chances[self._numbers[_kind_of(factor)]]

    def _measure(self, number: int) -> Measured:
        subject, sides = self.design.catalogue.subjects[number], len(self.results.rows)
        count = {each: self.results.usage[number, each] for each in Count}
        met, takers, effects = count[Count.MET], count[Count.TAKERS], {}
        shares = dict[str, float]()
        for name, factor in (FORBIDDEN, forbidding(number)), (FORCED, forcing(number)):
            if met and self.has(factor):
                # For the rest of those who met it, the treatment would have changed nothing.
                shares[name] = min(
                    (self.chances_of(factor) + 0.5) / (met - self._pre_empted(factor) + 1), 1
                )
                effects[name] = self.effects.of({self.columns_of(factor)[0]: shares[name]})
        if count[Count.DRAWS] and (instead := self._rest_of_the_deck(number)):
            effects[DEALT] = self.effects.of({self._firsts[-1] + number: 1} | instead)
        usage = Usage(
            met / sides,
            count[Count.TAKES] / count[Count.OFFERS] if count[Count.OFFERS] else None,
            count[Count.WHEN] / takers / 100 if takers else None,
            count[Count.USERS] / count[Count.COULD_USE] if count[Count.COULD_USE] else None,
            sum(row.takes[number] for row in self.results.rows) / sides,
            count[Count.OFFERS],
            shares.get(FORBIDDEN, 0),
            count[Count.OVER_DEARER] / (count[Count.BESIDE_DEARER] + FEW_OFFERS),
            count[Count.BY_CHANCE] / 100 / max(count[Count.OFFERS], 1),
        )
        return Measured(number, subject, usage, effects, self._reliance(number))

    def _reliance(self, number: int) -> Reliance:
        catalogue, rows = self.design.catalogue, self.results.rows
        if not (catalogue.subjects[number].word and self.has(forbidding(number))):
            return Reliance()
        ban = self.columns_of(forbidding(number))[0]
        banned = [row for row in rows if ban in row.arms]
        free = [row for row in rows if row.takes[number] and ban not in row.arms]
        return reliance_on(catalogue, number, free, banned)

    def _rest_of_the_deck(self, number: int) -> dict[int, float]:
        """To draw a card is not to draw another. These are weights for the others' columns."""
        subjects, usage = self.design.catalogue.subjects, self.results.usage
        draws = {
            self._firsts[-1] + at: usage[at, Count.DRAWS]
            for at, other in enumerate(subjects)
            if at != number and other.deck == subjects[number].deck and usage[at, Count.DRAWS]
        }
        total = sum(draws.values())
        return {column: -count / total for column, count in draws.items()}


def _kind_of(factor: Factor) -> object:
    return factor.trigger, factor.subjects, tuple(tuple(arm.items()) for arm in factor.arms)
