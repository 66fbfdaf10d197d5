"""The shape of a hand: its pairs, triples and runs, whichever cards make them up."""

from collections.abc import Callable, Hashable
from typing import Any

from kibitz.bots.learning.encoding.traits import HIGHEST_RANK, above, marks_of
from kibitz.engine.components.cards import Card
from kibitz.engine.observation.slots import Address, Slot, Source

COUNT_BITS, RANK_BITS = 16, HIGHEST_RANK + 2  # The spare bit keeps a run within its suit.
FULL = 2**COUNT_BITS - 1


class HandShapes:
    """It must be told of each fact, in the order of their numbers.

    For speed, a hand is two large integers. One has a field with the count of each mark. The other
    has a field for each suit, and one for all suits, with a bit for each rank that is held.
    """

    def __init__(self, root: Callable[[str], Slot]) -> None:
        self._root = root
        self._marks: dict[Hashable, int] = {}
        self._suits: dict[Hashable, int] = {}
        self._alike: list[Slot] = []  # By field.
        self._runs = root("(run in hand) by any suit"), root("(run in hand) by one suit")
        self._more_than_one = 0
        self._held: list[tuple[int, int] | None] = []  # By fact.

    def note_fact(self, place: Address, value: Any) -> None:
        is_held = place.source is Source.HAND and place.owner == 0 and isinstance(value, Card)
        self._held.append((self._counts_of(value), self._ranks_of(value)) if is_held else None)

    def _counts_of(self, card: Card) -> int:
        marks = [each for each in marks_of(card) if each[0] != "name"]
        for column, mark in marks:
            if (column, mark) not in self._marks:
                self._marks[column, mark] = start = COUNT_BITS * len(self._alike)
                self._alike.append(self._root(f"(alike in hand) by {column}"))
                self._more_than_one |= FULL - 1 << start
        return sum(1 << self._marks[each] for each in marks)

    def _ranks_of(self, card: Card) -> int:
        if not (own := above(card)):
            return 0
        start = self._suits.setdefault(own.suit, RANK_BITS * (len(self._suits) + 1))
        return (1 | 1 << start) << own.rank

    def add_to(self, facts: list[int]) -> None:
        if not (self._marks or self._suits):
            return
        counts = ranks = 0
        for count, rank in filter(None, map(self._held.__getitem__, facts)):
            counts += count
            ranks |= rank
        alike, links = counts & self._more_than_one, ranks & ranks >> 1
        while alike:
            field = (alike.bit_length() - 1) // COUNT_BITS
            facts.append(self._alike[field][counts >> COUNT_BITS * field & FULL])
            alike &= (1 << COUNT_BITS * field) - 1
        while links:
            top = links.bit_length()
            bottom = (links ^ (1 << top) - 1).bit_length()
            facts.append(self._runs[top > RANK_BITS][top - bottom + 1])
            links &= (1 << bottom) - 1
