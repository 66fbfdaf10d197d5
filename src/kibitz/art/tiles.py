"""A tile's picture, made from what its face would show as a card."""

from kibitz.art.colours import PALETTE, is_colour, pick
from kibitz.art.faces import face_for, own_face, text_of
from kibitz.engine.base.wording import spelt_as
from kibitz.engine.boards.tiles import Edges, HexTile, TileCard
from kibitz.folder.loading import GameFolder
from kibitz.kit.pictures import LooseTile

_TERRAINS = {
    "#7fb95a": "field grass meadow pasture plain",
    "#2f7040": "forest wood jungle tree",
    "#4a9bd8": "water sea lake river coast",
    "#c98f4e": "city town village wall",
    "#f3ead2": "road path street",
    "#8b8f98": "mountain rock stone rail track",
    "#e3c66b": "desert sand reed farm",
    "#7d8a4f": "swamp marsh hill",
}
_COLOURS = {word: colour for colour, words in _TERRAINS.items() for word in words.split()}


def tile_for(card: TileCard, folder: GameFolder, turn: int = 0) -> LooseTile:
    face, kinds = face_for(card, folder), getattr(card, "edges", Edges()).kinds
    edges = [kinds[(side - turn) % len(kinds)] for side in range(len(kinds))]
    colour = face.colour
    if not (own_face(card, folder) or {"colour", "color"} & set(card._columns)):
        ground = [face.subtitle, *sorted(kinds, key=kinds.count, reverse=True)]
        usual = (_COLOURS[name] for word in ground if (name := spelt_as(word, _COLOURS)))
        colour = next((each for each in usual if each != _COLOURS["road"]), colour)
    values = [f"{label} {value}".strip() for label, value in face.values]
    corner = "" if face.corner in [value for _, value in face.values] else face.corner
    note = " · ".join(filter(None, [face.subtitle, corner, *values, text_of(face)]))
    paints = tuple((kind, _colour_of(kind)) for kind in edges)
    return LooseTile(
        isinstance(card, HexTile), colour, face.icon, face.title, note, face.image, paints
    )


def _colour_of(edge: str) -> str:
    if name := spelt_as(edge, _COLOURS):
        return _COLOURS[name]
    return edge if is_colour(edge) else pick(PALETTE, edge)
