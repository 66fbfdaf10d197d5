"""The learned bots after `kibitz train`, against the personas of mid-weight games.

Usage: python benchmarks/learned.py [--time 60] [--seeds 3] [--expert SECONDS] [GAME ...]

Each figure is the share of the wins of one seat, rotated among seats of the persona, so that
each deal is played once for each seat. `expert` uses the policy of the last seed, and plays each
persona for about so many seconds, or five times as long where that policy alone is short of
`expert`'s target. Nothing is cached.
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
from kibitz.lab.stats.estimates import Mean, mean
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.schooling import train_on
from kibitz.lab.workers.pool import start_workers

CASES = sorted(map(str, (Path(__file__).parent.parent / "tests/cases/games").iterdir()))
GAMES, SECONDS, FRESH_SEED = 2000, 8, 20_270_101
SENSIBLE, EXPERTS_EDGE = "sensible", 0.1


def trained(game: str, seconds: float, seed: int = 0) -> tuple[Trial, Policy]:
    """As `kibitz train` does it, with an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        os.environ["KIBITZ_CACHE"] = cache
        plan, trial = Plan(seconds), plan_trial(load_game(game), seed=seed)
        with start_workers(None) as workers:
            return trial, train_on(Scheduler(workers, plan, lambda *_: None), trial)


def duel(trial: Trial, policy: Policy, name: str, persona: str, seconds: float) -> Mean:
    trial = replace(trial, policies={name: policy}, seed=FRESH_SEED + trial.seed)
    rivals = [parse_bot(persona, trial.load()[0].personas)] * (trial.players - 1)
    seated = trial.with_bots(parse_bot(name), *rivals, rotate=True)
    with start_workers(None) as workers:
        tally = run_trial(workers, seated, GAMES, BatchOptions(deadline=time.time() + seconds))
    return mean(tally.bot_shares[name], SHARE)


def told(results: dict[str, Mean]) -> str:
    return ", ".join(
        f"{persona} {percent(wins.value)} ({span(wins)}; {wins.observations} deals)"
        for persona, wins in results.items()
    )


if __name__ == "__main__":
    flags = argparse.ArgumentParser()
    flags.add_argument("games", nargs="*", default=CASES)
    for flag, default in ("--time", 60), ("--seeds", 3), ("--expert", 60):
        flags.add_argument(flag, type=int, default=default)
    given = flags.parse_args()
    scratch = tempfile.TemporaryDirectory()
    if given.games == ["set-aside"]:
        copies = (each.copy_to(Path(scratch.name), None, True) for each in games_in("set-aside"))
        given.games = [*map(str, copies)]
    for game in given.games:
        for seed in range(1, given.seeds + 1):
            trial, policy = trained(game, given.time, seed)
            personas = trial.load()[0].personas
            rivals = [SENSIBLE] if SENSIBLE in personas else personas
            alone = {each: duel(trial, policy, LEARNED.name, each, SECONDS) for each in rivals}
            print(
                f"{Path(game).name}, seed {seed}, {policy.games} games: {told(alone)}", flush=True
            )
        if given.expert:
            target, searching = 1 / trial.players + EXPERTS_EDGE, {}
            for persona, wins in alone.items():
                seconds = given.expert * (1 if wins.interval[0] > target else 5)
                searching[persona] = duel(trial, policy, "expert", persona, seconds)
            print(f"  expert: {told(searching)}", flush=True)
