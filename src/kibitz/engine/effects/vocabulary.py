"""The words that one game gives its effects: resources, zones, events, verbs and kinds of card."""

import inspect
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from kibitz.engine.base.watchdog import pulse
from kibitz.engine.base.wording import no_such, spelt_as, stems
from kibitz.engine.components.cards import Card, columns_of
from kibitz.engine.components.notation import Miswritten
from kibitz.engine.components.prices import Price
from kibitz.engine.components.resources import Resources
from kibitz.engine.components.zone_rules import ZonePlan
from kibitz.engine.components.zones import Zone
from kibitz.engine.effects.uses import Use
from kibitz.engine.effects.verbs import verbs_of

END = "end"
POINTS = ("point", "vp", "score")
LONGEST_KIND = 40


class Holding(NamedTuple):
    """A resource: a kind in some `resources`, or with no `kind` an attribute that is a number."""

    attribute: str
    kind: str | None
    is_players: bool

    @property
    def name(self) -> str:
        return self.kind or self.attribute

    def amount(self, use: Use) -> int:
        held = getattr(use.player if self.is_players else use.match.game, self.attribute)
        if self.kind is None:
            return held  # type: ignore[no-any-return]
        return (held._known_to(pulse.onlooker) if pulse.onlooker else held)[self.kind]  # type: ignore[no-any-return]


Owed = list[tuple[str, str | None, bool, int]]  # Each holding's parts, and then how many.


def can_pay(match: Any, player: Any, owed: Owed) -> bool:
    """As `amount` would find, but it is asked of every card on offer at every decision."""
    for attribute, kind, is_players, count in owed:
        held = getattr(player if is_players else match.game, attribute)
        if kind:
            held = (held._known_to(pulse.onlooker) if pulse.onlooker else held)[kind]
        if held < count:
            return False
    return True


class Place(NamedTuple):
    """A zone that each player has, or that the game has."""

    attribute: str
    is_players: bool

    def of(self, match: Any, player: Any) -> Zone[Any]:
        return getattr(player if self.is_players else match.game, self.attribute)  # type: ignore[no-any-return]


class Vocabulary:
    """With no `cards`, any word is taken for a kind, a number or a state that some card has."""

    def __init__(self, rules: Any, cards: Iterable[Card] = ()) -> None:
        self.verbs, self.cards = verbs_of(rules), [*dict.fromkeys(cards)]
        self.holdings, self.places = dict[str, Holding](), dict[str, Place]()
        self._plans, self.players_numbers = dict[Place, ZonePlan](), list[str]()
        for declared, is_players in (
            (rules._player_class._declared, True),
            (rules._declared, False),
        ):
            for name, value in declared.items():
                self._declare(name, value, is_players)
        for word in POINTS:
            if not spelt_as(word, self.holdings):
                self.holdings[word] = Holding("score", None, True)
        self.events = [*dict.fromkeys([*_events_of(rules), END])]
        kinds = {type(card) for card in self.cards}
        self.states = {name: each for kind in kinds for name, each in kind._states.items()}
        self._columns = sorted({name for card in self.cards for name in columns_of(card)})
        self.kinds = sorted({kind for card in self.cards for kind in kinds_of(card)})

    def _declare(self, name: str, value: Any, is_players: bool) -> None:
        if name.startswith("_"):
            return
        if isinstance(value, Resources):
            for kind in value:
                self.holdings.setdefault(kind, Holding(name, kind, is_players))
        elif type(value) is int:
            self.holdings.setdefault(name, Holding(name, None, is_players))
            self.players_numbers += [name] * (is_players and name != "score")
        elif isinstance(value, ZonePlan):
            self._plans[place := Place(name, is_players)] = value
            self.places.setdefault(name.replace("_", " "), place)

    @property
    def has_cards_in_play(self) -> bool:
        return any(plan.in_play for plan in self._plans.values())

    def holding(self, word: str) -> Holding:
        return self.holdings[_one_of("resource", word.replace(" ", "_"), self.holdings)]

    def owed(self, price: Price) -> Owed:
        owed = Counter[Holding]()
        for word, count in price.amounts.items():
            owed[self.holding(word)] += count
        return [(*holding, count) for holding, count in owed.items()]

    def place(self, word: str) -> Place:
        return self.places[_one_of("zone", word, self.places)]

    def discards(self) -> Place:
        """The zone that the deck reshuffles, or else the one that is named for discards."""
        deck = self.places.get("deck")
        named = deck and self._plans[deck].reshuffle
        named = named or next((name for name in self.places if "discard" in name), "discard")
        return self.place(named.replace("_", " "))

    def is_a_kind(self, word: str) -> bool:
        return bool(spelt_as(word, self.kinds))

    def kind(self, word: str) -> str:
        """A word in one of a card's columns, or a state that it may be in."""
        return _one_of("kind of card", word, [*self.kinds, *self.states]) if self.cards else word

    def number(self, word: str) -> str:
        """A column or a state."""
        return _one_of("column", word, [*self._columns, *self.states]) if self.cards else word

    def players_number(self, word: str) -> str:
        return _one_of("number that a player has, called", word, self.players_numbers)

    def state(self, word: str) -> str:
        return _one_of("state of a card", word, self.states) if self.cards else word


def _one_of(kind: str, word: str, known: Iterable[str]) -> str:
    if not (found := spelt_as(word, known)):
        raise Miswritten(no_such(kind, word, known))
    return found


@lru_cache(maxsize=16384)
def kinds_of(card: Card) -> frozenset[str]:
    """Its class, its name, each word or list of words in a column, and the columns that say yes."""
    kinds = {type(card).__name__.lower()}
    for column, cell in columns_of(card).items():
        if cell is True:
            kinds.add(column.lower())
        elif type(cell) is str and 0 < len(cell) <= LONGEST_KIND:
            kinds |= {cell.lower(), *(part.strip().lower() for part in cell.split(","))}
    return frozenset(kinds)


def is_of_kind(card: Card, word: str) -> bool:
    return any(
        not stems(word).isdisjoint((kind,)) or word in stems(kind) for kind in kinds_of(card)
    )


def _events_of(rules: type) -> Iterator[str]:
    """The short texts in every function of the rules that calls `trigger`."""
    module = getattr(sys.modules.get(rules.__module__), "__dict__", {})
    classes = [*rules.__mro__, *filter(inspect.isclass, module.values())]
    members = [*module.values(), *(each for kind in classes for each in vars(kind).values())]
    codes = [each.__code__ for each in members if inspect.isfunction(each)]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        if "trigger" in code.co_names:
            parts = [p for c in code.co_consts for p in (c if isinstance(c, tuple) else [c])]
            texts = (part for part in parts if isinstance(part, str) and part.count(" ") < 3)
            yield from (
                text for text in texts if text.replace(" ", "").isalpha() and text.islower()
            )
