"""The moments between two questions that people need time to see, such as a showdown."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kibitz.engine.decisions.questions import Question
from kibitz.engine.rules.match import Match
from kibitz.engine.state.log import Line
from kibitz.engine.state.observers import Observer
from kibitz.engine.state.snapshots import Snapshot, take_snapshot

MOST_STILLS = 4
GLANCE_MS, WORD_MS, LONGEST_STILL_MS = 500, 200, 10_000
WORDS_IN_A_LIST = 4


class Still(NamedTuple):
    snapshot: Snapshot
    log_length: int
    milliseconds: int
    is_pause: bool


def reading_ms(lines: Sequence[Line]) -> int:
    """By the templates, since the length of a hidden card's name must not show in the timing."""
    words = sum(len(line.template.split()) for line in lines)
    lists = sum(type(value) is tuple for line in lines for value in line.values)
    return min(GLANCE_MS + WORD_MS * (words + WORDS_IN_A_LIST * lists), LONGEST_STILL_MS)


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
            self._keep(reading_ms(said), is_pause=False)

    def before_pause(self, milliseconds: int) -> None:
        if not self._is_new():
            return
        zones = self._match.zones
        if self._latest_says_all() and [cards for _, cards in self[-1].snapshot.zones] == zones:
            milliseconds = max(milliseconds, self.pop().milliseconds)
        elif said := self._said_since():
            milliseconds = max(milliseconds, reading_ms(said))
        self._keep(min(milliseconds, LONGEST_STILL_MS), is_pause=True)

    def end(self, pending: Sequence[Question]) -> None:
        if self._latest_says_all():
            self.pop()  # The position that follows shows the same.
        if any(question.shape.kind == "attempt" for question in pending):
            self[:] = [still for still in self if still.is_pause]  # It waits to begin.
        del self[:-MOST_STILLS]

    def _latest_says_all(self) -> bool:
        return bool(self) and not self[-1].is_pause and not self._said_since()

    def _said_since(self) -> list[Line]:
        return [line for line in (self._match.log or [])[self._lines_told :] if line.is_said]

    def _keep(self, milliseconds: int, is_pause: bool) -> None:
        self._lines_told = len(self._match.log or ())
        self.append(Still(take_snapshot(self._match), self._lines_told, milliseconds, is_pause))
        del self[: -MOST_STILLS - 1]
