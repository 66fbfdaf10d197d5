"""A saved object for Tabletop Simulator, with the images that it names."""

import hashlib
import json
import re
from collections.abc import Iterator
from math import ceil
from urllib.parse import quote

from PIL import Image

from kibitz.art.data import bounds
from kibitz.art.faces import text_of
from kibitz.art.placing import label_of
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.kit import Spinner, Token
from kibitz.press.boxes import Deck, PackedBox
from kibitz.press.card_files import draw_cards, encoded, slug
from kibitz.press.proofs import Proof
from kibitz.press.sizes import INCH, Size

COLUMNS, ROWS, LONGEST_SIDE = 10, 7, 4096
PER_SHEET = COLUMNS * ROWS - 1  # The last slot is what others see of a card in a hand.
DICE = {2: "Quarter"} | {sides: f"Die_{sides}" for sides in (4, 6, 8, 10, 12, 20)}
TOKEN_PIXELS, BOARD_PIXELS = 256, 2048
IN_A_ROW = 8


def checked_url(base: str) -> str:
    if not re.fullmatch(r"(https?|file)://[^\s?#]+", base):
        raise BadInput(
            f"--base-url is the web folder that will hold the images, such as "
            f"https://example.com/my-game/, not {base!r}."
        )
    return base.rstrip("/") + "/"


class Export:
    """`base` is the address of the folder that the images will be in."""

    def __init__(self, box: PackedBox, size: Size, base: str, proof: Proof) -> None:
        self._box, self._size, self._base, self._proof = box, size, base, proof
        self._files: dict[str, bytes] = {}
        self._sheets = 0

    def files(self) -> dict[str, bytes]:
        """The saved object comes last, so that it is never written before its images."""
        box = self._box
        things = [*map(self._deck, box.decks), *self._parts(), *self._dice()]
        for at, thing in enumerate(things):
            row, column = divmod(at, IN_A_ROW)
            thing["Transform"] |= {"posX": 3.5 * column - 12, "posZ": -9 - 4 * row}
        things += self._boards()
        if not things:
            raise BadInput(f"{box.folder.name} has no cards, boards, tokens or dice to export.")
        saved = {"SaveName": box.folder.name, "ObjectStates": things}
        return self._files | {f"{slug(box.folder.stem)}.json": json.dumps(saved, indent=1).encode()}

    def _deck(self, deck: Deck) -> Json:
        size, proof, icons = self._size, self._proof, self._proof.icons
        dpi = INCH * min(
            (LONGEST_SIDE // COLUMNS) / size.width, (LONGEST_SIDE // ROWS) / size.height
        )
        pictures = [proof.back(deck), *map(proof.front, deck.cards)]
        images = draw_cards(pictures, size, 0, dpi, proof)
        back = next(images)
        back_url = self._keep(f"back-{deck.name}", encoded(back))
        sheets, cards = {}, []
        for start in range(0, len(deck.cards), PER_SHEET):
            here = deck.cards[start : start + PER_SHEET]
            self._sheets += 1
            sheet = sheets[str(self._sheets)] = self._sheet(images, len(here), back, back_url)
            for slot, card in enumerate(here):
                cards += [
                    _thing("Card", icons.as_words(card.name))
                    | {
                        "CardID": self._sheets * 100 + slot,
                        "Description": icons.as_words(text_of(card.face)),
                        "CustomDeck": {str(self._sheets): sheet},
                    }
                    for _ in range(card.copies)
                ]
        if len(cards) == 1:  # A deck must hold two.
            return cards[0]
        ids = [card["CardID"] for card in cards]
        pile = _thing("DeckCustom", deck.name)
        pile["Transform"]["rotZ"] = 180
        return pile | {"DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": cards}

    def _sheet(
        self, images: Iterator[Image.Image], count: int, back: Image.Image, back_url: str
    ) -> Json:
        rows = max(2, ceil((count + 1) / COLUMNS))
        columns = max(2, ceil((count + 1) / rows))
        sheet = Image.new("RGB", (columns * back.width, rows * back.height), "white")
        for slot in [*range(count), columns * rows - 1]:
            row, column = divmod(slot, columns)
            image = next(images) if slot < count else back
            sheet.paste(image, (column * back.width, row * back.height))
        return {
            "FaceURL": self._keep(f"sheet-{self._sheets}", encoded(sheet)),
            "BackURL": back_url,
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": False,
        }

    def _parts(self) -> Iterator[Json]:
        for part in self._box.parts:
            if part.picture is None or (
                self._box.contents.parts is None and _is_dial(part.picture)
            ):
                continue
            name = str(part.name)
            is_large = not isinstance(part.picture, Token)
            pixels = TOKEN_PIXELS * (4 if is_large else 1)
            picture = self._proof.picture(part.picture, f'The token "{name}"')
            shape = {"Thickness": 0.2, "MergeDistancePixels": 15, "Stackable": False}
            token = _thing("Custom_Token", name, 1.0 if is_large else 0.3) | {
                "CustomImage": {
                    "ImageURL": self._drawn(name, picture, pixels),
                    "CustomToken": shape,
                }
            }
            bag = _thing("Bag", name) | {"ContainedObjects": [token] * part.count}
            yield token if part.count == 1 else bag

    def _dice(self) -> Iterator[Json]:
        for sides, count in self._box.contents.dice.items():
            for _ in range(count):
                yield from _die(sides)

    def _boards(self) -> Iterator[Json]:
        x = 0.0
        for plan in self._box.boards:
            name = label_of(plan.name, self._box.folder.look)
            picture = self._proof.picture(plan.map, f"The board {plan.name!r}")
            url = self._drawn(name, picture, BOARD_PIXELS)
            _, _, width, height = bounds(plan.map)
            board = _thing("Custom_Tile", name, 0.75 * min(width, height))
            board["Transform"] |= {"posX": x, "posZ": 0.75 * height - 6}
            x += 1.5 * width + 1
            shape = {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True}
            yield board | {"Locked": True, "CustomImage": {"ImageURL": url, "CustomTile": shape}}

    def _drawn(self, name: str, picture: Json, pixels: int) -> str:
        (png,) = self._proof.typeset("loose-picture", picture, "png", pixels)
        return self._keep(name, png)

    def _keep(self, name: str, png: bytes) -> str:
        """Tabletop Simulator keeps an image by its address, so a new picture gets a new name."""
        file = f"{slug(name)}-{hashlib.sha256(png).hexdigest()[:10]}.png"
        self._files[file] = png
        return self._base + quote(file)


def _die(sides: int) -> list[Json]:
    """One that Tabletop Simulator lacks gets a stand-in with the same odds."""
    if sides in DICE:
        return [_thing(DICE[sides], "")]
    name = f"{sides}-sided die"
    if sides < max(DICE):
        larger = [each for each in DICE if each > sides]
        size = next((each for each in larger if each % sides == 0), larger[0])
        fix = "roll again" if size % sides else f"take off {sides} until it is not"
        return [_thing(DICE[size], name) | {"Description": f"If it is over {sides}, {fix}."}]
    places = [10**power for power in reversed(range(len(str(sides - 1))))]
    how = f"Read the dice as the digits of one number, with 10 as 0. All 0 is {10 * places[0]}."
    if sides < 10 * places[0]:
        how += f" If it is over {sides}, roll again."
    return [_thing(DICE[10], f"{name}: the {place}s") | {"Description": how} for place in places]


def _is_dial(picture: object) -> bool:
    return isinstance(picture, Spinner)


def _thing(kind: str, name: str, scale: float = 1.0) -> Json:
    place = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 0}
    size = {"scaleX": scale, "scaleY": 1, "scaleZ": scale}
    return {"Name": kind, "Nickname": name, "Transform": place | size}
