"""Trained policies on disk, each under a hash of everything that shaped it.

The cache only saves time: for a given work and seed, a missing, damaged or unwritable one changes
no result.
"""

import hashlib
import json
import os
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple, Protocol

from platformdirs import user_cache_path
from threadpoolctl import threadpool_limits

from kibitz.bots.base.specs import USUAL_SCHOOLING, BotSpec, Schooling
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.play.tactics import Constraint
from kibitz.bots.learning.ppo.learner import Learner
from kibitz.bots.learning.training import storing
from kibitz.bots.learning.training.rounds import Training
from kibitz.bots.learning.training.selection import MOST_WORK, SHARE, Selection
from kibitz.bots.learning.training.self_play import HasSetup
from kibitz.engine.base.chance import derive_seed
from kibitz.engine.base.package import code_version
from kibitz.engine.base.processes import THIS_PROCESS, Workers

MOST_BYTES = 600_000_000
KEPT_EVERY_SECONDS = 1.0
PLAY_IS_QUICKER = 0.6  # Than training, for a unit of work.


class Subject(HasSetup, Protocol):
    @property
    def fingerprint(self) -> str: ...


class Lesson(NamedTuple):
    """More training, in which seats are often under one of the `restrictions`, and are told so.

    It may be under other `rules`. Each `branch` has games of its own.
    """

    work: int
    restrictions: Sequence[Constraint] = ()
    rules: HasSetup | None = None
    branch: int = 0
    deadline: float | None = None


class Shelf:
    """The files of one game and setup."""

    def __init__(self, subject: Subject) -> None:
        self.subject, config = subject, asdict(subject.setup.config)
        shaped_by = [code_version("bots", "engine", "kit"), subject.fingerprint, config]
        self._name = hashlib.sha256(json.dumps(shaped_by).encode()).hexdigest()[:32]
        self._folder = (
            Path(os.environ.get("KIBITZ_CACHE") or user_cache_path("kibitz")) / "policies"
        )

    def _read(self, name: str) -> object:
        return storing.read(self._folder / f"{self._name}-{name}.npz")

    def _write(self, name: str, value: object) -> None:
        with suppress(OSError):
            storing.write(self._folder / f"{self._name}-{name}.npz", value)
            total = 0
            for file in sorted(self._folder.iterdir(), key=lambda each: -each.stat().st_mtime):
                total += file.stat().st_size
                if total > MOST_BYTES:
                    file.unlink()

    @property
    def chosen(self) -> Schooling | None:
        """What `kibitz train` last made."""
        match self._read("chosen"):
            case [int(work), int(seed)]:
                return Schooling(work, seed)
        return None

    def choose(self, schooling: Schooling) -> None:
        self._write("chosen", [*schooling])

    def schooling_of(self, bot: BotSpec) -> Schooling:
        """Training has a seed of its own, so that runs with other seeds can share a policy."""
        return bot.schooling or self.chosen or USUAL_SCHOOLING

    def _stops(self, seed: int) -> list[int]:
        """The amounts of work at which trainings from this seed were stored."""
        names = (
            file.stem.split("-") for file in self._folder.glob(f"{self._name}-{seed}-*-state.npz")
        )
        return sorted(int(parts[2]) for parts in names if parts[2].isdecimal())

    def furthest(self, seed: int) -> Schooling | None:
        return Schooling(stops[-1], seed) if (stops := self._stops(seed)) else None

    def _nearest(self, schooling: Schooling) -> Training:
        """The furthest stored training that leads to this one, or else a new one."""
        work, seed = schooling
        stops = self._stops(seed)
        for stop in reversed(stops[: bisect_left(stops, work) + 1]):
            stored = self._read(f"{seed}-{stop}-state")
            if isinstance(stored, Training) and stored.leads_to(work):
                return stored
        return Training(Learner(seed))

    def cached(self, schooling: Schooling) -> Policy | None:
        found = self._read(f"{schooling.seed}-{schooling.work}")
        return found if isinstance(found, Policy) else None

    def policy(
        self,
        schooling: Schooling,
        workers: Workers = THIS_PROCESS,
        deadline: float | None = None,
        on_round: Callable[[Training], None] = lambda _: None,
    ) -> Policy:
        """Train, unless that was done before, up to the `deadline` at most.

        The policy's own `work` repeats it. After Ctrl-C, the next training goes on from there.
        """
        if policy := self.cached(schooling):
            return policy
        work, seed = schooling
        training = self._nearest(schooling)
        whole, began, first = None, time.time(), training.work
        kept_at = began

        def goes_on() -> bool:
            if deadline is None or training.work == first:
                return training.work < work
            pace = (time.time() - began) / (training.work - first)
            to_finish = pace * PLAY_IS_QUICKER * min(SHARE * training.work, MOST_WORK)
            return training.work < work and time.time() + to_finish < deadline

        # The last digits of a product depend on how many threads work it out.
        with threadpool_limits(1):
            try:
                for _ in training.run(self.subject, workers, goes_on):
                    if time.time() > kept_at + KEPT_EVERY_SECONDS:
                        whole, kept_at = deepcopy(training), time.time()
                        on_round(whole)
                whole = training
            finally:
                if whole and whole.work > first:
                    self._write(f"{seed}-{whole.work}-state", whole)
            on_round(training)
            policy = Selection(training, self.subject, workers).policy()
        is_complete = training.work >= work or training.is_over
        for name in {policy.work, work if is_complete else policy.work}:
            self._write(f"{seed}-{name}", policy)
        return policy

    def adapted(
        self, policy: Policy, lesson: Lesson, workers: Workers = THIS_PROCESS
    ) -> tuple[Policy, int]:
        """After more training, and how much work that was. Nothing is stored."""
        training = self._nearest(Schooling(policy.work, policy.seed))

        def goes_on() -> bool:
            is_late = lesson.deadline is not None and time.time() > lesson.deadline
            return training.work < policy.work + lesson.work and not is_late

        with threadpool_limits(1):
            for _ in training.run(self.subject, workers, lambda: training.work < policy.work):
                pass
            training.restrictions = [*lesson.restrictions]
            if lesson.branch:
                training.learner.seed = derive_seed(policy.seed, f"branch {lesson.branch}")
            for _ in training.run(lesson.rules or self.subject, workers, goes_on):
                pass
        work = max(training.work - policy.work, 0)
        if training.is_over or not work:
            return policy, work
        return replace(policy, weights=training.learner.weights(averaged=True)), work
