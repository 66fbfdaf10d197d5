"""The usual icons of things that games count."""

from kibitz.engine.base.wording import spelt_as
from kibitz.kit.pictures import Token

_GOODS = {
    "🪙": "coin coins gold money",
    "❤️": "health life lives",
    "⚡": "energy",
    "💎": "gem gems",
    "⭐": "star stars",
    "🍞": "food",
    "🪵": "wood",
    "🪨": "ore stone",
    "🧱": "brick bricks clay",
    "🌾": "grain wheat",
    "🐑": "sheep wool",
    "💧": "water",
    "🎲": "dice dice_left",
}
# Words that mean a good only where a game declares them as resources.
_RESOURCES = {
    "⚙️": "gear",
    "🔮": "mana",
    "🐟": "fish",
    "🧪": "science",
    "⛽": "fuel",
    "🔩": "iron steel",
}


def _tokens(words_by_icon: dict[str, str]) -> dict[str, Token]:
    pairs = words_by_icon.items()
    return {word: Token(icon, shape="none") for icon, words in pairs for word in words.split()}


GOODS = _tokens(_GOODS)


def token_of_a_resource(name: str) -> Token | None:
    usual = GOODS | _tokens(_RESOURCES)
    return usual.get(spelt_as(name, usual) or "")
