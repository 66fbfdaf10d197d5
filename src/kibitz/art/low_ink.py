"""Pictures that spare a printer: each fill becomes a pale tint, lettered in its own colour."""

from kibitz.art.colours import contrast
from kibitz.engine.base.data import Json

# The share of a colour's ink that is kept. A board's tiles may differ by nothing else.
TINT, TILE_TINT = 0.1, 0.2


def thinned(picture: Json, tint: float = TINT) -> Json:
    """For a face, a back or a map."""
    colour = bytes.fromhex(picture["colour"][1:])
    pale = "#" + bytes(round(255 - (255 - part) * tint) for part in colour).hex()
    while contrast(ink := "#" + colour.hex(), pale) < 4.5:
        colour = bytes(int(part * 0.9) for part in colour)
    layers = {
        name: [thinned(tile, TILE_TINT) for tile in picture[name]]
        for name in ("under", "over")
        if name in picture
    }
    return picture | layers | {"colour": "#ffffff" if layers else pale, "ink": ink}
