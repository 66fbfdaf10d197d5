"""A balance pass: screen every subject, then confirm the few that stand out on fresh seeds."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from kibitz.bots.base.specs import LEARNED, MOST_WORK
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.training.cache import Lesson
from kibitz.engine.base.errors import BadInput
from kibitz.lab.balance.figures.measuring import Measured, Measurement, with_placebos
from kibitz.lab.balance.games.cataloguing import catalogue_of
from kibitz.lab.balance.games.census import Census, take_census
from kibitz.lab.balance.games.loops import Loop, loop_in
from kibitz.lab.balance.games.subjects import Catalogue
from kibitz.lab.balance.games.treated_games import Design
from kibitz.lab.balance.games.treatments import Factor, Steering, forbidding, forcing
from kibitz.lab.balance.judging.pairs import (
    Members,
    Pair,
    combining,
    essential_pair,
    judge_combination,
    pairs_that_go_with_winning,
)
from kibitz.lab.balance.judging.scouting import SCOUTING, scout
from kibitz.lab.balance.judging.screening import (
    FEWEST_GAMES,
    ROUNDS,
    chances_for,
    play_design,
    screen,
)
from kibitz.lab.balance.judging.verdicts import (
    Claim,
    Reason,
    Verdict,
    Yardstick,
    claim_about,
    verdict_without_a_claim,
)
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import holm
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.schooling import adapt

CENSUS, CENSUS_GAMES, CONFIRMING = "census", 150, "confirming"
ADAPTING = ("adapting-1", "adapting-2")
STAGES = (CENSUS, *ROUNDS, *SCOUTING, *ADAPTING, CONFIRMING)
# Shares of the pass's time. Confirming has the rest.
FOR_THE_CENSUS, FOR_SCREENING, FOR_SCOUTING, FOR_ADAPTING = 0.03, 0.36, 0.13, 0.1
LEEWAY, CONFIRMING_LOAD = 0.65, 0.6
MOST_STRONG, MOST_WEAK, MOST_PAIRS = 4, 3, 2


class Judged(NamedTuple):
    """`claim` is there if fresh games confirmed it."""

    measured: Measured
    verdict: Verdict
    reason: Reason
    claim: Claim | None = None
    games: int = 0


@dataclass
class BalancePass:
    """`witnesses` plays the census's games. `pace` is the units of training done in a second."""

    census: Census
    witnesses: Trial
    screening: Measurement
    yardstick: Yardstick
    judged: list[Judged] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    confirming: Measurement | None = None
    pace: float = 0.0

    @property
    def games(self) -> int:
        played = [each.results.games for each in (self.screening, self.confirming) if each]
        return self.census.games + sum(played)


def design_for(
    stage: Scheduler, trial: Trial, policies: Sequence[Policy], seconds: float
) -> tuple[Census, Trial, Design]:
    """Take a census, and return it with the trial that it played, and a design with no factors."""
    policies = [replace(policy, habits={}) for policy in policies]
    seated = replace(trial.with_bots(LEARNED), policies={LEARNED.name: policies[0]}).at_stage(
        CENSUS
    )
    census, bare = Census(), replace(trial.bare, seed=trial.seed)
    counting = partial(take_census, replace(bare, seed=seated.seed), policies[0])
    for batch in stage.within(CENSUS, "looking at the options", counting, CENSUS_GAMES, seconds):
        census.merge(batch)
    return census, seated, Design(bare, policies, catalogue_of(census), (), 2 * census.longest + 50)


def run_pass(
    stage: Scheduler,
    trial: Trial,
    policies: Sequence[Policy],
    seconds: float,
    asked: Sequence[str] = (),
) -> BalancePass | None:
    """None if there is nothing to choose among, or no time. `asked` has names, and `A + B`."""
    end = time.time() + seconds
    census, witnesses, design = design_for(stage, trial, policies, seconds * FOR_THE_CENSUS)
    catalogue = design.catalogue
    if not catalogue.subjects:
        return None
    wanted = [tuple(sorted({_named(catalogue, n) for n in _names_in(catalogue, w)})) for w in asked]
    if not (screening := screen(stage, design, seconds * FOR_SCREENING)):
        return None
    measured = [screening.subject(at) for at in range(len(catalogue.subjects))]
    found = BalancePass(census, witnesses, screening, Yardstick.among(measured, screening.fair))
    claims = {m.number: c for m in measured if (c := claim_about(m, found.yardstick, LEEWAY))}
    strong, weak = (
        _clearest(claims, verdict) for verdict in (Verdict.TOO_STRONG, Verdict.TOO_WEAK)
    )
    strong, weak = strong[:MOST_STRONG], weak[:MOST_WEAK]
    chosen = [at for at in strong if claims[at].reason is not Reason.LUCKY]
    likely = _likely_pairs(stage, found, measured, chosen, seconds * FOR_SCOUTING)
    combinations = dict[Members, Loop | None].fromkeys(
        [*(each for each in wanted if len(each) > 1), *likely]
    )
    if loop := loop_in(census, catalogue):
        combinations[tuple(loop.steps)] = loop
    singles = dict.fromkeys([*strong, *(each[0] for each in wanted if len(each) == 1)], 1.0)
    members = [at for pair, loop in combinations.items() if not loop for at in pair]
    joint = [
        combining([measured[at] for at in each], bool(loop)) for each, loop in combinations.items()
    ]
    factors = _factors(screening, singles, weak, members, joint)
    design = replace(design, factors=with_placebos(factors))
    nominees = [*singles, *weak]
    if nominees or combinations:
        design = _adapted(stage, found, design, seconds * FOR_ADAPTING if factors else 0)
        results = play_design(stage, CONFIRMING, design, end - time.time())
        if len({row.game for row in results.rows}) >= FEWEST_GAMES:
            found.confirming = Measurement(design, results)
    found.judged = _judge(found, measured, nominees, claims)
    too_strong = {j.measured.number for j in found.judged if j.verdict is Verdict.TOO_STRONG}
    if fresh := found.confirming:
        found.pairs = [
            judge_combination(fresh, each, combinations[each.subjects], too_strong)
            for each in joint
        ]
    return found


def _likely_pairs(
    stage: Scheduler,
    found: BalancePass,
    measured: Sequence[Measured],
    strong: Sequence[int],
    seconds: float,
) -> list[Members]:
    """If the bots already rely on a pair that seems too strong, the time goes to confirming it."""
    likely = [*filter(None, [essential_pair(measured, found.yardstick, strong)])]
    if not (likely and strong):
        ordinary = [each for each in measured if each.number not in strong]
        likely += filter(None, [scout(stage, found.screening.design, ordinary, seconds)])
    likely += pairs_that_go_with_winning(found.screening, measured, {*strong})
    return [*dict.fromkeys(likely)][:MOST_PAIRS]


def _names_in(catalogue: Catalogue, words: str) -> list[str]:
    is_one = any(subject.name.casefold() == words.casefold() for subject in catalogue.subjects)
    return [words] if is_one else words.split(" + " if " + " in words else "+")


def _named(catalogue: Catalogue, name: str) -> int:
    subjects = [*enumerate(catalogue.subjects)]
    names = {s.word.casefold(): at for at, s in subjects if s.word}
    names |= {subject.name.casefold(): at for at, subject in subjects}
    if (wanted := name.strip().casefold()) not in names:
        nearest = catalogue.subjects[names[get_close_matches(wanted, names, 1, 0)[0]]].name
        raise BadInput(
            f"The bots met no card or option {name.strip()!r}. Did you mean {nearest!r}?"
        )
    return names[wanted]


def _clearest(claims: dict[int, Claim], verdict: Verdict) -> list[int]:
    """A cautious guess at each one's size comes first."""
    sizes = {
        at: abs(c.figure.value) - c.figure.error for at, c in claims.items() if c.verdict is verdict
    }
    return sorted(sizes, key=lambda at: (-round(sizes[at], 6), at))


def _factors(
    screening: Measurement,
    singles: dict[int, float],
    weak: Sequence[int],
    members: Sequence[int],
    joint: Sequence[Factor],
) -> list[Factor]:
    weighted = [(factor, 0.5) for factor in joint]
    weighted += [(forbidding(at), 0.5) for at in sorted({*members} - {*singles, *weak})]
    for at in dict.fromkeys([*singles, *weak]):
        if at in singles and screening.subject(at).edge:
            is_left = (screening.subject(at).usage.taken or 0) < 0.5
            weights = singles[at], singles[at] * (1 if is_left else 0.3)
        else:
            weights = 0.05, 0.3
        weighted += zip((forbidding(at), forcing(at)), weights, strict=True)
    factors = [factor for factor, _ in weighted]
    chances = chances_for(screening, factors, [w for _, w in weighted], CONFIRMING_LOAD)
    return [factor._replace(chance=chance) for factor, chance in zip(factors, chances, strict=True)]


def lesson_for(design: Design, work: int) -> Lesson:
    arms = [arm for factor in design.factors for arm in factor.arms if arm]
    return Lesson(work, [Steering(design.catalogue, arm) for arm in arms], design.trial.bare)


def _adapted(stage: Scheduler, found: BalancePass, design: Design, seconds: float) -> Design:
    """A bot that had never met its treatment would only be confused by it."""
    names = ADAPTING[: len(design.policies)]
    works = [MOST_WORK if (fixed := stage.plan.fixed(n)) is None else fixed for n in names]
    jobs = [
        partial(adapt, design.trial, policy, lesson_for(design, min(work, policy.work)))
        for policy, work in zip(design.policies, works, strict=True)
    ]
    began = time.time()
    done = stage.side_by_side("adapting", jobs, None if stage.plan.given else seconds)
    stage.plan.counts |= {name: work for name, (_, work) in zip(names, done, strict=True)}
    found.pace = sum(work for _, work in done) / max(time.time() - began, 1e-3)
    return replace(design, policies=[policy for policy, _ in done])


def _judge(
    found: BalancePass,
    measured: Sequence[Measured],
    nominees: Sequence[int],
    suggested: dict[int, Claim],
) -> list[Judged]:
    """A nominee goes by its fresh figures alone."""
    yardstick, fresh, judged = found.yardstick, found.confirming, []
    again = {at: fresh.subject(at) for at in nominees} if fresh else {}
    claims = {at: claim for at, each in again.items() if (claim := claim_about(each, yardstick))}
    passed = dict(zip(claims, holm([claim.p_value for claim in claims.values()]), strict=True))
    for each in measured:
        at, games = each.number, (fresh if fresh and each.number in again else found.screening)
        each, count = again.get(at, each), games.results.games
        if passed.get(at):
            judged.append(Judged(each, claims[at].verdict, claims[at].reason, claims[at], count))
            continue
        verdict, reason = verdict_without_a_claim(each, yardstick)
        if at in suggested and reason is Reason.FEW_GAMES:
            reason = Reason.NOT_CONFIRMED
        judged.append(Judged(each, verdict, reason, None, count))
    return judged
