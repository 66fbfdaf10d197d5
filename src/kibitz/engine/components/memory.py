"""What has happened to the cards, from which any seat's belief is worked out when it is wanted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kibitz.engine.components.beliefs import Belief, by_back
from kibitz.engine.components.cards import Card, back_of

MOST_EVENTS = 600  # Then the older half is summed up, and its announcements are forgotten.


class Entered(NamedTuple):
    """Cards came into the game, each known to the seats in its mask."""

    cards: Sequence[Card]
    seats: Sequence[int]


class Mixed(NamedTuple):
    """The seats in `blind` lost track of which card is which. The masks are one for each card."""

    cards: Sequence[Card]
    before: Sequence[int]
    after: Sequence[int]
    blind: int


class Relabelled(NamedTuple):
    relabel: Mapping[Card, Card]


class Announced(NamedTuple):
    """A step that announced something has ended. `step` is all that it takes to run it again."""

    step: Any
    known: Mapping[Card, int]


class Summary(NamedTuple):
    beliefs: Mapping[int, Belief]


MemoryEvent = Entered | Mixed | Relabelled | Announced | Summary


@dataclass
class Recollection:
    """One seat's belief after some `events`.

    `clues` has, by the number of an announcement's event, the cards that it may still tell about.
    """

    seat_mask: int
    events: list[MemoryEvent] = field(default_factory=list)
    belief: Belief = field(default_factory=Belief)
    clues: dict[int, set[Card]] = field(default_factory=dict)

    def add(self, event: MemoryEvent) -> None:
        mask, belief = self.seat_mask, self.belief
        if isinstance(event, Mixed):
            if event.blind & mask:
                self._mix(event)
        elif isinstance(event, Entered):
            belief.enter(card for card, seats in zip(*event, strict=True) if not seats & mask)
        elif isinstance(event, Announced):
            belief.see([card for card in belief.places if event.known[card] & mask])
            self.clues[len(self.events)] = set(belief.places)
        elif isinstance(event, Relabelled):
            belief.relabel(event.relabel)
            for at, cards in self.clues.items():
                self.clues[at] = {event.relabel.get(card, card) for card in cards}
        else:
            self.belief = event.beliefs[mask].copy()
        self.events.append(event)

    def _mix(self, event: Mixed) -> None:
        mask, cards = self.seat_mask, event.cards
        before = {card for card, seats in zip(cards, event.before, strict=True) if seats & mask}
        after = {card for card, seats in zip(cards, event.after, strict=True) if seats & mask}
        for deck in by_back(cards):
            self.belief.mix(deck, [*before.intersection(deck)], [*after.intersection(deck)])
            back, places = back_of(deck[0]), self.belief.places
            for at, told in list(self.clues.items()):
                if not told.isdisjoint(deck):
                    # Once all of a deck's unseen cards are mixed, no clue to them is left.
                    rest = told.difference(deck)
                    is_spent = not any(back_of(card) == back and card in places for card in rest)
                    self.clues[at] = rest if is_spent else told.union(deck)
                    if not self.clues[at]:
                        del self.clues[at]


class Memory:
    """`seat_masks` are those of everyone whose belief may be wanted."""

    __slots__ = ("_recalled", "events", "seat_masks")

    def __init__(self, seat_masks: Sequence[int]) -> None:
        self.seat_masks = seat_masks
        self.events: list[MemoryEvent] = []
        self._recalled: dict[int, Recollection] = {}

    def note(self, event: MemoryEvent) -> None:
        if len(self.events) >= MOST_EVENTS:
            older = self.events[: MOST_EVENTS // 2]
            beliefs = {mask: self._recall(mask, older).belief for mask in self.seat_masks}
            self.events[: len(older)], self._recalled = [Summary(beliefs)], {}
        self.events.append(event)

    def recall(self, seat_mask: int, known: Mapping[Card, int]) -> Recollection:
        """The seat's belief now, when its masks are `known`."""
        found = self._recall(seat_mask, self.events)
        belief = found.belief.copy()
        belief.see([card for card in belief.places if known[card] & seat_mask])
        clues = {
            at: cards for at, cards in found.clues.items() if len(cards & {*belief.places}) > 1
        }
        return Recollection(seat_mask, found.events, belief, clues)

    def _recall(self, seat_mask: int, events: list[MemoryEvent]) -> Recollection:
        """Usually only the latest events are new. After an undo it starts again."""
        found = self._recalled.get(seat_mask)
        if found is None or found.events != events[: len(found.events)]:
            found = self._recalled[seat_mask] = Recollection(seat_mask)
        for event in events[len(found.events) :]:
            found.add(event)
        return found
