"""The learned bots after `kibitz train`, against the personas of mid-weight games.

Usage: python benchmarks/learned.py [--time 60] [--seeds 3] [--expert SECONDS] [GAME ...]

Each figure is the share of the wins of one seat, rotated among seats of the persona. `expert` uses
the policy of the last seed, and plays each persona for about so many seconds. Nothing is cached.
The name `set-aside` means those games of `flawed/`, without their flaws and against `sensible`.
"""

import argparse
import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from flawed.manifests import games_in

from kibitz.bots.base.specs import LEARNED, parse_bot
from kibitz.bots.learning.play.policies import Policy
from kibitz.folder.loading import load_game
from kibitz.lab.measures.formatting import percent, span
from kibitz.lab.simulation.batches import BatchOptions
from kibitz.lab.simulation.metrics import SHARE
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.runs import run_trial
from kibitz.lab.simulation.trials import Trial, plan_trial
from kibitz.lab.stats.estimates import mean
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.schooling import train_on
from kibitz.lab.workers.pool import start_workers

CASES = sorted(map(str, (Path(__file__).parent.parent / "tests/cases/games").iterdir()))
GAMES, SECONDS, FRESH_SEED = 600, 5, 20_270_101
SENSIBLE = "sensible"


def trained(game: str, seconds: float, seed: int = 0) -> tuple[Trial, Policy]:
    """As `kibitz train` does it, with an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        os.environ["KIBITZ_CACHE"] = cache
        plan, trial = Plan(seconds), plan_trial(load_game(game), seed=seed)
        with start_workers(None) as workers:
            return trial, train_on(Scheduler(workers, plan, lambda *_: None), trial)


def duels(trial: Trial, policy: Policy, name: str, seconds: float) -> str:
    bot, personas, told = parse_bot(name), trial.load()[0].personas, []
    trial = replace(trial, policies={name: policy}, seed=FRESH_SEED + trial.seed)
    with start_workers(None) as workers:
        for persona in [SENSIBLE] if SENSIBLE in personas else personas:
            rivals = [parse_bot(persona, personas)] * (trial.players - 1)
            seated = trial.with_bots(bot, *rivals, rotate=True)
            tally = run_trial(workers, seated, GAMES, BatchOptions(deadline=time.time() + seconds))
            wins = mean(tally.bot_shares[name], SHARE)
            told.append(f"{persona} {percent(wins.value)} ({span(wins)}; {tally.games} games)")
    return ", ".join(told)


if __name__ == "__main__":
    flags = argparse.ArgumentParser()
    flags.add_argument("games", nargs="*", default=CASES)
    for flag, default in ("--time", 60), ("--seeds", 3), ("--expert", 120):
        flags.add_argument(flag, type=int, default=default)
    given = flags.parse_args()
    scratch = tempfile.TemporaryDirectory()
    if given.games == ["set-aside"]:
        copies = (each.copy_to(Path(scratch.name), None, True) for each in games_in("set-aside"))
        given.games = [*map(str, copies)]
    for game in given.games:
        for seed in range(1, given.seeds + 1):
            trial, policy = trained(game, given.time, seed)
            results = duels(trial, policy, LEARNED.name, SECONDS)
            print(f"{Path(game).name}, seed {seed}, {policy.games} games: {results}", flush=True)
        if given.expert:
            print(f"  expert: {duels(trial, policy, 'expert', given.expert)}", flush=True)
