"""Rigging a game so that one seat is dealt a chosen card."""

from collections.abc import Callable

from kibitz.engine.base.errors import Pause
from kibitz.engine.components.cards import Card, back_of, identity
from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.rules.match import Match
from kibitz.engine.state.state import Relabel


class _FirstCard(Knowledge):
    """Knowledge that stops the match when the seat gets any card from the chosen card's deck."""

    def __init__(self, match: Match, seat: int, name: str) -> None:
        super().__init__()
        self.match, self.player, self.name = match, match.players[seat], name
        self.copies: list[Card] = []
        self.received: Card | None = None

    def __setitem__(self, card: Card, seats: int) -> None:
        if card not in self and card.name == self.name:
            self.copies.append(card)
        super().__setitem__(card, seats)
        from_its_deck = self.copies and back_of(card) == back_of(self.copies[0])
        if from_its_deck and any(z.owner is self.player and card in z for z in self.match.zones):
            self.received = card
            raise Pause


def rigged(start: Callable[[], Match], seat: int, name: str, seed: int) -> Relabel:
    """Find out which card the seat gets first, so that the chosen one can trade places with it."""
    rehearsal = start()
    rehearsal.keep(watch := _FirstCard(rehearsal, seat, name))
    try:
        rehearsal.play()
    except Pause:
        pass
    if watch.received is None:
        return {}
    copies = sorted(
        (c for c in watch.copies if back_of(c) == back_of(watch.received)), key=identity
    )
    chosen = copies[seed % len(copies)]
    return {chosen: watch.received, watch.received: chosen}
