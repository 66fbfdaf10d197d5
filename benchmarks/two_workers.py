"""Two workers against one, by the clock, so it needs two idle cores. Starting them is counted.

Usage: python benchmarks/two_workers.py

The share of the time that they spend playing tells our overhead from cores that slow each other.
"""

import time
from statistics import median

from kibitz.folder.loading import load_game
from kibitz.lab.simulation.batches import BatchOptions
from kibitz.lab.simulation.runs import run_trial
from kibitz.lab.simulation.trials import Trial, plan_trial
from kibitz.lab.workers.pool import start_workers

GAMES, PAIRS = 100_000, 7


def measure(trial: Trial, jobs: int) -> tuple[float, float]:
    """The seconds that a run takes, and the share of them that a worker spends playing."""
    playing, began = [], time.perf_counter()
    with start_workers(jobs) as pool:
        run_trial(pool, trial, GAMES, BatchOptions(), lambda batch: playing.append(batch.seconds))
    seconds = time.perf_counter() - began
    return seconds, sum(playing) / jobs / seconds


if __name__ == "__main__":
    eights, ratios, shares = plan_trial(load_game("crazy-eights")), [], []
    for _ in range(PAIRS):
        (one, _), (two, share) = measure(eights, 1), measure(eights, 2)
        ratios.append(one / two)
        shares.append(share)
    print(
        f"{GAMES:,} games are {median(ratios):.2f} times as quick (the median of {PAIRS} pairs, "
        f"from {min(ratios):.2f} to {max(ratios):.2f}). The two play for {median(shares):.0%} "
        "of the time"
    )
