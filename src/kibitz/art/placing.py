"""Which boards a game has and what stands on them, the same on screen and on paper."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from kibitz.art.choices import token_of
from kibitz.art.layouts import map_of
from kibitz.engine.boards.boards import Board
from kibitz.engine.components.walker import field_names
from kibitz.engine.observation.observation import Observation
from kibitz.kit import Look, Map, Piece, Tile

State = dict[str, Any]

# A number on a numbered track could be anything, so only these names mean a place.
PLACE_NAMES = ("at", "position", "space", "square", "place", "location")


class BoardLayout(NamedTuple):
    name: str
    map: Map
    tiles: dict[Hashable, Tile]

    def holds(self, value: Any) -> bool:
        try:
            return value in self.tiles and type(self.tiles[value].space) is type(value)
        except TypeError:
            return False

    def target(self, space: Hashable) -> str:
        tile = self.tiles[space]
        return f"s:{self.name}:{tile.x:g}:{tile.y:g}"


def hidden_names(seen: Observation, look: Look) -> set[str]:
    game = seen.in_public().game if callable(look.hide) else None
    return {name.replace(" ", "_") for name in look._hidden_in(game)}


def shown_states(seen: Observation, look: Look) -> list[State]:
    """The game's attributes and then each player's, without options and what the look hides."""
    hidden = {*hidden_names(seen, look), *seen.setup.options}
    return [
        {name: value for name, value in holder.items() if name not in hidden and name[0] != "_"}
        for holder in seen.attributes()
    ]


def label_of(name: str, look: Look) -> str:
    return look.labels.get(name.replace(" ", "_"), name.replace("_", " "))


def plans_of(game_state: Mapping[str, Any], look: Look, seen_game: Any) -> list[BoardLayout]:
    maps = {
        name: map_of(value)
        for name, value in game_state.items()
        if isinstance(value, Board) and name not in look.maps and len(value)
    }
    maps |= {name: look._map_of(name, seen_game) for name in look.maps}
    return [plan_of(name, drawn) for name, drawn in maps.items()]


def plan_of(name: str, drawn: Map) -> BoardLayout:
    return BoardLayout(
        name, drawn, {tile.space: tile for tile in drawn.tiles if tile.space is not None}
    )


def places_in(
    state: State, plans: list[BoardLayout]
) -> Iterator[tuple[str, BoardLayout, Hashable]]:
    """The attributes that say where on a board something stands."""
    for name, value in state.items():
        plan = next((plan for plan in plans if plan.holds(value)), None)
        if plan and (name in PLACE_NAMES or not isinstance(value, int)):
            yield name, plan, value


def things_on(
    plan: BoardLayout, seen: Observation, states: Sequence[State], look: Look
) -> Iterator[tuple[Hashable, Any]]:
    """Each space with a thing on it: a Piece, a player, or a value that the board holds."""
    if plan.name in look.pieces:
        yield from ((piece.space, piece) for piece in look._pieces_on(plan.name, seen.game))
        return
    board = getattr(seen.game, plan.name, None)
    for space, held in board.pieces() if isinstance(board, Board) else ():
        is_heap = isinstance(held, list | tuple) and field_names(type(held)) is None
        yield from ((space, thing) for thing in (held if is_heap else [held]))
    yield from board._each_standing() if isinstance(board, Board) else ()
    for name, _, space in places_in(states[0], [plan]):
        yield space, Piece(space, token_of(name, name, look), label_of(name, look))
    for player, state in zip(seen.players, states[1:], strict=True):
        yield from ((space, player) for _, _, space in places_in(state, [plan]))
