"""What a card does while it is in play: its triggers, and its lasting changes to numbers."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from kibitz.engine.base.wording import is_alike, no_such, spelt_as
from kibitz.engine.components.cards import Card
from kibitz.engine.components.notation import Miswritten
from kibitz.engine.effects import syntax
from kibitz.engine.effects.counts import condition_of, count_of
from kibitz.engine.effects.flow import step_of
from kibitz.engine.effects.selectors import Selector
from kibitz.engine.effects.syntax import ARTICLES, Node, Phrase, When, Words
from kibitz.engine.effects.texts import in_words
from kibitz.engine.effects.uses import Step, Use
from kibitz.engine.effects.vocabulary import END, Vocabulary

_THE_END = {"the", "of", "game", "end", "ends"}
_SUBJECTS = (*ARTICLES, "you", "your", "rival", "this", "any", "anyone", "another", "the", "card")


class Listener(NamedTuple):
    event: str
    about: Selector
    step: Step

    def hears(self, use: Use, player: Any) -> bool:
        """`use.it` is the event's card, and `player` the one whom the event befalls."""
        about, card = self.about, use.it
        if about.anchor:
            return card is not None and card is about.anchored(use) and about.fits(card, use)
        if not about.admits(player, use):
            return False
        return about.fits(card, use) if card else not about.names_cards


class Modifier(NamedTuple):
    """`times` is 0 while its condition fails."""

    name: str
    amount: int
    of: Selector
    times: Callable[[Use], int]


def listener_of(when: When, vocabulary: Vocabulary) -> Listener:
    event, rest = _event_in(when.event.words, vocabulary)
    return Listener(event, Selector(rest, vocabulary), step_of(when.body, vocabulary))


def _event_in(words: Words, vocabulary: Vocabulary) -> tuple[str, Words]:
    """The longest event that the words name, and the other words."""
    texts = [word.text for word in words]
    if _THE_END.issuperset(texts) and spelt_as(END, texts):
        return END, ()
    events = sorted(set(vocabulary.events) - {END}, key=lambda each: (-each.count(" "), each))
    for event in events:
        size = len(parts := event.split())
        for at in range(len(texts) - size + 1):
            if all(map(is_alike, texts[at : at + size], parts)):
                return event, words[:at] + words[at + size :]
    strange = [t for t in texts if t not in _SUBJECTS and not vocabulary.is_a_kind(t)] or texts
    raise Miswritten(no_such("event", " ".join(strange), vocabulary.events))


def modifiers_of(
    node: Node, vocabulary: Vocabulary, times: Callable[[Use], int] = lambda _: 1
) -> Iterator[Modifier]:
    match node:
        case syntax.If(condition, body, otherwise):
            holds = condition_of(condition, vocabulary)
            yield from modifiers_of(body, vocabulary, lambda use: holds(use) * times(use))
            if otherwise:
                yield from modifiers_of(
                    otherwise, vocabulary, lambda use: (not holds(use)) * times(use)
                )
        case syntax.ForEach(body, counted):
            count = count_of(counted, vocabulary)
            yield from modifiers_of(body, vocabulary, lambda use: count(use) * times(use))
        case syntax.Steps(parts):
            for part in parts:
                yield from modifiers_of(part, vocabulary, times)
        case Phrase((*subject, verb, amount, last)) if node.is_lasting:
            if verb.text in syntax.HAVING and not amount.is_signed:
                raise Miswritten(
                    f"give the change a sign, as in: {verb.typed} +{amount.typed} {last.typed}."
                )
            of, number = Selector(tuple(subject), vocabulary), amount.number or 0
            word = last.text if verb.text in syntax.HAVING else "cost"
            name = vocabulary.number(word) if of.names_cards else vocabulary.players_number(word)
            yield Modifier(name, -number if last.text == "less" else number, of, times)
        case _:
            raise Miswritten(
                f"{in_words(node)!r} happens once, and the rest of its sentence lasts. "
                "Put a full stop between them."
            )


def applies(modifier: Modifier, use: Use, card: Card, zone: Any, buyer: Any) -> bool:
    """A card that a `buyer` is about to take counts as theirs, wherever it lies."""
    of = modifier.of
    if of.anchor:
        return card is of.anchored(use) and of.fits(card, use)
    if not (of.names_cards and of.fits(card, use)):
        return False
    if buyer is not None and of.place is None:
        return of.admits(buyer, use)
    return any(each is zone for each in of.zones(use))
