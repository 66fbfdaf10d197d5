"""How a game can end."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.players import Player
from kibitz.engine.state.faults import Fault

STALLED, DEAD_END, CRASHED = "stalled", "dead-end", "crashed"
HORIZON = "horizon"
STOPPED = "agreed-stop"  # People at a table agreed to stop.
UNFINISHED = (STALLED, DEAD_END, CRASHED)
CUT_OFF = frozenset({*UNFINISHED, HORIZON})
_RESERVED = CUT_OFF | {STOPPED}


class Outcome(NamedTuple):
    ending: str
    winners: tuple[int, ...] = ()
    fault: Fault | None = None


_outcome = lru_cache(maxsize=256)(Outcome)


def declared_outcome(ending: str, winners: Player | Iterable[Player]) -> Outcome:
    """What the rules mean by these arguments of `end`."""
    if not isinstance(ending, str) or ending in _RESERVED:
        raise RulesError(
            f'{ending!r} cannot be an ending. Use a word of your own: self.end("target").'
        )
    if isinstance(winners, Player):
        return _outcome(ending, (winners.seat,))
    seats = set()
    for player in winners if hasattr(winners, "__iter__") else [winners]:
        if not isinstance(player, Player):
            raise RulesError(f"The winners must be players, not {winners!r}.")
        seats.add(player.seat)
    return _outcome(ending, tuple(sorted(seats)))
