"""Training the learned bot within a plan."""

import time

from kibitz.bots.base.specs import MOST_WORK, Schooling
from kibitz.bots.learning.policies import Policy
from kibitz.engine.base.errors import BadInput
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.study.scheduler import Scheduler

TRAINING, TRAINING_SEED = "training", "training-seed"


def train_within(stage: Scheduler, trial: Trial, seconds: float, most: int) -> Policy | None:
    """The policy that `kibitz train` made, or else one for `most` work or for so many seconds."""
    from kibitz.bots.learning.cache import Shelf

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


def train_on(stage: Scheduler, trial: Trial) -> Policy:
    """Go on from the cache for the plan's time. From now on, `learned` means the result.

    After Ctrl-C it means what had been learned by then.
    """
    from kibitz.bots.learning.cache import Shelf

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
