"""A designer's own verbs: methods of the game, each with the words that call it from a sheet."""

import inspect
import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar, get_origin, get_type_hints, overload

from kibitz.engine.base.errors import RulesError
from kibitz.engine.base.wording import is_alike
from kibitz.engine.components.cards import Card
from kibitz.engine.components.players import Player
from kibitz.engine.components.prices import Price
from kibitz.engine.effects.parsing import JOINING_WORDS
from kibitz.engine.effects.syntax import ARTICLES, Words

F = TypeVar("F", bound=Callable[..., Any])

SOURCE = "source"  # A verb's parameter of this name gets the card whose effect it is.
_PART = re.compile(r"\{(\w+)\}|(up to|[^\W\d][\w'-]*)|(\S)")


class Blank(Enum):
    """What a sheet writes in one place of a verb's words."""

    NUMBER = auto()
    WORD = auto()
    PRICE = auto()
    CARD = auto()
    CARDS = auto()
    PLAYER = auto()


_BY_NAME = {"count": Blank.NUMBER, "card": Blank.CARD, "cards": Blank.CARDS, "rival": Blank.PLAYER}
_BY_TYPE = {int: Blank.NUMBER, Price: Blank.PRICE, str: Blank.WORD, list: Blank.CARDS}
_BY_TYPE |= {Card: Blank.CARD, Player: Blank.PLAYER}
_EXAMPLES = {Blank.NUMBER: "2", Blank.PRICE: "2 coin", Blank.PLAYER: "a rival"}
_EXAMPLES |= {Blank.CARD: "a card", Blank.CARDS: "2 cards"}


class Slot(NamedTuple):
    name: str
    blank: Blank


class Pattern(tuple[str | Slot, ...]):
    """A verb's fixed words and its slots, in order."""

    @classmethod
    def of(cls, text: str, blanks: dict[str, Blank]) -> "Pattern":
        parts = _PART.findall(text)
        return cls(Slot(name, blanks[name]) if name else word.lower() for name, word, _ in parts)

    def fill(self, words: Words) -> dict[str, Words] | None:
        """The words for each slot, or None if these are not its words."""
        filled, at = {}, 0
        for place, part in enumerate(self):
            if at == len(words):
                return None
            if isinstance(part, str):
                end = at + is_alike(words[at].text, part)
            elif part.blank is Blank.NUMBER:
                end = at + (words[at].number is not None or words[at].text in ARTICLES)
            else:
                end = _end_of_a_slot(words, at, self[place + 1 :])
            if end == at:
                return None
            if isinstance(part, Slot):
                filled[part.name] = words[at:end]
            at = end
        return filled if at == len(words) else None

    def __str__(self) -> str:
        words = (p if isinstance(p, str) else _EXAMPLES.get(p.blank, p.name.upper()) for p in self)
        return " ".join(words)


def _end_of_a_slot(words: Words, start: int, rest: tuple[str | Slot, ...]) -> int:
    if not rest:
        return len(words)
    if isinstance(rest[0], Slot):
        return start + 1
    ends = [at for at in range(start + 1, len(words)) if is_alike(words[at].text, rest[0])]
    return ends[-1] if ends else start


class Verb(NamedTuple):
    method: str
    pattern: Pattern
    takes_source: bool


@overload
def verb(words: F, /) -> F: ...
@overload
def verb(words: str, /) -> Callable[[F], F]: ...
def verb(words: Any, /) -> Any:
    """Let a sheet's effects call a method: `@verb`, or `@verb("deal {count} damage to {card}")`.

    The method takes the player, and then a value for each blank.
    """

    def mark(method: Any) -> Any:
        method._verb_words = words if isinstance(words, str) else ""
        return method

    return mark if isinstance(words, str) else mark(words)


def verbs_of(rules: type) -> list[Verb]:
    """A subclass that overrides a verb's method keeps its words."""
    marked = {
        name: method
        for kind in reversed(rules.__mro__)
        for name, method in vars(kind).items()
        if inspect.isfunction(method) and hasattr(method, "_verb_words")
    }
    return [_verb(name, method) for name, method in marked.items()]


def _verb(name: str, method: Any) -> Verb:
    names, hints = [*inspect.signature(method).parameters], get_type_hints(method)

    def refusal(why: str) -> RulesError:
        return RulesError(f"The verb `{name}` {why}", attribute=name)

    if len(names) < 2:
        raise refusal("must take the player: `def " + name + "(self, player):`.")
    blanks = {}
    for each in (each for each in names[2:] if each != SOURCE):
        if not (blank := _blank_for(each, hints.get(each))):
            raise refusal(
                f"must say what `{each}` is: `{each}: int`, or str, Price, Card, list or Player."
            )
        blanks[each] = blank
    text = method._verb_words or " ".join([*name.split("_"), *(f"{{{each}}}" for each in blanks)])
    parts = _PART.findall(text)
    if sorted(blank for blank, _, _ in parts if blank) != sorted(blanks):
        wanted = ", ".join(f"{{{each}}}" for each in blanks) or "none"
        raise refusal(f"needs one blank in its words for each value that it takes: {wanted}.")
    plain = f" {' '.join(word.lower() for _, word, _ in parts)} "
    if any(f" {word} " in plain for word in JOINING_WORDS) or any(sign for *_, sign in parts):
        raise refusal(
            "cannot have digits, punctuation or any of these in its words: "
            f"{', '.join(JOINING_WORDS)}."
        )
    if not parts[0][1]:
        raise refusal("must start with a word, and not with a blank.")
    return Verb(name, Pattern.of(text, blanks), SOURCE in names[2:])


def _blank_for(name: str, hint: Any) -> Blank | None:
    if hint is None:
        return _BY_NAME.get(name)
    kind = get_origin(hint) or hint
    fitting = (b for t, b in _BY_TYPE.items() if isinstance(kind, type) and issubclass(kind, t))
    return next(fitting, None)
