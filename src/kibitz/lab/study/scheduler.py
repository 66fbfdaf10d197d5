"""Playing one line-up's games within a plan."""

import time
from concurrent.futures import Future
from typing import TypeVar

from kibitz.bots.base.specs import SEARCHERS
from kibitz.engine.base.processes import Workers
from kibitz.lab.simulation.batches import Batch, BatchOptions
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.runs import run_trial
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.studies import CONFIRM, EXPLORE, Progress, Sample

T = TypeVar("T")

# More games than these, for each second of --time, would sharpen no finding.
QUICK_GAMES, SLOW_GAMES, DUEL_SEEDS, ROUT_SEEDS = 300, 20, 30, 4
EXPLORING_SHARE = 0.25


class Scheduler:
    """The workers and the clock. Once the rules have looped, nothing more is played."""

    def __init__(self, workers: Workers, plan: Plan, progress: Progress) -> None:
        self.workers, self.plan, self.progress = workers, plan, progress
        self.looped = False

    def tell(self, what: str) -> None:
        self.progress(what, self.plan.share_done)

    def wait_for(self, what: str, future: Future[T]) -> T:
        while not future.done():
            self.tell(what)
            time.sleep(0.02)
        return future.result()

    def warm_up(self, trial: Trial) -> None:
        """Have the workers start and load the game, so that no line-up is charged for that."""
        for future in [
            self.workers.executor.submit(_load, trial) for _ in range(self.workers.count)
        ]:
            self.wait_for("starting", future)

    def explore(self, sample: Sample, seconds: float, patience: float = 0.0) -> None:
        """`patience` is how long to allow if not even one seed's games fit in `seconds`."""
        groups = max(int(self._most_seeds(sample) * EXPLORING_SHARE), 1)
        sample.explore = self._play(sample, EXPLORE, groups, seconds)
        if not sample.explore.games and patience:
            sample.explore = self._play(sample, EXPLORE, 1, patience)

    def confirm(self, sample: Sample, seconds: float, grace: float, rout: bool = False) -> None:
        """The size is set beforehand. `grace` only guards against a wild misjudgement."""
        groups = 0
        if sample.explore.games and sample.game_seconds:
            affordable = seconds * self.workers.count / sample.game_seconds / sample.trial.group
            wanted = ROUT_SEEDS * self.plan.seconds if rout else self._most_seeds(sample)
            groups = max(int(min(affordable, wanted)), 1)
        sample.confirm = self._play(sample, CONFIRM, groups, grace)

    def _most_seeds(self, sample: Sample) -> float:
        searches = any(bot.kind in SEARCHERS for bot in sample.trial.bots)
        per_second = SLOW_GAMES if searches else DUEL_SEEDS if sample.trial.rotate else QUICK_GAMES
        return per_second * self.plan.seconds

    def _play(self, sample: Sample, stage: str, groups: int, seconds: float) -> Tally:
        name = f"{sample.name}/{stage}"
        fixed = self.plan.fixed(name)
        deadline = time.time() + seconds if fixed is None else None
        games = 0 if self.looped else groups * sample.trial.group if fixed is None else fixed
        done, spent = 0, 0.0

        def report(batch: Batch) -> None:
            nonlocal done, spent
            done += batch.tally.games
            spent += batch.seconds
            self.tell(f"{sample.name}: {done:,} games")

        wanted = BatchOptions(closely=True, past_crashes=True, deadline=deadline)
        tally = run_trial(self.workers, sample.trial.at_stage(stage), games, wanted, report)
        self.plan.counts[name] = tally.games
        if tally.games:
            sample.game_seconds = spent / tally.games
        self.looped |= any(fault and fault.looping for _, fault in tally.examples.values())
        return tally


def _load(trial: Trial) -> None:
    trial.load()
