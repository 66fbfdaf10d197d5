"""All that a seat can see, as a bag of numbered facts. It is read at every decision."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain, compress, islice
from operator import attrgetter, getitem
from typing import Any, NamedTuple

from kibitz.engine.boards.boards import Board
from kibitz.engine.components.cards import Card, back_of
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.history import EVENTS_KEPT, PublicHistory
from kibitz.engine.components.knowledge import NOTHING_HIDDEN
from kibitz.engine.components.players import Player
from kibitz.engine.components.protocol import Component, Fixture
from kibitz.engine.components.resources import Resources
from kibitz.engine.components.values import key
from kibitz.engine.components.walker import SCALARS, UNCHANGING, field_names, fields_of
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.questions import Question
from kibitz.engine.observation.distances import Distances
from kibitz.engine.observation.maps import Label, Terrain, region_facts
from kibitz.engine.observation.observation import Observation
from kibitz.engine.observation.slots import MOST_VALUES, Address, Numbering, Outlook, Slot, Source
from kibitz.engine.observation.zone_facts import ZoneReader
from kibitz.engine.rules.setups import Setup

DEEPEST = 3
MOST_ITEMS, LONGEST_LIST, SHORT_LIST = 400, 24, 12
ANSWERS_RECALLED = 3
PROMPT = "(prompt)"

_SCORE = attrgetter("score")


class Index:
    """The kind of a number that may be a place in a list, such as a row or a pit."""


class _Attributes(NamedTuple):
    """How to read the attributes of the game and the players, laid in a row."""

    is_simple: list[bool]
    simple: list[Slot]
    others: list[tuple[int, Slot, Label]]


class FactReader:
    """One seat's reader, which serves for every match of a setup.

    After a `read`, `lookups` has the boards, lists and dicts that options may be found in, by the
    type of their keys. Under `list` are the short lists of numbers or of zones, and under `Index`
    all the lists that a number may be a place in.
    """

    seen: Observation
    history: PublicHistory

    def __init__(self, setup: Setup, seat: int, number: Numbering) -> None:
        self.seat, self.seat_mask = seat, 1 << seat
        self.outlook = outlook = Outlook(seat, setup.players, number)
        self.shared = shared = Slot(outlook, Address(Source.VALUE, None, ""))
        sides = map(outlook.side, range(setup.players))
        self._roots = [
            *(Slot(outlook, Address(Source.VALUE, s.places, "")) for s in sides),
            shared,
        ]
        self._has_teams = setup.has_teams  # Then who sees a zone may differ from game to game.
        self._unread = {*setup.stats, *setup.options}
        self._turn, self._lead, self._seconds, self._prompt, self._asked, self._limits = map(
            shared.within, ("(turn)", "(lead)", "(seconds left)", PROMPT, "(asked)", "(limits)")
        )
        self._events = [shared.within(("event", at + 1), Source.EVENT) for at in range(EVENTS_KEPT)]
        self._own = [shared.within(("just now", at + 1)) for at in range(ANSWERS_RECALLED)]
        self._attributes: dict[Hashable, _Attributes] = {}
        self._kinds: dict[int, tuple[Slot, list[Slot]]] = {}
        self._layouts: dict[Hashable, ZoneReader] = {}
        self._zones: list[Zone[Any]] = []
        self.layout = ZoneReader([], seat, self._roots)
        self._known = NOTHING_HIDDEN
        self.lookups: dict[type, list[tuple[Label, Any]]] = {}
        self._terrains: dict[int, Terrain] = {}
        self.distances = Distances()

    def card(self, card: Card) -> Hashable:
        return card if self._known[card] & self.seat_mask else (back_of(card),)

    def key(self, value: Any) -> Hashable:
        return key(value, self.card)

    def names(self, options: Sequence[Any]) -> Sequence[Hashable]:
        """Keys for options. Most are words, spaces or cards in sight, which are their own."""
        known, mask = self._known, self.seat_mask
        for option in options:
            if type(option) not in _PLAIN and not (
                isinstance(option, Card) and known[option] & mask
            ):
                # Python takes True for 1, but they are different options.
                return [(type(each).__name__, self.key(each)) for each in options]
        return options

    def read(self, seen: Observation, question: Question | None) -> list[int]:
        """The position, without the time or what led to it."""
        state, self.seen, self.lookups = seen._state, seen, {}
        self._known = known = state.known if state.known is not None else NOTHING_HIDDEN
        self.history = known.history
        if state.zones != self._zones or (self._has_teams and state.is_tended):
            self._lay_out(state.zones)
        facts = self.layout.read(state.zones, known)
        holders = [*map(vars, state.players), state.game.__dict__]
        values = [*chain(*map(dict.values, holders))]
        kinds = (*chain(*holders), *map(type, values))
        is_simple, simple, others = self._attributes.get(kinds) or self._plan(kinds, holders)
        facts += map(getitem, simple, compress(values, is_simple))
        for at, slot, name in others:
            value = values[at]
            if type(value) is Resources:
                value = self.add_resources(facts, slot, value)
            elif not (type(value) is dict and _holds_zones(value.values())):
                self._add(facts, slot, value, 0)
            self._offer(name, value)
        if state.is_tended:
            self._read_card_states(facts)
        if question and question.values:
            self._add(facts, self._asked, question.values, 1)
        self._read_counts(facts, question)
        return facts

    def terrain(self, board: Board[Any, Any]) -> Terrain:
        """Of a board in the `lookups`."""
        if (terrain := self._terrains.get(id(board))) is None:
            terrain = self._terrains[id(board)] = Terrain(board, self.lookups, self.key)
        return terrain

    def add_resources(self, facts: list[int], slot: Slot, held: Resources) -> Mapping[str, int]:
        """Returns them as this seat knows them."""
        known = held._known_to(self.seat_mask)
        if (slots := self._kinds.get(id(slot))) is None:
            slots = self._kinds[id(slot)] = slot, [slot.within(kind) for kind in known]
        facts += map(getitem, slots[1], known.values())
        return known

    def _read_card_states(self, facts: list[int]) -> None:
        state = self.seen._state
        if state.card_states or state.in_play():
            self.lookups.setdefault(Card, [])
        for card, own in state.card_states.items():
            if self._known[card] & self.seat_mask and (zone := state.zone_of(card)) is not None:
                root = self._roots[-1 if zone.owner is None else zone.owner.seat]
                for name, value in own.items():
                    slot = root.within(("cards that are", name))
                    facts.append(slot[card])
                    if type(value) is int:
                        facts.append(slot.within("(amount)")[value])

    def _read_counts(self, facts: list[int], question: Question | None) -> None:
        state = self.seen._state
        facts += map(getitem, self.layout.sizes, map(len, state.zones))
        scores = [*map(_SCORE, state.players)]
        facts.append(self._lead[scores.pop(self.seat) - max(scores or (0,))])
        facts.append(self._prompt[question and question.prompt, self.seat])
        for supply in state.supplies:
            facts.append(self.shared.within(supply.name)[supply.left])
        if Board in self.lookups:
            self._terrains = {}
            region_facts(facts, self.shared, self.lookups, self.key, self.terrain)
        if question and question.shape.kind != "one":
            facts.append(self._limits[question.shape.limits()])

    def read_past(self, facts: list[int]) -> None:
        """The time, and what has lately been done."""
        state, history = self.seen._state, self.history
        facts.append(self._turn[state.turns])
        facts += map(getitem, self._events, history.events)
        if history.this_step:
            own = (done for seat, done in reversed(history.this_step) if seat in (self.seat, None))
            facts += map(getitem, self._own, own)
        if (deadline := state.clock.deadline) is not None:
            facts.append(self._seconds[(deadline - state.clock.now) // 1000])

    def _lay_out(self, zones: list[Zone[Any]]) -> None:
        self._zones = zones[:]
        kinds = tuple([(z.name, z.seen_by, z._viewers, z.owner and z.owner.seat) for z in zones])
        if kinds not in self._layouts:
            self._layouts[kinds] = ZoneReader(zones, self.seat, self._roots)
        self.layout = self._layouts[kinds]

    def _plan(self, kinds: Hashable, holders: list[dict[str, Any]]) -> _Attributes:
        plan = _Attributes([], [], [])
        for root, holder in zip(self._roots, holders, strict=True):
            owner = root.place.owner
            for name, value in holder.items():
                is_read = type(value) is not Zone and (
                    owner is not None or name not in self._unread
                )
                if is_simple := is_read and type(value) in SCALARS:
                    plan.simple.append(root.within(name))
                elif is_read:
                    whose = "" if owner is None else "a rival's " if owner else "my "
                    label = Label(whose + name, name, owner)
                    plan.others.append((len(plan.is_simple), root.within(name), label))
                plan.is_simple.append(is_simple)
        if len(self._attributes) < MOST_VALUES:
            self._attributes[kinds] = plan
        return plan

    def _add(self, facts: list[int], slot: Slot, value: Any, depth: int) -> None:
        if type(value) is dict and UNCHANGING.issuperset(map(type, (*value, *value.values()))):
            facts += map(
                slot.within((), Source.ITEM).__getitem__, islice(value.items(), MOST_ITEMS)
            )
            return
        if (items := self._open(value)) is None:
            facts.append(slot[self.key(value)])
            return
        if type(value) is list:
            facts.append(slot.within("size")[len(value)])
        pairs = slot.within((), Source.ITEM)
        for item in items:
            name, part = item
            if type(name) not in UNCHANGING:
                name = self.key(name)
            elif type(part) in UNCHANGING:
                facts.append(pairs[item])
                continue
            if type(part) in UNCHANGING or isinstance(part, Fixture):
                facts.append(pairs[name, self.key(part)])
            elif depth < DEEPEST:
                self._add(facts, slot.within(name), part, depth + 1)

    def _open(self, value: Any) -> Iterable[tuple[Any, Any]] | None:
        """The named parts of anything that has some. Zones are read where they lie."""
        if type(value) is Resources:
            return value._known_to(self.seat_mask).items()
        if isinstance(value, dict):
            return () if _holds_zones(value.values()) else islice(value.items(), MOST_ITEMS)
        if isinstance(value, (Fixture, Cell)):
            return None
        if field_names(type(value)) is not None:
            return fields_of(value).items()
        if isinstance(value, (list, tuple)):
            return () if _holds_zones(value) else enumerate(value[-LONGEST_LIST:])
        if isinstance(value, Board):
            return [*value.pieces(), *value._each_standing(), *value._attributes().items()]
        if isinstance(value, Component):
            return self.seen.redact(value)._attributes().items()  # type: ignore[no-any-return]
        return None

    def _offer(self, name: Label, value: Any) -> None:
        if isinstance(value, _SINGLE):
            value = [value]
        if isinstance(value, Board):
            self.lookups.setdefault(Board, []).append((name, value))
        elif isinstance(value, _MANY) and value:
            first = next(iter(value))
            kind = Card if isinstance(first, Card) else type(first)
            kind = Player if isinstance(first, Player) else kind
            self.lookups.setdefault(kind, []).append((name, value))
            if kind in (int, Zone, list, dict) and type(value) is list:
                self.lookups.setdefault(Index, []).append((name, value))
                if kind in (int, Zone) and len(value) <= SHORT_LIST:
                    self.lookups.setdefault(list, []).append((name, value))


_PLAIN, _SINGLE, _MANY = (str, Cell), (Card, Cell, Player), (dict, list)


def _holds_zones(values: Iterable[Any]) -> bool:
    for value in values:
        return type(value) is Zone
    return False
