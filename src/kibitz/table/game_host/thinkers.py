"""Bots think in other processes, each of which follows its tables' events."""

import asyncio
import os
import pickle
import sys
from collections import OrderedDict
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar, cast

from kibitz.bots.base.bot import Bot, Needs
from kibitz.bots.base.specs import LEARNERS, SEARCHERS, BotKind, BotSpec, search_spec
from kibitz.bots.learning.policies import Policy
from kibitz.bots.registry import make_bot
from kibitz.engine.base.chance import derive_seed
from kibitz.engine.base.errors import Looping
from kibitz.engine.base.processes import start_pool, stop_pool
from kibitz.engine.base.watchdog import watchdog, watching
from kibitz.engine.decisions.shapes import WAIT, Picks
from kibitz.engine.rules.setups import Configuration
from kibitz.engine.state.faults import Place, fault_from
from kibitz.folder.catalogue import RULES_FILE
from kibitz.folder.loading import load_game
from kibitz.table.base.messages import Brief, History
from kibitz.table.game_host.checkpoints import open_game
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.game_host.trainers import Syllabus, Trainers

T = TypeVar("T")

TABLES_REMEMBERED = 600
MOST_DEEP_LANES = 8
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


class BotWorker:
    """One process. `told` is how many of each table's events it has been sent."""

    def __init__(self) -> None:
        self.pool: ProcessPoolExecutor | None = None
        self.is_closed = False
        self.told: dict[Brief, int] = {}

    async def think(
        self,
        brief: Brief,
        history: History,
        count: int,
        seat: int | None,
        bot: BotSpec,
        attempt: int,
        policy: bytes | None,
    ) -> Thought:
        """The `policy` is large, so it is sent only once the process has asked again."""
        seed = derive_seed(brief.seed, f"{seat}/{count}/{attempt}")
        for start, sent in ((min(self.told.get(brief, 0), count), None), (0, policy), (0, policy)):
            if self.is_closed:
                break
            pool = self.pool = self.pool or start_pool(1)
            self.told.pop(brief, None)
            self.told[brief] = count
            if len(self.told) > TABLES_REMEMBERED:
                del self.told[next(iter(self.told))]
            try:
                work = pool.submit(
                    _think, brief, start, history.between(start, count), seat, bot, seed, sent
                )
                if thought := await asyncio.wrap_future(work):
                    return thought
            except BrokenProcessPool:
                self.pool = None if self.pool is pool else self.pool
        return Thought(trouble="its process keeps dying")


class Thinkers:
    """Quick bots have a lane of their own, so that no search holds up a race."""

    def __init__(self) -> None:
        self._quick, self._trainers = BotWorker(), Trainers()
        self._deep = [
            BotWorker() for _ in range(min(max((os.cpu_count() or 1) - 1, 1), MOST_DEEP_LANES))
        ]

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
        is_deep = bot.kind in SEARCHERS
        lane = self._deep[hash(brief.table) % len(self._deep)] if is_deep else self._quick
        return await lane.think(brief, history, count, seat, bot, attempt, policy)

    def close(self) -> None:
        self._trainers.close()
        for lane in (self._quick, *self._deep):
            if lane.pool:
                stop_pool(lane.pool)
            lane.pool, lane.is_closed = None, True


# What follows runs in a lane's process.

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
    with watchdog():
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
