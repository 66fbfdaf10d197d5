"""What is written down of some games for the learner."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

FORCED = 0.0  # In place of the chance with which a pick was made.
MOST_PICKS_A_TURN = 10


class Features(NamedTuple):
    matrix: csr_array
    names: list[str]


@dataclass(frozen=True)
class Trajectories:
    """The picks of some games, seat after seat, with `lengths` and `wins` for each seat.

    A win is NaN if the game was left unfinished. A seat is `beaten` if it had no rivals, and lost
    to the game itself. A pick has `counts` options, each with a leaning.
    Up to the seat's next pick, `gains` has the change in its lead, `waits` the turns that began,
    and `circled` whether it came back to an earlier position. Picks in a window are `optional`.
    """

    lengths: np.ndarray
    wins: np.ndarray
    beaten: np.ndarray
    counts: np.ndarray
    leanings: np.ndarray
    chosen: np.ndarray
    chances: np.ndarray
    gains: np.ndarray
    waits: np.ndarray
    circled: np.ndarray
    optional: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        names = (each.name for each in fields(cls))
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def lasts(self) -> np.ndarray:
        """The place of each seat's last pick."""
        return np.asarray(np.cumsum(self.lengths) - 1)

    @cached_property
    def firsts(self) -> np.ndarray:
        """The place of each pick's first option."""
        return np.asarray(np.cumsum(self.counts) - self.counts)

    @cached_property
    def is_forced(self) -> np.ndarray:
        return np.asarray(self.chances == FORCED)

    @cached_property
    def times(self) -> np.ndarray:
        """How long it is until the seat's next pick, going by turns. A usual pick takes 1 at most.

        If time passed with every pick, it would pay to hurry towards good news by doing little in a
        turn, and to put off bad news by asking for more questions.
        """
        return np.asarray(self.waits / max(self.waits.mean(), 1 / MOST_PICKS_A_TURN))


class Experience(NamedTuple):
    """`states` has a row for each pick, and `options` one for each option."""

    states: Features
    options: Features
    picks: Trajectories
