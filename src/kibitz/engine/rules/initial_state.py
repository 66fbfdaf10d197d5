"""Giving a new game and its players what their classes declare."""

from typing import Any

from kibitz.engine.components.players import Player
from kibitz.engine.components.values import Copier
from kibitz.engine.components.zones import Zone
from kibitz.engine.rules.game import Game
from kibitz.engine.rules.referee import Referee
from kibitz.engine.rules.setups import Layout, Setup

_new, _clear = object.__new__, list.clear


def initial_state(match: Referee, setup: Setup) -> Game[Any]:
    """A new game for `match`, which uses the declared zones of its last game again."""
    game, layout = _new(setup.rules), setup.player_layout
    game._match = match
    used = _give(match, game, setup.game_layout, None, 0)
    players = []
    for seat in range(setup.players):
        players.append(player := setup.player_class())
        player.seat = seat
        used = _give(match, player, layout, player, used)
    game.players = tuple(players)
    del match.zones[used:]
    if setup.equipment:
        setup.equipment.give_to(match, game)
    return game


def _give(match: Referee, holder: object, layout: Layout, owner: Player | None, used: int) -> int:
    """`used` counts the zones that have a holder, before and after."""
    for name, value in layout.plain:
        setattr(holder, name, value)
    for name, label, seen_by in layout.zones:
        try:
            _clear(zone := match.zones[used])
            zone.name, zone.seen_by, zone.owner = label, seen_by, owner
        except IndexError:
            match.zones.append(zone := Zone(match, label, seen_by, owner))
        setattr(holder, name, zone)
        used += 1
    if layout.to_copy:
        for name, value in (
            Copier(match, {}, match.setup.fixed_types).attributes(layout.to_copy).items()
        ):
            setattr(holder, name, value)
    return used
