"""Training the learned bot within a plan."""

import time
from functools import partial
from typing import TYPE_CHECKING

from kibitz.bots.base.specs import MOST_WORK, Schooling
from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.processes import Workers
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.study.scheduler import Scheduler

if TYPE_CHECKING:
    from kibitz.bots.learning.training.cache import Lesson

TRAINING, TRAINING_SEED = "training", "training-seed"


def train_within(stage: Scheduler, trial: Trial, seconds: float, most: int) -> Policy | None:
    """The policy that `kibitz train` made, or else one for `most` work or for so many seconds."""
    from kibitz.bots.learning.training.cache import Shelf

    shelf, plan, deadline = Shelf(trial.bare), stage.plan, None
    work, seed = plan.fixed(TRAINING), plan.fixed(TRAINING_SEED)
    if work is None:
        schooling, deadline = shelf.chosen or Schooling(most, 0), time.time() + seconds
    elif not (schooling := Schooling(work, seed or 0)).work:
        return None
    policy = shelf.policy(
        schooling,
        stage.workers,
        deadline,
        lambda state: stage.tell(f"learned: training, {state.games:,} games"),
    )
    plan.counts |= {TRAINING: policy.work, TRAINING_SEED: policy.seed}
    return policy


def train_twice(stage: Scheduler, trial: Trial, seconds: float, most: int) -> list[Policy]:
    """Two policies, so that the luck of training can be measured. A plan may ask for fewer.

    They start from different seeds. If `kibitz train` made one, the other goes on from that.
    """
    from kibitz.bots.learning.training.cache import Shelf

    plan, subject = stage.plan, trial.bare
    names = [(TRAINING, TRAINING_SEED), (f"second-{TRAINING}", f"second-{TRAINING_SEED}")]
    given = [(plan.fixed(work), plan.fixed(seed)) for work, seed in names]
    if plan.given is not None:
        schoolings = [Schooling(work, seed or 0) for work, seed in given if work and given[0][0]]
    elif chosen := Shelf(subject).chosen:
        schoolings = [chosen, chosen._replace(work=min(chosen.work + most, MOST_WORK))]
    else:
        schoolings = [Schooling(most, 0), Schooling(most, 1)]
    jobs = [partial(_train, subject, schooling) for schooling in schoolings]
    policies = stage.side_by_side("learned: training", jobs, None if plan.given else seconds)
    for (work, seed), policy in zip(names, policies, strict=False):
        plan.counts |= {work: policy.work, seed: policy.seed}
    return policies


def _train(trial: Trial, schooling: Schooling, workers: Workers, deadline: float | None) -> Policy:
    from kibitz.bots.learning.training.cache import Shelf

    return Shelf(trial).policy(schooling, workers, deadline)


def adapt(
    trial: Trial, policy: Policy, lesson: "Lesson", workers: Workers, deadline: float | None
) -> tuple[Policy, int]:
    """`trial` has the rules that the policy was trained under."""
    from kibitz.bots.learning.training.cache import Shelf

    return Shelf(trial).adapted(policy, lesson._replace(deadline=deadline), workers)


def train_on(stage: Scheduler, trial: Trial) -> Policy:
    """Go on from the cache for the plan's time. From now on, `learned` means the result.

    After Ctrl-C it means what had been learned by then.
    """
    from kibitz.bots.learning.training.cache import Shelf

    shelf, plan = Shelf(trial.bare), stage.plan
    work = plan.fixed(TRAINING)
    plan.refuse_unused()
    if work == 0:
        raise BadInput(f"The plan must give some training, as in {TRAINING}=1200000.")
    deadline = plan.began + plan.seconds - 1 if work is None else None
    try:
        policy = shelf.policy(
            Schooling(work or MOST_WORK, trial.seed),
            stage.workers,
            deadline,
            lambda state: stage.tell(f"{state.games:,} games"),
        )
    except KeyboardInterrupt:
        if not (kept := shelf.furthest(trial.seed)):
            raise
        shelf.choose(kept)
        raise KeyboardInterrupt(
            f"Stopped. What it had learned is kept, as learned:{kept}."
        ) from None
    shelf.choose(Schooling(policy.work, policy.seed))
    plan.counts[TRAINING] = policy.work
    return policy
