"""Where each card lies on a page, and where its back must lie to be behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.press.sizes import Size

BACKS = ("none", "duplex", "fold")
MARGIN = 6.0  # Three rows of poker cards leave 6.35 mm on Letter.
GUTTER = 3.0  # On each side of a fold.


class Sides(NamedTuple):
    """The numbers of a card's two pictures, and of its deck."""

    front: int
    back: int
    deck: int


@dataclass(frozen=True)
class Imposition:
    """`cell` is a card with its bleed, as it lies. `xs` and `ys` are the fronts' corners."""

    paper: Size
    cell: Size
    bleed: float
    turn: int
    xs: list[float]
    ys: list[float]

    @property
    def spots(self) -> list[tuple[float, float]]:
        return [(x, y) for y in self.ys for x in self.xs]

    def behind(self, x: float) -> float:
        """A page is turned over, or folded, about the line down its middle."""
        return self.paper.width - x - self.cell.width


def impose(paper: Size, card: Size, bleed: float, backs: str) -> Imposition:
    """Cards lie on their sides if more fit that way. Pages are always upright."""
    room = paper.grown(-MARGIN)
    across = room.width / 2 - GUTTER if backs == "fold" else room.width
    ways = []
    for turn, cell in ((0, card.grown(bleed)), (90, card.grown(bleed).turned)):
        columns, rows = int(across / cell.width + 1e-9), int(room.height / cell.height + 1e-9)
        width = columns * cell.width
        left = paper.width / 2 - (GUTTER + width if backs == "fold" else width / 2)
        top = (paper.height - rows * cell.height) / 2
        xs = [left + column * cell.width for column in range(columns)]
        ys = [top + row * cell.height for row in range(rows)]
        ways.append(Imposition(paper, cell, bleed, turn, xs, ys))
    best = max(ways, key=lambda way: len(way.spots))
    if not best.spots:
        raise BadInput(
            f"A card of {card} does not fit on this paper with these backs and this bleed. "
            "Choose a smaller --card-size, less --bleed or other --backs."
        )
    return best


def card_pages(
    way: Imposition, cards: Sequence[Sides], backs: str, offset: tuple[float, float]
) -> list[Json]:
    pages, spots = [], way.spots
    for start in range(0, len(cards), len(spots)):
        here = list(zip(cards[start:], spots, strict=False))
        fronts = [(card.front, x, y, way.turn) for card, (x, y) in here]
        reverse = [(card.back, way.behind(x), y, -way.turn) for card, (x, y) in here]
        decks = list(dict.fromkeys(f"deck {card.deck}" for card, _ in here))
        caption = f"cards {start + 1}\u2013{start + len(here)} of {len(cards)}"
        page = {"holds": decks, "caption": caption, "fold": backs == "fold", "reverse": False}
        placed = fronts + reverse if backs == "fold" else fronts
        pages.append(page | {"cards": placed, **_cuts(way, placed)})
        if backs == "duplex":
            moved = [(back, x + offset[0], y + offset[1], turn) for back, x, y, turn in reverse]
            pages.append(page | {"reverse": True, "cards": moved})
    return pages


def _cuts(way: Imposition, placed: Sequence[tuple[int, float, float, int]]) -> Json:
    def edges(starts: set[float], length: float) -> list[float]:
        both = (way.bleed, length - way.bleed)
        return sorted({round(start + edge, 4) for start in starts for edge in both})

    return {
        "xs": edges({x for _, x, _, _ in placed}, way.cell.width),
        "ys": edges({y for _, _, y, _ in placed}, way.cell.height),
    }
