"""Making a game's own copies of cards, numbered by name."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cards import Card

CARD_LIMIT = 100_000


class Minted(dict[str, int]):
    """How many cards of each name a game holds. It is replaced, never changed."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]


NONE_MINTED = Minted()


def mint(faces: Sequence[Any], copies: int, back: str, before: Minted) -> tuple[list[Any], Minted]:
    if sum(before.values()) + len(faces) * copies > CARD_LIMIT:
        raise RulesError(f"A game can hold at most {CARD_LIMIT:,} cards.")
    cards, counts = [], Minted(before)
    for face in faces if copies == 1 else [face for face in faces for _ in range(copies)]:
        if not isinstance(face, Card):
            raise RulesError(f"A zone holds cards, not {face!r}. Try Card({str(face)!r}).")
        if face._number:
            raise RulesError(f"{face} is already in the game: `move` it from its zone.")
        number = counts[face.name] = counts.get(face.name, 0) + 1
        cards.append(face._copies.get((face._printing, back, number)) or face._copy(back, number))
    return cards, counts


# Most games begin by adding the same decks every time.
mint_deck = lru_cache(maxsize=256)(mint)
