"""Which answers can be taken back: a seat's latest, unless they showed it something new."""

from kibitz.engine.components.knowledge import Glimpses
from kibitz.engine.replay.sessions import Bookmark
from kibitz.engine.rules.match import Match

MOST_UNDOS = 21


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
        self._known = dict(glimpses)
        self._lines = len(match.log or ())
        glimpses.ever = {}

    def saw_a_reveal(self, seat: int) -> bool:
        """An announcement, or a card that `seat` did not know. To show one's own is free."""
        known, lines = self._known, (self._match.log or [])[self._lines :]
        return any(line.kind == "announce" for line in lines) or any(
            seats & ~known.get(card, 0) and not known.get(card, 0) >> seat & 1
            for card, seats in self._glimpses.ever.items()
        )
