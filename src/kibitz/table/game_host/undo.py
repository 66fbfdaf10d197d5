"""Which answers can be taken back: a seat's latest, unless they showed it something new."""

from typing import NamedTuple

from kibitz.engine.components.knowledge import Glimpses, Knowledge
from kibitz.engine.decisions import questions
from kibitz.engine.rules.match import Match
from kibitz.engine.state.snapshots import Snapshot

MOST_UNDOS = 21


class Bookmark(NamedTuple):
    """A point within a step, which a session reaches again by retracing the trail."""

    step_start: Snapshot | None
    trail: list[questions.TrailEntry]
    step_log_start: int

    @classmethod
    def of(cls, match: Match) -> "Bookmark":
        return cls(match.step_start, [*(match.trail or ())], match.step_log_start)

    def open_in(self, match: Match) -> None:
        match.step_start, match.trail, match.step_log_start = self


class Undos:
    """The points before one seat's latest answers."""

    def __init__(self, seat: int | None = None, bookmarks: list[Bookmark] | None = None) -> None:
        self.seat, self.bookmarks = seat, bookmarks or []

    def are_open_to(self, seat: int | None) -> bool:
        return bool(self.bookmarks) and self.seat == seat

    def add(self, seat: int, bookmark: Bookmark) -> None:
        earlier = self.bookmarks if seat == self.seat else []
        self.seat, self.bookmarks = seat, [*earlier, bookmark][-MOST_UNDOS:]

    def clear(self) -> None:
        self.bookmarks = []


class RevealDetector:
    """Watches from now on for what the rules give away."""

    def __init__(self, match: Match, glimpses: Glimpses) -> None:
        self._match, self._glimpses = match, glimpses
        self._known: Knowledge = dict(glimpses)
        self._lines = len(match.log or ())
        glimpses.ever = {}

    def saw_a_reveal(self, seat: int) -> bool:
        """An announcement, or a card that `seat` did not know. To show one's own is free."""
        known, lines = self._known, (self._match.log or [])[self._lines :]
        return any(line.kind == "announce" for line in lines) or any(
            seats & ~known.get(card, 0) and not known.get(card, 0) >> seat & 1
            for card, seats in self._glimpses.ever.items()
        )
