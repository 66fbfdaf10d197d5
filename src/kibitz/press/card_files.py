"""A PNG for each card, as print shops take them."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence

from PIL import Image

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.press.boxes import PackedBox
from kibitz.press.proofs import Proof
from kibitz.press.sizes import INCH, Size

DPI = 300
BLEEDS = {"none": 0, "game-crafter": 0.125 * INCH, "mpc": 0.12 * INCH}
AT_ONCE = 50  # Typst holds every page of a run in memory.
LONGEST_NAME = 40

_SUITS = str.maketrans({"♣": " clubs", "♦": " diamonds", "♥": " hearts", "♠": " spades"})
_SHOPS = {"tgc": "game-crafter", "thegamecrafter": "game-crafter", "gamecrafter": "game-crafter"}
_SHOPS |= {"makeplayingcards": "mpc", "mpc": "mpc", "none": "none"}


def bleed_for(preset: str) -> float:
    if (shop := _SHOPS.get(re.sub(r"[\W_]", "", preset).lower())) is None:
        raise unknown("preset", preset, BLEEDS)
    return BLEEDS[shop]


def card_files(box: PackedBox, size: Size, bleed: float, proof: Proof) -> dict[str, bytes]:
    """Each name starts with a number of its own, so no two can be the same on any system."""
    if not box.decks:
        raise BadInput(f"{box.folder.name} has no cards. Try `kibitz print`, or --to tts.")
    named: list[tuple[str, Json]] = []
    for deck in box.decks:
        named.append((f"back-{slug(deck.name)}", proof.back(deck)))
        named += [(f"{slug(card.name)}-x{card.copies}", proof.front(card)) for card in deck.cards]
    digits = max(3, len(str(len(named))))
    images = draw_cards([picture for _, picture in named], size, bleed, DPI, proof)
    return {
        f"{number:0{digits}}-{name}.png": encoded(_upright(image, picture) if bleed else image)
        for number, ((name, picture), image) in enumerate(zip(named, images, strict=True))
    }


def _upright(image: Image.Image, picture: Json) -> Image.Image:
    """Shops take portrait files. A back turns the other way, so that both tops share one edge."""
    if image.width <= image.height:
        return image
    return image.rotate(90 if picture["kind"] == "back" else -90, expand=True)


def draw_cards(
    pictures: Sequence[Json], size: Size, bleed: float, dpi: float, proof: Proof
) -> Iterator[Image.Image]:
    for start in range(0, len(pictures), AT_ONCE):
        data = {"pictures": pictures[start : start + AT_ONCE], "size": size, "bleed": bleed}
        for png in proof.typeset("loose-cards", data, "png", dpi):
            yield Image.open(io.BytesIO(png)).convert("RGB")


def encoded(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "png", dpi=(DPI, DPI), compress_level=3)
    return file.getvalue()


def slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.translate(_SUITS)).encode("ascii", "ignore")
    return "-".join(re.findall(r"[a-z0-9]+", letters.decode().lower()))[:LONGEST_NAME] or "card"
