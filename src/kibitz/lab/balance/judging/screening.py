"""Every subject is tried at once. Each round gives more of its games to what is still unclear."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kibitz.lab.balance.figures.measuring import (
    FORBIDDEN,
    FORCED,
    Measured,
    Measurement,
    with_placebos,
)
from kibitz.lab.balance.games.results import Results
from kibitz.lab.balance.games.treated_games import Design, play_treated
from kibitz.lab.balance.games.treatments import Factor, Trigger, forbidding, forcing
from kibitz.lab.balance.judging.verdicts import Yardstick, is_exempt
from kibitz.lab.study.scheduler import Scheduler

FIRST_ROUND = "screening-1"
ROUNDS = {FIRST_ROUND: 0.3, "screening-2": 0.35, "screening-3": 0.35}
GAMES_A_SECOND, FEWEST_GAMES = 500, 20
# Treatments for a side in a game. More would tell more, but of games less like real ones.
LOAD, LOAD_A_FACTOR, MOST_CHANCE = 0.9, 0.04, 0.4
SETTLED, SUSPECT = 0.15, 3.0  # Weights, where an arm that is merely unclear has 1.


def play_design(stage: Scheduler, name: str, design: Design, seconds: float) -> Results:
    design, results = replace(design, trial=design.trial.at_stage(name)), Results()
    most = int(GAMES_A_SECOND * max(seconds, 1) * 2)
    for batch in stage.within(
        name, name.partition("-")[0], partial(play_treated, design), most, seconds
    ):
        results.merge(batch)
    return results


def screen(stage: Scheduler, design: Design, seconds: float) -> Measurement | None:
    """`design` has no factors as yet. The result is None if too few games were played."""
    subjects, has_lots = design.catalogue.subjects, bool(design.catalogue.lots)
    offered = [at for at, subject in enumerate(subjects) if subject.occasions or has_lots]
    factors = [way(at) for at in offered for way in (forbidding, forcing)]
    load = min(LOAD_A_FACTOR * len(factors), LOAD)
    chances = [min(load / min(0.7 * len(factors) + 1, 40), MOST_CHANCE)] * len(factors)
    results, found = Results(), None
    for name, share in ROUNDS.items():
        chosen = [f._replace(chance=chance) for f, chance in zip(factors, chances, strict=True)]
        design = replace(design, factors=with_placebos(chosen))
        played = play_design(stage, name, design, seconds * share)
        # A policy goes by a game's number, which each round counts from 0.
        first = results.games * len(design.policies)
        played.rows = [row._replace(game=row.game + first) for row in played.rows]
        results.merge(played)
        if len({row.game for row in results.rows}) >= FEWEST_GAMES:
            found = Measurement(design, results)
            chances = _chances(found, factors, load)
    return found


def _chances(found: Measurement, factors: Sequence[Factor], load: float) -> list[float]:
    yardstick = Yardstick(found.fair)
    measured = {at: found.subject(at) for at in {factor.subjects[0] for factor in factors}}
    weights = [_interest(measured[f.subjects[0]], f.trigger, yardstick.large) for f in factors]
    return chances_for(found, factors, weights, load)


def chances_for(
    found: Measurement, factors: Sequence[Factor], weights: Sequence[float], load: float
) -> list[float]:
    """So that each arm gets games in proportion to its weight, however seldom its lot is drawn."""
    sides = len(found.results.rows)
    level = load / (sum(w * len(f.arms) for f, w in zip(factors, weights, strict=True)) or 1)
    rates = [(found.chances_of(f) + 1) / sides if found.has(f) else 1 for f in factors]
    return [
        round(min(level * weight / rate, MOST_CHANCE / len(factor.arms)), 4)
        for factor, weight, rate in zip(factors, weights, rates, strict=True)
    ]


def _interest(measured: Measured, trigger: Trigger, large: float) -> float:
    never, always = measured.effects.get(FORBIDDEN), measured.effects.get(FORCED)
    if never is None or always is None:
        return 1
    may_be_missed = never.value - 1.5 * never.error < -large
    is_preferred = (
        measured.is_a_favourite or measured.beats_dearer_cards or measured.crowds_out_rivals
    )
    is_a_suspect = may_be_missed and is_preferred and not is_exempt(measured.subject)
    if trigger is Trigger.WANTED and is_a_suspect:
        return SUSPECT * max(measured.usage.taken or 0, 0.5)
    if trigger is Trigger.WANTED:
        return 0.5 if may_be_missed else SETTLED
    if always.value + 3 * always.error < -large / 2:
        return SETTLED
    return 1 if always.value + 1.5 * always.error > large else 0.4 if is_a_suspect else SETTLED
