"""What an effect counts, after "for each" and after "if"."""

import operator
from collections.abc import Callable

from kibitz.engine.base.wording import no_such, spelt_as
from kibitz.engine.components.notation import Miswritten
from kibitz.engine.effects.selectors import Selector
from kibitz.engine.effects.syntax import ARTICLES, HAVING, Phrase, Words, as_typed
from kibitz.engine.effects.uses import Use
from kibitz.engine.effects.vocabulary import Vocabulary

Count = Callable[[Use], int]

_OWNING = ("you", "they", "your", "their", "of", "there", "is", "are", *HAVING)
_AT_MOST = ("or less", "or fewer", "most")


def count_of(phrase: Phrase, vocabulary: Vocabulary) -> Count:
    """As in "mine", or "2 wood", which counts each whole pair."""
    first, *rest = phrase.words
    if first.number is None:
        return _things(phrase.words, vocabulary)
    if (size := first.number) < 1 or not rest:
        raise Miswritten(f"cannot count by {as_typed(phrase.words)!r}. Write as in: per 2 wood.")
    things = _things(tuple(rest), vocabulary)
    return lambda use: things(use) // size


def condition_of(phrase: Phrase, vocabulary: Vocabulary) -> Callable[[Use], bool]:
    """As in "you have 3 or more ore", "no mines" or "this is exhausted". A number is the least."""
    words = phrase.words
    while len(words) > 1 and words[0].text in _OWNING:
        words = words[1:]
    end = next((at for at, word in enumerate(words) if word.text in ("with", "without")), None)
    amounts = [w for w in words[:end] if w.number is not None or w.text == "no"]
    bounds = [w for w in words[:end] if w.text in (*_AT_MOST, "or more", "least", "at")]
    if len(amounts) > 1 or not (things := tuple(w for w in words if w not in (*amounts, *bounds))):
        raise Miswritten(
            f"{as_typed(phrase.words)!r} is no condition. Write as in: if you have 3 or more ore."
        )
    number = (amounts[0].number or 0) if amounts else 1
    is_a_top = any(word.text in (*_AT_MOST, "no") for word in (*amounts, *bounds))
    count, compare = _things(things, vocabulary), operator.le if is_a_top else operator.ge
    return lambda use: compare(count(use), number)


def _things(words: Words, vocabulary: Vocabulary) -> Count:
    texts = [word.text for word in words if word.text not in (*_OWNING, *ARTICLES)]
    if len(texts) == 1 and spelt_as(texts[0], vocabulary.holdings):
        return vocabulary.holding(texts[0]).amount
    if len(words) > 2 and words[1].text == "on":
        return _counters(words[0].text, words[2:], vocabulary)
    if len(words) > 2 and words[-2].text in HAVING and words[0].text in ("this", "it", "host"):
        return _counters(words[-1].text, words[:-2], vocabulary)
    try:
        selector = Selector(words, vocabulary)
    except Miswritten:
        if len(texts) > 1:
            raise
        known = [*vocabulary.holdings, *vocabulary.kinds]
        raise Miswritten(no_such("resource or kind of card", texts[0], known)) from None
    find = selector.cards if selector.names_cards else selector.players
    return lambda use: len(find(use))


def _counters(word: str, cards: Words, vocabulary: Vocabulary) -> Count:
    name, selector = vocabulary.number(word), Selector(cards, vocabulary)
    if selector.anchor == "this" and len(cards) == 1:
        return lambda use: getattr(use.source, name, 0) or 0
    return lambda use: sum(getattr(card, name, 0) or 0 for card in selector.cards(use))
