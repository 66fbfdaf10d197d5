"""A game's log lines, as a page may be sent them."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from kibitz.engine.base.errors import Looping
from kibitz.engine.base.watchdog import watching
from kibitz.engine.components.cards import EVERYONE
from kibitz.engine.rules.match import Match
from kibitz.engine.state.log import Line
from kibitz.table.base.messages import LogLine, LogPoint


def text_of(match: Match, line: Line, seat_mask: int = EVERYONE) -> str:
    """A record says itself with the designer's own `__str__`, which may fail or loop."""
    try:
        with watching(match):
            return line.text(seat_mask)
    except (Exception, Looping):
        return line.template


def lines_of(match: Match, start: int, seat_mask: int = EVERYONE) -> list[LogLine]:
    log = match.log or []
    return [
        LogLine(_point(log, line.turn, at), line.is_said, text_of(match, line, seat_mask))
        for at in range(len(log))[start:]
        for line in [log[at]]
    ]


def end_of(log: Sequence[Line]) -> LogPoint:
    return _point(log, log[-1].turn, len(log)) if log else (0, 0)


def _point(log: Sequence[Line], turn: int, at: int) -> LogPoint:
    """Lines are counted within their turn, since a long game's log loses its beginning."""
    return turn, at - bisect_left(log, turn, key=attrgetter("turn"))
