"""Who draws what from a shuffled deck. That is an experiment which every game makes for free."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import NOBODY, Knowledge
from kibitz.engine.components.zones import Zone
from kibitz.engine.rules.match import Match


class Draws(Knowledge):
    """By seat, `drawn` counts its blind draws by name, and `expected` what chance had promised it.

    A player's own deck counts only until it is shuffled again, since by then they have built it.
    """

    __slots__ = ("_decks", "_left", "_match", "drawn", "expected")

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match, self._decks = match, dict[Card, Zone[Any]]()
        self._left: dict[int, Counter[str]] = {}
        self.drawn = [Counter[str]() for _ in match.players]
        self.expected = [dict[str, float]() for _ in match.players]

    def shuffle(self, cards: Sequence[Card], viewers: int) -> None:
        for card in cards:
            self._decks.pop(card, None)
        super().shuffle(cards, viewers)
        if not isinstance(cards, Zone) or viewers != NOBODY:
            return
        if cards.owner is None or cards._index not in self._left:
            self._decks |= dict.fromkeys(cards, cards)
            self._left[cards._index] = Counter(card.name for card in cards)

    def __setitem__(self, card: Card, seats: int) -> None:
        super().__setitem__(card, seats)
        if card in self._decks and (seats or card not in self._decks[card]):
            left = self._left[(deck := self._decks.pop(card))._index]
            for zone in self._match.zones:
                if zone.owner is not None and zone and zone[-1] is card and zone is not deck:
                    self._note(zone.owner.seat, card, left)
            left[card.name] -= 1

    def _note(self, seat: int, card: Card, left: Counter[str]) -> None:
        self.drawn[seat][card.name] += 1
        expected, size = self.expected[seat], max(left.total(), 1)
        for name, copies in left.items():
            expected[name] = expected.get(name, 0.0) + copies / size
