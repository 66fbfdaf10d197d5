"""What a subject's figures amount to. Sizes are in proportion to a fair share of the wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import median
from typing import NamedTuple

from kibitz.lab.balance.figures.measuring import DEALT, FORBIDDEN, FORCED, NEARLY_ALWAYS, Measured
from kibitz.lab.balance.games.subjects import Subject
from kibitz.lab.stats.estimates import Mean

HARDLY_USED = 0.25
SMALLEST_SHARE = 0.25
STARVED, HARDLY_ANY_SCORE = 0.45, 0.25


class Verdict(StrEnum):
    TOO_STRONG = "too-strong"
    TOO_WEAK = "too-weak"
    NEEDED = "needed"
    FINE = "fine"
    UNSURE = "unsure"


class Reason(StrEnum):
    NO_CHOICE = "It is always the best thing to take, so players have no real choice."
    CROWDING = "It is the best thing to take far more often than any of its rivals."
    UNDERPRICED = "It beats cards that cost as much or more."
    LUCKY = "Whoever is dealt it wins far more."
    UNLUCKY = "Whoever is dealt it wins far less."
    UNFAIR_ROLE = "Whoever plays it wins far more."
    POOR_ROLE = "Whoever plays it wins far less."
    POOR = "The bots avoid it, and lose if they are made to take it."
    UNUSED = "The bots hardly use it when they have it, so they may not know how."
    GATEWAY = "Players need this action in order to take or play cards."
    ALONE = "The only other choice is to do nothing."
    DEAREST = "It is the best on offer, and it also costs the most."
    SUPPLY = "Players need it in order to afford or reach other options."
    SCORING = "Players have hardly any other way to score."
    TIMING = "Players need it, but they lose if they take it every time."
    DECLINES = "It is how a player passes or says no."
    FREE = "It is free and the bots avoid it, so it may be a penalty or a starting card."
    EXCESS = (
        "The bots avoid it. Making them take it proves nothing, because in this game too many "
        "copies of any card will lose."
    )
    NONE = ""
    WEAK_BOTS = "The bots cannot be trusted on this yet."
    FEW_GAMES = "Too few games to tell."
    NOT_CONFIRMED = "It stood out at first, but a second set of games did not confirm that."

    @property
    def is_by_the_deal(self) -> bool:
        return self in (Reason.LUCKY, Reason.UNLUCKY)


@dataclass(frozen=True)
class Yardstick:
    """`excess_loses` means that to be made to buy even a good card every time is ruinous."""

    fair: float
    excess_loses: bool = False

    @classmethod
    def among(cls, measured: Sequence[Measured], fair: float) -> "Yardstick":
        bought = [m for m in measured if m.subject.cost and m.usage.taken and not m.is_left]
        forced = [m.effects[FORCED].value for m in bought if FORCED in m.effects]
        return cls(fair, len(forced) > 2 and median(forced) < -cls(fair).large)

    def _share(self, part: float) -> float:
        return part * min(max(self.fair, SMALLEST_SHARE), 0.5)

    @property
    def small(self) -> float:
        return self._share(0.25)

    @property
    def clear(self) -> float:
        return self._share(0.35)

    @property
    def large(self) -> float:
        return self._share(0.45)

    @property
    def huge(self) -> float:
        return self._share(0.7)

    @property
    def overwhelming(self) -> float:
        return self._share(0.8)

    def too_much(self, offered: float) -> float:
        """A thing that few players are ever offered must do more before it skews the game."""
        return (
            min(self.large / max(offered + 0.15, 0.01), self.huge) if offered < 0.85 else self.large
        )


class Claim(NamedTuple):
    """That `figure` lies over `floor`, or for a weakness under minus that."""

    verdict: Verdict
    reason: Reason
    figure: Mean
    floor: float

    @property
    def p_value(self) -> float:
        if self.verdict is Verdict.TOO_WEAK:
            return self.figure.p_below(-self.floor)
        return self.figure.p_above(self.floor)


def is_exempt(subject: Subject) -> bool:
    return subject.is_gateway or subject.is_dearest or not subject.has_rivals


def _need_for(measured: Measured, leeway: float = 1.0) -> Reason | None:
    """Why a large edge is no fault. A supply that is nearly always taken has no excuse."""
    starved, score_left = measured.reliance
    if score_left < leeway * HARDLY_ANY_SCORE:
        return Reason.SCORING
    is_optional = (measured.usage.taken or 0) < NEARLY_ALWAYS
    return Reason.SUPPLY if is_optional and leeway * starved >= STARVED else None


def _claim_of_strength(measured: Measured, yardstick: Yardstick, leeway: float) -> Claim | None:
    subject, edge, always = measured.subject, measured.edge, measured.effects.get(FORCED)
    if not (edge and always) or is_exempt(subject) or _need_for(measured, leeway):
        return None
    size, too_much = edge.value / leeway, yardstick.too_much(measured.usage.offered)
    is_harmless = always.value + (1 - leeway) * 2 * always.error > -yardstick.small
    reason = Reason.NO_CHOICE if subject.cost is None else Reason.UNDERPRICED
    if measured.is_automatic and size >= too_much * yardstick.clear / yardstick.large:
        return Claim(Verdict.TOO_STRONG, reason, edge, yardstick.small / 2)
    if measured.is_a_favourite and is_harmless and size >= too_much:
        return Claim(Verdict.TOO_STRONG, reason, edge, yardstick.small)
    # Where too much of any card loses, as in a deck-builder, forcing it tells nothing.
    bar = max(too_much, (yardstick.large + yardstick.huge) / 2)
    if measured.beats_dearer_cards and size >= bar:
        return Claim(Verdict.TOO_STRONG, Reason.UNDERPRICED, edge, yardstick.small)
    if measured.crowds_out_rivals and size >= yardstick.huge:
        return Claim(Verdict.TOO_STRONG, Reason.CROWDING, edge, yardstick.small)
    return None


def claim_about(measured: Measured, yardstick: Yardstick, leeway: float = 1.0) -> Claim | None:
    """What the figures suggest. To nominate, a `leeway` under 1 lowers the bar."""
    subject, usage = measured.subject, measured.usage
    always, never, dealt = (measured.effects.get(way) for way in (FORCED, FORBIDDEN, DEALT))
    if claim := _claim_of_strength(measured, yardstick, leeway):
        return claim
    if dealt and dealt.value >= leeway * yardstick.huge:
        return Claim(Verdict.TOO_STRONG, Reason.LUCKY, dealt, yardstick.small)
    if dealt and dealt.value <= -leeway * yardstick.large:
        return Claim(Verdict.TOO_WEAK, Reason.UNLUCKY, dealt, yardstick.small)
    is_left = measured.is_left and not subject.declines and subject.cost != 0
    is_left &= not (subject.cost and yardstick.excess_loses)
    is_missed = never is None or never.value < -yardstick.small
    if always and is_left and not is_missed and always.value <= -leeway * yardstick.large:
        is_unused = usage.used is not None and usage.used < HARDLY_USED
        return None if is_unused else Claim(Verdict.TOO_WEAK, Reason.POOR, always, yardstick.small)
    return None


def verdict_without_a_claim(measured: Measured, yardstick: Yardstick) -> tuple[Verdict, Reason]:
    subject, usage, edge = measured.subject, measured.usage, measured.edge
    always = measured.effects.get(FORCED)
    if edge and edge.value >= yardstick.large and edge.p_above(yardstick.small) < 0.1:
        if subject.is_dearest:
            return Verdict.NEEDED, Reason.DEAREST
        if is_exempt(subject):
            reason = Reason.GATEWAY if subject.is_gateway else Reason.ALONE
            return Verdict.NEEDED, Reason.DECLINES if subject.declines else reason
        if need := _need_for(measured):
            return Verdict.NEEDED, need
        if always and always.value < -yardstick.small:
            return Verdict.NEEDED, Reason.TIMING
    if subject.declines or subject.is_gateway:
        return Verdict.FINE, Reason.DECLINES if subject.declines else Reason.GATEWAY
    is_left = measured.is_left
    if is_left and subject.cost == 0:
        return Verdict.FINE, Reason.FREE
    if is_left and subject.cost and yardstick.excess_loses:
        return Verdict.UNSURE, Reason.EXCESS
    if is_left and usage.used is not None and usage.used < HARDLY_USED:
        return Verdict.UNSURE, Reason.UNUSED
    sizes = [
        (edge, yardstick.too_much(usage.offered)),
        (measured.effects.get(DEALT), yardstick.huge),
    ]
    tried = [(figure, bar) for figure, bar in sizes if figure]
    may_be_weak = is_left and always and always.p_above(-yardstick.large) > 0.1
    if not tried or may_be_weak or any(figure.p_below(bar) > 0.1 for figure, bar in tried):
        return Verdict.UNSURE, Reason.FEW_GAMES
    return Verdict.FINE, Reason.NONE
