"""A trained policy as plain data, which can be sent and stored."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from kibitz.bots.base.specs import BotKind, Schooling
from kibitz.bots.learning.play.tactics import Habit, Restriction, Tactic

if TYPE_CHECKING:
    from numpy import ndarray

UNIT = 2**20  # Weights are whole numbers of these to the 1.
LEAK = 0.125  # The slope of a hidden unit below zero, without which it could die for good.
WIDTH = 64  # Hidden units for the policy. The value has as many of its own.


@dataclass(frozen=True)
class Weights:
    """A network with one hidden layer. `hidden` and `scoring` have a row for each named feature.

    `valuing` gives the chance of a win, and the lead that is still to come in units of `spread`.
    A position is worth the first, plus `greed` times the second.
    """

    digest: str
    state_features: tuple[str, ...] = field(compare=False)
    option_features: tuple[str, ...] = field(compare=False)
    hidden: "ndarray" = field(compare=False)
    scoring: "ndarray" = field(compare=False)
    valuing: "ndarray" = field(compare=False)
    spread: float
    greed: float


class CurvePoint(NamedTuple):
    """How the policy played after so many games of training: see `Policy`."""

    games: int
    mean: float
    error: float


@dataclass(frozen=True)
class Policy:
    """With no `weights` it has learned nothing. `work` and `seed` repeat its training.

    The `curve` has each checkpoint's share of the wins against the last one. Where there are no
    rivals it has its win rate. Unless it `counts_wins`, it has its objective, or its lead in that.
    """

    weights: Weights | None = None
    sharpness: float = 1.0
    restriction: Restriction | None = None
    work: int = 0
    seed: int = 0
    games: int = 0
    habits: dict[Tactic, Habit] = field(default_factory=dict)
    curve: tuple[CurvePoint, ...] = ()
    counts_wins: bool = True
    still_improving: bool = False
    fell_back: str | None = None

    @property
    def name(self) -> str:
        """The bot that plays it, on any run."""
        return f"{BotKind.LEARNED}:{Schooling(self.work, self.seed)}"
