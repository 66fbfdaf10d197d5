"""What several tests share."""

import json
import subprocess
import sys
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from kibitz.bots.base.director import BotDirector
from kibitz.bots.base.specs import parse_bot
from kibitz.bots.learning.ppo.learner import Learner
from kibitz.bots.learning.training.rounds import Training
from kibitz.bots.learning.training.selection import Selection
from kibitz.bots.registry import make_bot
from kibitz.engine.base.processes import THIS_PROCESS
from kibitz.engine.replay.game_tree import StepTree
from kibitz.engine.rules.setups import configure
from kibitz.engine.state.snapshots import position_key, take_snapshot
from kibitz.folder.loading import load_game
from kibitz.lab.playtest.playtests import run_playtest
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import plan_trial, with_policies
from kibitz.lab.workers.pool import start_workers
from kibitz.table.base.messages import Brief, History
from kibitz.table.game_host.checkpoints import open_game

ROOT = Path(__file__).parent.parent
FAULTS, CASE_GAMES = ROOT / "tests/cases/faults", ROOT / "tests/cases/games"
KIBITZ = [sys.executable, "-m", "kibitz"]
BLAME = "# <- here"


def write_game(folder, rules, **files):
    """A game folder. `personas="..."` makes personas.py, and `cards_csv="..."` cards.csv."""
    folder = Path(folder, "game")
    folder.mkdir(exist_ok=True)
    for name, text in {"rules": rules, **files}.items():
        if name.endswith("_csv"):
            (folder / f"{name[:-4]}.csv").write_text(dedent(text), encoding="utf-8")
        else:
            (folder / f"{name}.py").write_text("from kibitz import *\n" + dedent(text), "utf-8")
    return str(folder)


def blamed_line(folder):
    """The file and line marked with BLAME."""
    (place,) = [
        (str(file), number)
        for file in Path(folder).glob("*.py")
        for number, text in enumerate(file.read_text().splitlines(), start=1)
        if BLAME in text
    ]
    return place


def finished(steps):
    """What a generator of the game host's returns."""
    while True:
        try:
            next(steps)
        except StopIteration as done:
            return done.value


def reopened(checkpoint, folder, play):
    brief = Brief("", str(folder.path), play.match.setup.config, play.seed)
    return finished(open_game(folder, brief, History(checkpoint, [])))[0]


def named_bot(name, personas=None):
    return make_bot(parse_bot(name, personas or {}), personas or {})


class Source(NamedTuple):
    """A class of rules, in the form that training takes."""

    setup: object
    fingerprint: str = "rules"


def policy_for(setup, work, seed=0):
    """Trained afresh, in this process."""
    training = Training(Learner(seed))
    with threadpool_limits(1):
        for _ in training.run(Source(setup), THIS_PROCESS, lambda: training.work < work):
            pass
        return Selection(training, Source(setup), THIS_PROCESS).policy()


def bot_match(rules, bots, seed=0, personas=None, **options):
    setup = configure(rules, len(bots), options=options)
    return BotDirector(setup, [named_bot(name, personas) for name in bots], seed).match


def tally_of(game, games, **settings):
    return play_batch(
        with_policies(plan_trial(load_game(game), **settings)), range(games), BatchOptions()
    ).tally


def layers(game, steps):
    """After setup and each move: the positions reached, and each outcome's chance so far."""
    walk = StepTree(configure(load_game(game).rules))
    frontier, outcomes = {None: (take_snapshot(walk.match), Fraction(1))}, defaultdict(Fraction)
    for step in range(1, steps + 1):
        reached, ended = {}, set()
        for snapshot, chance in frontier.values():
            for share in walk.branches(snapshot):
                position = position_key(walk.match)
                if walk.match.outcome:
                    outcomes[walk.match.outcome.winners] += chance * share
                    ended.add(position)
                else:
                    kept, before = reached.get(position, (None, 0))
                    if kept is None and step < steps:
                        kept = take_snapshot(walk.match)
                    reached[position] = (kept, before + chance * share)
        yield len(reached) + len(ended), outcomes
        frontier = reached


def playtest(game, plan, asked=(), **settings):
    with start_workers(1) as workers:
        trial = plan_trial(load_game(game), **settings)
        return run_playtest(workers, trial, Plan(30, plan), "bots" in settings, asked)


def findings_of(result):
    return {finding.kind: finding for finding, _ in reversed(result.findings)}


def kibitz(*arguments, **how):
    """Run the command in a process of its own."""
    command = [*KIBITZ, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **how)


def read_rows(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]
