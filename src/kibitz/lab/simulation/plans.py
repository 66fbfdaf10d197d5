"""Turning a time limit into counts of games, which a plan then fixes for good."""

import re
import time
from collections.abc import Iterable

from kibitz.engine.base.errors import BadInput, unknown

USUAL_SECONDS, LONGEST_SECONDS = 30, 86_400
MOST_IN_A_PLAN = 999_999_999
REPORT_SECONDS = 4.0


class Plan:
    """Named counts. Those of a given plan are binding; otherwise the clock picks them."""

    def __init__(self, seconds: float, given: str | None = None) -> None:
        if not 1 <= seconds <= LONGEST_SECONDS:
            raise BadInput(
                f"--time must be from 1 to {LONGEST_SECONDS:,} seconds, not {seconds:g}."
            )
        self.seconds = seconds
        self.given = None if given is None else _parse(given)
        self.counts: dict[str, int] = {}
        self.began = time.time()
        self.budget = max(seconds - REPORT_SECONDS, seconds * 0.3)
        self._asked: set[str] = set()

    @property
    def elapsed(self) -> float:
        return time.time() - self.began

    @property
    def left(self) -> float:
        return max(self.budget - self.elapsed, 0.0)

    @property
    def cutoff(self) -> float:
        """When a game that is under way is given up. Workers alone may take seconds to start."""
        return self.began + max(self.seconds, REPORT_SECONDS)

    def share(self, part: float) -> float:
        """That part of the time for playing, in seconds."""
        return self.budget * part

    @property
    def share_done(self) -> float:
        done = (
            len(self._asked) / (len(self.given) + 4) if self.given else self.elapsed / self.seconds
        )
        return min(done, 0.99)

    def refuse_unused(self, optional: Iterable[str] = ()) -> None:
        """`optional` entries are for stages that mended rules may no longer need."""
        known = self._asked.union(optional)
        for name in self.given or ():
            if name not in known:
                raise unknown("plan entry", name, sorted(known))

    def was_asked(self, name: str) -> bool:
        return name in self._asked

    def fixed(self, name: str) -> int | None:
        self._asked.add(name)
        return None if self.given is None else self.given.get(name, 0)

    def __str__(self) -> str:
        return ",".join(f"{name}={count}" for name, count in sorted(self.counts.items()) if count)


def _parse(text: str) -> dict[str, int]:
    counts = {}
    for part in text.split(","):
        entry = re.fullmatch(r"\s*([^=\s]+)=(\d{1,9})\s*", part)
        if not entry:
            raise BadInput(
                f"{part!r} is not part of a plan: each part is NAME=COUNT, up to "
                f"{MOST_IN_A_PLAN:,}. Copy the whole --plan from a report."
            )
        counts[entry[1]] = int(entry[2])
    return counts
