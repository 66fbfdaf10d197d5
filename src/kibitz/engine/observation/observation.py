"""A match as one seat knows it. Bots, looks, screens, widgets and environments get only this."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

from kibitz.engine.base.watchdog import watching
from kibitz.engine.components.card_states import HOST, own_values
from kibitz.engine.components.cards import (
    EVERYONE,
    Card,
    Hidden,
    back_of,
    face_of,
    identity,
    printing_of,
)
from kibitz.engine.components.knowledge import mask_of
from kibitz.engine.components.values import key, redact
from kibitz.engine.components.zone_rules import HANDS
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Free, Shape
from kibitz.engine.observation.proxies import SeenZone, proxy_for
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.scripting import Scripting
from kibitz.engine.state import log


class Position(NamedTuple):
    zone: SeenZone
    is_top: bool


class SeenQuestion(NamedTuple):
    """`data` is for a free answer's widget. `positions` says where each card in an option lies."""

    seat: int
    template: str
    prompt: str
    values: Mapping[str, Any]
    shape: Shape[Any]
    labels: list[str]
    data: Mapping[str, Any]
    timing: str
    positions: Mapping[Card | Hidden, Position]


class Observation:
    """A live window, which copies nothing until it is read. With no `seat`, it is a spectator's.

    It has the game's own attributes and methods under `game` and `players`.
    """

    def __init__(self, state: Match, seat: int | None, seat_mask: int) -> None:
        self._state, self._game, self._windows = state, state.game, dict[Zone[Any], SeenZone]()
        self._stand_ins: dict[Card, Hidden] | None = None
        self.seat, self.seat_mask, self.setup = seat, seat_mask, state.setup
        self.notes: Any = None  # For the seat's bot, about this match.

    @cached_property
    def game(self) -> Any:
        return proxy_for(self._game, self.redact, self.setup.stats)

    @cached_property
    def players(self) -> list[Any]:
        return [proxy_for(player, self.redact) for player in self._state.players]

    @property
    def zones(self) -> list[SeenZone]:
        return [self.window_on(zone) for zone in self._state.zones]

    @property
    def supplies(self) -> list[Any]:
        return [self.redact(supply) for supply in self._state.supplies]

    @property
    def turns(self) -> int:
        return self._state.turns

    @property
    def now(self) -> int:
        return self._state.clock.now

    def watched(self) -> AbstractContextManager[None]:
        """For a designer's code that reads this, and might loop."""
        return watching(self._state, self.seat_mask)

    def in_public(self) -> "Observation":
        return observation_of(self._state, None)

    def attributes(self) -> list[dict[str, Any]]:
        """The game's, and then each player's."""
        return [self.redact(holder) for holder in self._state.attributes()]

    # Cards

    def card(self, card: Card) -> Card | Hidden:
        if self._state.knowledge.knows(card, self.seat_mask):
            return card
        hidden = Hidden(back_of(card))
        return hidden if self._stand_ins is None else self._stand_ins.setdefault(card, hidden)

    def is_public(self, card: Card | Hidden) -> bool:
        return isinstance(card, Card) and self._state.knowledge[card] == EVERYONE

    def cards_with_states(self) -> list[Card]:
        known, mask = self._state.knowledge, self.seat_mask
        return sorted((c for c in self._state.card_states if known[c] & mask), key=identity)

    def state_of(self, card: Card | Hidden) -> dict[str, Any]:
        """Its values that are not as they began. They are as secret as the card."""
        own = self._state.card_states.get(card)
        return self.redact(own_values(own)) if own and self.card(card) is card else {}  # type: ignore[arg-type]

    def host_of(self, card: Card | Hidden) -> Card | Hidden | None:
        """The card that it is attached to."""
        return self.redact(self._state.card_states.get(card, {}).get(HOST))  # type: ignore[no-any-return]

    def modified(self) -> dict[Card, dict[str, int]]:
        """The numbers of cards in play that lasting effects have changed, as they now are."""
        state, found = self._state, dict[Card, dict[str, int]]()
        cards = [c for zone in state.in_play() for c in zone if state.knowledge[c] & self.seat_mask]
        abilities = self.setup.rules._interpreter.abilities
        names = dict.fromkeys(each.name for card in cards for each in abilities[card].modifiers)
        with self.watched():
            for card in cards:
                for name in (name for name in names if isinstance(getattr(card, name, None), int)):
                    if (value := Scripting.value_of(state.game, card, name)) != getattr(card, name):
                        found.setdefault(card, {})[name] = value
        return found

    def window_on(self, zone: Zone[Any]) -> SeenZone:
        if zone not in self._windows:
            self._windows[zone] = SeenZone(zone, self)
        return self._windows[zone]

    def cards_in(self, zone: Zone[Any]) -> list[Any]:
        """Bottom card first."""
        if zone._viewers & self.seat_mask:
            return zone.copy()
        covered = len(zone) - 1 if zone.seen_by == "top" else 0
        cards = [Hidden(back_of(card)) for card in zone[:covered]], map(self.card, zone[covered:])
        seen = [*cards[0], *cards[1]]
        if zone.seen_by in HANDS:
            # Where a known card sits in another's hand would tell which of the rest have left it.
            seen.sort(key=lambda c: (1, c.back) if type(c) is Hidden else (0, printing_of(c)))
        return seen

    def known_cards(self, zones: Sequence[Zone[Any]]) -> list[Card]:
        """Those that are sure to be in one or other of these zones, seen or not."""
        known, mask = self._state.knowledge, self.seat_mask
        cards = [card for zone in dict.fromkeys(zones) for card in zone]
        sure = [card for card in cards if known.knows(card, mask)]
        if unseen := [card for card in cards if not known.knows(card, mask)]:
            belief = known.recall(mask).belief
            like = {face_of(c): c for c in sorted(belief.places, key=identity, reverse=True)}
            sure += map(like.__getitem__, Counter.elements(belief.surely_among(unseen)))
        return sorted(sure, key=face_of)

    # Values

    def redact(self, value: Any) -> Any:
        return redact(value, self)

    def key(self, value: Any) -> Hashable:
        """Equal for values that look alike from here."""
        return key(value, self._card_key)

    def _card_key(self, card: Card) -> Hashable:
        is_known = self._state.knowledge.knows(card, self.seat_mask)
        return face_of(card) if is_known else (back_of(card),)

    def words(self, value: Any) -> str:
        return log.words(log.uncover(log.cover(value, self._state.knowledge), self.seat_mask))

    def lines(self, start: int = 0) -> list[log.Line]:
        """The log from there on, with only what this seat may read."""
        return [
            line._replace(values=log.uncover(line.values, self.seat_mask))
            for line in (self._state.log or [])[start:]
        ]

    @property
    def log_length(self) -> int:
        return len(self._state.log or ())

    def prompt(self, question: Question) -> str:
        line = log.write("say", 0, question.prompt, question.values, self._state.knowledge)
        return line.text(self.seat_mask)

    def question(self, question: Question) -> SeenQuestion:
        """A face-down card has one stand-in, in however many of the options it is."""
        shape, cards = copy(question.shape), list[Card]()
        data = shape.for_widget() if isinstance(shape, Free) else {}
        key(shape.options, cards.append)
        self._stand_ins = {}
        try:
            shape.options = [self.redact(option) for option in shape.options]
            wanted = set(cards)
            positions = {
                self.card(card): Position(self.window_on(zone), card is zone[-1])
                for zone in (self._state.zones if wanted else ())
                for card in wanted.intersection(zone)
            }
        finally:
            self._stand_ins = None
        return SeenQuestion(
            question.player.seat,
            question.prompt,
            self.prompt(question),
            self.redact(dict(question.values)),
            shape,
            [self.words(option) for option in question.shape.options],
            self.redact(data),
            question.timing,
            positions,
        )


def observation_of(match: Match, seat: int | None, everything: bool = False) -> Observation:
    """Each is made once. With `everything`, all that any seat knows shows."""
    seat_mask = EVERYONE if everything else mask_of(seat)
    found: Observation | None = match.observations.get(seat_mask)
    if found is None or found._game is not match.game:
        found = match.observations[seat_mask] = Observation(match, seat, seat_mask)
    return found
