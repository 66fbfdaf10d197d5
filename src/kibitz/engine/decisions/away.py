"""The shape of a choice that real time can answer, for games that go on while closed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from kibitz.engine.base.errors import RulesError
from kibitz.engine.decisions.shapes import One, Picks, Shape, listed

T = TypeVar("T")

LONGEST_ABSENCE = 100 * 366 * 24 * 3600
LONGEST_UNLOGGED = 1800


class Away(NamedTuple):
    """Real time has passed: this much since the last `Away`, or since the game began."""

    seconds: int

    def __str__(self) -> str:
        return "to let time pass"


class OneOrAway(One[T | Away]):
    """The last option is the bots' way to leave. A real absence is that pick, and its seconds."""

    __slots__ = ()

    def absence(self, seconds: int) -> Picks:
        return len(self.options) - 1, min(max(seconds, 0), LONGEST_ABSENCE)

    def allows(self, picks: Picks) -> bool:
        if len(picks) == 2 and type(picks[1]) is int:
            return picks == self.absence(picks[1])
        return super().allows(picks)

    def value(self, picks: Picks) -> T | Away:
        return Away(picks[1]) if picks[1:] else super().value(picks)

    def parts(self, picks: Picks) -> list[Any]:
        return ["away", picks[1]] if picks[1:] else super().parts(picks)

    def find(self, wanted: Sequence[Any], key: Callable[[Any], Any]) -> Picks | None:
        if len(wanted) == 2 and wanted[0] == "away":
            picks = (len(self.options) - 1, wanted[1])
            return picks if self.allows(picks) else None
        return super().find(wanted, key)


def time_later(seconds: int) -> str:
    """The log's words for a long absence."""
    for unit, size in (("day", 24 * 3600), ("hour", 3600)):
        if seconds >= 2 * size:
            return f"{seconds // size:,} {unit}s later"
    return f"{seconds // 60} minutes later"


def or_away(options: Iterable[T], *, bots_leave_for: int) -> Shape[T | Away]:
    """Ask for one of the options, unless real time passes first: then the answer is an `Away`.

    A bot has no real time, so it gets one more option: to be away for `bots_leave_for` seconds.
    """
    if type(bots_leave_for) is not int or bots_leave_for < 1:
        raise RulesError(f"bots_leave_for is a whole number of seconds, not {bots_leave_for!r}.")
    return OneOrAway((*listed(options), Away(bots_leave_for)))
