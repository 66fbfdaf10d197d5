"""A tournament: bots meet head to head, and are rated by the results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from kibitz.bots.base.specs import (
    LEARNED,
    LEARNERS,
    RANDOM,
    SEARCHERS,
    USUAL_SCHOOLING,
    BotSpec,
    parse_bot,
    persona_specs,
)
from kibitz.engine.base.errors import BadInput
from kibitz.lab.simulation.metrics import DIFFERENCE, SHARE
from kibitz.lab.simulation.trials import Trial, with_policies
from kibitz.lab.stats.estimates import Estimate, mean
from kibitz.lab.stats.ratings import Z, fit_odds, fit_ratings
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.schooling import train_within
from kibitz.lab.study.studies import Sample

MOST_BOTS = 12
USUAL_SEARCHERS = ("search:50", "expert")
TRAIN, LOOK, SEARCHERS_WEIGHT = 0.3, 0.1, 3

ODDS, WINS, OBJECTIVE = "elo", "win rate", "objective"


class Pair(NamedTuple):
    """With `ODDS`, `result` is the bot's share of the wins. Otherwise it is its lead."""

    bot: str
    rival: str
    games: int
    result: Estimate


@dataclass(frozen=True)
class Tournament:
    """`scale` says what the ratings are in. They come best first."""

    trial: Trial
    scale: str
    pairs: list[Pair]
    ratings: dict[str, Estimate]
    left_out: list[str]
    samples: list[Sample]

    @property
    def strongest(self) -> str:
        """A high rating from very few games must be higher still."""
        ratings = self.ratings
        return max(ratings, key=lambda bot: ratings[bot].value - _error(ratings[bot]))


def entrants_of(names: Sequence[str] | None, trial: Trial) -> list[BotSpec]:
    personas = trial.load()[0].personas
    if names is None:
        searchers = [parse_bot(name, personas) for name in USUAL_SEARCHERS]
        return [*dict.fromkeys([LEARNED, *persona_specs(personas), RANDOM, *searchers])]
    bots = [parse_bot(name, personas) for name in dict.fromkeys(names)]
    if not 2 <= len(bots) <= MOST_BOTS:
        raise BadInput(f"A tournament takes from 2 to {MOST_BOTS} different bots, not {len(bots)}.")
    return bots


def run_tournament(stage: Scheduler, trial: Trial, bots: list[BotSpec], named: bool) -> Tournament:
    """Unless the bots were `named`, those that search meet only `learned`, and only if they fit."""
    plan = stage.plan
    stage.warm_up(trial)
    usual = [bot for bot in bots if bot.kind in LEARNERS and not bot.schooling]
    if usual and (policy := train_within(stage, trial, plan.share(TRAIN), USUAL_SCHOOLING.work)):
        trial = replace(trial, policies=dict.fromkeys((bot.plain for bot in usual), policy))
    trained = with_policies(replace(trial, bots=tuple(bots)), stage.workers, stage.tell)
    trial, samples = replace(trial, policies=trained.policies), []
    for one, other in combinations(bots, 2):
        if named or one == LEARNED or other.kind not in SEARCHERS:
            # At a larger table, one among many is not the same as many against one.
            is_both_ways = trial.setup.competitive and trial.players > 2
            ways = [(one, other), (other, one)] if is_both_ways else [(one, other)]
            if not named and other.kind in SEARCHERS:
                ways = [(other, one)]
            samples += [_meeting(trial, *way) for way in ways]
    for sample in samples:
        patience = plan.seconds if named else plan.share(LOOK)
        stage.explore(sample, plan.share(LOOK) / len(samples), patience)
    waiting = sorted(samples, key=lambda sample: sample.game_seconds)
    while waiting:
        seconds = plan.left * waiting[0].weight / sum(each.weight for each in waiting)
        stage.confirm(waiting.pop(0), seconds, 2 * seconds + plan.share(0.1))
    if not stage.looped:
        plan.refuse_unused()
    return _rate(trial, [bot.name for bot in bots], samples)


def _meeting(trial: Trial, bot: BotSpec, rival: BotSpec) -> Sample:
    """One seat among rivals. Where all play together, each seed is played by a table of each."""
    policies = {name: p for name, p in trial.policies.items() if name in (bot.plain, rival.plain)}
    trial = replace(trial, policies=policies)
    if trial.setup.competitive:
        trial = trial.with_bots(bot, *[rival] * (trial.players - 1), rotate=True)
    else:
        trial = replace(trial.with_bots(bot), control=rival)
    is_slow = bot.kind in SEARCHERS or rival.kind in SEARCHERS
    return Sample(f"{bot}-vs-{rival}", trial, SEARCHERS_WEIGHT if is_slow else 1)


def _rate(trial: Trial, names: list[str], samples: list[Sample]) -> Tournament:
    """The first games only measured the pace, and nothing was chosen by them, so they count too."""
    played = []
    for sample in samples:
        (tally := Tally()).merge(sample.explore)
        tally.merge(sample.confirm)
        if tally.games:
            played.append((sample.bot, (sample.trial.control or sample.trial.bots[1]).name, tally))
    has_wins = not trial.setup.endless and any(tally.won for _, _, tally in played)
    scale = (
        ODDS
        if trial.setup.competitive and not trial.setup.endless
        else WINS
        if has_wins
        else OBJECTIVE
    )
    pairs, gaps = [], {}
    for bot, rival, tally in played:
        if scale == OBJECTIVE:
            gap = result = mean(tally.measures[Kind.MARGIN, ""], signed=True)
        else:
            gap = result = mean(tally.measures[Kind.EDGE, ""], DIFFERENCE)
        if gap.interval is None:
            continue
        gaps[bot, rival] = gap.value, _error(gap)
        if scale == ODDS:
            result = mean(tally.bot_shares[bot], SHARE)
            gaps[bot, rival] = _wins_and_losses(tally, bot, rival, trial.players - 1)
        pairs.append(Pair(bot, rival, tally.games, result))
    rated = [name for name in names if any(name in pair for pair in gaps)]
    ratings = {}
    if gaps:
        ratings = (
            fit_odds(rated, gaps, trial.players - 1) if scale == ODDS else fit_ratings(rated, gaps)
        )
    ranked = dict(sorted(ratings.items(), key=lambda entry: -entry[1].value))
    return Tournament(trial, scale, pairs, ranked, [n for n in names if n not in rated], samples)


def _wins_and_losses(tally: Tally, bot: str, rival: str, rivals: int) -> tuple[float, float]:
    """In games. A team's win is shared among its seats."""
    ours, theirs = tally.bot_shares[bot].mean, rivals * tally.bot_shares[rival].mean
    games = tally.games / max(ours + theirs, 1)
    return games * ours, games * theirs


def _error(estimate: Estimate) -> float:
    low, high = estimate.interval or (0, 0)
    return (high - low) / (2 * Z)
