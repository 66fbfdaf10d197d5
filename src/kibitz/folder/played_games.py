"""Games that people finished at the table, in a form that the lab and the press can also read."""

from dataclasses import dataclass
from typing import NamedTuple

from kibitz.engine.rules.setups import Configuration
from kibitz.engine.state.outcomes import STOPPED

# A table's other ways to stop a game. Its record has the one ending for all three.
ENDED_BY_HOST, OUT_OF_MOVES = "ended-by-host", "table-move-limit"
STOPS = (STOPPED, ENDED_BY_HOST, OUT_OF_MOVES)


class Conditions(NamedTuple):
    """Games are added up only if all of these are alike.

    At a `design` table the host could change the rules, rewind and see every hand.
    """

    fingerprint: str
    config: Configuration
    cooperative: bool
    with_bots: bool
    design: bool


class PlayedGame(NamedTuple):
    """`seconds` leaves out breaks. The `winners` come from so many `sides`, which split the win."""

    table: str
    ending: str
    winners: tuple[int, ...]
    turns: int
    seconds: int
    sides: int


@dataclass(frozen=True)
class PeoplesGames:
    conditions: Conditions
    games: list[PlayedGame]

    @property
    def played_out(self) -> list[PlayedGame]:
        """A game that was stopped early says nothing of its length or its winner."""
        return [game for game in self.games if game.ending not in STOPS]


class People(NamedTuple):
    """`trouble` says why there are no groups, if the data folder could not be read."""

    groups: list[PeoplesGames]
    trouble: str | None = None
