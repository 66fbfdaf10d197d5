"""A file for VirtualTabletop: a zip of one room's widgets, and the pictures that they name."""

import io
import json
from collections.abc import Iterator
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo
from zlib import crc32

from PIL import Image

from kibitz.art.data import bounds
from kibitz.art.fonts import credits
from kibitz.art.placing import label_of
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.kit import Spinner, Token
from kibitz.press.boxes import Deck, PackedBox
from kibitz.press.card_files import draw_cards
from kibitz.press.proofs import Proof
from kibitz.press.sizes import INCH, Size

FORMAT_VERSION = 11  # A newer server brings an older file up to date.
ROOM = Size(1600, 1000)
CARD_WIDTH, TOKEN, TILE, DIE, BUTTON, GAP = 103, 44, 90, 50, 40, 12
CARD_PIXELS, TOKEN_PIXELS, BOARD_PIXELS = 500, 192, 1600
SHELF = 620  # The width at the left that holds the decks and the parts. Boards get the rest.


class Room:
    def __init__(self, box: PackedBox, size: Size, proof: Proof) -> None:
        self._box, self._size, self._proof = box, size, proof
        self._height = round(CARD_WIDTH * size.height / size.width)
        self._assets: dict[str, bytes] = {}
        self._ids, self._x, self._y, self._row = count(1), GAP, GAP, 0
        self._shelf = SHELF if box.boards else ROOM.width

    def file(self) -> bytes:
        box = self._box
        widgets = [widget for deck in box.decks for widget in self._deck(deck)]
        widgets += [*self._parts(), *self._dice(), *self._boards()]
        if not widgets:
            raise BadInput(f"{box.folder.name} has no cards, boards, tokens or dice to export.")
        room = {each["id"]: each for each in (*widgets, *([self._hand()] if box.decks else ()))}
        room["_meta"] = {
            "version": FORMAT_VERSION,
            "info": {"name": box.folder.name, "attribution": credits()},
        }
        with ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, content in {"0.json": json.dumps(room).encode(), **self._assets}.items():
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
        return packed.getvalue()

    def _keep(self, image: Image.Image) -> str:
        """The server files a picture under its checksum, as a signed number, and its length."""
        image.save(file := io.BytesIO(), "webp", quality=90)
        content = file.getvalue()
        name = f"assets/{(crc32(content) + 2**31) % 2**32 - 2**31}_{len(content)}"
        self._assets[name] = content
        return f"/{name}"

    def _drawn(self, picture: Json, pixels: int) -> tuple[str, float]:
        """Its address, and its height as a share of its width."""
        (png,) = self._proof.typeset("loose-picture", picture, "png", pixels)
        image = Image.open(io.BytesIO(png))
        return self._keep(image), image.height / image.width

    def _widget(self, kind: str, **properties: object) -> Json:
        """With no `kind`, it is a plain piece."""
        named = {"type": kind} if kind else {}
        return {"id": f"{kind or 'piece'}{next(self._ids)}", **named, **properties}

    def _room_for(self, width: int, height: int) -> Json:
        """The next free place on the shelf. If that is full, things start to overlap."""
        if self._x + width > self._shelf:
            self._x, self._y, self._row = GAP, self._y + self._row + GAP, 0
        if self._y + height > ROOM.height - self._height - 2 * GAP:
            self._y = 4 * GAP
        place = {"x": self._x, "y": self._y}
        self._x, self._row = self._x + width + GAP, max(self._row, height)
        return place

    def _deck(self, deck: Deck) -> Iterator[Json]:
        proof, size = self._proof, {"width": CARD_WIDTH, "height": self._height}
        pictures = [proof.back(deck), *map(proof.front, deck.cards)]
        dpi = INCH * CARD_PIXELS / self._size.width
        back, *fronts = map(self._keep, draw_cards(pictures, self._size, 0, dpi, proof))
        outer = {name: side + 8 for name, side in size.items()}
        place = self._room_for(outer["width"], outer["height"] + BUTTON + 4)
        yield (holder := self._widget("holder", **place, **outer, onEnter={"activeFace": 0}))
        face = {"type": "image", "x": 0, "y": 0, "color": "transparent", **size}
        yield (
            source := self._widget(
                "deck",
                parent=holder["id"],
                cardDefaults=size,
                cardTypes={f"card{at}": {"image": front} for at, front in enumerate(fronts)},
                faceTemplates=[
                    {"radius": 6, "objects": [face | {"value": back}]},
                    {"radius": 6, "objects": [face | {"dynamicProperties": {"value": "image"}}]},
                ],
            )
        )
        within = {"parent": holder["id"], "x": 4, "y": 4}
        if deck.size > 1:
            yield (pile := self._widget("pile", **within, **size))
            within = {"parent": pile["id"]}
        for at, card in enumerate(deck.cards):
            for _ in range(card.copies):
                yield self._widget("card", deck=source["id"], cardType=f"card{at}", **within)
        steps = ({"func": "RECALL"}, {"func": "FLIP", "face": 0}, {"func": "SHUFFLE"})
        yield self._widget(
            "button",
            x=place["x"],
            y=place["y"] + outer["height"] + 4,
            width=outer["width"],
            height=BUTTON,
            text="Recall and shuffle",
            clickRoutine=[step | {"holder": holder["id"]} for step in steps],
        )

    def _hand(self) -> Json:
        """Each player sees only their own cards in it."""
        height = self._height + 2 * GAP
        return self._widget(
            "holder",
            x=GAP,
            y=ROOM.height - height,
            width=ROOM.width - 2 * GAP,
            height=height,
            childrenPerOwner=True,
            dropOffsetX=GAP,
            dropOffsetY=GAP,
            stackOffsetX=CARD_WIDTH // 2,
            onEnter={"activeFace": 1},
            onLeave={"activeFace": 0},
        )

    def _parts(self) -> Iterator[Json]:
        for part in self._box.parts:
            if isinstance(part.picture, Spinner):
                for _ in range(part.count):
                    place = self._room_for(110, 110)
                    yield self._widget("spinner", **place, options=[*map(str, part.picture.slices)])
            elif part.picture is not None:
                width = TOKEN if isinstance(part.picture, Token) else TILE
                picture = self._proof.picture(part.picture, f'The token "{part.name}"')
                image, tallness = self._drawn(picture, TOKEN_PIXELS * width // TOKEN)
                size = {"width": width, "height": round(width * tallness)}
                place = self._room_for(*size.values())
                yield from (
                    self._widget("", **place, **size, image=image) for _ in range(part.count)
                )

    def _dice(self) -> Iterator[Json]:
        for sides, dice in self._box.contents.dice.items():
            for _ in range(dice):
                faces = [*range(1, sides + 1)]
                yield self._widget("dice", **self._room_for(DIE, DIE), faces=faces, movable=True)

    def _boards(self) -> Iterator[Json]:
        boards = self._box.boards
        for at, plan in enumerate(boards):
            name = label_of(plan.name, self._box.folder.look)
            image, _ = self._drawn(
                self._proof.picture(plan.map, f"The board {name!r}"), BOARD_PIXELS
            )
            room = Size(
                (ROOM.width - SHELF) / len(boards) - GAP, ROOM.height - self._height - 4 * GAP
            )
            *_, across, down = bounds(plan.map)
            unit = min(room.width / across, room.height / down)
            yield self._widget(
                "",
                x=round(SHELF + at * (room.width + GAP)),
                y=GAP,
                width=round(across * unit),
                height=round(down * unit),
                image=image,
                movable=False,
                layer=-4,
            )
