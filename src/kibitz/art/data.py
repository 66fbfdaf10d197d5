"""Pictures as the plain data that the Typst functions take. Every colour becomes "#rrggbb"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.art.colours import PALETTE, WILD, hex_of, ink_on, is_named, pick
from kibitz.art.designs import PATTERNS, PLAIN, design_of, is_number, plain_signs, with_breaks
from kibitz.art.sheet_faces import SheetFace
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.kit.pictures import Face, LooseTile, Map, Spinner, Tile, Token

MARGIN = 0.15  # Round a map, in tiles.
MOST_SLICES = 36
MOST_TEXT = 5000  # Characters on one card. More would take long to set, and fits no poker card.
_EXCERPT = 500
_WAYS = ("road", "path", "street", "river", "rail", "track")  # Edges that run to the middle.


@dataclass(frozen=True)
class Back:
    """A card's back."""

    title: str
    icon: str
    colour: str
    deck: str = ""
    picture: str = ""
    is_square: bool = False


def bounds(map: Map) -> tuple[float, float, float, float]:
    """The x, y, width and height that the map's picture covers, in tiles."""
    tiles = map.tiles or [Tile(0, 0)]
    left = min(tile.x for tile in tiles) - MARGIN
    top = min(tile.y for tile in tiles) - MARGIN
    right = max(tile.x + max(tile.width, 0) for tile in tiles) + MARGIN
    bottom = max(tile.y + max(tile.height, 0) for tile in tiles) + MARGIN
    return left, top, right - left, bottom - top


def face_data(face: Face) -> Json:
    """The face's own fields, and `ink`, `design` and `wild`."""
    design = "sheet" if isinstance(face, SheetFace) else design_of(face)
    texts = ("title", "icon", "text", "subtitle", "corner")
    data: Json = {name: _lettered(getattr(face, name)) for name in texts}
    suit_colour = "red" if data["icon"] in ("♥", "♦") else "black"
    data |= {
        **_paint(face.colour or (suit_colour if design == "playing" else "")),
        "count": max(0, int(face.count)),
        "pattern": _pattern(face.pattern),
        "values": [[_lettered(label), _lettered(value)] for label, value in face.values],
        "cells": {str(column): _lettered(cell) for column, cell in face.cells},
        "design": design,
        "wild": face.colour == WILD,
    }
    if isinstance(face, SheetFace):
        data["sheet"] = _all_lettered(face.sheet)
    return data


def _lettered(text: object) -> str:
    """The press refuses a text past the limit. The table shows how it begins."""
    words = with_breaks(plain_signs(text))
    return words if len(words) <= MOST_TEXT else f"{words[:_EXCERPT]}…"


def _all_lettered(part: Any) -> Any:
    if isinstance(part, Mapping):
        return {name: _all_lettered(each) for name, each in part.items()}
    if isinstance(part, list | tuple):
        return [*map(_all_lettered, part)]
    return _lettered(part) if isinstance(part, str) else part


def back_data(back: Back) -> Json:
    texts = {name: plain_signs(getattr(back, name)) for name in ("title", "icon", "deck")}
    return texts | _paint(back.colour) | {"is_square": back.is_square}


def spinner_data(spinner: Spinner, pale: bool) -> Json:
    """A slice that is named for a colour has that colour, however little ink is wanted."""
    labels = [plain_signs(label) for label in spinner.slices]
    if not 2 <= len(labels) <= MOST_SLICES:
        raise BadInput(f"A Spinner has 2 to {MOST_SLICES} slices, not {len(labels)}.")
    kinds = list(dict.fromkeys(labels))
    slices = []
    for at, label in enumerate(labels):
        colour = "white" if pale else PALETTE[kinds.index(label) % len(PALETTE)]
        if is_number(label) and not pale:
            colour = ("cream", "sand")[at % 2]
        slices.append({"label": label, **_paint(label if is_named(label) else colour)})
    return {"slices": slices}


def words_on(data: Any) -> str:
    """All the text in a picture's data, without its images."""
    if isinstance(data, dict):
        data = [part for name, part in data.items() if name != "image"]
    if isinstance(data, list | tuple):
        return "\n".join(map(words_on, data))
    return data if isinstance(data, str) else ""


def token_data(token: Token) -> Json:
    icon = plain_signs(token.icon)
    own_colour = "white" if "♔" <= icon <= "♙" else "black"
    colour = token.colour or (own_colour if token.shape == "none" else "")
    return {"icon": icon, "shape": token.shape, **_paint(colour)}


def loose_tile_data(tile: LooseTile) -> Json:
    edges = [
        {"word": plain_signs(word), "is_a_way": word in _WAYS, **_paint(colour)}
        for word, colour in tile.edges
    ]
    texts = {name: _lettered(getattr(tile, name)) for name in ("icon", "title", "note")}
    return {"is_hex": tile.is_hex, "edges": edges, **texts, **_paint(tile.colour)}


def map_data(map: Map) -> Json:
    """Positions are measured from the picture's top left corner."""
    left, top, width, height = bounds(map)
    ground = map.colour or "cream"
    centres = {
        tile.space: (tile.x + tile.width / 2 - left, tile.y + tile.height / 2 - top)
        for tile in map.tiles
        if tile.space is not None
    }
    for link in map.links:
        for space in link:
            if space not in centres:
                raise BadInput(f"A map has a link to {space!r}, but no tile with that space.")
    under, over = _layers(map.tiles) if map.links else ([], map.tiles)
    return {
        **_paint(ground),
        "width": width,
        "height": height,
        "under": [_tile_data(tile, left, top, ground) for tile in under],
        "links": [(centres[start], centres[end]) for start, end in map.links],
        "over": [_tile_data(tile, left, top, ground) for tile in over],
    }


def _layers(tiles: Sequence[Tile]) -> tuple[list[Tile], list[Tile]]:
    """The tiles under the links and over them. Scenery is under, unless it covers a space."""
    under: list[Tile] = []
    over: list[Tile] = []
    for tile in tiles:
        above = tile.space is not None or any(_overlap(tile, other) for other in over)
        (over if above else under).append(tile)
    return under, over


def _overlap(one: Tile, other: Tile) -> bool:
    return (
        -one.width < one.x - other.x < other.width and -one.height < one.y - other.y < other.height
    )


def _tile_data(tile: Tile, left: float, top: float, ground: str) -> Json:
    paint = _paint(tile.colour or "white")
    if tile.shape == "none":
        paint["ink"] = hex_of(tile.colour) if tile.colour else ink_on(hex_of(ground))
    return paint | {
        "x": tile.x - left,
        "y": tile.y - top,
        "width": tile.width,
        "height": tile.height,
        "shape": tile.shape,
        "icon": plain_signs(tile.icon),
        "label": plain_signs(tile.label),
        "space": tile.space is not None,
        "image": tile.image,
    }


def _paint(colour: str) -> Json:
    code = hex_of(colour)
    return {"colour": code, "ink": ink_on(code)}


def _pattern(word: str) -> str:
    name = plain_signs(word).strip().lower()
    if name in PLAIN:
        return ""
    return name if name in PATTERNS else pick(PATTERNS, name)
