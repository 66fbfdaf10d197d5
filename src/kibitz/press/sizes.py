"""Papers and cards. Every length in the press is in millimetres."""

import re
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput, unknown

INCH = 25.4


class Size(NamedTuple):
    width: float
    height: float

    @property
    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def grown(self, edge: float) -> "Size":
        return Size(self.width + 2 * edge, self.height + 2 * edge)

    def __str__(self) -> str:
        return f"{self.width:.4g} \u00d7 {self.height:.4g} mm"


PAPERS = {"a4": Size(210, 297), "letter": Size(8.5 * INCH, 11 * INCH)}
CARDS = {
    "poker": Size(2.5 * INCH, 3.5 * INCH),
    "bridge": Size(2.25 * INCH, 3.5 * INCH),
    "tarot": Size(2.75 * INCH, 4.75 * INCH),
    "mini": Size(1.75 * INCH, 2.5 * INCH),
    "square": Size(2.5 * INCH, 2.5 * INCH),
}
SMALLEST_CARD, LARGEST_CARD = 30, 190


def paper_named(name: str) -> Size:
    if name.lower() not in PAPERS:
        raise unknown("paper", name, PAPERS)
    return PAPERS[name.lower()]


def card_size_named(name: str) -> Size:
    """One of `CARDS`, or a width and a height such as 70x100."""
    name = str(name).strip().lower()
    if name in CARDS:
        return CARDS[name]
    sides = re.fullmatch(r"(\d+(?:\.\d+)?)\s*[x\u00d7]\s*(\d+(?:\.\d+)?)\s*(?:mm)?", name)
    if not sides:
        raise BadInput(f"{unknown('card size', name, CARDS)} Or give millimetres, as 70x100.")
    size = Size(*map(float, sides.groups()))
    if not SMALLEST_CARD <= min(size) <= max(size) <= LARGEST_CARD:
        raise BadInput(f"A card's sides are {SMALLEST_CARD} to {LARGEST_CARD} mm, not {size}.")
    return size
