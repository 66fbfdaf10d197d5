"""The cards and players that an effect means by "a rival's exhausted mine"."""

import operator
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from kibitz.engine.base.watchdog import pulse
from kibitz.engine.base.wording import spelt_as
from kibitz.engine.components.card_states import HOST
from kibitz.engine.components.cards import EVERYONE, Card
from kibitz.engine.components.notation import Miswritten
from kibitz.engine.components.prices import Price
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.shapes import Some
from kibitz.engine.effects.syntax import ARTICLES, Words, as_typed
from kibitz.engine.effects.uses import Use
from kibitz.engine.effects.vocabulary import Owed, Place, Vocabulary, can_pay, is_of_kind


class Whose(Enum):
    OWN = auto()
    RIVALS = auto()
    ANYONES = auto()


_WHOSE = dict.fromkeys(("you", "your", "their", "own"), Whose.OWN)
_WHOSE |= {
    word + end: Whose.RIVALS
    for word in ("rival", "opponent", "enemy")
    for end in ("", "s", "'s", "s'")
}
_WHOSE |= dict.fromkeys(("any", "anyone", "anyone's", "player", "players"), Whose.ANYONES)
_ANCHORS = {"this": "this", "it": "it", "that": "it", "host": "host"}
_FILLERS = ("of", "the", "its", "is", "are", "to", "on", "have", "has", "at")
_COMPARISONS = {"or more": operator.ge, "or less": operator.le, "or fewer": operator.le}


class Measure(NamedTuple):
    """As in "with cost 3 or less". With no `number` it only has to be there, or to be absent."""

    name: str
    compare: Callable[[Any, Any], bool]
    number: int | None

    def holds(self, card: Card) -> bool:
        value = getattr(card, self.name, None)
        if self.number is None:
            return self.compare(bool(value), True)
        value = value.total if isinstance(value, Price) else value
        return isinstance(value, int | float) and self.compare(value, self.number)


class Selector:
    """Unless its words say otherwise, it means all of the player's own cards in play that fit.

    With a `most`, the player chooses so many, or as many as there are.
    """

    def __init__(self, words: Words, vocabulary: Vocabulary, home: Place | None = None) -> None:
        self.typed, self.place, self.whose = as_typed(words), home, Whose.OWN
        self.fewest, self.anchor = 0, ""
        self.most: int | None = None
        self.is_other = self.is_random = self.is_affordable = self.names_cards = False
        self._kinds: list[tuple[str, bool]] = []
        self._measures: list[Measure] = []
        self._fitting: dict[Card, tuple[Measure, ...] | None] = {}
        self._prices: dict[Card, Owed] = {}
        self._vocabulary = vocabulary
        rest = self._read_how_many(words)
        while rest:
            rest = self._read_on(rest)

    # Reading

    def _read_how_many(self, words: Words) -> Words:
        while len(words) > 1 and words[0].text in ("to", "on", "from"):
            words = words[1:]
        first = words[0] if words else None
        if first and first.text == "up to" and words[1:] and words[1].number is not None:
            self.most = words[1].number
            return words[2:]
        if first and (first.number is not None or first.text in (*ARTICLES, "another", "any")):
            self.fewest = self.most = 1 if first.number is None else first.number
            self.is_other = first.text == "another"
            return words if first.text == "any" else words[1:]
        return words[1:] if first and first.text in ("each", "every", "all") else words

    def _read_on(self, words: Words) -> Words:
        first, rest = words[0].text, words[1:]
        if first in _WHOSE:
            self.whose = _WHOSE[first] if self.whose is Whose.OWN else self.whose
        elif first in _ANCHORS:
            self.anchor, self.names_cards = _ANCHORS[first], True
        elif first in ("other", "another"):
            self.is_other = True
        elif first == "random":
            self.is_random = True
        elif first == "affordable":
            self.is_affordable = self.names_cards = True
        elif first not in (*_FILLERS, *ARTICLES):
            self.names_cards = True
            if first in ("in", "from"):
                return self._read_place(rest)
            if first in ("with", "without"):
                return self._read_measure(rest, is_wanted=first == "with")
            if first not in ("card", "cards"):
                return self._read_kind(words)
        return rest

    def _read_place(self, words: Words) -> Words:
        while len(words) > 1 and words[0].text in (*_WHOSE, *ARTICLES, "the"):
            words = self._read_on(words)
        for size in range(len(words), 0, -1):
            name = " ".join(word.text for word in words[:size])
            if name == "play":
                self.place = None
                return words[size:]
            if size == 1 or spelt_as(name, self._vocabulary.places):
                self.place = self._vocabulary.place(name)
                return words[size:]
        raise Miswritten(f"{self.typed!r} stops short. Name a zone, as in: a card in your hand.")

    def _read_measure(self, words: Words, is_wanted: bool) -> Words:
        name, number, compare = "", None, None
        while words:
            word = words[0]
            if word.text == "no" and not name:
                is_wanted = not is_wanted
            elif word.text in _COMPARISONS and number is not None:
                compare = _COMPARISONS[word.text]
            elif word.number is not None and number is None:
                number = word.number
            elif name:
                break
            elif word.text not in ARTICLES:
                name = self._vocabulary.number(word.text)
            words = words[1:]
        if not name or (number is not None and not is_wanted):
            raise Miswritten(f"{self.typed!r} is unclear. Write as in: a card with cost 3 or less.")
        self._measures.append(
            Measure(name, compare or (operator.eq if is_wanted else operator.ne), number)
        )
        return words

    def _read_kind(self, words: Words) -> Words:
        is_wanted = words[0].text != "not" and not words[0].text.startswith("non-")
        if words[0].text == "not" and len(words) > 1:
            words = words[2:] if words[1].text in ARTICLES and words[2:] else words[1:]
        texts = [words[0].text.removeprefix("non-"), *(word.text for word in words[1:])]
        sizes = range(len(texts), 1, -1)  # A name may have several words.
        size = next((n for n in sizes if self._vocabulary.is_a_kind(" ".join(texts[:n]))), 1)
        self._kinds.append((self._vocabulary.kind(" ".join(texts[:size])), is_wanted))
        return words[size:]

    # Finding

    def fits(self, card: Card, use: Use) -> bool:
        """Wherever it lies, and whoever has it."""
        try:
            measures = self._fitting[card]
        except KeyError:
            measures = self._fitting[card] = self._measures_for(card)
        if pulse.onlooker and not use.match.knowledge[card] & pulse.onlooker:
            return not self._reads_faces
        if measures is None or (self.is_other and card is use.source):
            return False
        for measure in measures:
            if not measure.holds(card):
                return False
        return not self.is_affordable or self._can_afford(card, use)

    @property
    def _reads_faces(self) -> bool:
        return bool(self._kinds or self._measures or self.is_affordable)

    def _can_afford(self, card: Card, use: Use) -> bool:
        """By its first column of prices."""
        if (owed := self._prices.get(card)) is None:
            price = next((cell for cell in vars(card).values() if isinstance(cell, Price)), Price())
            owed = self._prices[card] = self._vocabulary.owed(price)
        return can_pay(use.match, use.player, owed)

    def _measures_for(self, card: Card) -> tuple[Measure, ...] | None:
        """What is left to test once its columns have been. None if those rule it out."""
        changing = []
        for word, is_wanted in self._kinds:
            if state := spelt_as(word, card._states):
                changing.append(Measure(state, operator.eq if is_wanted else operator.ne, None))
            elif is_of_kind(card, word) != is_wanted:
                return None
        for measure in self._measures:
            measure = measure._replace(name=spelt_as(measure.name, dir(card)) or measure.name)
            if measure.name not in vars(card):
                changing.append(measure)
            elif not measure.holds(card):
                return None
        return tuple(changing)

    def admits(self, player: Any, use: Use) -> bool:
        if self.whose is Whose.OWN:
            return player is use.player
        return self.whose is Whose.ANYONES or player is not use.player

    def players(self, use: Use) -> list[Any]:
        """In turn order, from the player."""
        everyone, seat = use.match.players, use.player.seat
        found = [each for each in everyone[seat:] + everyone[:seat] if self.admits(each, use)]
        return [each for each in found if each is not use.player] if self.is_other else found

    def anchored(self, use: Use) -> Card | None:
        if self.anchor == "host":
            return use.match.card_states.get(use.source, {}).get(HOST)  # type: ignore[no-any-return]
        return use.source if self.anchor == "this" else use.it

    def zones(self, use: Use) -> list[Zone[Any]]:
        """Cards in play that nobody owns are anyone's."""
        if self.place is None:
            return [
                zone
                for zone in use.match.in_play(use.player.seat)
                if (self.admits(zone.owner, use) if zone.owner else self.whose is Whose.ANYONES)
            ]
        attribute, is_players = self.place
        if not is_players or self.whose is Whose.OWN:
            return [getattr(use.player if is_players else use.match.game, attribute)]
        return [getattr(player, attribute) for player in self.players(use)]

    def cards(self, use: Use) -> list[Card]:
        if self.anchor:
            card = self.anchored(use)
            return [card] if card and self.fits(card, use) else []
        fits = self._quickest_test()
        return [card for zone in self.zones(use) for card in zone if fits(card, use)]

    def _quickest_test(self) -> Callable[[Card, Use], bool]:
        has_more = self._kinds or self._measures or self.is_other or pulse.onlooker
        return self._can_afford if self.is_affordable and not has_more else self.fits

    # Choosing

    def has_enough(self, use: Use, are_players: bool = False) -> bool:
        if are_players or self.anchor:
            found = self.players(use) if are_players else self.cards(use)
            return len(found) >= max(self.fewest, bool(self.anchor))
        wanted, fits = self.fewest, self._quickest_test()
        for zone in self.zones(use):
            for card in zone:
                if fits(card, use) and (wanted := wanted - 1) < 1:
                    return True
        return wanted < 1

    def choose_cards(self, use: Use, prompt: str) -> Sequence[Card]:
        cards = self.cards(use)
        if self.most is not None and not self.anchor:
            if self.is_random:
                count = min(self.most, len(cards))
                cards = [cards.pop(use.match.blind_pick(cards)) for _ in range(count)]
            else:
                # Where only the player knows how many fit, to skip the question would be a tell.
                is_secret = self._reads_faces and any(
                    zone._viewers != EVERYONE for zone in self.zones(use)
                )
                cards = self._chosen(use, prompt, cards, is_secret)
        use.it = cards[-1] if cards else None
        return cards

    def choose_players(self, use: Use, prompt: str) -> list[Any]:
        players = self.players(use)
        return players if self.most is None else self._chosen(use, prompt, players, False)

    def _chosen(self, use: Use, prompt: str, options: list[Any], must_ask: bool) -> list[Any]:
        if len(options) <= self.fewest and not must_ask:
            return options
        if self.fewest == self.most == 1 and options:
            return [use.ask(prompt, options)]
        return use.ask(prompt, Some(options, min(self.fewest, len(options)), self.most))  # type: ignore[no-any-return]
