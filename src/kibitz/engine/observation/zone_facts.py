"""The facts that a seat has about cards, read from the zones that they lie in."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import compress
from operator import getitem, itemgetter
from typing import Any

from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.components.zone_rules import HANDS
from kibitz.engine.components.zones import Zone
from kibitz.engine.observation.slots import Slot, Source

FEW_CARDS = 8  # Of a larger face-down pile, only so many at the top are looked over.

_top = itemgetter(-1)


class ZoneReader:
    """For one seat, and any list of zones that are named and seen alike.

    `roots` are the slots of each player, by seat, and then the game's.
    """

    def __init__(self, zones: Sequence[Zone[Any]], seat: int, roots: Sequence[Slot]) -> None:
        self.seat_mask, earlier = 1 << seat, Counter[Hashable]()
        self.sizes: list[Slot] = []
        self._shows_top: list[bool] = []
        self._tops: list[Slot] = []
        self._in_sight: list[tuple[int, Callable[[Any], int]]] = []
        self._owned: list[tuple[int, int, Callable[[Any], int]]] = []
        self._face_down: list[tuple[int, int, Slot]] = []
        for at, zone in enumerate(zones):
            owner = -1 if zone.owner is None else zone.owner.seat
            earlier[zone.name, owner] += 1
            name = zone.name, f"#{earlier[zone.name, owner]}"
            cards = roots[owner].within(name, Source.HAND if zone.seen_by in HANDS else Source.ZONE)
            self.sizes.append(cards.within("size"))
            self._shows_top.append(
                zone.seen_by == "top" or (zone.seen_by == "everyone" and owner < 0)
            )
            if self._shows_top[-1]:
                self._tops.append(cards.within("top", Source.TOP))
            if zone._viewers & self.seat_mask:
                self._in_sight.append((at, cards.__getitem__))
                continue
            if owner >= 0:
                self._owned.append(
                    (at, owner, roots[owner].within("unseen", Source.ZONE).__getitem__)
                )
            if zone.seen_by != "top":
                # Which cards are at the top of a hand is a secret.
                self._face_down.append((at, 0 if zone.seen_by in HANDS else -FEW_CARDS, cards))

    def read(self, zones: list[Zone[Any]], known: Knowledge) -> list[int]:
        mask = self.seat_mask
        facts: list[int] = []
        if self._tops:
            topped = [*compress(zones, self._shows_top)]
            facts += map(getitem, compress(self._tops, topped), map(_top, filter(None, topped)))
        for at, number in self._in_sight:
            facts += map(number, zones[at])
        lost_track = known.history.lost_track
        for at, owner, number in self._owned:
            if not lost_track[owner] & mask:
                facts += map(number, zones[at])
        if known.history.remembering & mask:
            for at, first, slot in self._face_down:
                facts += [slot[card] for card in zones[at][first:] if known[card] & mask]
        return facts
