"""Each example that is written with resources, effects and actions, against its plain original.

Usage: python benchmarks/rewritten_games.py [--games 1000] [--learned SECONDS] [GAME ...]

Scores, length and wins by seat are compared under random play and under one persona: each figure is
the largest gap, in standard errors. Speed is the median of alternating runs, in one process. With
--learned, a bot is trained at each version and plays that version's personas.
"""

import argparse
import time
from math import sqrt
from pathlib import Path
from statistics import fmean, median, variance

from learned import SECONDS, duels, trained

from kibitz.bots.base.specs import LEARNED
from kibitz.folder.loading import load_game
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import plan_trial
from kibitz.notebook import load

ROOT = Path(__file__).parent.parent
PERSONAS = {"cinderworks": "money", "saltmarket": "hag", "hearthside": "steward"}
PERSONAS["fenland"] = "surveyor"
RUNS, RUN_SECONDS = 9, 0.25


def measures(game: str, bot: str, games: int, seed: int) -> dict[str, list[float]]:
    rows = load(game).simulate(games, bots=bot, seed=seed, jobs=2)
    found = {"turns": [row["turns"] for row in rows]}
    for seat in range(len(rows[0]["scores"])):
        found[f"score {seat + 1}"] = [row["scores"][seat] for row in rows]
        found[f"wins {seat + 1}"] = [float(seat in row["winners"]) for row in rows]
    return found


def agreement(versions: list[str], bot: str, games: int) -> str:
    old, new = (measures(game, bot, games, seed) for seed, game in enumerate(versions))

    def gap(name: str) -> float:
        error = sqrt((variance(old[name]) + variance(new[name])) / games)
        return abs(fmean(old[name]) - fmean(new[name])) / (error or 1e-9)

    means = ", ".join(f"{name} {fmean(old[name]):.2f} | {fmean(new[name]):.2f}" for name in old)
    return f"{bot}: {max(map(gap, old)):.1f} standard errors at most ({means})"


def speed(versions: list[str]) -> float:
    trials = [plan_trial(load_game(game), seed=1) for game in versions]

    def seconds(trial: object, games: int) -> float:
        start = time.process_time()
        play_batch(trial, range(games), wanted=BatchOptions())
        return time.process_time() - start

    games = int(20 * RUN_SECONDS / max(seconds(trial, 20) for trial in trials * 2))
    return median(seconds(trials[0], games) / seconds(trials[1], games) for _ in range(RUNS))


if __name__ == "__main__":
    flags = argparse.ArgumentParser()
    flags.add_argument("names", nargs="*", default=[*PERSONAS])
    flags.add_argument("--games", type=int, default=1000)
    flags.add_argument("--learned", type=int, default=0)
    given = flags.parse_args()
    for name in given.names:
        versions = [str(ROOT / folder / name) for folder in ("tests/cases/games", "examples")]
        print(f"{name}: {speed(versions):.2f} times as many random games a second", flush=True)
        for bot in ("random", PERSONAS[name]) if given.games else ():
            print(f"  {agreement(versions, bot, given.games)}", flush=True)
        for label, game in zip(("original", "rewritten"), versions, strict=True):
            if given.learned:
                results = duels(*trained(game, given.learned, 1), LEARNED.name, SECONDS)
                print(f"  learned, {label}: {results}", flush=True)
