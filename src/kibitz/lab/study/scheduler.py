"""Playing one line-up's games within a plan."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from math import ceil
from typing import Protocol, TypeVar

from kibitz.bots.base.specs import SEARCHERS
from kibitz.engine.base.processes import THIS_PROCESS, Workers
from kibitz.lab.simulation.batches import Batch, BatchOptions
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.runs import Result, run_trial, spread
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.studies import CONFIRM, EXPLORE, Progress, Sample


class Games(Result, Protocol):
    games: int


T = TypeVar("T")
G = TypeVar("G", bound=Games)
Job = Callable[[Workers, float | None], T]  # It is given its workers and its deadline.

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

    def side_by_side(self, what: str, jobs: Sequence[Job[T]], seconds: float | None) -> list[T]:
        """A training makes better use of one core than of two, so a few cores take one each."""
        executor, count = self.workers.executor, self.workers.count
        if isinstance(executor, ProcessPoolExecutor) and count < 2 * len(jobs):
            each = seconds and seconds / ceil(len(jobs) / count)
            futures = [executor.submit(_do, job, THIS_PROCESS, each) for job in jobs]
            return [self.wait_for(what, future) for future in futures]
        results = []
        for job in jobs:
            self.tell(what)
            results.append(_do(job, self.workers, seconds and seconds / len(jobs)))
        return results

    def within(
        self,
        name: str,
        what: str,
        work: Callable[[float | None, range], G],
        most: int,
        seconds: float,
    ) -> Iterator[G]:
        """The results of the plan's games of that name, or else of as many as fit."""
        fixed, done = self.plan.fixed(name), 0
        deadline = time.time() + seconds if fixed is None else None
        games = 0 if self.looped else most if fixed is None else fixed
        for batch in spread(self.workers, partial(work, deadline), games, 1):
            self.plan.counts[name] = done = done + batch.games
            self.tell(f"{what}: {done:,} games")
            yield batch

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
            is_too_slow = sample.game_seconds > self.plan.left + self.plan.share(0.1)
            groups = 0 if is_too_slow else max(int(min(affordable, wanted)), 1)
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

        cutoff = self.plan.cutoff if fixed is None else None
        wanted = BatchOptions(closely=True, past_crashes=True, deadline=deadline, cutoff=cutoff)
        tally = run_trial(self.workers, sample.trial.at_stage(stage), games, wanted, report)
        self.plan.counts[name] = tally.games
        if tally.games:
            sample.game_seconds = spent / tally.games
        self.looped |= any(fault and fault.looping for _, fault in tally.examples.values())
        return tally


def _load(trial: Trial) -> None:
    trial.load()


def _do(job: Job[T], workers: Workers, seconds: float | None) -> T:
    return job(workers, None if seconds is None else time.time() + seconds)
