"""Boards as a picture, with the pieces on it and the spaces that can be clicked."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace

from kibitz.art.choices import token_of
from kibitz.art.data import bounds
from kibitz.art.placing import BoardLayout, plan_of, plans_of, things_on
from kibitz.engine.base.data import Json
from kibitz.engine.boards.boards import Board
from kibitz.engine.boards.tiles import TileCard, TileMap
from kibitz.engine.components.cards import Card, Hidden
from kibitz.kit import Map, Piece
from kibitz.table.scenes.context import SceneContext

MOST_ON_A_SPACE = 12
WOOD, PIT = "#b98548", "#5e3c1c"


def plans_for(sight: SceneContext) -> list[BoardLayout]:
    """The boards as this seat has them before it."""
    look, plans = sight.look, []
    for plan in plans_of(sight.game_state, look, sight.seen.game):
        if plan.name not in look.maps and _holds_counts(sight, plan):
            pits = [replace(tile, shape="circle", colour=PIT, label="") for tile in plan.map.tiles]
            plan = plan_of(plan.name, Map(pits, plan.map.links, WOOD))
        if look.face_to_face and sight.seen.seat == 1:
            tiles = [replace(t, x=-t.x - t.width, y=-t.y - t.height) for t in plan.map.tiles]
            plan = plan_of(plan.name, replace(plan.map, tiles=tiles))
        plans.append(plan)
    return plans


def _holds_counts(sight: SceneContext, plan: BoardLayout) -> bool:
    """A board with a number on every space is drawn as pits of stones."""
    board = sight.game_state.get(plan.name)
    if not isinstance(board, Board) or board._standing or plan.name in sight.look.pieces:
        return False
    return all(type(held := board[space]) is int and held >= 0 for space in board)


def board_scene(sight: SceneContext, plan: BoardLayout, wanted: Collection[str]) -> Json:
    """An empty space is sent only if its id is `wanted`."""
    amounts = dict(sight.game_state[plan.name].pieces()) if _holds_counts(sight, plan) else {}
    pieces: dict[Hashable, list[Json]] = {space: [] for space in amounts}
    for space, picture, words in () if amounts else _pieces(sight, plan):
        pieces.setdefault(space, []).append({"picture": picture, "words": words})
    tiles = _tiles(sight, plan)
    left, top, width, height = bounds(plan.map)
    spaces = []
    for space, tile in plan.tiles.items():
        if space in pieces or space in tiles or (wanted and plan.target(space) in wanted):
            # A hex is clicked by the circle inside it, which no neighbour's overlaps.
            high = min(tile.width, tile.height) if tile.shape == "hex" else tile.height
            y = tile.y + (tile.height - high) / 2
            box = (tile.x - left) / width, (y - top) / height, tile.width / width, high / height
            spaces.append(
                {
                    "id": plan.target(space),
                    "words": sight.words(space),
                    "box": [round(100 * part, 2) for part in box],
                    "round": tile.shape in ("circle", "hex"),
                    "pieces": pieces.get(space, [])[:MOST_ON_A_SPACE],
                    **({"amount": amounts[space]} if space in amounts else {}),
                    **({"tile": tiles[space]} if space in tiles else {}),
                }
            )
    picture = sight.gallery.hang(plan.map)
    return {
        "name": plan.name,
        "label": sight.label(plan.name),
        "picture": picture,
        "size": [width, height],
        "spaces": spaces,
    }


def _tiles(sight: SceneContext, plan: BoardLayout) -> dict[Hashable, Json]:
    """Those that have been laid, which the pieces stand on."""
    board, tiles = sight.game_state.get(plan.name), dict[Hashable, Json]()
    for space, card in board.pieces() if isinstance(board, Board) else ():
        if isinstance(card, TileCard) and plan.name not in sight.look.pieces:
            turn = board.turn_at(space) if isinstance(board, TileMap) else 0
            edges = ", ".join(board.edges_at(space)) if isinstance(board, TileMap) else ""
            words = card.name + (f" ({edges})" if edges else "")
            tiles[space] = {"picture": sight.gallery.tile(card, turn), "words": words}
    return tiles


def _pieces(sight: SceneContext, plan: BoardLayout) -> Iterator[tuple[Hashable, str, str]]:
    gallery, states = sight.gallery, [sight.game_state, *sight.player_states]
    for space, thing in things_on(plan, sight.seen, states, sight.look):
        if isinstance(thing, Piece):
            yield space, gallery.token(thing.token), str(thing.name)
        elif isinstance(thing, TileCard):
            continue
        elif isinstance(thing, Card | Hidden):
            yield space, gallery.card(thing)[0], sight.words(thing)
        else:
            words = sight.words(thing)
            yield space, gallery.token(token_of(thing, words, gallery.folder.look)), words
