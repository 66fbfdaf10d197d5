"""Who knows which card: the one answer, for the log, for observations and for redeals.

Each card in play has a mask with one bit a seat. Every bit above the seats' stands for a
spectator, so a card that everyone knows has the mask -1.
"""

from collections.abc import Iterable, Sequence

from kibitz.engine.components.cards import EVERYONE, Card, face_of
from kibitz.engine.components.history import PublicHistory
from kibitz.engine.components.memory import Entered, Memory, Mixed, Recollection

NOBODY = 0
SPECTATOR = 1 << 60


def mask_of(seat: int | None) -> int:
    return SPECTATOR if seat is None else 1 << seat


class Knowledge(dict[Card, int]):
    """With a `memory`, it also knows what each seat can tell of the cards that it cannot see."""

    __slots__ = ("history", "memory")

    def __init__(self) -> None:
        self.memory: Memory | None = None
        self.history = PublicHistory()

    def __missing__(self, card: Card) -> int:
        return EVERYONE  # A card that is in no zone is only a value, like any other.

    def knows(self, card: Card, seat_mask: int) -> bool:
        return bool(self[card] & seat_mask)

    def recall(self, seat_mask: int) -> Recollection:
        """With no memory, a seat knows only which cards of each back it cannot see."""
        if (memory := self.memory) is None:
            (memory := Memory(())).note(Entered([*self], [*self.values()]))
        return memory.recall(seat_mask, self)

    def start_memory(self, players: int) -> None:
        """All that came before is forgotten."""
        self.memory = Memory([*map(mask_of, range(players)), SPECTATOR])
        if self:
            self.memory.note(Entered([*self], [*self.values()]))

    def enter(self, cards: Sequence[Card], seats: int) -> None:
        for card in cards:
            self[card] = seats
        if self.memory and seats != EVERYONE:
            self.memory.note(Entered(cards, [seats] * len(cards)))

    def shuffle(self, cards: Sequence[Card], viewers: int) -> None:
        before = self._masks(cards) if self.memory and viewers != EVERYONE else None
        for card in cards:
            self[card] = viewers
        self._note_mix(cards, before, ~viewers)

    def take_blind(self, card: Card, rest: Sequence[Card], blind: int, see_it_land: int) -> None:
        """A card leaves the `rest`, and the `blind` seats cannot tell from which place."""
        before = None
        if self.memory:
            before = self._masks(cards := rest if card in rest else (card, *rest))
        if lost := blind & ~see_it_land:
            for each in (card, *rest):
                self[each] &= ~lost
        self._show_from_hiding(card, rest, blind & see_it_land)
        self[card] |= see_it_land
        if before:
            self._note_mix(cards, before, blind)

    def show(self, cards: Sequence[Card], seats: int, hand: Sequence[Card]) -> None:
        """Cards in a `hand` are shown without the places that they have in it."""
        before = self._masks(hand) if self.memory else None
        rest = [card for card in hand if card not in cards]
        for card in cards:
            self._show_from_hiding(card, rest, seats)
        self._note_mix(hand, before, seats)

    def _show_from_hiding(self, card: Card, among: Iterable[Card], seats: int) -> None:
        """A seat that knew of an identical copy there must take this card to be that one.

        If it went on knowing the other, it would have told the two apart.
        """
        if surprised := seats & ~self[card]:
            self[card] |= seats
            face = face_of(card)
            for other in among:
                if (mistaken := self[other] & surprised) and other is not card:
                    if face_of(other) != face:
                        continue
                    self[other] &= ~mistaken
                    surprised &= ~mistaken

    def _masks(self, cards: Iterable[Card]) -> tuple[int, ...]:
        return tuple(map(self.__getitem__, cards))

    def _note_mix(self, cards: Sequence[Card], before: Sequence[int] | None, blind: int) -> None:
        if before and self.memory:
            self.memory.note(Mixed(tuple(cards), before, self._masks(cards), blind))


NOTHING_HIDDEN = Knowledge()


class Glimpses(Knowledge):
    """Knowledge that also remembers who has seen each card since `ever` was last set."""

    __slots__ = ("ever",)

    def __init__(self) -> None:
        super().__init__()
        self.ever: dict[Card, int] = {}

    def __setitem__(self, card: Card, seats: int) -> None:
        super().__setitem__(card, seats)
        self.ever[card] = self.ever.get(card, 0) | seats
