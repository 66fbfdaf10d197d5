"""Marks are what cards may share, such as a suit. A position has a count of each in each place."""

from array import array
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from kibitz.bots.learning.encoding.features import Feature, describe
from kibitz.bots.learning.encoding.traits import Above, above, marks_of
from kibitz.engine.components.cards import Card
from kibitz.engine.observation.slots import Address, Source
from kibitz.engine.rules.setups import Setup

MANY = 6

PLACES = (
    *("my hand", "my other cards", "rivals' cards", "the tops", "what is named"),
    *("the table", "the first shared zone", "the second shared zone", "the third shared zone"),
    *("the game's first word", "the game's second word"),  # Such as trumps, and the suit led.
    "my hand, one rank away",
)
HAND, MINE, RIVALS, TOPS, NAMED, TABLE, FIRST_ZONE, _, _, FIRST_WORD, _, BESIDE = range(len(PLACES))

_CAPPED = np.arange(MANY + 1, dtype=np.uint8)  # So that few different counts need a number.


class MarkCounter:
    """It must be told of each fact, in the order of their numbers."""

    def __init__(self, setup: Setup) -> None:
        layout = setup.game_layout
        words = [n for n, v in layout.plain if isinstance(v, str | None) and n not in setup.options]
        zones = [f"{name} #1" for _, name, seen_by in layout.zones if seen_by == "everyone"]
        self._words = dict(zip(words, range(FIRST_WORD, BESIDE), strict=False))
        self._zones = dict(zip(zones, range(FIRST_ZONE, FIRST_WORD), strict=False))
        self._spans: dict[Hashable, slice] = {}
        self._counted: list[bytes] = []  # By fact, the counts that it adds to.

    def span(self, mark: Hashable) -> slice:
        """Where a mark's counts lie among all the `counts`."""
        if (span := self._spans.get(mark)) is None:
            start = len(PLACES) * len(self._spans)
            span = self._spans[mark] = slice(start, start + len(PLACES))
        return span

    def counts(self, facts: list[int]) -> bytes:
        counted = np.frombuffer(b"".join(map(self._counted.__getitem__, facts)), np.int64)
        counts = np.bincount(counted, None, len(PLACES) * len(self._spans))
        return _CAPPED.take(counts, mode="clip").tobytes()

    def note_fact(self, place: Address, value: Any) -> None:
        fields = [self.span(mark).start + where for mark, where in self._marks_in(place, value)]
        self._counted.append(array("q", dict.fromkeys(fields)).tobytes())

    def _marks_in(self, place: Address, value: Any) -> Iterator[tuple[Hashable, int]]:
        if place.source is Source.ITEM:
            value = value[1] if place.name.startswith("(") else None
        where = self._where(place)
        if isinstance(value, str):
            yield value, where
        elif isinstance(value, Card):
            yield from ((mark, where) for _, mark in marks_of(value))
            if own := above(value):
                yield from ((Above(own.suit, lower), where) for lower in range(own.rank))
                for step in (-1, 1) if where == HAND else ():
                    yield Above(own.suit, own.rank + step), BESIDE

    def _where(self, place: Address) -> int:
        source, owner, name = place
        if source in (Source.VALUE, Source.ITEM):
            return self._words.get(name, NAMED) if owner is None else NAMED
        if source is Source.TOP:
            return TOPS
        if owner is None:
            return self._zones.get(name, TABLE)
        return RIVALS if owner else HAND if source is Source.HAND else MINE


def count_features(name: str, counts: bytes) -> Iterator[Feature]:
    for where, count in zip(PLACES, counts, strict=True):
        if count:
            yield from describe(f"{name}, in {where}", count)
