"""Bots think in other processes, each of which follows its tables' events."""

import asyncio
import os
import pickle
import sys
from collections import OrderedDict
from collections.abc import Generator
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar, cast

from kibitz.bots.base.bot import Bot, Needs
from kibitz.bots.base.specs import LEARNERS, SEARCHERS, BotKind, BotSpec, search_spec
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.registry import make_bot
from kibitz.engine.base.chance import derive_seed
from kibitz.engine.base.errors import Looping
from kibitz.engine.base.watchdog import watching
from kibitz.engine.decisions.shapes import WAIT, Picks
from kibitz.engine.rules.setups import Configuration
from kibitz.engine.state.faults import Place, fault_from
from kibitz.folder.catalogue import RULES_FILE
from kibitz.folder.loading import load_game
from kibitz.table.base import limits
from kibitz.table.base.messages import Brief, History
from kibitz.table.base.pools import Pool
from kibitz.table.base.workers import Budget, Halted, Worker
from kibitz.table.game_host.checkpoints import open_game
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.game_host.trainers import Syllabus, Trainers

T = TypeVar("T")

TABLES_REMEMBERED = 600
MOST_DEEP_WORKERS = 8
QUICK_PATIENCE_SECONDS, DEEP_PATIENCE_SECONDS = 1, 3
POLICIES_REMEMBERED = 24
THINKING_SECONDS = 1.5

# Until its policy is trained, a level is played by search, so that a game can start at once.
STAND_INS = {
    BotKind.EASY: search_spec(4),
    BotKind.NORMAL: search_spec(30),
    BotKind.HARD: search_spec(100),
}


class Thought(NamedTuple):
    """With no `picks` the bot waits. `trouble` says why it could not think at all."""

    picks: Picks | None = None
    trouble: str | None = None
    is_a_guess: bool = False


class Thinkers:
    """Quick bots have workers of their own, so that no search holds up a race."""

    def __init__(self) -> None:
        spare_cores = min(max((os.cpu_count() or 1) - 1, 1), MOST_DEEP_WORKERS)
        self._quick, self._trainers = Pool(_think, QUICK_PATIENCE_SECONDS), Trainers()
        self._deep = Pool(_think, DEEP_PATIENCE_SECONDS, spare_cores)

    async def think(
        self,
        brief: Brief,
        history: History,
        count: int,
        seat: int | None,
        bot: BotSpec,
        attempt: int,
    ) -> Thought:
        """After the first `count` events. With no `seat`, only get the bot ready, or trained."""
        policy = None
        if bot.kind in LEARNERS:
            training = self._trainers.policy(Syllabus(brief.folder, brief.config, bot.schooling))
            if bot.kind in STAND_INS and not (training.done() and training.result()):
                bot = STAND_INS[bot.kind]
            elif (policy := await asyncio.shield(training)) is None:
                return Thought(trouble="its training failed")
        seed = derive_seed(brief.seed, f"{seat}/{count}/{attempt}")

        async def job(worker: Worker) -> Thought:
            """The policy is large, so it is sent only once the worker has asked again."""
            told = worker.holds  # How many of each table's events it has been sent.
            for start, sent in ((min(told.pop(brief, 0), count), None), (0, policy), (0, policy)):
                told[brief] = count
                if len(told) > TABLES_REMEMBERED:
                    del told[next(iter(told))]
                order = (brief, start, history.between(start, count), seat, bot, seed, sent)
                thought: Thought | None = await worker.call(budget, _think, *order)
                if thought:
                    return thought
            return Thought(trouble="its process lost track of the game")

        budget = Budget(limits.THINKING_SECONDS)
        pool = self._deep if bot.kind in SEARCHERS else self._quick
        try:
            return await pool.run(job, next((w for w in pool.workers if brief in w.holds), None))
        except Halted:
            return Thought(trouble="the game's code was stopped while it thought")

    def close(self) -> None:
        for processes in (self._trainers, self._quick, self._deep):
            processes.close()


# What follows runs in a worker's process.

_followed: OrderedDict[Brief, tuple[LiveGame, int]] = OrderedDict()
_policies: OrderedDict[Syllabus, Policy] = OrderedDict()


def _think(
    brief: Brief,
    start: int,
    news: History,
    seat: int | None,
    spec: BotSpec,
    seed: int,
    policy: bytes | None,
) -> Thought | None:
    """None asks for the whole history again, and the policy."""
    if spec.kind in LEARNERS:
        syllabus = Syllabus(brief.folder, brief.config, spec.schooling)
        if syllabus not in _policies and policy is None:
            return None
        _policies[syllabus] = pickle.loads(policy) if policy else _policies[syllabus]
        _policies.move_to_end(syllabus)
        if len(_policies) > POLICIES_REMEMBERED:
            _policies.popitem(last=False)
    play, known = _followed.pop(brief, (None, 0))
    if start not in (0, known) and not news.checkpoint:
        return None
    try:
        if news.checkpoint or play is None or not start:
            play, _ = _finished(open_game(load_game(brief.folder), brief, news))
            start = news.start
        else:
            _finished(play.follow(news.events))
        _followed[brief] = (play, start + len(news.events))
        if len(_followed) > TABLES_REMEMBERED:
            _followed.popitem(last=False)
        bot = _bot(brief.folder, brief.config, spec)
        if bot.needs >= Needs.PAST and play.match.past is None:
            play.match.keep(past=True)
        if (question := play.question_for(seat)) is None:
            return Thought()
        guesses = bot.guesses
        with watching(play.match):
            picks = bot.choose(play.match, question, Random(seed).random)
    except (Exception, Looping, SystemExit) as error:
        # The message could name the bot's cards, so the table is told only the place.
        fault = fault_from(error, Place(str(Path(brief.folder, RULES_FILE)), 1))
        print(f"The bot {spec} failed at a table.\n{fault}", file=sys.stderr)
        file, line = fault.place
        return Thought(trouble=f"it failed in {Path(file).name}, line {line}")
    return Thought(None if picks is WAIT else picks, is_a_guess=bot.guesses > guesses)


def _finished(steps: Generator[None, None, T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return cast(T, done.value)


@lru_cache(maxsize=64)
def _bot(path: str, config: Configuration, spec: BotSpec) -> Bot:
    policy = _policies.get(Syllabus(path, config, spec.schooling))
    folder = load_game(path)
    personas = folder.under(config.under(folder.rules)).personas
    bot = make_bot(spec, personas, {spec.plain: policy} if policy else {})
    if spec.kind is BotKind.HARD:
        bot.seconds = THINKING_SECONDS
    return bot
