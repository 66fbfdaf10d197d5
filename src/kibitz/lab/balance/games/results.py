"""What the treated games came to."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np


class Count(Enum):
    """Of a subject. Offers and takes are picks, by sides that had no treatment as yet."""

    OFFERS = auto()
    TAKES = auto()
    BY_CHANCE = auto()  # The takes of a random player, in hundredths.
    BESIDE_DEARER = auto()  # Offers beside a far dearer card,
    OVER_DEARER = auto()  # and takes at those.
    DRAWS = auto()
    MET = auto()  # The rest count sides: those that were offered it,
    TAKERS = auto()  # took it,
    COULD_USE = auto()  # were then offered it for something else,
    USERS = auto()  # and chose it.
    NEVER_WANTED = auto()  # Sides that were treated otherwise before they could want it,
    NEVER_DECLINED = auto()  # or leave it.
    WHEN = auto()  # The sum over its takers of how far into the game that was, in hundredths.


class Row(NamedTuple):
    """One side in one game. `doses` is how it was treated, less how its rivals were.

    `lots` is the part of that which was luck.
    """

    game: int
    win: float
    lead: float
    objective: float
    lots: np.ndarray
    doses: np.ndarray
    offers: Counter[int]
    takes: Counter[int]
    arms: list[int]


@dataclass
class Results:
    """`chances` counts, by factor, the sides whose lot was drawn."""

    games: int = 0
    crashes: int = 0
    rows: list[Row] = field(default_factory=list)
    chances: Counter[int] = field(default_factory=Counter)
    usage: Counter[tuple[int, Count]] = field(default_factory=Counter)
    seconds: float = 0.0
    cut_short: bool = False

    def merge(self, later: "Results") -> None:
        self.games, self.crashes = self.games + later.games, self.crashes + later.crashes
        self.rows += later.rows
        self.chances.update(later.chances)
        self.usage.update(later.usage)
        self.seconds += later.seconds
