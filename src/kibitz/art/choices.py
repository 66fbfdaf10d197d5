"""Which back and which token a game uses, the same on screen and on paper."""

import hashlib

from kibitz.art.colours import SEAT_COLOURS, is_named
from kibitz.art.data import Back
from kibitz.art.designs import SUIT_SIGNS
from kibitz.engine.components.players import Player
from kibitz.folder.loading import GameFolder
from kibitz.kit import Look, Token
from kibitz.kit.goods import GOODS

_CHIPS = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "white")
_CHESS = {"king": "♚", "queen": "♛", "rook": "♜", "bishop": "♝", "knight": "♞", "pawn": "♟"}
_USUAL_TOKENS = {
    **{colour: Token(colour=colour, shape="chip") for colour in _CHIPS},
    **{suit: Token(sign, "red" if sign in "♦♥" else "black") for suit, sign in SUIT_SIGNS.items()},
    **GOODS,
    **{
        f"{side} {piece}": Token(sign, side, "none")
        for side in ("white", "black")
        for piece, sign in _CHESS.items()
    },
}


def back_for(deck: str, folder: GameFolder) -> Back:
    """A deck that is named for a colour, such as "blue spells", has that colour."""
    tint = SEAT_COLOURS[hashlib.sha256(ascii(deck).encode()).digest()[0] % len(SEAT_COLOURS)]
    named = (word for word in deck.replace("_", " ").split() if word in _CHIPS)
    own = folder.design.deck(deck)
    icon, colour = own.back_icon or folder.look.icon, own.back_colour or next(named, tint)
    return Back(folder.name, icon, colour, "", own.back_picture, own.layout == "tile")


def named_token(word: object, look: Look) -> Token | None:
    if not isinstance(word, str):
        return None
    return look.tokens.get(word) or _USUAL_TOKENS.get(word)


def seat_token(seat: int, look: Look) -> Token:
    if seat < len(look.seats):
        return look.seats[seat]
    return Token(str(seat + 1), SEAT_COLOURS[seat % len(SEAT_COLOURS)])


def token_of(thing: object, words: str, look: Look) -> Token:
    """For anything but a card. `words` is how the thing is said."""
    if isinstance(thing, Player):
        return seat_token(thing.seat, look)
    if isinstance(thing, int):
        return Token(words, "white")
    return named_token(words, look) or _lettered(words)


def _lettered(words: str) -> Token:
    """Such as a red disc with "Sc" for "red scout", so that colour is never all that differs."""
    first, *rest = words.split() or [""]
    if rest and is_named(first):
        return Token(rest[0][:2].title(), first)
    return Token((first[0] + rest[0][0]).upper() if rest else first[:2].title(), words)
