"""`kibitz balance`: the ladder for trust, a pass over all subjects, paths, and prices."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kibitz.engine.base.processes import Workers
from kibitz.lab.balance.judging.passes import STAGES, BalancePass, Judged, run_pass
from kibitz.lab.balance.judging.paths import Path, leaning_to, paths_in, with_meetings
from kibitz.lab.balance.judging.prices import PRICING, Price, find_prices
from kibitz.lab.balance.judging.screening import FIRST_ROUND, play_design
from kibitz.lab.balance.judging.verdicts import Reason, Verdict
from kibitz.lab.simulation.metrics import DIFFERENCE
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import Crashed, Trial
from kibitz.lab.stats.estimates import Estimate, mean_if_any
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.ladder import Ladder
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.studies import CONFIRM, EXPLORE, Progress, Study
from kibitz.lab.study.trust import Level, Trust, trust_in, with_training_noise

# Shares of the time. The ladder's others are scaled down.
LADDER, TRAIN, TABLES, PASS, PATHS = 0.35, 0.3, 0.05, 0.33, 0.025
MEETINGS = "paths"
ROLE_GAP, UNFAIR_GAP = 0.08, 0.25


class JudgedRole(NamedTuple):
    """`lead` is its share of the wins, less that of each other player."""

    name: str
    played: float
    lead: Estimate
    verdict: Verdict
    reason: Reason


@dataclass(frozen=True)
class Balance:
    """`found` is None if there was nothing to choose among, or no time. `prices` are by subject."""

    study: Study
    found: BalancePass | None
    roles: list[JudgedRole]
    paths: list[Path]
    prices: dict[int, Price | None]
    trust: Trust
    plan: Plan
    asked: Sequence[str]
    games: int


def run_balance(
    workers: Workers,
    trial: Trial,
    plan: Plan,
    asked: Sequence[str] = (),
    progress: Progress = lambda _what, _share: None,
) -> Balance:
    stage, study = Scheduler(workers, plan, progress), Study(trial)
    ladder = Ladder(stage, study, LADDER)
    stage.warm_up(trial)
    ladder.look_first()
    _refuse_crashes(study)
    ladder.explore_thinkers(TRAIN)
    ladder.confirm_all(reserve=max(plan.left - plan.share(TABLES), 0))
    _refuse_crashes(study)
    found, paths, prices, games = None, list[Path](), dict[int, Price | None](), study.games
    if study.policies:
        found = run_pass(stage, trial, study.policies, min(plan.share(PASS), plan.left), asked)
    trust = trust_in(study)
    if found:
        if trust.level is not Level.GOOD:
            found.judged = [*map(_by_weak_bots, found.judged)]
        paths, played = _paths(stage, found)
        prices = find_prices(stage, found, plan.left)
        games += found.games + played + sum(price.games for price in prices.values() if price)
    plan.refuse_unused([*STAGES, MEETINGS, *PRICING])
    if not found and (not study.policies or plan.was_asked(FIRST_ROUND)):
        trust = Trust(Level.TOO_FEW_GAMES, "There were too few games to judge any card or option.")
    return Balance(study, found, _roles(study, trust), paths, prices, trust, plan, asked, games)


def _by_weak_bots(judged: Judged) -> Judged:
    """What wins for them is strong, but what they leave may only be beyond them."""
    if judged.reason is not Reason.POOR:
        return judged
    return judged._replace(verdict=Verdict.UNSURE, reason=Reason.WEAK_BOTS, claim=None)


def _refuse_crashes(study: Study) -> None:
    for sample in study.samples:
        for stage, tally in ((EXPLORE, sample.explore), (CONFIRM, sample.confirm)):
            if crash := tally.first_crash:
                raise Crashed(sample.trial.at_stage(stage), crash)


def _paths(stage: Scheduler, found: BalancePass) -> tuple[list[Path], int]:
    """Also how many games were played to set them against each other."""
    screening, began = found.screening, time.time()
    paths = paths_in(screening, [screening.subject(at) for at in range(len(found.judged))])
    if len(paths) < 2 or not screening.design.trial.setup.competitive:
        return paths, 0
    design = replace(screening.design, factors=[leaning_to(paths)])
    results = play_design(stage, MEETINGS, design, stage.plan.share(PATHS) + began - time.time())
    return with_meetings(paths, results), results.games


def _roles(study: Study, trust: Trust) -> list[JudgedRole]:
    if not (study.learned and (tally := study.learned.confirm).games):
        return []
    roles, again = [], study.retrained and study.retrained.confirm
    for name in tally.subjects(Kind.ROLE):
        lead = with_training_noise(
            mean_if_any(tally.measures[Kind.ROLE, name], DIFFERENCE),
            mean_if_any(again.measures[Kind.ROLE, name], DIFFERENCE) if again else None,
        )
        low, high = lead.interval or (-1, 1)
        verdict, reason = Verdict.UNSURE, Reason.FEW_GAMES
        if trust.level is not Level.GOOD:
            reason = Reason.WEAK_BOTS
        elif lead.value > UNFAIR_GAP and low > ROLE_GAP:
            verdict, reason = Verdict.TOO_STRONG, Reason.UNFAIR_ROLE
        elif lead.value < -UNFAIR_GAP and high < -ROLE_GAP:
            verdict, reason = Verdict.TOO_WEAK, Reason.POOR_ROLE
        elif max(-low, high) < UNFAIR_GAP:
            verdict, reason = Verdict.FINE, Reason.NONE
        played = tally.events[Kind.ROLE, name] / tally.games
        roles.append(JudgedRole(name, played, lead, verdict, reason))
    return roles
