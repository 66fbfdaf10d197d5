"""One game's pictures, each under an id that depends only on what it shows."""

import hashlib

from kibitz.art.choices import back_for, named_token, seat_token
from kibitz.art.drawing import Back
from kibitz.art.faces import default_face, describe, face_for
from kibitz.art.icons import Icons
from kibitz.engine.components.cards import Card, Hidden, face_of, printing_of
from kibitz.engine.rules.match import Match
from kibitz.folder.loading import GameFolder
from kibitz.folder.mentions import mentions_in
from kibitz.kit import COLOUR_DECK, STANDARD_DECK, Face, Map, Token

Picture = Face | Back | Token | Map
Shown = tuple[str, str]  # A picture's id, and the words for it.

MOST_MAPS = 1000

_SUIT_ORDER = ("clubs", "diamonds", "spades", "hearts")  # Black and red in turn.
_BY_SUIT = sorted(STANDARD_DECK, key=lambda card: _SUIT_ORDER.index(card.suit))


class Pictures:
    def __init__(self, folder: GameFolder) -> None:
        self.folder = folder
        self.pictures: dict[str, Picture] = {}
        self.icons = Icons(folder.path, folder.look.tokens)
        self._faces: dict[str, Shown] = {}
        self._backs: dict[str, Shown] = {}
        self._tokens: dict[Token, str] = {}
        self._maps: dict[str, None] = {}
        self._hung: set[object] = set()
        used = mentions_in(folder).attributes
        self.keeps_score, self.has_races = "score" in used, "race" in used
        kit = map(face_of, [*(_BY_SUIT if "suit" in used else STANDARD_DECK), *COLOUR_DECK])
        self._order = {face: at for at, face in enumerate([*folder.entries, *kit])}

    def hang(self, picture: Picture) -> str:
        name = hashlib.sha256(ascii(picture).encode()).hexdigest()[:12]
        self.pictures[name] = picture
        if isinstance(picture, Map):  # A map may differ at every move, so only the latest stay.
            self._maps[name] = self._maps.pop(name, None)
            if len(self._maps) > MOST_MAPS:
                del self.pictures[oldest := next(iter(self._maps))], self._maps[oldest]
        return name

    def hang_all(self, match: Match) -> None:
        """Were only the faces seen so far on show, asking for one would tell if it had been."""
        if (minted := (match.setup.edition, *match.minted.items())) not in self._hung:
            self._hung.add(minted)
            for card in match.known or ():
                self.card(card)

    def card(self, card: Card | Hidden) -> Shown:
        if isinstance(card, Hidden):
            return self._back(card.back)
        if (key := printing_of(card)) not in self._faces:
            try:
                face = face_for(card, self.folder)
                words = describe(face)
            except Exception:  # `check` names the line. A game in play carries on.
                words = describe(face := default_face(card, self.folder))
            self._faces[key] = (self.hang(face), self.icons.as_words(words))
        return self._faces[key]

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
