"""The shapes of a decision: one of, some of, an ordering, a number.

Inside the engine an answer is a tuple of picks: positions among the options, a number itself, or
the JSON text of a free answer.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, permutations
from math import floor
from typing import Any, Generic, NamedTuple, TypeVar

from kibitz.engine.base.chance import Stream, shuffle
from kibitz.engine.base.errors import BadInput, RulesError

T = TypeVar("T")
A = TypeVar("A", covariant=True)

Picks = tuple[Any, ...]
Picker = Callable[[Sequence[Any]], int]


class _Wait(tuple[int, ...]):
    """The answer of a seat that lets a race or a window go by. Test for it with `is`."""


WAIT: Picks = _Wait()
DONE = "(done)"
LONGEST_FREE_ANSWER = 50_000
_NUMBER_BRANCHES = 8


class Shape(ABC, Generic[A]):
    __slots__ = ("options",)

    kind: str
    options: Sequence[Any]

    @abstractmethod
    def possible(self) -> bool:
        """Whether there is any answer at all."""

    @abstractmethod
    def allows(self, picks: Picks) -> bool: ...

    @abstractmethod
    def value(self, picks: Picks) -> A:
        """What `ask` returns for these picks."""

    @abstractmethod
    def at_random(self, random: Stream) -> Picks: ...

    @abstractmethod
    def build(self, pick: Picker) -> Picks:
        """Make an answer from a few small choices, so that no bot lists every answer."""

    @abstractmethod
    def every(self) -> Iterator[Picks]: ...

    def __bool__(self) -> bool:
        return self.possible()

    def limits(self) -> tuple[int, ...]:
        return ()

    def parts(self, picks: Picks) -> list[Any]:
        """The options that were picked."""
        return [self.options[pick] for pick in picks]

    def find(self, wanted: Sequence[Any], key: Callable[[Any], Any]) -> Picks | None:
        """The legal answer whose parts have the `wanted` keys, if there is one."""
        picks: list[int] = []
        for part in wanted:
            for position, option in enumerate(self.options):
                if position not in picks and key(option) == part and _of_a_kind(option, part):
                    picks.append(position)
                    break
            else:
                return None
        return tuple(picks) if self.allows(tuple(picks)) else None


def _of_a_kind(one: object, other: object) -> bool:
    """Python takes True for 1, but they are different options."""
    return (type(one) is bool) == (type(other) is bool)


def listed(options: Iterable[T]) -> tuple[T, ...]:
    if isinstance(options, set | frozenset):
        raise RulesError("These options are a set, which has no fixed order. Use sorted(...).")
    if isinstance(options, str) or not isinstance(options, Iterable):
        raise RulesError(f"Options must be a list, such as [{options!r}].")
    return tuple(options)


class One(Shape[T]):
    __slots__ = ()
    kind = "one"

    def __init__(self, options: Iterable[T]) -> None:
        self.options: tuple[T, ...] = (
            tuple(options) if isinstance(options, list) else listed(options)
        )

    def possible(self) -> bool:
        return bool(self.options)

    def allows(self, picks: Picks) -> bool:
        return len(picks) == 1

    def value(self, picks: Picks) -> T:
        return self.options[picks[0]]

    def at_random(self, random: Stream) -> Picks:
        return (floor(random() * len(self.options)),)

    def build(self, pick: Picker) -> Picks:
        return (pick(self.options),)

    def every(self) -> Iterator[Picks]:
        return ((position,) for position in range(len(self.options)))


class Some(Shape[list[T]]):
    __slots__ = ("fewest", "most")
    kind = "some"

    def __init__(self, options: Iterable[T], fewest: int, most: int | None) -> None:
        self.options: tuple[T, ...] = listed(options)
        self.fewest = max(fewest, 0)
        self.most = len(self.options) if most is None else min(most, len(self.options))

    def possible(self) -> bool:
        return self.fewest <= self.most

    def allows(self, picks: Picks) -> bool:
        return self.fewest <= len(picks) <= self.most

    def limits(self) -> tuple[int, ...]:
        return self.fewest, self.most

    def value(self, picks: Picks) -> list[T]:
        return self.parts(picks)

    def parts(self, picks: Picks) -> list[T]:
        return [self.options[pick] for pick in sorted(picks)]

    def at_random(self, random: Stream) -> Picks:
        count = self.fewest + floor(random() * (self.most - self.fewest + 1))
        left = list(range(len(self.options)))
        return tuple(left.pop(floor(random() * len(left))) for _ in range(count))

    def build(self, pick: Picker) -> Picks:
        picks: list[int] = []
        left = list(range(len(self.options)))
        while len(picks) < self.most:
            offered: list[Any] = [self.options[position] for position in left]
            chosen = pick([*offered, DONE] if len(picks) >= self.fewest else offered)
            if chosen == len(left):
                break
            picks.append(left.pop(chosen))
        return tuple(picks)

    def every(self) -> Iterator[Picks]:
        for count in range(self.fewest, self.most + 1):
            yield from combinations(range(len(self.options)), count)


class Ordering(Some[T]):
    __slots__ = ()
    kind = "ordering"

    def __init__(self, options: Iterable[T]) -> None:
        super().__init__(options, 0, None)
        self.fewest = self.most

    def parts(self, picks: Picks) -> list[T]:
        return [self.options[pick] for pick in picks]

    def at_random(self, random: Stream) -> Picks:
        picks = list(range(self.most))
        shuffle(picks, random)
        return tuple(picks)

    def every(self) -> Iterator[Picks]:
        return permutations(range(self.most))


class Amount(NamedTuple):
    """A span of numbers, from which a bot narrows down to one."""

    size: int
    limit: int


class Number(Shape[int]):
    __slots__ = ("high", "low")
    kind = "number"

    def __init__(self, low: int, high: int) -> None:
        if not (isinstance(low, int) and isinstance(high, int)):
            raise RulesError(f"A number runs between whole numbers, not {low!r} and {high!r}.")
        self.low, self.high = low, high
        self.options = ()

    def possible(self) -> bool:
        return self.low <= self.high

    def allows(self, picks: Picks) -> bool:
        return len(picks) == 1 and type(picks[0]) is int and self.low <= picks[0] <= self.high

    def limits(self) -> tuple[int, ...]:
        return self.low, self.high

    def value(self, picks: Picks) -> int:
        return int(picks[0])

    def parts(self, picks: Picks) -> list[Any]:
        return list(picks)

    def find(self, wanted: Sequence[Any], key: Callable[[Any], Any]) -> Picks | None:
        return tuple(wanted) if self.allows(tuple(wanted)) else None

    def at_random(self, random: Stream) -> Picks:
        return (self.low + floor(random() * (self.high - self.low + 1)),)

    def build(self, pick: Picker) -> Picks:
        low, high = self.low, self.high
        while low < high:
            width = (high - low) // _NUMBER_BRANCHES + 1
            spans = [
                Amount(start, min(start + width - 1, high)) for start in range(low, high + 1, width)
            ]
            low, high = spans[pick(spans)]
        return (low,)

    def every(self) -> Iterator[Picks]:
        return ((number,) for number in range(self.low, self.high + 1))


class Free(Shape[A]):
    """An answer that is made, not chosen. Bots cannot list such answers, so the game helps them."""

    __slots__ = ("data",)

    def __init__(self, data: object) -> None:
        self.options, self.data = (), data

    @abstractmethod
    def read(self, data: Any) -> Picks:
        """The answer that this JSON data stands for. Otherwise BadInput, which says why not."""

    @abstractmethod
    def picks_of(self, answer: Any, random: Stream, speed: float) -> Picks:
        """Like `read`, for what a persona or a test gives."""

    @abstractmethod
    def for_bot(self, random: Stream, speed: float) -> Picks: ...

    @abstractmethod
    def shown(self, value: Any) -> object:
        """What the log calls the answer."""

    def received(self, sent: Any) -> Picks:
        """Like `read`, for what a browser sends."""
        return self.read(sent)

    def for_widget(self) -> dict[str, Any]:
        return {"data": self.data}

    def milliseconds(self, value: Any) -> int:
        """The time that the answer took on the game's clock."""
        return 0

    def possible(self) -> bool:
        return True

    def allows(self, picks: Picks) -> bool:
        try:
            is_text = len(picks) == 1 and type(picks[0]) is str
            return is_text and self.read(json.loads(picks[0])) == picks
        except (BadInput, json.JSONDecodeError, RecursionError):
            return False

    def parts(self, picks: Picks) -> list[Any]:
        return list(picks)

    def find(self, wanted: Sequence[Any], key: Callable[[Any], Any]) -> Picks | None:
        return tuple(wanted) if self.allows(tuple(wanted)) else None

    def at_random(self, random: Stream) -> Picks:
        return self.for_bot(random, 1.0)

    def build(self, pick: Picker) -> Picks:
        raise TypeError("A free answer has no picks to build.")

    def every(self) -> Iterator[Picks]:
        raise TypeError("Free answers cannot be listed.")


def compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def shape_of(options: Any) -> Shape[Any]:
    return One(options) if isinstance(options, list) or not isinstance(options, Shape) else options


def some(
    options: Iterable[T], count: int | None = None, *, at_least: int = 0, at_most: int | None = None
) -> Shape[list[T]]:
    """Ask for exactly `count` of the options, or for any number within limits."""
    return Some(options, at_least, at_most) if count is None else Some(options, count, count)


def ordering(options: Iterable[T]) -> Shape[list[T]]:
    """Ask for all the options, in an order of the player's choice."""
    return Ordering(options)


def number(low: int, high: int) -> Shape[int]:
    """Ask for a whole number from `low` to `high`, both included."""
    return Number(low, high)
