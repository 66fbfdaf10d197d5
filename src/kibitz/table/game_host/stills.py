"""The moments between two questions that people need time to see, such as a showdown."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kibitz.engine.decisions.questions import Question
from kibitz.engine.rules.match import Match
from kibitz.engine.state.observers import Observer
from kibitz.engine.state.snapshots import Snapshot, take_snapshot

MOST_STILLS = 4
LINE_MS, LONGEST_STILL_MS, LONGEST_PAUSE_MS = 500, 4000, 10_000


class Still(NamedTuple):
    snapshot: Snapshot
    log_length: int
    milliseconds: int
    is_pause: bool


class Stills(list[Still], Observer):
    """Those since the latest event."""

    def __init__(self, match: Match, is_new: Callable[[], bool]) -> None:
        """`is_new` is false while a step is run again, whose pauses have been shown."""
        super().__init__()
        self._match, self._is_new, self._lines_told = match, is_new, 0

    def begin(self) -> None:
        self.clear()
        self._lines_told = len(self._match.log or ())

    def before_step(self) -> None:
        if said := self._said_since():
            self._keep(min(LINE_MS * (1 + said), LONGEST_STILL_MS), is_pause=False)

    def before_pause(self, milliseconds: int) -> None:
        if not self._is_new():
            return
        zones = self._match.zones
        if self._latest_says_all() and [cards for _, cards in self[-1].snapshot.zones] == zones:
            milliseconds = max(milliseconds, self.pop().milliseconds)
        self._keep(min(milliseconds, LONGEST_PAUSE_MS), is_pause=True)

    def end(self, pending: Sequence[Question]) -> None:
        if self._latest_says_all():
            self.pop()  # The position that follows shows the same.
        if any(question.shape.kind == "attempt" for question in pending):
            self[:] = [still for still in self if still.is_pause]  # It waits to begin.
        del self[:-MOST_STILLS]

    def _latest_says_all(self) -> bool:
        return bool(self) and not self[-1].is_pause and not self._said_since()

    def _said_since(self) -> int:
        lines = (self._match.log or [])[self._lines_told :]
        return sum(line.is_said for line in lines)

    def _keep(self, milliseconds: int, is_pause: bool) -> None:
        self._lines_told = len(self._match.log or ())
        self.append(Still(take_snapshot(self._match), self._lines_told, milliseconds, is_pause))
        del self[: -MOST_STILLS - 1]
