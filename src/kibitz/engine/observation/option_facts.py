"""What a position says about the things that an option names: a player, a zone, a space, a card."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

from kibitz.engine.boards.boards import Board
from kibitz.engine.components.cards import Card
from kibitz.engine.components.players import Player
from kibitz.engine.components.resources import Resources
from kibitz.engine.components.walker import SCALARS
from kibitz.engine.components.zone_rules import HANDS
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.questions import Question
from kibitz.engine.observation.distances import Landmark, landmarks
from kibitz.engine.observation.facts import FactReader, Index
from kibitz.engine.observation.maps import Label, worth_of
from kibitz.engine.observation.slots import Slot

FEW_CARDS = 4
FEW_MOVES = 12  # A choice among more spaces is of where to put something, not of which way to go.

Spaces = list[tuple[Board[Any, Any], Slot]]  # Each board that a thing is a space of.


class Places(NamedTuple):
    """What an option names, each with its slot. On a map, `card` is what it would put there."""

    things: list[tuple[type, Hashable, Slot]]
    indices: list[tuple[int, Slot]]
    seats: list[tuple[int, Slot]]
    zones: list[tuple[int, Slot]]
    card: Card | None


class _Found(NamedTuple):
    """What has been looked up of one thing."""

    facts: list[int]
    margin: int | None
    spaces: Spaces
    by_card: dict[Card | None, list[int]]


class Surroundings:
    """For one question, once the `reader` has read its position. Facts are added to `facts`."""

    def __init__(self, reader: FactReader, facts: list[int], question: Question) -> None:
        self._reader, self._facts, self._question = reader, facts, question
        self._state = reader.seen._state
        self._found: dict[Hashable, _Found] = {}
        self._landmarks: dict[int, list[Landmark]] = {}

    @cached_property
    def _in_hand(self) -> Card | None:
        """The card that the prompt names, or else the one that this seat has just chosen."""
        reader, answers = self._reader, self._state.knowledge.history.this_step
        chosen = [answer for seat, answer in answers if seat == reader.seat]
        named = [reader.card(v) for v in self._question.values.values() if isinstance(v, Card)]
        return next((each for each in [*named, *chosen[-1:]] if isinstance(each, Card)), None)

    @cached_property
    def _in_order(self) -> list[tuple[Label, dict[Hashable, Any]]]:
        """A list with an entry for each word or number on offer is taken to be about those."""
        options = self._question.shape.options
        lists = [each for each in self._reader.lookups[list] if len(each[1]) == len(options)]
        return [
            (name._replace(words=f"{name.words}, in order"), dict(zip(options, own, strict=True)))
            for name, own in lists
            if {str, int}.issuperset(map(type, options))
        ]

    def add(self, places: Places) -> None:
        things, indices, seats, zones, card = places
        lookups, add_thing = self._reader.lookups, self.thing if things[1:] else self._lone_thing
        for kind, thing, slot in things:
            if kind in lookups or Board in lookups or list in lookups:
                add_thing(kind, thing, slot, card)
        for index, slot in indices:
            self._entry(index, slot, seats[0][0] if seats else self._reader.seat)
        for seat, slot in seats:
            if seat < len(self._state.players):  # A field called `seat` may be one in a theatre.
                self.player(seat, slot)
        for index, slot in zones:
            self.zone(index, slot)

    def _entry(self, index: Any, slot: Slot, seat: int) -> None:
        """What is at this place in the game's lists, and in those of the seat."""
        owners, append = (None, self._reader.outlook.side(seat).places), self._facts.append
        for (_, name, owner), entries in self._reader.lookups.get(Index, ()):
            if owner in owners and index < len(entries):
                entry = entries[index]
                within = slot.within(("at", "the" if owner is None else "a player's", name))
                append(within.within("(from the end)")[len(entries) - index])
                if type(entry) is Zone:
                    self.zone(entry._index, within)
                else:
                    append(within[amount := self._briefly(entry)])
                    append(within.within(index)[amount])

    def player(self, seat: int, slot: Slot) -> None:
        player, players, append = self._state.players[seat], self._state.players, self._facts.append
        append(slot[self._reader.outlook.side(seat)])
        append(slot.within("(rank)")[sum(other.score > player.score for other in players)])
        append(slot.within("(lead)")[player.score - players[self._reader.seat].score])
        for name, value in vars(player).items():
            if type(value) in SCALARS:
                append(slot.within(name)[value])
            elif type(value) is Zone:
                self.zone(value._index, slot.within(name))
            elif type(value) is Resources:
                self._reader.add_resources(self._facts, slot.within(name), value)
            elif isinstance(value, list):
                append(slot.within(name)[len(value)])
        self.thing(Player, player, slot, None)

    def zone(self, index: int, slot: Slot) -> int:
        """Returns what its cards are worth, if they are in sight."""
        zone, reader = self._state.zones[index], self._reader
        self._facts.append(slot.within("(size)")[len(zone)])
        if zone.owner is not None:
            self._facts.append(slot.within("(owner)")[reader.outlook.side(zone.owner.seat)])
        # Where a known card sits in a hand is a secret, so a hand has no top.
        if zone and (zone.seen_by not in HANDS or len(zone) == 1):
            self._facts.append(slot.within("(top)")[reader.card(zone[-1])])
        worth = sum(map(worth_of, zone)) if zone._viewers & reader.seat_mask else 0
        self._facts.append(slot.within("(worth)")[worth])
        return worth

    def thing(self, kind: type, thing: Hashable, slot: Slot, card: Card | None) -> None:
        """Where a value is to be found."""
        # Many options share a part, such as the place that each of several cards may go to.
        if (found := self._found.get(name := (id(slot), kind, thing))) is None:
            start, margin = len(self._facts), self._look_up(kind, thing, slot)
            spaces = self._spaces(thing, slot)
            found = self._found[name] = _Found(self._facts[start:], margin, spaces, {})
        else:
            self._facts += found.facts
        if found.margin is None and not found.spaces:
            return
        if (facts := found.by_card.get(card)) is None:
            facts = self._with_card(found.margin, found.spaces, thing, slot, card or self._in_hand)
            found.by_card[card] = facts
        self._facts += facts

    def _lone_thing(self, kind: type, thing: Hashable, slot: Slot, card: Card | None) -> None:
        """The same, with nothing kept. Keeping each space of a large board costs more to sweep."""
        margin, spaces = self._look_up(kind, thing, slot), self._spaces(thing, slot)
        if spaces or margin is not None:
            self._facts += self._with_card(margin, spaces, thing, slot, card or self._in_hand)

    def _spaces(self, thing: Hashable, slot: Slot) -> Spaces:
        spaces = []
        for label, board in self._reader.lookups.get(Board, ()):
            if thing in board._places:
                spaces.append((board, within := slot.within(("on", label.words))))
                self._space(board, thing, within)
        return spaces

    def _with_card(
        self, margin: int | None, spaces: Spaces, thing: Any, slot: Slot, card: Card | None
    ) -> list[int]:
        """What would come of putting a card there or, with none, of going there."""
        facts, me = [], self._question.player
        if margin is not None and card:
            after = margin + worth_of(card)
            facts.append(slot.within("(margin with the card)")[after])
            facts.append(slot.within("(ahead before and after)")[f"{margin > 0} {after > 0}"])
        for board, within in spaces:
            if board._links[thing]:
                around = self._reader.terrain(board).around(thing, card or me, me)
                facts += within.each_within(around)
        return facts

    def _look_up(self, kind: type, thing: Hashable, slot: Slot) -> int | None:
        """If each player has cards or a number there, returns how far ahead this seat is."""
        reader, worths, counted = self._reader, dict[int, int](), None
        if isinstance(thing, Card) and self._state.is_tended:
            self._copy(thing, slot)
        holders = reader.lookups.get(kind, [])
        if kind in (str, int) and list in reader.lookups:
            holders = [*self._in_order, *holders]
        for (name, attribute, owner), holder in holders:
            if thing not in holder:
                continue
            found = holder[thing] if isinstance(holder, dict) else holder.count(thing)
            if type(found) is Zone:
                worth = self.zone(found._index, slot.within(("in", name, "zone")))
                if found.owner is not None:
                    side = reader.outlook.side(found.owner.seat).places
                    worths[side] = worths.get(side, 0) + worth
                continue
            self._facts.append(slot.within(("in", name))[self._briefly(found)])
            if owner is not None and type(found) is int and counted in (None, attribute):
                counted, worths[owner] = attribute, worths.get(owner, 0) + found
        if len(worths) < 2:
            return None
        mine = worths.pop(0, 0)
        margin = mine - max(worths.values())
        self._facts.append(slot.within("(margin)")[margin])
        if len(worths) > 1:
            self._facts.append(slot.within("(rank)")[sum(each > mine for each in worths.values())])
        return margin

    def _copy(self, card: Card, slot: Slot) -> None:
        """What tells a card from its like: where it lies, and its own state."""
        state, reader, append = self._state, self._reader, self._facts.append
        if (zone := state.zone_of(card)) is not None:
            side = zone.owner and reader.outlook.side(zone.owner.seat)
            append(slot.within("(lying in)")[f"{side or 'shared'} {zone.name}"])
        for name, value in state.card_states.get(card, {}).items():
            append(slot.within(name)[reader.key(value)])

    def _space(self, board: Board[Any, Any], space: Hashable, slot: Slot) -> None:
        reader, append = self._reader, self._facts.append
        append(slot[self._briefly(content := board[space])])
        if type(content) is list:
            self._facts += [slot.within("(holds)")[reader.key(p)] for p in content[-FEW_CARDS:]]
        if board._standing:
            pieces = board._standing.get(space, ())[-FEW_CARDS:]
            self._facts += [slot.within("(holds)")[reader.key(piece)] for piece in pieces]
        if len(self._question.shape.options) <= FEW_MOVES and type(board._links) is dict:
            for name, goals in self._landmarks_on(board):
                steps = reader.distances.to_nearest(board._links, space, goals)
                append(slot.within(("(steps to)", name))[steps])

    def _landmarks_on(self, board: Board[Any, Any]) -> list[Landmark]:
        if (found := self._landmarks.get(id(board))) is None:
            reader, me = self._reader, self._question.player
            holders = [("my " if p is me else "a rival's ", p) for p in self._state.players]
            words = (
                (whose + name, value)
                for whose, holder in [*holders, ("", self._state.game)]
                for name, value in vars(holder).items()
                if type(value) is str
            )
            found = landmarks(reader.terrain(board), reader.lookups, words, reader.key)
            self._landmarks[id(board)] = found
        return found

    def _briefly(self, value: Any) -> Hashable:
        return len(value) if isinstance(value, list | dict) else self._reader.key(value)
