"""Policies for the table's bots. Each trains in its own process, so that none waits."""

import asyncio
import pickle
from collections import OrderedDict
from math import inf
from typing import NamedTuple

from kibitz.bots.base.specs import USUAL_SCHOOLING, Schooling
from kibitz.engine.base.processes import lower_priority
from kibitz.engine.rules.setups import Configuration, Setup
from kibitz.folder.loading import load_game
from kibitz.table.base import limits
from kibitz.table.base.workers import Budget, Worker

MOST_AT_ONCE, MOST_KEPT = 8, 24


class Syllabus(NamedTuple):
    """What to train. With no `schooling`, it is what `kibitz train` made, or the usual amount."""

    folder: str
    config: Configuration
    schooling: Schooling | None

    @property
    def setup(self) -> Setup:
        return self.config.under(load_game(self.folder).rules)

    @property
    def fingerprint(self) -> str:
        return load_game(self.folder).fingerprint


class Trainers:
    def __init__(self) -> None:
        self._policies = OrderedDict[Syllabus, asyncio.Task[bytes | None]]()
        self._workers: set[Worker] = set()
        self._room = asyncio.Semaphore(MOST_AT_ONCE)

    def policy(self, syllabus: Syllabus) -> asyncio.Task[bytes | None]:
        """Pickled, since the server only passes it on. It is None if the training failed."""
        if syllabus not in self._policies:
            self._policies[syllabus] = asyncio.create_task(self._train(syllabus))
        self._policies.move_to_end(syllabus)
        for old in [each for each, task in self._policies.items() if task.done()][:-MOST_KEPT]:
            del self._policies[old]
        return self._policies[syllabus]

    async def _train(self, syllabus: Syllabus) -> bytes | None:
        async with self._room:
            self._workers.add(worker := Worker(_train, patience=inf))
            budget = Budget(limits.TRAINING_SECONDS, limits.JOB_MEGABYTES)
            try:
                policy: bytes = await worker.call(budget, _train, syllabus)
                return policy
            except Exception:
                return None
            finally:
                self._workers.discard(worker)
                worker.stop()

    def close(self) -> None:
        for task in self._policies.values():
            task.cancel()
        for worker in self._workers:
            worker.stop()


def _train(syllabus: Syllabus) -> bytes:
    lower_priority()
    from kibitz.bots.learning.training.cache import Shelf

    shelf = Shelf(syllabus)
    return pickle.dumps(shelf.policy(syllabus.schooling or shelf.chosen or USUAL_SCHOOLING))
