"""Tokens, tracks and spinners, packed in strips down the page."""

from collections.abc import Iterator
from math import ceil

from kibitz.art.layouts import HEX_HEIGHT
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.kit import Spinner, Token
from kibitz.kit.pictures import LooseTile
from kibitz.press.boxes import PackedBox
from kibitz.press.proofs import Proof
from kibitz.press.sizes import Size

MARGIN, CAPTION, GAP, LABEL = 12.0, 8.0, 6.0, 7.0
USUAL_TOKEN, SMALLEST_TOKEN, LARGEST_TOKEN = 20.0, 12.0, 25.0
TRACK_SPACE, SPINNER, TILE = 16.0, 88.0, 45.0
MOST_TOKENS, MOST_SPINNERS = 3000, 50


def token_size(spaces: list[float]) -> float:
    """To fit the smallest of the boards' spaces."""
    fitting = int(0.85 * min(spaces)) if spaces else USUAL_TOKEN
    return max(SMALLEST_TOKEN, min(fitting, LARGEST_TOKEN))


def cutout_pages(box: PackedBox, paper: Size, token: float, proof: Proof) -> list[Json]:
    room = paper.grown(-MARGIN)
    pages: list[Json] = []
    y = room.height
    for strip in _strips(box, room.width, token, proof):
        y += GAP * strip["apart"]
        if y + strip["height"] > room.height - CAPTION:
            pages.append({"strips": [], "holds": []})
            y = 0
        pages[-1]["strips"].append(strip | {"x": MARGIN, "y": MARGIN + y})
        pages[-1]["holds"] += strip["holds"]
        y += strip["height"]
    return pages


def _strips(box: PackedBox, width: float, token: float, proof: Proof) -> Iterator[Json]:
    yield from _rows(box, LooseTile, MOST_TOKENS, TILE, width, proof)
    yield from _rows(box, Token, MOST_TOKENS, token, width, proof)
    for track in box.tracks:
        across = int(width // TRACK_SPACE)
        yield {
            "kind": "track",
            "name": proof.words(track.name, f"The track for {track.name}"),
            "most": track.most,
            "marker": proof.picture(track.marker, f"The marker for {track.name}"),
            "size": TRACK_SPACE,
            "across": across,
            "height": LABEL + TRACK_SPACE * ceil((track.most + 2) / across),
            "holds": ["tracks"],
            "apart": True,
        }
    yield from _rows(box, Spinner, MOST_SPINNERS, SPINNER, width, proof)


def _rows(
    box: PackedBox,
    kind: type[Token | Spinner | LooseTile],
    most: int,
    size: float,
    width: float,
    proof: Proof,
) -> Iterator[Json]:
    word, cells = "tile" if kind is LooseTile else kind.__name__.lower(), []
    for number, part in enumerate(box.parts):
        if isinstance(part.picture, kind):
            picture = proof.picture(part.picture, f'The {word} "{part.name}"')
            cells += [(f"part {number}", picture | {"name": str(part.name)})] * part.count
    if len(cells) > most:
        raise BadInput(f"This game has {len(cells):,} {word}s, and the press takes {most:,}.")
    across = int(width // size)
    for start in range(0, len(cells), across):
        holds, pictures = zip(*cells[start : start + across], strict=True)
        has_hexes = any(picture.get("is_hex") for picture in pictures)
        yield {
            "kind": word,
            "pictures": pictures,
            "size": size,
            "height": size * (HEX_HEIGHT if has_hexes else 1) + (LABEL if kind is Spinner else 0),
            "holds": list(dict.fromkeys(holds)),
            "apart": kind is Spinner or start == 0,
        }
