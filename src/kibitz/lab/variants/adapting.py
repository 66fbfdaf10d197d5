"""Bots that adapt to each variant, and what a changed card is worth to them there."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kibitz.bots.base.specs import Schooling
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.training.cache import Lesson, Shelf
from kibitz.engine.base.processes import Workers
from kibitz.engine.components.cards import face_of
from kibitz.lab.balance.figures.measuring import Measured, Measurement
from kibitz.lab.balance.games.cataloguing import catalogue_of
from kibitz.lab.balance.games.census import Census, take_census
from kibitz.lab.balance.games.results import Results
from kibitz.lab.balance.games.treated_games import Design, play_treated
from kibitz.lab.balance.judging.focusing import focused_on
from kibitz.lab.balance.judging.passes import lesson_for
from kibitz.lab.balance.judging.screening import FEWEST_GAMES
from kibitz.lab.simulation.runs import spread
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.study.bot_selection import AUDITION_DECISIONS, Trainer, loses_to_random
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.schooling import adapt

BRANCHES = 2
# All the adapting, and each branch's at most, as shares of the policy's own training.
IN_ALL, EACH, LONGEST_TRAINING, LEAST_WORK = 1.2, 0.4, 1_200_000, 5_000
IN_TUNING = 0.3
MOST_CARDS, CENSUS_GAMES = 3, 48


def changed_cards(trials: Sequence[Trial]) -> list[str]:
    """The names of those whose cells or copies differ between variants."""
    decks = [Counter((c.name, face_of(c)) for c in trial.load()[0].cards) for trial in trials]
    differing = {card for deck in decks[1:] for card in (deck - decks[0]) + (decks[0] - deck)}
    return sorted({name for name, _ in differing})


def designs_for(stage: Scheduler, trials: Sequence[Trial]) -> list[Design]:
    """One for each variant, about its changed cards. There are none without such, or a policy."""
    if not (trials[0].policies and (names := changed_cards(trials))):
        return []
    census, bare = Census(), [replace(t.bare, seed=t.seed).at_stage("cards") for t in trials]
    games = range(max(CENSUS_GAMES // len(trials), 2))
    counting = [
        stage.workers.executor.submit(take_census, each, _policy_of(trial), None, games)
        for each, trial in zip(bare, trials, strict=True)
    ]
    for future in counting:
        census.merge(stage.wait_for("looking at the changed cards", future))
    catalogue = catalogue_of(census)
    subjects = [catalogue.cards[name] for name in names if name in catalogue.cards][:MOST_CARDS]
    longest = 2 * census.longest + 50
    return [focused_on(Design(t, (), catalogue, (), longest), subjects) for t in bare if subjects]


def _policy_of(trial: Trial) -> Policy:
    return replace(next(iter(trial.policies.values())), habits={})


def adapted_branches(
    stage: Scheduler, trainer: Trainer, trials: Sequence[Trial], designs: Sequence[Design]
) -> list[list[Trial]]:
    """All the variants, twice: each branch trains on by itself, so that its luck can be measured.

    The work depends only on the policy and the number of variants, so that a run can be repeated.
    """
    share = min(IN_ALL / BRANCHES / len(trials), EACH)
    jobs, places = [], []
    for at, trial in enumerate(trials):
        for name, policy in trial.policies.items():
            work = int(share * min(policy.work, LONGEST_TRAINING))
            lesson = lesson_for(designs[at], work) if designs else Lesson(work, rules=trial.bare)
            for branch in range(BRANCHES) if work >= LEAST_WORK and policy.weights else ():
                trained = trainer.trained_for(trial).bare
                own = lesson._replace(branch=branch + 1)
                jobs.append(partial(_relearn, trained, trial.bare, policy, own))
                places.append((branch, at, name))
    policies = defaultdict[tuple[int, int], dict[str, Policy]](dict)
    done = stage.side_by_side("adapting to each variant", jobs, None)
    for (branch, at, name), (policy, _) in zip(places, done, strict=True):
        policies[branch, at][name] = policy
    return [
        [
            replace(
                t.at_stage("again") if branch else t,
                policies={**t.policies, **policies[branch, at]},
            )
            for at, t in enumerate(trials)
        ]
        for branch in range(BRANCHES if jobs else 1)
    ]


def adapted_to(workers: Workers, trainer: Trainer, trial: Trial) -> Trial:
    """With its learned bots trained a little more, under its own settings."""
    trained, policies = trainer.trained_for(trial).bare, dict(trial.policies)
    for name, policy in trial.policies.items():
        work = int(IN_TUNING * min(policy.work, LONGEST_TRAINING))
        if work >= LEAST_WORK and policy.weights:
            lesson = Lesson(work, rules=trial.bare)
            policies[name], _ = _relearn(trained, trial.bare, policy, lesson, workers, None)
    return replace(trial, policies=policies)


def _relearn(
    trained: Trial,
    variant: Trial,
    policy: Policy,
    lesson: Lesson,
    workers: Workers,
    deadline: float | None,
) -> tuple[Policy, int]:
    """A bot does not unlearn a firm habit. If the variant punishes one, a new bot is trained."""
    adapted, work = adapt(trained, policy, lesson, workers, deadline)
    if not loses_to_random(variant, adapted, min(work // 10, AUDITION_DECISIONS)):
        return adapted, work
    schooling = Schooling(min(policy.work, LONGEST_TRAINING), policy.seed + lesson.branch)
    return adapt(variant, Shelf(variant).policy(schooling, workers), lesson, workers, deadline)


def measure_changed(
    stage: Scheduler, branches: Sequence[Sequence[Trial]], designs: Sequence[Design], games: int
) -> list[list[Measured]]:
    """For each variant, its changed cards."""
    measured = []
    for at, design in enumerate(designs):
        design, results = replace(design, policies=[_policy_of(b[at]) for b in branches]), Results()
        for batch in spread(stage.workers, partial(play_treated, design, None), games, 1):
            results.merge(batch)
            stage.tell(f"the changed cards: {results.games:,} games")
        subjects = dict.fromkeys(at for factor in design.factors for at in factor.subjects)
        has_enough = len({row.game for row in results.rows}) >= FEWEST_GAMES
        measured.append(
            [*map(Measurement(design, results).subject, subjects)] if has_enough else []
        )
    return measured
