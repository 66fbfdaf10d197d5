"""Spreading a trial's games over workers."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Protocol, TypeVar

from kibitz.engine.base.processes import Workers, result_of
from kibitz.lab.simulation.batches import Batch, BatchOptions, play_batch
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.tallies import Tally

MOST_GAMES = 1_000_000_000
BATCH_SECONDS = 0.2
LARGEST_BATCH = 5_000
BATCHES_PER_WORKER = 3


class Result(Protocol):
    seconds: float
    cut_short: bool


R = TypeVar("R", bound=Result)


def spread(workers: Workers, work: Callable[[range], R], games: int, group: int) -> Iterator[R]:
    """The results of `work` on games 0 to `games` - 1, in order, up to the first cut short."""
    waiting = deque[tuple[int, Future[R]]]()
    sent, done, seconds = 0, 0, 0.0
    ahead = 1 if workers.count == 1 else BATCHES_PER_WORKER * workers.count
    while waiting or sent < games:
        while sent < games and len(waiting) < ahead:
            affordable = int(BATCH_SECONDS * done / seconds) if seconds else 0
            size = min(affordable, 4 * done, LARGEST_BATCH, (games - sent) // ahead)
            stop = min(games, sent + max(size // group, 1) * group)
            waiting.append((stop, workers.executor.submit(work, range(sent, stop))))
            sent = stop
        done, future = waiting.popleft()
        yield (result := result_of(future))
        seconds += result.seconds
        if result.cut_short:
            for _, future in waiting:
                future.cancel()
            return


def run_trial(
    workers: Workers,
    trial: Trial,
    games: int,
    wanted: BatchOptions,
    on_batch: Callable[[Batch], None] = lambda _: None,
) -> Tally:
    """Even if a crash or the deadline cuts it short, it has every game up to some number."""
    tally = Tally()
    for batch in spread(workers, partial(play_batch, trial, wanted=wanted), games, trial.group):
        tally.merge(batch.tally)
        on_batch(batch)
    return tally
