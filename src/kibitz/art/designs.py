"""Which of the built-in designs suits a face."""

import re
from typing import Literal

from kibitz.kit.pictures import Face
from kibitz.sheets.formats.image_files import names_a_picture

SUIT_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
JOKER_SIGN = "🃏"
PATTERNS = ("stripes", "dots", "waves", "checks", "zigzag", "grid", "diamonds", "bars")
PLAIN = ("", "plain", "none", "solid")

_TYPED_BREAK = re.compile(r" ?(\\n|(?i:<br ?/?>))\s*")
_EMOJI = re.compile("[\U0001f000-\U0001faff\ufe0f\u2600-\u2604\u2607-\u27bf\u2b50]")
_EMOJI_SELECTOR = re.compile("(?<=[♔-♧])[\ufe0e\ufe0f]")


def design_of(face: Face) -> Literal["playing", "index", "banded"]:
    """A playing card, one big number or sign, or a title, picture and text beside a band."""
    icon, title = plain_signs(face.icon), str(face.title)
    if face.text or face.values or face.image:
        return "banded"
    if not face.subtitle and (icon == JOKER_SIGN or (face.corner and icon in SUIT_SIGNS.values())):
        return "playing"
    if icon and face.count != 1:
        return "banded"
    if not title or is_number(title):
        return "index"
    return "index" if face.corner and not face.subtitle and not _EMOJI.search(icon) else "banded"


def is_number(text: str) -> bool:
    return re.fullmatch(r"[-+]?\d+([.,]\d+)?", text) is not None


def plain_signs(text: object) -> str:
    """Suits and chess pieces without the mark that a phone's keyboard adds to make them emoji."""
    return _EMOJI_SELECTOR.sub("", "" if text is None else str(text))


def with_breaks(text: str) -> str:
    """People type \\n or <br> where Enter would leave the cell. A path keeps its backslashes."""
    return text if names_a_picture(text.removesuffix("}")) else _TYPED_BREAK.sub("\n", text)
