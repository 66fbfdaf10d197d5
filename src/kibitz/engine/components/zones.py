"""Zones: the hands, piles and rows where cards lie."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar, cast

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components import card_states, zone_rules
from kibitz.engine.components.card_states import ATTACHED, HOST, CardStates
from kibitz.engine.components.cards import EVERYONE, Card, Minted, mint, mint_deck
from kibitz.engine.components.knowledge import NOBODY, Knowledge, mask_of
from kibitz.engine.components.players import Player
from kibitz.engine.components.protocol import Fixture
from kibitz.engine.components.values import Copier, OfCard, Viewer
from kibitz.engine.components.widget_json import plain
from kibitz.engine.components.zone_rules import (
    HANDS,
    PLAIN,
    SeenBy,
    ZonePlan,
    checked,
    insist_on_a_size,
)

C = TypeVar("C", bound=Card)

_append, _pop, _remove, _insert = list.append, list.pop, list.remove, list.insert
_extend, _cut, _refill = list.extend, list.__delitem__, list.__init__


class ZoneKeeper(Protocol):
    """Until it `is_tended`, no zone has rules of its own and no card has a state."""

    card_states: CardStates
    decisions: int
    is_tended: bool
    known: Knowledge | None
    minted: Minted
    relabel: Mapping[Card, Card]
    zones: list[Zone[Any]]

    def note_deal(self, zone: Zone[Any], to: Zone[Any], is_short: bool) -> None: ...
    def blind_pick(self, cards: Sequence[Card]) -> int: ...
    def shuffled(self, cards: Sequence[Card]) -> list[Any]: ...
    def excess_of(self, zone: Zone[Any], count: int) -> list[Any]: ...


def zone(
    seen_by: SeenBy = "everyone",
    *,
    reshuffle: str | None = None,
    refill: str | None = None,
    size: int | str | None = None,
    overflow: str | None = None,
    in_play: bool = False,
) -> Zone[Any]:
    """A place for cards, seen by "everyone", its "owner" or "team", "nobody", or only at the "top".

    When it runs out, it takes the zone named in `reshuffle` and shuffles. It draws back up to its
    `size` from the zone named in `refill`. With no refill, the size is the most that it holds, and
    any more go to the zone named in `overflow`. Cards `in_play` have their triggers, lasting
    effects and end-game scoring switched on.
    """
    for other in (reshuffle, refill, overflow):
        if not isinstance(other, str | None):
            raise RulesError('Name the other zone in quotes, as in `reshuffle="discard"`.')
    insist_on_a_size(size, refill, overflow)
    return cast(Zone[Any], ZonePlan(checked(seen_by), reshuffle, refill, overflow, size, in_play))


def pass_round(zones: Iterable[Zone[Any]], places: int = 1) -> None:
    """Each zone's cards go so many zones further on, all at once, as hands do in a draft."""
    ring = list(zones)
    if not all(isinstance(each, Zone) for each in ring):
        raise RulesError("Pass zones round: `pass_round(player.hand for player in self.players)`.")
    held = [each._lifted() for each in ring]
    for at, cards in enumerate(held):
        cards._pour(ring[(at + places) % len(ring)])
    for each in ring:
        zone_rules.settle_after_a_trade(each)


class Zone(list[C], Fixture):
    """Cards in order, the top one last. Read it like a list; change it with its own methods."""

    __slots__ = ("_index", "_rules", "_state", "_viewers", "name", "owner", "seen_by")

    def __init__(self, state: ZoneKeeper, name: str, seen_by: SeenBy, owner: Player | None) -> None:
        self._viewers = EVERYONE if checked(seen_by) == "everyone" else NOBODY
        if seen_by in HANDS and owner is not None:
            self._viewers = 1 << owner.seat
        elif seen_by == "owner":
            raise RulesError(f"The zone {name!r} has no owner: declare it on a Player.")
        self._state, self._rules = state, PLAIN
        self._index = len(state.zones)
        self.name = name
        self.seen_by = seen_by
        self.owner = owner

    @property
    def top(self) -> C:
        try:
            return self[-1]
        except IndexError:
            self._reshuffle_or_fail()
            return self[-1]

    @property
    def is_full(self) -> bool:
        return self._rules.size is not None and len(self) >= self._rules.size

    @property
    def _is_backstage(self) -> bool:
        """A zone whose name starts with _ is bookkeeping, which is neither shown nor printed."""
        return self.name.startswith("_")

    def add(self, cards: C | Iterable[C], *, copies: int = 1, back: str | None = None) -> None:
        """Bring new cards into the game.

        Cards that start in one zone share a back. Give the same `back` to cards that start apart
        and must look alike face down.
        """
        state = self._state
        if back is None:
            back = self.name if self.owner is None else f"{self.name} {self.owner.seat + 1}"
        if type(cards) is tuple and type(copies) is int:
            minted, state.minted = mint_deck(cards, copies, back, state.minted)
        else:
            faces = [cards] if isinstance(cards, Card) else list(cards)
            minted, state.minted = mint(faces, copies, back, state.minted)
        if relabel := state.relabel:
            minted = [relabel.get(card, card) for card in minted]
        _extend(self, minted)
        if state.known is not None:
            seats = EVERYONE if self.seen_by == "top" else self._viewers
            state.known.enter(minted, seats)
            # Once anyone has been asked, what is added may depend on a private answer.
            if self.owner is not None and state.decisions:
                state.known.history.lost_track[self.owner.seat] |= ~seats
        if state.is_tended:
            zone_rules.keep_to_size(self)

    def shuffle(self) -> None:
        """Mix the cards. Everyone who cannot see them forgets them."""
        _refill(self, self._state.shuffled(self))
        if states := self._state.card_states:
            for card in self:
                card_states.reset(states, card)
        known = self._state.known
        if known is not None and self:
            known.shuffle(self, self._viewers)
            if self.seen_by == "top":
                known[self[-1]] = EVERYONE

    def draw(self, to: Zone[C]) -> C:
        """Move the top card, and return it."""
        try:
            card: C = _pop(self)
        except IndexError:
            self._reshuffle_or_fail()
            card = _pop(self)
        _append(to, card)
        state = self._state
        if state.known is not None:
            self._track(state.known, card, to, in_sight=self.seen_by not in HANDS)
        if state.is_tended:
            zone_rules.settle(self, (card,), to)
        return card

    def deal(self, count: int, to: Zone[C]) -> list[C]:
        """Draw `count` cards, or as many as there are. The lab notes a pile that falls short."""
        if self._state.is_tended:
            # A deck-builder's deck may be smaller than a hand, and nothing is amiss.
            may_fall_short = self.owner is not None and self._rules.reshuffle is not None
            return zone_rules.deal(self, count, to, may_fall_short)
        cards = self._take(count, to)
        if count > 0:
            self._state.note_deal(self, to, len(cards) < count)
        return cards

    def move(self, cards: C | Iterable[C], to: Zone[C], *, bottom: bool = False) -> None:
        """Move a card, or several, onto another zone or under it."""
        if isinstance(cards, Card):
            self._shift(cards, to, bottom)
            if self._state.is_tended:
                zone_rules.settle(self, (cards,), to)
            return
        for card in (moved := list(cards)):
            if isinstance(card, Card):
                self._shift(card, to, bottom)
            else:
                self.move(card, to, bottom=bottom)
        if self._state.is_tended:
            zone_rules.settle(self, [card for card in moved if isinstance(card, Card)], to)

    def move_all(self, to: Zone[C]) -> None:
        """Put every card on another zone, in the same order."""
        cards = self._pour(to)
        if self._state.is_tended:
            zone_rules.settle(self, cards, to)

    def swap(self, other: Zone[C]) -> None:
        """Trade all cards with another zone. Whoever knew a card still knows it."""
        held = self._lifted()
        other._pour(self)
        held._pour(other)
        zone_rules.settle_after_a_trade(self)
        zone_rules.settle_after_a_trade(other)

    def attach(self, card: C, to: Card) -> None:
        """Lay a card of this zone with another, wherever that lies. It then moves with it."""
        home = next((each for each in self._state.zones if to in each), None)
        states, self._state.is_tended = self._state.card_states, True
        if home is None or card is to or HOST in states.get(to, ()):
            raise RulesError(f"{card} cannot be attached to {to}. Choose another card in a zone.")
        if ATTACHED in states.get(card, ()):
            raise RulesError(f"{card} has cards attached to it, so it cannot be attached itself.")
        self.move(card, to=home)
        card_states.detach(states, card)
        if card in home and to in home:
            card_states.attach(states, card, to)

    def refill(self) -> None:
        """Draw up to its size. That happens by itself after setup, and whenever a card leaves."""
        rules = self._rules
        if rules.refill is not None and rules.size is not None and len(self) < rules.size:
            source = self._state.zones[rules.refill]
            zone_rules.deal(source, rules.size - len(self), self, may_fall_short=True)

    def random_card(self) -> C:
        """One card, picked blind. It stays here until it is moved."""
        if not self:
            raise self._empty()
        return self[self._state.blind_pick(self)]

    def reveal(self, cards: C | Iterable[C] | None = None, *, to: Player | None = None) -> None:
        """Show some cards (or all) to one player (or everyone), where they lie."""
        if cards is None:
            shown = self[:]
        else:
            shown = [cards] if isinstance(cards, Card) else list(cards)
            for card in shown:
                if card not in self:
                    raise RulesError(f"{card} is not in {self}, so it cannot be shown there.")
        if (known := self._state.known) is not None:
            seats = EVERYONE if to is None else mask_of(to.seat)
            known.history.remembering |= seats
            known.show(shown, seats, self if self.seen_by in HANDS else ())

    # Moving cards, with no regard to any zone's own rules

    def _take(self, count: int, to: Zone[C]) -> list[C]:
        known = self._state.known
        if known is None and to is not self and count > 0:
            cards = self[: -count - 1 : -1]
            _extend(to, cards)
            _cut(self, slice(-count, None))
            return cards
        cards, in_sight = [], self.seen_by not in HANDS
        for _ in range(min(count, len(self))):
            _append(to, card := _pop(self))
            cards.append(card)
            if known is not None:
                self._track(known, card, to, in_sight)
        return cards

    def _shift(self, card: C, to: Zone[C], bottom: bool) -> None:
        known = self._state.known
        if known is not None:
            in_sight = self.seen_by == "top" and self[-1:] == [card]
        try:
            _remove(self, card)
        except ValueError:
            raise RulesError(f"{card} is not in {self}, so it cannot move from there.") from None
        if bottom:
            _insert(to, 0, card)
        else:
            _append(to, card)
        if known is not None:
            self._track(known, card, to, in_sight)

    def _pour(self, to: Zone[C]) -> list[C]:
        cards = self[:]
        list.clear(self)
        _extend(to, cards)
        known = self._state.known
        if known is not None and cards:
            for card in cards:
                known[card] |= to._viewers
            if to.seen_by == "top":
                known[cards[-1]] = EVERYONE
            elif to._viewers != EVERYONE:
                known.history.remembering |= (
                    reduce(or_, map(known.__getitem__, cards)) & ~to._viewers
                )
            if to.owner is not self.owner:
                for card in cards:
                    known.history.note_transfer(self.owner, to.owner, card, known[card])
        return cards

    def _lifted(self) -> Zone[C]:
        """Its cards, held face down above the table."""
        self._pour(held := Zone[C](self._state, self.name, "nobody", None))
        return held

    def _track(self, known: Knowledge, card: C, to: Zone[C], in_sight: bool) -> None:
        """Update who knows what. `in_sight`: all could see from which place the card left."""
        see_it_land = EVERYONE if to.seen_by == "top" and to[-1] is card else to._viewers
        if in_sight or self._viewers == EVERYONE:
            known[card] |= see_it_land
        else:
            known.take_blind(card, self, ~self._viewers, see_it_land)
        if self.seen_by == "top" and self:
            known[self[-1]] = EVERYONE
        if see_it_land != EVERYONE and to.seen_by != "top":
            known.history.remembering |= known[card] & ~see_it_land
        if to.owner is not self.owner:
            known.history.note_transfer(self.owner, to.owner, card, known[card])

    def _reshuffle_or_fail(self) -> None:
        if not zone_rules.reshuffle(self):
            raise self._empty() from None

    def _empty(self) -> RulesError:
        return RulesError(
            f"There is no card in {self}. Test for that first: an empty zone is false."
        )

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise RulesError(
            f"{self} is a zone, and cards must not appear or vanish. "
            "Change it with move, move_all, draw, deal, shuffle or add."
        )

    if not TYPE_CHECKING:
        append = extend = insert = remove = pop = clear = sort = reverse = _refuse
        __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
        __hash__ = object.__hash__

        def __eq__(self, other):
            # Two empty piles are still two places, but a test may compare a zone with a list.
            return self is other if isinstance(other, Zone) else list.__eq__(self, other)

        def __ne__(self, other):
            return not self == other

    def __str__(self) -> str:
        holder = self.owner or self._rules.team
        return f"the {self.name}" if holder is None else f"{holder}'s {self.name}"

    def __repr__(self) -> str:
        return f"<{self}: {', '.join(map(str, self)) or 'empty'}>"

    def _copied(self, copier: Copier) -> Any:
        return copier.home.zones[self._index]

    def _keyed(self, card_key: OfCard) -> Hashable:
        return Zone, self._index

    def _seen(self, viewer: Viewer) -> Any:
        return viewer.window_on(self)

    def _as_json(self, card_json: OfCard) -> Any:
        named = {"zone": self.name, "owner": None if self.owner is None else self.owner.seat}
        earlier = self._state.zones[: self._index]
        before = sum(each.name == self.name and each.owner is self.owner for each in earlier)
        return named | {"number": before + 1} if before else named

    def _for_widget(self, card_data: OfCard) -> Any:
        return plain(self[:], card_data)

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        return str(self)

    def _reference(self) -> tuple[Any, ...]:
        return self._index, self._rules, self._viewers, self.name, self.seen_by, self.owner

    @classmethod
    def _referred_to(cls, home: Any, *reference: Any) -> Any:
        """Only a model, which `restore` turns into the state's own."""
        model = Zone[Any](home, *reference[3:])
        model._index, model._rules, model._viewers = reference[:3]
        return model
