"""How the cards on a free table came to be there, when rows were added or dropped during play.

A game is played again from its seed at each save. Were it dealt from the sheet as it is now, one
more row would change every hand. So it is dealt as it was, and each later change comes in its turn.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput

STOCK = "stock"  # The option that holds the deliveries.

Slot = int | str  # A row of the sheet as it is now, or the name of a card that it has lost.


class Line(NamedTuple):
    """A row of the sheet."""

    deck: str
    name: str
    copies: int


class Delivery(NamedTuple):
    """After so many `moves`, cards come for each deck, and others are `withdrawn`."""

    moves: int
    decks: dict[str, list[Slot]]
    withdrawn: list[Slot]


def deliveries_in(stock: str, lines: Sequence[Line]) -> list[Delivery]:
    if not stock:
        return [_delivery(0, _counts(lines), lines)]
    try:
        deliveries = [Delivery(*each) for each in json.loads(stock)]
        slots = [s for d in deliveries for part in (d.withdrawn, *d.decks.values()) for s in part]
        if all(isinstance(slot, str) or 0 <= slot < len(lines) for slot in slots):
            return deliveries
    except (ValueError, TypeError, AttributeError):
        pass
    raise BadInput("This game was dealt from other cards than the sheet now has.")


def restocked(stock: str, before: Sequence[Line], after: Sequence[Line], moves: int) -> str:
    """The option for a table that has had so many moves, once its sheet has been saved."""
    if not moves:
        return ""
    if before == after:
        return stock
    rows = _matched(before, after)

    def now(slots: Sequence[Slot]) -> list[Slot]:
        return [s if isinstance(s, str) else rows.get(s, before[s].name) for s in slots]

    deliveries = [
        Delivery(min(at, moves), {deck: now(slots) for deck, slots in decks.items()}, now(gone))
        for at, decks, gone in deliveries_in(stock, before)
    ]
    change = _counts(after)
    change.subtract(now([*_counts(before).elements()]))
    if any(change.values()):
        deliveries.append(_delivery(moves, change, after))
    is_plain = deliveries == deliveries_in("", after)
    return "" if is_plain else json.dumps(deliveries, separators=(",", ":"))


def _counts(lines: Sequence[Line]) -> Counter[Slot]:
    return Counter({at: line.copies for at, line in enumerate(lines)})


def _delivery(moves: int, change: Counter[Slot], lines: Sequence[Line]) -> Delivery:
    decks: dict[str, list[Slot]] = {}
    for slot in change.elements():
        decks.setdefault(lines[int(slot)].deck, []).append(slot)
    return Delivery(moves, decks, [*(-change).elements()])


def _matched(before: Sequence[Line], after: Sequence[Line]) -> dict[int, int]:
    """Each row's new place. A row with a new name, where an old name went, is that card renamed."""
    rows: dict[int, int] = {}
    likenesses: list[Callable[[int, Line], object]] = [
        lambda _, line: (line.deck, line.name),
        lambda _, line: line.name,
        lambda at, _: at,
    ]
    for likeness in likenesses:
        waiting: dict[object, list[int]] = {}
        for at in sorted({*range(len(after))} - {*rows.values()}):
            waiting.setdefault(likeness(at, after[at]), []).append(at)
        for at, line in enumerate(before):
            if at not in rows and (alike := waiting.get(likeness(at, line))):
                rows[at] = alike.pop(0)
    return rows
