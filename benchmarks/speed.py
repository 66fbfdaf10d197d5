"""Random decisions a second on one core, by processor time, through the code that `simulate` uses.

Usage: python benchmarks/speed.py [GAME ...]
"""

import sys
import time

from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import plan_trial

SECONDS = 3


def decisions_per_second(game: str) -> float:
    trial = plan_trial(load_game(game))
    played = decisions = 0
    began = time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        games = range(played, played + max(played // 4, 1))
        decisions += play_batch(trial, games, BatchOptions()).tally.decisions
        played = games.stop
    return decisions / spent


if __name__ == "__main__":
    for name in sys.argv[1:] or bundled_ids():
        print(f"{name:20}{decisions_per_second(name):>10,.0f} decisions a second")
