"""Interventions: force or forbid a tactic for one seat, or deal it a card, and see what it wins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kibitz.bots.base.specs import LEARNED
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.play.tactics import Restriction
from kibitz.lab.experiments.candidates import nominate
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.plans import USUAL_SECONDS
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.studies import CONFIRM, NEVER, ONLY, Experiment, Sample, Study

COUNT, SEEDS, ADAPTING = "experiments", "experiment-seeds", "adapting"
ADAPTING_SHARE, WORK_A_SECOND = 0.25, 60_000
FEWEST_SEEDS, ENOUGH_SEEDS, MOST_SEEDS = 25, 120, 600
SECONDS_AN_EXPERIMENT = 4


def run_experiments(stage: Scheduler, study: Study, asked: Sequence[str], seconds: float) -> None:
    learned, plan = study.learned, stage.plan
    if learned is None or not learned.explore.games or stage.looped:
        return
    nominees = nominate(study, asked)
    group = learned.trial.players if learned.trial.setup.competitive else 2
    count, seeds, adapting = (plan.fixed(name) for name in (COUNT, SEEDS, ADAPTING))
    if count is None or seeds is None or adapting is None:
        effort = max(plan.seconds / USUAL_SECONDS, 1)
        most = max(int(plan.seconds / SECONDS_AN_EXPERIMENT), 2)
        seconds *= stage.workers.count
        seeds_in_all = seconds * (1 - ADAPTING_SHARE) / (group * learned.game_seconds)
        count, arms = _affordable(nominees[:most], seeds_in_all)
        seeds = int(min(seeds_in_all / arms, MOST_SEEDS * effort))
        adapting = int(seconds * ADAPTING_SHARE * WORK_A_SECOND / arms)
        count = count if seeds >= (FEWEST_SEEDS if asked else ENOUGH_SEEDS) else 0
    if count < len(nominees):
        study.skipped.append(
            f"{len(nominees) - count} of {len(nominees)} possible experiments did not fit."
        )
    if not count:
        return
    plan.counts |= {COUNT: count, SEEDS: seeds, ADAPTING: adapting}
    study.experiments = nominees[:count]
    # A tactic that keeps games from ending must not eat the others' time.
    decisions = int(1.6 * seeds * group * (learned.explore.decisions / learned.explore.games + 1))
    policy = _adapted(stage, study, adapting)
    submit = stage.workers.executor.submit
    futures = [
        (experiment, way, trial, submit(_run_arm, trial, seeds * group, decisions))
        for experiment in study.experiments
        for way, trial in _arms(learned.trial, policy, experiment)
    ]
    for experiment, way, trial, future in futures:
        experiment.arms[way] = Sample(way, trial, confirm=stage.wait_for("experiments", future))


def _affordable(nominees: list[Experiment], seeds_in_all: float) -> tuple[int, int]:
    count = arms = 0
    for experiment in nominees:
        if count and seeds_in_all / (arms + len(experiment.ways)) < ENOUGH_SEEDS:
            break
        count, arms = count + 1, arms + len(experiment.ways)
    return count, max(arms, 1)


def _adapted(stage: Scheduler, study: Study, work_an_arm: int) -> Policy:
    """One policy serves every arm. A bot that had never met its restriction would be confused."""
    from kibitz.bots.learning.training.cache import Lesson, Shelf

    assert study.policy
    policy = replace(study.policy, habits={})
    rules = [
        Restriction(each.tactic, always)
        for each in study.experiments
        if each.tactic
        for always in (True, False)
    ]
    if not (rules and work_an_arm):
        return policy
    stage.tell("experiments: adapting")
    lesson = Lesson(work_an_arm * len(rules), rules)
    return Shelf(study.trial.bare).adapted(policy, lesson, stage.workers)[0]


def _arms(learned: Trial, policy: Policy, experiment: Experiment) -> Iterator[tuple[str, Trial]]:
    for way in experiment.ways:
        rule = experiment.tactic and Restriction(experiment.tactic, always=way != NEVER)
        subject = replace(Policy() if way == ONLY else policy, restriction=rule)
        name, others = replace(LEARNED, name=f"{LEARNED} ({way})"), learned.players - 1
        trial = learned.at_stage(f"experiment {experiment.tactic or experiment.card}")
        trial = replace(
            trial, policies={LEARNED.name: policy, name.name: subject}, deal=experiment.card
        )
        if learned.setup.competitive:
            yield way, trial.with_bots(name, *[LEARNED] * others, rotate=True)
        else:
            yield way, replace(trial.with_bots(name), control=LEARNED)


def _run_arm(trial: Trial, games: int, decisions: int) -> Tally:
    wanted = BatchOptions(past_crashes=True, most_decisions=decisions)
    return play_batch(trial.at_stage(CONFIRM), range(games), wanted).tally
