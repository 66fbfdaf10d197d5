"""The shape of a hand: its pairs, triples and runs, whichever cards make them up."""

from collections.abc import Callable, Hashable, Iterator, Set
from functools import lru_cache
from typing import Any

from kibitz.bots.learning.traits import above, marks_of
from kibitz.engine.components.cards import Card
from kibitz.engine.observation.slots import Address, Source

ONE_SUIT, ANY_SUIT = "one suit", "any suit"
MOST_REMEMBERED = 8192
BITS = 16
FULL = 2**BITS - 1

Group = tuple[str, Hashable]  # A column, whose marks may be alike, or ranks, which may run.


class HandShapes:
    """It must be told of each fact, in the order of their numbers. `number` numbers its own.

    For speed, a hand is one large integer, in which each mark of each group has `BITS` of count.
    """

    def __init__(self, number: Callable[[str, int], int]) -> None:
        self._number = number
        self._places: dict[tuple[Group, Hashable], int] = {}
        self._marks: list[tuple[Group, Any]] = []
        self._masks: dict[Group, int] = {}
        self._held: list[int] = []  # By fact.
        self._facts_of = lru_cache(MOST_REMEMBERED)(self._describe)

    def note_fact(self, place: Address, value: Any) -> None:
        is_held = place.source is Source.HAND and place.owner == 0 and isinstance(value, Card)
        self._held.append(sum(self._one(*each) for each in _grouped(value)) if is_held else 0)

    def _one(self, group: Group, mark: Hashable) -> int:
        if (place := self._places.get((group, mark))) is None:
            place = self._places[group, mark] = BITS * len(self._marks)
            self._marks.append((group, mark))
            self._masks[group] = self._masks.get(group, 0) | FULL << place
        return 1 << place

    def add_to(self, facts: list[int]) -> None:
        if self._masks and (hand := sum(filter(None, map(self._held.__getitem__, facts)))):
            for part in filter(None, map(hand.__and__, self._masks.values())):
                facts += self._facts_of(part)

    def _describe(self, part: int) -> list[int]:
        """For the counts of one group."""
        counts = {}
        while part:
            at = (part.bit_length() - 1) // BITS
            (name, _), mark = self._marks[at]
            counts[mark], part = divmod(part, 1 << BITS * at)
        alike = sorted(n for mark, n in counts.items() if n > 1 and type(mark) is not int)
        runs = _runs({mark for mark in counts if type(mark) is int})
        return [
            *(self._number(f"(alike in hand) by {name}", count) for count in alike),
            *(self._number(f"(run in hand) by {name}", length) for length in runs),
        ]


def _grouped(card: Card) -> Iterator[tuple[Group, Hashable]]:
    for column, mark in marks_of(card):
        if column != "name":
            yield (column, None), mark
    if own := above(card):
        yield (ONE_SUIT, own.suit), own.rank
        yield (ANY_SUIT, None), own.rank


def _runs(ranks: Set[int]) -> Iterator[int]:
    """The length of each run of two or more."""
    for start in sorted(ranks):
        if start - 1 not in ranks and start + 1 in ranks:
            yield next(length for length in range(len(ranks) + 1) if start + length not in ranks)
