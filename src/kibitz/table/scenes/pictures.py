"""One game's pictures, each under an id that depends only on what it shows."""

import hashlib
from collections.abc import Collection

from kibitz.art.choices import back_for, named_token, seat_token
from kibitz.art.drawing import Picture
from kibitz.art.faces import default_face, describe, face_for
from kibitz.art.icons import Icons
from kibitz.art.tiles import tile_for
from kibitz.engine.boards.tiles import TileCard
from kibitz.engine.components.cards import Card, Hidden, face_of, printing_of
from kibitz.engine.state.faults import Fault, Place, fault_from
from kibitz.folder.loading import GameFolder
from kibitz.folder.mentions import mentions_in
from kibitz.kit import COLOUR_DECK, STANDARD_DECK, Token

Shown = tuple[str, str]  # A picture's id, and the words for it.

_SUIT_ORDER = ("clubs", "diamonds", "spades", "hearts")  # Black and red in turn.
_BY_SUIT = sorted(STANDARD_DECK, key=lambda card: _SUIT_ORDER.index(card.suit))


class Pictures:
    def __init__(self, folder: GameFolder) -> None:
        self.folder = folder
        self.new: dict[str, Picture] = {}  # Until the server has been given them.
        self.icons = Icons(folder.path, folder.look.tokens)
        self.faults: dict[str, Fault] = {}  # Why a picture is the usual face, not the look's.
        self._faces: dict[str, Shown] = {}
        self._backs: dict[str, Shown] = {}
        self._tiles: dict[tuple[str, int], str] = {}
        self._tokens: dict[Token, str] = {}
        self._hung: set[object] = set()
        used = mentions_in(folder).attributes
        self.keeps_score, self.has_races = "score" in used, "race" in used
        kit = map(face_of, [*(_BY_SUIT if "suit" in used else STANDARD_DECK), *COLOUR_DECK])
        self._order = {face: at for at, face in enumerate([*folder.entries, *kit])}

    def hang(self, picture: Picture) -> str:
        name = hashlib.sha256(ascii(picture).encode()).hexdigest()[:12]
        self.new[name] = picture
        return name

    def hang_all(self, cards: Collection[Card]) -> None:
        """Were only the faces seen so far on show, asking for one would tell if it had been."""
        if not self._hung.issuperset(cards):
            self._hung.update(cards)
            for card in cards:
                self.card(card)

    def card(self, card: Card | Hidden) -> Shown:
        if isinstance(card, Hidden):
            return self._back(card.back)
        if (key := printing_of(card)) not in self._faces:
            fault = None
            try:
                face = face_for(card, self.folder)
                words = describe(face)
            except Exception as error:  # A game in play carries on.
                fault = fault_from(error, Place("look.py", 1))
                words = describe(face := default_face(card, self.folder))
            self._faces[key] = (self.hang(face), self.icons.as_words(words))
            if fault:
                self.faults[self._faces[key][0]] = fault
            if isinstance(card, TileCard):
                edges = f". Edges: {card.edges}" if getattr(card, "edges", "") else ""  # type: ignore[attr-defined]
                turns = [self.tile(card, turn) for turn in range(card._sides if edges else 1)]
                self._faces[key] = turns[0], self._faces[key][1].removesuffix(".") + edges
        return self._faces[key]

    def tile(self, card: TileCard, turn: int) -> str:
        if (key := (printing_of(card), turn)) not in self._tiles:
            self._tiles[key] = self.hang(tile_for(card, self.folder, turn))
        return self._tiles[key]

    def _back(self, deck: str) -> Shown:
        if deck not in self._backs:
            self._backs[deck] = (self.hang(back_for(deck, self.folder)), "a face-down card")
        return self._backs[deck]

    def place_in_hand(self, card: Card | Hidden) -> tuple[int, int]:
        """A hand is shown in the order of the sheet. Cards from no sheet go by their numbers."""
        if isinstance(card, Hidden):
            return -1, 0
        number = int(card.name) if card.name.isdecimal() else 0
        return self._order.get(printing_of(card), len(self._order)), number

    def token(self, token: Token) -> str:
        if token not in self._tokens:
            self._tokens[token] = self.hang(token)
        return self._tokens[token]

    def token_for(self, word: object) -> str | None:
        token = named_token(word, self.folder.look)
        return self.token(token) if token else None

    def seat_token(self, seat: int) -> str:
        return self.token(seat_token(seat, self.folder.look))
