"""How far a run's claims about strategy can be trusted, judging by its bots and its games."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from math import hypot, sqrt
from typing import NamedTuple

from kibitz.bots.base.specs import LEARNED, BotKind
from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.base.wording import count
from kibitz.lab.measures.formatting import listing, percent
from kibitz.lab.measures.game_stats import OBJECTIVE
from kibitz.lab.simulation.metrics import seat_shares
from kibitz.lab.stats.estimates import Estimate, Rate, mean, rate
from kibitz.lab.study.studies import Sample, Study, edge

FEWEST_GAMES = 50
CLEARLY = 0.05
LEFT_BEHIND = 0.5  # An earlier policy with under this part of its fair share shows fast learning.
APART, ERRORS_APART = 0.12, 3.0


class Level(StrEnum):
    GOOD = "good"
    WEAK_BOTS = "weak-bots"
    TOO_FEW_GAMES = "too-few-games"


class Trust(NamedTuple):
    level: Level
    why: str

    def to_json(self) -> dict[str, str]:
        return {"level": self.level.value, "why": self.why}


def too_few(games: int) -> Trust | None:
    if games >= FEWEST_GAMES:
        return None
    return Trust(Level.TOO_FEW_GAMES, f"The figures rest on only {count(games, 'game')}.")


def weak(reasons: list[str]) -> Trust:
    sentence = listing(reasons)
    return Trust(Level.WEAK_BOTS, f"{sentence[0].upper()}{sentence[1:]}.")


def trust_in(study: Study, has_chosen_bots: bool = False) -> Trust:
    tables = [sample for sample in study.tables if sample.confirm.games]
    if few := too_few(max((sample.confirm.games for sample in tables), default=0)):
        return few
    if has_chosen_bots:
        return Trust(
            Level.GOOD, "The figures are those of the bots that you chose, however well they play."
        )
    if not (study.learned and study.policy):
        if any(t.kind is BotKind.SEARCH and not too_few(t.confirm.games) for t in tables):
            return Trust(Level.GOOD, "The figures rest on search, since no bot was trained.")
        return weak(["no learned bot was trained"])
    if too_few(games := study.learned.confirm.games):
        why = f"The learned bot played only {count(games, 'game')}, too few to judge good play."
        return Trust(Level.TOO_FEW_GAMES, why)
    if reasons := [*doubts_about(study)]:
        return weak(reasons)
    why = "The learned bot had levelled off, and no other bot clearly beat it."
    return Trust(
        Level.GOOD, why + (" A second one, trained separately, agrees." if study.retrained else "")
    )


def doubts_about(study: Study) -> Iterator[str]:
    if better := stronger_than_learned(study):
        yield f"the bot {better} beats the learned bot"
    if all(is_improving_fast(policy, study) for policy in study.policies):
        yield "the learned bot was still improving quickly"
    if study.learned and study.retrained and (gap := widest_gap(study.learned, study.retrained)):
        yield f"two separately trained bots disagree on {gap}"


def stronger_than_learned(study: Study) -> str | None:
    if study.trial.setup.competitive:
        edges = {bout.bot: edge(bout.latest).interval for bout in study.bouts}
        floors = {bot: span[0] for bot, span in edges.items() if span and span[0] > CLEARLY}
        return max(floors, key=floors.__getitem__, default=None)
    spans = {table.bot: _result(table).interval for table in study.tables if table.latest.games}
    _, ceiling = spans.get(LEARNED.name) or (0, float("inf"))
    margin = CLEARLY * (abs(ceiling) if study.trial.setup.endless else 1)
    floors = {bot: s[0] for bot, s in spans.items() if s and s[0] > ceiling + margin}
    return max(floors, key=floors.__getitem__, default=None)


def _result(table: Sample) -> Estimate:
    tally = table.latest
    if table.trial.setup.endless and tally.measures[OBJECTIVE].count:
        return mean(tally.measures[OBJECTIVE], signed=True)
    return rate(tally.won, tally.games)


def is_improving_fast(policy: Policy, study: Study) -> bool:
    """Whether it left far behind the policy that it was about half its training ago."""
    if not policy.still_improving or len(policy.curve) < 3:
        return False
    first, earlier, last = (policy.curve[at] for at in (0, -2, -1))
    doubt = hypot(earlier.error, 0 if study.trial.setup.competitive else last.error)
    return earlier.mean + doubt - first.mean < LEFT_BEHIND * (last.mean - first.mean)


def widest_gap(one: Sample, other: Sample) -> str | None:
    setup = one.trial.setup
    if setup.endless or min(one.confirm.games, other.confirm.games) < 2:
        return None
    pairs = {"how often it is won": (_result(one), _result(other))}
    if setup.competitive:
        shares = zip(*(seat_shares(each.confirm, each.trial) for each in (one, other)), strict=True)
        pairs = {f"how often seat {at + 1} wins": (a, b) for at, (a, b) in enumerate(shares)}
    for what, (a, b) in pairs.items():
        if abs(a.value - b.value) > max(APART, ERRORS_APART * hypot(_error(a), _error(b))):
            return f"{what} ({percent(a.value)} and {percent(b.value)})"
    return None


def _error(estimate: Estimate) -> float:
    low, high = estimate.interval or (0, 0)
    return (high - low) / 4


def with_training_noise(estimate: Estimate, again: Estimate | None) -> Estimate:
    """Widened by as much of its gap from a second training's figure as chance does not explain."""
    return widened(estimate, training_variance(estimate, again)) if again else estimate


def training_variance(one: Estimate, other: Estimate) -> float:
    if not (one.interval and other.interval):
        return 0.0
    return max((one.value - other.value) ** 2 - _error(one) ** 2 - _error(other) ** 2, 0) / 2


def widened(estimate: Estimate, variance: float) -> Estimate:
    if not (estimate.interval and variance):
        return estimate
    more, value, (low, high) = 2 * sqrt(variance), estimate.value, estimate.interval
    ends = value - hypot(value - low, more), value + hypot(high - value, more)
    if isinstance(estimate, Rate):
        ends = max(ends[0], 0), min(ends[1], 1)
    elif -1 <= low <= high <= 1:
        ends = max(ends[0], -1), min(ends[1], 1)
    return replace(estimate, interval=ends)
