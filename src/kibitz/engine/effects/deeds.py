"""What one phrase does: the verbs that every game has, and a designer's own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from kibitz.engine.base.wording import is_alike, no_such, spelt_as
from kibitz.engine.components.cards import Card
from kibitz.engine.components.notation import Miswritten
from kibitz.engine.components.prices import Price
from kibitz.engine.components.zone_rules import deal
from kibitz.engine.effects.selectors import Selector
from kibitz.engine.effects.syntax import ARTICLES, Phrase, Word, Words, as_typed
from kibitz.engine.effects.uses import Step, Use
from kibitz.engine.effects.verbs import SOURCE, Blank, Pattern, Slot, Verb
from kibitz.engine.effects.vocabulary import Holding, Place, Vocabulary


@dataclass(slots=True)
class Change:
    """Gaining, losing or paying. A plain number, such as the score, may be lost past 0."""

    holding: Holding
    count: int
    is_a_payment: bool = False

    def run(self, use: Use, times: int = 1) -> None:
        if self.is_a_payment and self.holding.amount(use) < -self.count * times:
            return
        attribute, kind, is_players = self.holding
        holder, change = use.player if is_players else use.match.game, self.count * times
        if kind is None:
            setattr(holder, attribute, getattr(holder, attribute) + change)
        else:
            change = getattr(holder, attribute)._add(kind, change, True)
        if use.match.log is not None and change:
            self._tell(use, change)

    def is_possible(self, use: Use) -> bool:
        return self.count >= 0 or self.holding.amount(use) >= -self.count

    def _tell(self, use: Use, change: int) -> None:
        name = self.holding.name.replace("_", " ")
        if self.holding.attribute == "score":
            name = "point" if abs(change) == 1 else "points"
        elif abs(change) == 1 and self.holding.kind is None and not name.endswith("ss"):
            name = name.removesuffix("s")
        deed, link = ("gains", "from") if change > 0 else ("loses", "to")
        deed, link = ("pays", "for") if self.is_a_payment else (deed, link)
        cause = f" {link} {{source}}" if use.source else ""
        use.say(f"{{player}} {deed} {{count}} {name}{cause}", {"count": abs(change)})


@dataclass(slots=True)
class Draw:
    deck: Place
    hand: Place
    count: int

    def run(self, use: Use, times: int = 1) -> None:
        deck, hand = self.deck.of(use.match, use.player), self.hand.of(use.match, use.player)
        cards = deal(deck, self.count * times, hand, may_fall_short=True)
        if use.match.log is not None and cards:
            use.say("{player} draws {cards}", {"cards": cards})

    def is_possible(self, use: Use) -> bool:
        return True


@dataclass(slots=True)
class ToCards:
    """Something that is done to each card that the player chooses."""

    selector: Selector
    prompt: str
    do: Callable[[Use, Card], None]

    def run(self, use: Use) -> None:
        for card in self.selector.choose_cards(use, self.prompt):
            self.do(use, card)

    def is_possible(self, use: Use) -> bool:
        return self.selector.has_enough(use)


@dataclass(slots=True)
class Call:
    """A designer's method. It is called once for each target, and with none not at all."""

    verb: Verb
    fixed: dict[str, Any]
    targets: list[tuple[Slot, Selector]]
    prompt: str

    def run(self, use: Use) -> None:
        method, chosen = getattr(use.match.game, self.verb.method), []
        fixed = self.fixed | {SOURCE: use.source} if self.verb.takes_source else self.fixed
        for (name, blank), selector in self.targets:
            choose = selector.choose_players if blank is Blank.PLAYER else selector.choose_cards
            found = choose(use, self.prompt)
            if not found:
                return
            chosen.append([(name, each) for each in ([found] if blank is Blank.CARDS else found)])
        if not chosen:
            return method(use.player, **fixed)  # type: ignore[no-any-return]
        for targets in product(*chosen):
            method(use.player, **fixed, **dict(targets))

    def is_possible(self, use: Use) -> bool:
        for slot, selector in self.targets:
            if not selector.has_enough(use, slot.blank is Blank.PLAYER):
                return False
        return True


def deed_of(phrase: Phrase, vocabulary: Vocabulary) -> Step:
    words = phrase.words
    words = words[1:] if words[0].text == "you" and words[1:] else words
    prompt = as_typed(words)
    for verb in vocabulary.verbs:
        if (filled := verb.pattern.fill(words)) is not None:
            return _call(verb, filled, prompt, vocabulary)
    if words[0].is_signed and words[1:]:
        return _Builtin(vocabulary, prompt).gain(words[:1], words[1:])
    for pattern, make in _BUILT_IN:
        if (filled := pattern.fill(words)) is not None:
            return make(_Builtin(vocabulary, prompt), **filled)
    raise Miswritten(_misuse(words, vocabulary))


def _misuse(words: Words, vocabulary: Vocabulary) -> str:
    patterns = [*(verb.pattern for verb in vocabulary.verbs), *(each for each, _ in _BUILT_IN)]
    if words[0].number is not None:
        return f"{as_typed(words)!r} has no verb. Write as in: gain {as_typed(words)}."
    if alike := [str(each) for each in patterns if is_alike(words[0].text, str(each[0]))]:
        return f"{as_typed(words)!r} is not how that verb goes. Write as in: {', or '.join(alike)}."
    return no_such("verb", words[0].text, [str(pattern[0]) for pattern in patterns])


def _number(words: Words) -> int:
    return 1 if words[0].number is None else words[0].number


def _name(words: Words) -> str:
    return as_typed(
        words[1:] if words[0].text in (*ARTICLES, "the", "your") and words[1:] else words
    )


def _call(verb: Verb, filled: dict[str, Words], prompt: str, vocabulary: Vocabulary) -> Call:
    call = Call(verb, {}, [], prompt)
    for slot in (part for part in verb.pattern if isinstance(part, Slot)):
        words = filled[slot.name]
        if slot.blank is Blank.NUMBER:
            call.fixed[slot.name] = _number(words)
        elif slot.blank is Blank.WORD:
            call.fixed[slot.name] = _name(words)
        elif slot.blank is Blank.PRICE:
            call.fixed[slot.name] = price = Price(_name(words))
            for word in price.amounts:
                vocabulary.holding(word)
        else:
            call.targets.append((slot, selector := Selector(words, vocabulary)))
            if slot.blank is Blank.PLAYER and selector.names_cards:
                raise Miswritten(
                    f"{as_typed(words)!r} is no player. Write a rival, or each player."
                )
    return call


class _Builtin:
    """Each method takes the words in the slots of one of the patterns below."""

    def __init__(self, vocabulary: Vocabulary, prompt: str) -> None:
        self._vocabulary, self._prompt = vocabulary, prompt

    def gain(
        self, count: Words, resource: Words, sign: int = 1, is_a_payment: bool = False
    ) -> Step:
        name, number = _name(resource), sign * _number(count)
        if is_alike(name, "card") and not spelt_as(name, self._vocabulary.holdings):
            return self.draw(count) if number >= 0 else self.discard(_unsigned(count))
        return Change(self._vocabulary.holding(name), number, is_a_payment)

    def lose(self, count: Words, resource: Words) -> Step:
        return self.gain(_unsigned(count), resource, -1)

    def pay(self, count: Words, resource: Words) -> Step:
        return self.gain(_unsigned(count), resource, -1, is_a_payment=True)

    def draw(self, count: Words, zone: Words = ()) -> Step:
        place = self._vocabulary.place
        return Draw(place(_name(zone) if zone else "deck"), place("hand"), _number(count))

    def discard(self, cards: Words) -> Step:
        selector = Selector(cards, self._vocabulary, self._vocabulary.places.get("hand"))
        return self._move(selector, self._vocabulary.discards(), "{player} discards {card}")

    def move(self, cards: Words, zone: Words) -> Step:
        selector, place = Selector(cards, self._vocabulary), self._vocabulary.place(_name(zone))
        return self._move(selector, place, "{player} moves {card} to {zone}")

    def _move(self, selector: Selector, place: Place, line: str) -> Step:
        def move(use: Use, card: Card) -> None:
            """A card that a player has goes to that player's zone of the name."""
            if (start := use.match.zone_of(card)) is not None:
                start.move(card, to=(zone := place.of(use.match, start.owner or use.player)))
                use.say(line, {"card": card, "zone": zone})

        return ToCards(selector, self._prompt, move)

    def attach(self, cards: Words) -> Step:
        def attach(use: Use, card: Card) -> None:
            if (start := use.match.zone_of(use.source)) is not None:
                start.attach(use.source, to=card)
                use.say("{player} attaches {source} to {card}", {"card": card})

        selector = Selector(cards, self._vocabulary)
        selector.is_other = True
        return ToCards(selector, self._prompt, attach)

    def add(self, count: Words, state: Words, cards: Words, sign: int = 1) -> Step:
        word, number = self._vocabulary.state(_name(state)), sign * _number(count)

        def add(use: Use, card: Card) -> None:
            if name := spelt_as(word, card._states):
                before = getattr(card, name)
                setattr(card, name, after := max(before + number, min(before, 0)))
                line = f"{{card}} {'gains' if number > 0 else 'loses'} {{count}} {name}"
                if after != before:
                    use.say(line, {"card": card, "count": abs(after - before)})

        return ToCards(Selector(cards, self._vocabulary), self._prompt, add)

    def remove(self, count: Words, state: Words, cards: Words) -> Step:
        return self.add(count, state, cards, -1)

    def mark(self, cards: Words, state: Words) -> Step:
        is_so = state[0].text != "not" or len(state) == 1
        word = self._vocabulary.state(_name(state if is_so else state[1:]))

        def mark(use: Use, card: Card) -> None:
            if name := spelt_as(word, card._states):
                setattr(card, name, is_so)
                use.say(f"{{card}} is {'now' if is_so else 'no longer'} {name}", {"card": card})

        return ToCards(Selector(cards, self._vocabulary), self._prompt, mark)


def _unsigned(count: Words) -> Words:
    first: Word = count[0]
    return (first._replace(number=first.number and abs(first.number)),)


def _patterns() -> Iterator[tuple[Pattern, Callable[..., Step]]]:
    blanks = dict.fromkeys(("resource", "zone", "state"), Blank.WORD)
    blanks |= {"count": Blank.NUMBER, "cards": Blank.CARDS}
    for words in (
        *("gain {count} {resource}", "lose {count} {resource}", "pay {count} {resource}"),
        *("draw {count}", "draw {count} cards", "draw {count} cards from {zone}"),
        *("draw {count} from {zone}", "discard {cards}", "move {cards} to {zone}"),
        *("add {count} {state} to {cards}", "remove {count} {state} from {cards}"),
        *("mark {cards} as {state}", "attach this to {cards}"),
    ):
        yield Pattern.of(words, blanks), getattr(_Builtin, words.partition(" ")[0])


_BUILT_IN = [*_patterns()]
