"""The types of a card's columns of effects."""

from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar, Self

from kibitz.engine.base.wording import stems
from kibitz.engine.components.notation import Figure, Notation, numbered
from kibitz.engine.effects.parsing import parse
from kibitz.engine.effects.syntax import (
    ARTICLES,
    ByOthers,
    Choice,
    ForEach,
    If,
    May,
    Node,
    Phrase,
    When,
    Word,
    is_lasting,
    nodes_in,
)

_SAYS_NOTHING = {*ARTICLES, "the", "of", "to", "from", "on", "in", "you", "your", "card", "cards"}
_SAYS_NOTHING |= {"have", "has", "or more", "or less", "or fewer", "up to", "less", "more"}


class Effect(Notation):
    """What a card does, as in "pay 2 ore: gain 2 gear"."""

    KIND = "an effect, such as gain 2 coin"
    _START: ClassVar[str] = "effect"

    sentences: tuple[Node, ...]

    def __new__(cls, text: str = "") -> Self:
        return _effect(cls, str(text))  # type: ignore[return-value]


class Trigger(Effect):
    """An effect that waits for an event, and may leave out the "when": "use mine: gain 1 ore"."""

    KIND = "a trigger, such as use mine: gain 1 ore"
    _START = "trigger"


@lru_cache(maxsize=4096)
def _effect(kind: type[Effect], text: str) -> Effect:
    effect = str.__new__(kind, text)
    effect.sentences, figures, traits = parse(text, kind._START), dict[str, Figure](), list[str]()
    for sentence in effect.sentences:
        nodes = [*nodes_in(sentence)]
        leads = dict(_leads(nodes))
        traits += [type(node).__name__.lower() for node in nodes if isinstance(node, May | Choice)]
        for phrase in (node for node in nodes if isinstance(node, Phrase)):
            lead = leads.get(id(phrase), "")
            traits.append(" ".join([*filter(None, [lead]), *map(_stem, _telling(phrase.words))]))
            for at, word in [*enumerate(phrase.words)][phrase.implied :]:
                if word.number is not None:
                    name = numbered(_name_of(phrase, at, lead), figures)
                    figures[name] = Figure(word.number, word.start, word.end)
    effect.waits = any(isinstance(each, When) or is_lasting(each) for each in effect.sentences)
    effect.figures, effect.traits = figures, [*dict.fromkeys(filter(None, traits))]
    return effect


def _leads(nodes: list[Node]) -> Iterator[tuple[int, str]]:
    """The phrases that are no deeds, each with the word that says what it is."""
    for node in nodes:
        match node:
            case If():
                yield id(node.condition), "if"
            case ForEach():
                yield id(node.count), "per"
            case When():
                yield id(node.event), "when"
            case ByOthers():
                yield id(node.who), "by"


def _telling(words: tuple[Word, ...]) -> list[Word]:
    return [word for word in words if word.number is None and word.text not in _SAYS_NOTHING]


def _stem(word: Word) -> str:
    """So that "2 coins" and "1 coin" are one feature. "Gas" and "glass" keep their ends."""
    one = word.text.removesuffix("s")
    is_plural = one in stems(word.text) and len(one) > 2 and one[-1] not in "sui'"
    return (one if is_plural else word.text).replace(" ", "_")


def _name_of(phrase: Phrase, at: int, lead: str) -> str:
    """Its verb and the word after it, as `gain_ore`."""
    words = phrase.words
    verb = lead or next(map(_stem, _telling(words[:at])), "")
    if phrase.is_lasting and not lead:
        return words[-1].text if words[-1].text not in ("less", "more") else "cost"
    after = [word for word in words[at + 1 : at + 3] if not word.text.startswith("or ")][:1]
    nouns = _telling(tuple(after)) if verb else after
    return "_".join(filter(None, [verb, *map(_stem, nouns)])) or "number"
